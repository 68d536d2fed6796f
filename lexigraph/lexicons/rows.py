"""The rows of a lexicon file: its entries, and what else the scorer needs to know about the language."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class Kind(IntEnum):
    """What a row is. Stored lexicons hold these numbers: never change one."""

    # Entries.
    BASE = 1  # a word or phrase from a dictionary
    FORM = 2  # an inflected form
    GUESS = 3  # a frequent word in no dictionary
    VARIANT = 5  # a word without its diacritics
    # Words for the scorer alone.
    NEUTRAL = 4  # known, so never guessed at; may keep a lean too slight for an entry
    SYMBOL = 6  # emoji and emoticons
    TYPED = 7  # a romanised word, or a neutral one without its diacritics
    # Grammar words; see linguistics/grammar.toml.
    BEFORE = 8
    AFTER = 9
    EITHER = 10
    MORE = 11
    LESS = 12
    BUT = 13
    PLAIN = 14
    # Pieces of unknown words.
    PREFIX = 16  # its score multiplies the stem's
    SUFFIX = 17
    NGRAM = 18  # the scores of a word's n-grams add up; spaces mark its ends


ENTRIES = (Kind.BASE, Kind.FORM, Kind.GUESS, Kind.VARIANT)
GRAMMAR = (Kind.BEFORE, Kind.AFTER, Kind.EITHER, Kind.MORE, Kind.LESS, Kind.BUT, Kind.PLAIN)
PIECES = (Kind.PREFIX, Kind.SUFFIX, Kind.NGRAM)
SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "score": pa.float32(),
        "kind": pa.uint8(),
        "confidence": pa.float32(),
        "seed": pa.string(),
        "zipf": pa.float32(),
    }
)


def make_rows(words: Sequence[str] | pa.Array, scores: Any, kind: Any, **columns: Any) -> pa.Table:
    """Rows from columns or single values. `confidence`, `seed` and `zipf` may be left out."""
    given = {"word": words, "score": scores, "kind": kind, "confidence": 0.0, "seed": None, "zipf": 0.0} | columns
    arrays = [
        pa.repeat(pa.scalar(value, field.type), len(words))
        if value is None or isinstance(value, int | float | str)
        else pa.array(value, field.type)
        for field, value in ((field, given[field.name]) for field in SCHEMA)
    ]
    return pa.Table.from_arrays(arrays, schema=SCHEMA)


def entry_rows(scores: Mapping[str, float]) -> pa.Table:
    """Rows for words that a person scored; a zero makes a word neutral."""
    kinds = [Kind.BASE if score else Kind.NEUTRAL for score in scores.values()]
    return make_rows(list(scores), list(scores.values()), kinds, confidence=1.0)


def as_numpy(column: pa.ChunkedArray, dtype: type[np.number[Any]]) -> NDArray[Any]:
    """Arrow's own `to_numpy` imports pandas, which would double the start-up time."""
    return np.concatenate([np.empty(0, dtype), *map(np.from_dlpack, column.chunks)], dtype=dtype)


def numbers(rows: pa.Table, column: str) -> NDArray[Any]:
    return as_numpy(rows[column], np.uint8 if column == "kind" else np.float32)


def take(column: Any, at: Sequence[int] | NDArray[np.int64]) -> Any:
    """Arrow's `take`, which imports pandas unless the places are an Arrow array already."""
    return column.take(pa.Array.from_buffers(pa.int64(), len(at), [None, pa.py_buffer(np.asarray(at, np.int64))]))


def of_kinds(rows: pa.Table, kinds: Iterable[Kind]) -> pa.Table:
    bits = np.packbits(np.isin(numbers(rows, "kind"), list(kinds)), bitorder="little")  # `pa.array` imports pandas too
    return rows.filter(pa.Array.from_buffers(pa.bool_(), len(rows), [None, pa.py_buffer(bits)]))
