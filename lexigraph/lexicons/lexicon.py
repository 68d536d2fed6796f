"""One language's scored words."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from lexigraph.lexicons.rows import ENTRIES, Kind, of_kinds
from lexigraph.linguistics.spelling import normaliser

DECIMALS = {"score": 4, "confidence": 2, "zipf": 1}
KINDS = {kind.value: kind.name.lower() for kind in Kind}


class Entry(NamedTuple):
    """A word's score, how sure it is, the seed that gave most of it, its kind and its Zipf frequency (0 if unknown)."""

    word: str
    score: float
    confidence: float
    seed: str | None
    kind: str
    zipf: float


class Lexicon(Mapping[str, float]):
    """A read-only mapping from words to scores in [-1, 1]. Look-ups ignore case and Unicode form."""

    def __init__(self, language: str, rows: pa.Table, vocabulary: str | None = None) -> None:
        self.language = language
        self._vocabulary = vocabulary or language
        self._rows = of_kinds(rows, ENTRIES)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {key: at for at, key in enumerate(normaliser(self._vocabulary).keys(self))}

    @cached_property
    def _scores(self) -> list[float]:
        return [round(score, DECIMALS["score"]) for score in self._rows["score"].to_pylist()]

    def _place(self, word: str) -> int:
        place = self._places.get(normaliser(self._vocabulary).key(word)) if isinstance(word, str) else None
        if place is None:
            raise KeyError(word)
        return place

    def __getitem__(self, word: str) -> float:
        return self._scores[self._place(word)]

    def __iter__(self) -> Iterator[str]:
        yield from self._rows["word"].to_pylist()

    def __len__(self) -> int:
        return int(self._rows.num_rows)

    def __repr__(self) -> str:
        return f"<Lexicon {self.language}: {len(self):,} entries>"

    def entry(self, word: str) -> Entry:
        """All that is known of one word."""
        return next(_entries(self._rows.slice(self._place(word), 1)))

    def entries(self) -> Iterator[Entry]:
        """Every entry, in the order of the words."""
        return _entries(self._rows)

    def seed(self, word: str) -> str | None:
        """The seed that gave a word most of its score, if it is an entry and has one."""
        place = self._places.get(normaliser(self._vocabulary).key(word))
        return None if place is None else self._rows["seed"][place].as_py()

    def seeds(self) -> dict[str, float]:
        """The entries that were seeds of the build: a seed is its own origin."""
        words, seeds = self._rows["word"].to_pylist(), self._rows["seed"].to_pylist()
        return {word: score for word, seed, score in zip(words, seeds, self._scores, strict=True) if word == seed}


def _entries(rows: pa.Table) -> Iterator[Entry]:
    columns = {name: rows[name].to_pylist() for name in Entry._fields}
    columns |= {name: [round(value, decimals) for value in columns[name]] for name, decimals in DECIMALS.items()}
    columns["kind"] = [KINDS[kind] for kind in columns["kind"]]
    return map(Entry, *columns.values())
