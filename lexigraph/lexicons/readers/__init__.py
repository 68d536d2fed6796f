"""The layouts that `lexicons.reading` knows. Each reader yields words with their scores."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexigraph.errors import LexigraphWarning

Scored = Iterator[tuple[str, float]]
WORD_HEADINGS = ("word", "words", "term", "token", "lemma", "phrase", "entry", "seed", "wort", "mot", "palabra")
SCORE_HEADINGS = ("score", "value", "polarity", "sentiment", "valence", "rating", "weight", "label")
# What NRC's and Loughran and McDonald's lists mark beside polarity.
OTHER_CATEGORIES = frozenset(
    {"anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"}
    | {"constraining", "litigious", "superfluous", "uncertainty"}
)


def without_wildcards(path: Path, patterns: Iterable[tuple[str, float]]) -> Scored:
    """LIWC's and quanteda's patterns as words. A lexicon holds whole words, so a stem stands for itself alone."""
    stems = 0
    for pattern, score in patterns:
        word = " ".join(pattern.replace("*", "").split())
        stems += "*" in pattern
        if word:
            yield word, score
    if stems:
        message = f"{path}: {stems} entries have the wildcard *, which was dropped; list the forms that they stand for"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
