"""A scorer for one language, with or without a user's own words."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from lexigraph.errors import InputError, UnknownLanguageError
from lexigraph.lexicons.rows import GRAMMAR, entry_rows, of_kinds
from lexigraph.lexicons.store import SYMBOLS, Folder, Store, open_store
from lexigraph.linguistics import codes
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring import columns, results
from lexigraph.scoring.engine import Engine, Floats, Layer
from lexigraph.scoring.results import Match
from lexigraph.scoring.rules import RULES, Rules

Words = Mapping[str, float] | str | os.PathLike[str]
_COLUMNS = ("word", "score", "kind", "zipf")
# Only the English words that many people know turn up in other languages.
_LEAST_ENGLISH_ZIPF = 3.0


def layers(store: Store, vocabulary: str) -> list[Layer]:
    """A language's rows, the symbols, and the rows of the languages that it borrows from."""
    record = store.records[vocabulary]
    borrowed = [
        Layer(store.rows(other, _COLUMNS), (weight, weight), True, _LEAST_ENGLISH_ZIPF if other == "en" else 0.0)
        for other, weight in record.get("borrows", {}).items()
    ]
    own = Layer(store.rows(vocabulary, _COLUMNS), record.get("weights", (1.0, 1.0)))
    return [own, Layer(store.rows(SYMBOLS, _COLUMNS)), *borrowed]


def rules_for(store: Store | None) -> Rules:
    """A lone negator hints at a complaint, which says nothing in a user's own dimension or word list."""
    return RULES if store and "sources" in store.manifest.get("seeds", ()) else RULES._replace(bare_not=0)


# Enough for a file in many languages not to reload any; an engine takes from one to ten megabytes.
@lru_cache(maxsize=128)
def shared_engine(store: Store, vocabulary: str) -> Engine:
    return Engine(layers(store, vocabulary), normaliser(vocabulary), rules_for(store))


def read_one(engine: Engine, text: Any) -> Any:
    """The kernel's record for a text that may be missing."""
    return engine.read_one(text) if isinstance(text, str) else results.missing_results(1)[0]


def read_column(engine: Engine, column: Any) -> Floats:
    """The kernel's records for what `columns.as_sequence` gave."""
    parts = [results.missing_results(0)]
    for texts, missing in columns.chunks(column):
        parts.append(engine.read(texts))
        if missing is not None:
            parts[-1][missing] = results.missing_results(1)
    return np.concatenate(parts)


def is_one(texts: object) -> bool:
    return isinstance(texts, str) or columns.is_missing(texts)


def _scores(words: Words, encoding: str) -> dict[str, float]:
    if not isinstance(words, Mapping):
        from lexigraph.lexicons.reading import read_lexicon

        return read_lexicon(Path(words), encoding)
    for word, score in words.items():
        if not isinstance(word, str) or not word.strip() or not isinstance(score, Real) or not -1 <= float(score) <= 1:
            raise InputError(f"expected a word and a score from -1 to 1, not {word!r} and {score!r}")
    return {word: float(score) for word, score in words.items()}


class Scorer:
    """Scores texts in one language. It never changes, so threads can share it, and it pickles.

    `add` gives words new scores, and `remove` makes words neutral. `lexicon` replaces all the
    language's words, guesses and emoji, and keeps only its negators and other grammar words. `add`
    and `lexicon` are mappings or files. No other scorer is affected.
    """

    def __init__(
        self,
        lang: str,
        *,
        add: Words | None = None,
        remove: Iterable[str] = (),
        lexicon: Words | None = None,
        lexicons: Folder | Store = None,
        encoding: str = "utf-8",
    ) -> None:
        store = open_store(lexicons)
        removed = dict.fromkeys([remove] if isinstance(remove, str) else remove, 0.0)
        added = _scores(add or {}, encoding)
        own = None if lexicon is None else _scores(lexicon, encoding)
        self._arguments = (lang, added, list(removed), own, None if lexicons is None else store.folder)
        try:
            self.language, vocabulary = store.resolve(lang), store.vocabulary(lang)
        except UnknownLanguageError:
            if own is None or not (code := codes.identify(str(lang))):
                raise
            self.language = vocabulary = code
        if not added and not removed and own is None:
            self._engine = shared_engine(store, vocabulary)
            return
        found = [Layer(entry_rows(words)) for words in (_scores(removed, encoding), added)]
        if own is None:
            found += layers(store, vocabulary)
        else:
            grammar = [of_kinds(store.rows(vocabulary), GRAMMAR)] if vocabulary in store.records else []
            found.append(Layer(pa.concat_tables([entry_rows(own), *grammar])))
        self._engine = Engine(found, normaliser(vocabulary), rules_for(store if own is None else None))

    def read(self, texts: Any) -> Floats:
        """A row for each of many texts: its score, positive and negative sums, matches and tokens."""
        return read_column(self._engine, columns.as_sequence(texts))

    def score(self, texts: Any) -> Any:
        """As `lexigraph.score`."""
        if is_one(texts):
            return float(read_one(self._engine, texts)[0])
        return results.shaped(texts, self.read(texts), in_full=False)

    def analyze(self, texts: Any) -> Any:
        """As `lexigraph.analyze`."""
        if is_one(texts):
            return results.analysis(read_one(self._engine, texts))
        return results.shaped(texts, self.read(texts), in_full=True)

    def matches(self, text: str | None) -> list[Match]:
        """As `lexigraph.matches`."""
        text = columns.as_text(text)
        return [results.match(text, record) for record in self._engine.matches(text).tolist()]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._arguments

    def __repr__(self) -> str:
        return f"<Scorer {self.language}>"


def _restore(lang: str, add: Words, remove: list[str], lexicon: Words | None, lexicons: Folder) -> Scorer:
    return Scorer(lang, add=add, remove=remove, lexicon=lexicon, lexicons=lexicons)
