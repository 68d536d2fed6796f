"""A scorer for one language, with or without a user's own words."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pyarrow as pa

from lexigraph.errors import UnknownLanguageError
from lexigraph.files.manifests import MANIFEST, reading
from lexigraph.lexicons.rows import ENTRIES, GRAMMAR, Kind, entry_rows, of_kinds
from lexigraph.lexicons.store import SYMBOLS, Folder, Store, is_polarity, open_store
from lexigraph.linguistics import codes
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring import columns, results
from lexigraph.scoring.engine import Engine, Floats, Layer
from lexigraph.scoring.own_words import Words, by_key, read_words
from lexigraph.scoring.results import Match
from lexigraph.scoring.rules import RULES, Rules

Pairs = tuple[tuple[str, float], ...]
_COLUMNS = ("word", "score", "kind", "zipf")
# Only the English words that many people know turn up in other languages.
_LEAST_ENGLISH_ZIPF = 3.0
# A lone negator hints at a complaint, which says nothing in a user's own dimension or word list.
_NO_HINTS = RULES._replace(bare_not=0)


def _own_layer(store: Store, vocabulary: str) -> Layer:
    if vocabulary not in store.records:
        return Layer(entry_rows({}))
    return Layer(store.rows(vocabulary, _COLUMNS), store.records[vocabulary].get("weights", (1.0, 1.0)))


def layers(store: Store, vocabulary: str) -> list[Layer]:
    """A language's rows, the symbols, and the rows of the languages that it borrows from.

    One with no lexicon borrows from English.
    """
    record = store.records.get(vocabulary, {"borrows": {"en": 1.0} if "en" in store.records else {}})
    borrowed = [
        Layer(store.rows(other, _COLUMNS), (weight, weight), True, _LEAST_ENGLISH_ZIPF if other == "en" else 0.0)
        for other, weight in record.get("borrows", {}).items()
    ]
    return [_own_layer(store, vocabulary), Layer(store.rows(SYMBOLS, _COLUMNS)), *borrowed]


def rules_for(store: Store, vocabulary: str) -> Rules:
    """The usual rules, but for those that an adapted language has learnt."""
    usual = RULES if is_polarity(store.manifest.get("seeds", {})) else _NO_HINTS
    with reading(store.folder / MANIFEST):
        own = store.records.get(vocabulary, {}).get("rules", {})
        return usual._replace(**{name: float(value) for name, value in dict(own).items()})


# Enough for a file in many languages not to reload any; an engine takes from one to twenty megabytes.
@lru_cache(maxsize=128)
def shared_engine(store: Store, vocabulary: str) -> Engine:
    return Engine(layers(store, vocabulary), normaliser(vocabulary), rules_for(store, vocabulary))


# Pipelines and Spark tasks make the same scorer again and again.
@lru_cache(maxsize=4)
def _own_engine(store: Store, vocabulary: str, added: Pairs, alone: Pairs | None) -> tuple[Engine, frozenset[str]]:
    """An engine with a user's words, and their keys."""
    spelling = normaliser(vocabulary)
    found = layers(store, vocabulary) if alone is None else [_own_layer(store, vocabulary)]

    def known() -> list[str]:
        return list(of_kinds(found[0].rows, (*ENTRIES, Kind.NEUTRAL))["word"].to_pylist())

    first, rest = (by_key(dict(pairs), spelling, known) for pairs in (added, alone or ()))
    if alone is not None:
        own = entry_rows(rest).select(_COLUMNS)
        found = [Layer(pa.concat_tables([own, of_kinds(found[0].rows, GRAMMAR).select(_COLUMNS)]))]
    rules = rules_for(store, vocabulary) if alone is None else _NO_HINTS
    return Engine([Layer(entry_rows(first)), *found], spelling, rules), frozenset(first | rest)


def read_column(engine: Engine, column: Any) -> Floats:
    """The kernel's records for what `columns.as_sequence` gave."""
    parts = [results.missing_results(0)]
    for texts, missing in columns.chunks(column):
        parts.append(engine.read(texts))
        if missing is not None:
            parts[-1][missing] = results.missing_results(1)
    return np.concatenate(parts)


def read_any(engine: Engine, texts: Any, in_full: bool) -> Any:
    """The score or the analysis of one text, or of many in the kind that they came in."""
    if isinstance(texts, str):
        return results.analysis(engine.read_one(texts)) if in_full else engine.read_one(texts)[0]
    return results.shaped(texts, read_column(engine, columns.as_column(texts)), in_full=in_full)


class Scorer:
    """Scores texts in one language. It never changes, so threads can share it, and it pickles.

    `add` gives words new scores, and `remove` makes words neutral. `lexicon` replaces all the
    language's words, guesses and emoji, and keeps only its negators and other grammar words. `add`
    and `lexicon` are mappings or files. A final * stands for any ending. No other scorer is affected.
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
        self.store = open_store(lexicons)
        removed = read_words(dict.fromkeys([remove] if isinstance(remove, str) else remove, 0.0), encoding)
        added = {} if add is None else read_words(add, encoding)
        added = {word: score for word, score in added.items() if word not in removed} | removed
        alone = None if lexicon is None else read_words(lexicon, encoding)
        folder = None if lexicons is None else self.store.folder
        self._again = partial(Scorer, lang, add=added, lexicon=alone, lexicons=folder)
        try:
            self.language, self.vocabulary = self.store.resolve(lang), self.store.vocabulary(lang)
        except UnknownLanguageError:
            if alone is None or not (code := codes.identify(str(lang))):
                raise
            self.language = self.vocabulary = code
        if added or alone is not None:
            pairs = None if alone is None else tuple(alone.items())
            self._engine, self._own = _own_engine(self.store, self.vocabulary, tuple(added.items()), pairs)
        else:
            self._engine, self._own = shared_engine(self.store, self.vocabulary), frozenset()

    def read(self, texts: Any) -> Floats:
        """A row for each of many texts: its score, positive and negative sums, matches and tokens."""
        return read_column(self._engine, columns.as_sequence(texts))

    def score(self, texts: Any) -> Any:
        """As `lexigraph.score`."""
        return read_any(self._engine, texts, False)

    def analyze(self, texts: Any) -> Any:
        """As `lexigraph.analyze`."""
        return read_any(self._engine, texts, True)

    def matches(self, text: str | None) -> list[Match]:
        """As `lexigraph.matches`."""
        text = columns.as_text(text)
        return results.matches(text, self._engine.matches(text), self._engine.rules.baseline)

    def is_own(self, word: str) -> bool:
        """Whether a word has its score from `add`, `remove` or `lexicon`."""
        return bool(self._own) and normaliser(self.vocabulary).key(word) in self._own

    def __reduce__(self) -> tuple[Any, ...]:
        return self._again, ()

    def __repr__(self) -> str:
        return f"<Scorer {self.language}>"
