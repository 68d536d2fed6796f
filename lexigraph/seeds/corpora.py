"""Labelled English reviews, without the texts that are used for testing."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexigraph.sources.readers import lines

Labelled = Iterator[tuple[str, bool]]
_SHINGLE = 8


def pros_cons(files: list[Path]) -> Labelled:
    for path in files:
        yield from ((re.sub(r"</?(?:Pros|Cons)>", "", line).strip(), "Pros" in path.name) for line in lines(path))


def product_reviews(files: list[Path]) -> Labelled:
    """`feature[+2],feature[-1]##sentence`; the sentences whose opinions agree."""
    for line in (line for path in files for line in lines(path)):
        opinions, _, sentence = line.partition("##")
        signs = set(re.findall(r"\[([+-])\d?\]", opinions))
        if len(signs) == 1:
            yield sentence, "+" in signs


def sentence_polarity(files: list[Path]) -> Labelled:
    yield from ((line, path.suffix == ".pos") for path in files for line in lines(path))


def movie_reviews(files: list[Path]) -> Labelled:
    yield from ((path.read_text("utf-8"), path.parent.name == "pos") for path in files)


READERS = {
    "pros-cons": pros_cons,
    "product-reviews": product_reviews,
    "sentence-polarity": sentence_polarity,
    "movie-reviews": movie_reviews,
}


def _marks(text: str) -> set[str]:
    """A text's letters, and each run of eight words: copies of it share one, however they are tokenised or cut."""
    words = re.findall(r"[a-z0-9]+", re.sub(r"-[lr]rb-| ?n't", " ", text.lower()))
    return {"".join(words), *(" ".join(words[at : at + _SHINGLE]) for at in range(len(words) - _SHINGLE + 1))}


class Exclusion:
    """Recognises test texts, and texts that quote them."""

    def __init__(self, tests: Iterable[str]) -> None:
        self._marks = {mark for text in tests for mark in _marks(text)}

    def __contains__(self, text: str) -> bool:
        return not self._marks.isdisjoint(_marks(text))
