"""Graded sentiment lexicons for hundreds of languages, and a fast text scorer."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexigraph.api import analyze, languages, load, matches, score
from lexigraph.errors import LexigraphError, LexigraphWarning, UnknownLanguageError
from lexigraph.lexicons.lexicon import Lexicon
from lexigraph.scoring.scorer import Scorer

if TYPE_CHECKING:
    from lexigraph.explaining.entities import towards
    from lexigraph.explaining.texts import explain
    from lexigraph.explaining.words import explain_word
    from lexigraph.releases.citing import cite
    from lexigraph.releases.installing import pinned

__version__ = "0.1.0"
__all__ = [
    "Lexicon",
    "LexigraphError",
    "LexigraphWarning",
    "Scorer",
    "UnknownLanguageError",
    "analyze",
    "cite",
    "explain",
    "explain_word",
    "languages",
    "load",
    "matches",
    "pinned",
    "score",
    "towards",
]
# Imported on first use, so that scoring does not wait for them.
_LATER = {
    "cite": "releases.citing",
    "explain": "explaining.texts",
    "explain_word": "explaining.words",
    "pinned": "releases.installing",
    "towards": "explaining.entities",
}


def __dir__() -> list[str]:
    return [*globals(), *_LATER]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'lexigraph' has no attribute {name!r}")
        return getattr(import_module(f"lexigraph.{_LATER[name]}"), name)
