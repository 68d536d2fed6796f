"""Graded sentiment lexicons for hundreds of languages, and a fast text scorer."""

from lexigraph.api import analyze, languages, load, matches, score
from lexigraph.errors import LexigraphError, LexigraphWarning, UnknownLanguageError
from lexigraph.lexicons.lexicon import Lexicon
from lexigraph.scoring.scorer import Scorer

__version__ = "0.1.0"
__all__ = [
    "Lexicon",
    "LexigraphError",
    "LexigraphWarning",
    "Scorer",
    "UnknownLanguageError",
    "analyze",
    "languages",
    "load",
    "matches",
    "score",
]
