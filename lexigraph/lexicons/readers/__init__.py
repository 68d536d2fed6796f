"""The layouts that `lexicons.reading` knows. Each reader yields words with their scores."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexigraph.errors import LexigraphWarning

Scored = Iterator[tuple[str, float]]
WORD_HEADINGS = ("word", "words", "term", "token", "lemma", "phrase", "entry", "seed", "wort", "mot", "palabra")
SCORE_HEADINGS = ("score", "value", "polarity", "sentiment", "valence", "rating", "weight", "label")
SHORTEST_STEM = 3
# What NRC's and Loughran and McDonald's lists mark beside polarity.
OTHER_CATEGORIES = frozenset(
    {"anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"}
    | {"constraining", "litigious", "superfluous", "uncertainty"}
)


def from_patterns(path: Path, patterns: Iterable[tuple[str, float]], wildcards: bool) -> Scored:
    """LIWC's and quanteda's patterns as words. With `wildcards` a final * stays; else a stem stands for itself."""
    stems = 0
    for pattern, score in patterns:
        word, pattern = " ".join(pattern.replace("*", "").split()), pattern.strip()
        is_kept = wildcards and pattern.endswith("*") and len(word) >= SHORTEST_STEM and word[0].isalpha()
        stems += pattern.count("*") > is_kept
        if word:
            yield word + "*" * is_kept, score
    if stems:
        message = f"{path}: {stems} entries have the wildcard *, which was dropped; list the forms that they stand for"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
