"""One language's tables, and the calls that run the kernel over them."""

import ctypes
import threading
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.lexicons.rows import GRAMMAR, PIECES, Kind, numbers, of_kinds, take
from lexigraph.linguistics.spelling import Normaliser
from lexigraph.scoring import native
from lexigraph.scoring.kernel import reader, words
from lexigraph.scoring.rules import RULES, Rules
from lexigraph.scoring.tables import Cells, Ints, cells, character_table, hash_table, powers

Floats = NDArray[np.float64]
_PIECE_MARKS = {
    Kind.PREFIX: chr(words.PREFIX_START),
    Kind.SUFFIX: chr(words.SUFFIX_START),
    Kind.NGRAM: chr(words.NGRAM_START),
}
# Compiling takes seconds, once per machine. Until then a process's first short input is interpreted.
_MOST_INTERPRETED = 20_000
_calls = count()


class Layer(NamedTuple):
    """Rows for the scorer, and the weights of the positive and of the negative ones."""

    rows: pa.Table
    weights: Sequence[float] = (1.0, 1.0)
    borrowed: bool = False
    least_zipf: float = 0.0

    def is_word(self) -> NDArray[np.bool_]:
        """Which rows the scorer looks up whole."""
        kinds = numbers(self.rows, "kind")
        common = numbers(self.rows, "zipf") >= self.least_zipf
        return np.asarray(np.isin(kinds, GRAMMAR) | ~np.isin(kinds, PIECES) & common)


def pieces_of(layers: Sequence[Layer]) -> pa.Table:
    """Affixes and n-grams. A language too small to learn its own uses those of its closest relative."""
    found = (of_kinds(layer.rows, PIECES) for layer in layers if not layer.least_zipf)
    return next(filter(len, found), layers[0].rows.slice(0, 0))


class Encoded(NamedTuple):
    """Texts as UTF-8, back to back, and where each starts and the last ends."""

    data: NDArray[np.uint8]
    offsets: Ints


def _word_cells(layer: Layer, normaliser: Normaliser, rules: Rules) -> Cells:
    kinds, zipf = numbers(layer.rows, "kind"), numbers(layer.rows, "zipf")
    scores = rules.weigh(numbers(layer.rows, "score"), zipf) * rules.trust(layer.rows)
    # Of two rows with one key, a grammar word wins and a variant loses.
    at = np.flatnonzero(layer.is_word())
    at = at[np.argsort(np.where(np.isin(kinds, GRAMMAR), 0, np.maximum(kinds, Kind.NEUTRAL))[at], kind="stable")]
    roles = np.where(
        np.isin(kinds, GRAMMAR) & (kinds != Kind.PLAIN), kinds, words.BORROWED if layer.borrowed else words.WORD
    )
    return cells(
        normaliser.keys(take(layer.rows["word"], at).to_pylist()),
        roles[at],
        np.clip(scores * np.where(scores > 0, *layer.weights), -2, 2)[at],
    )


def _piece_cells(rows: pa.Table) -> Cells:
    kinds = numbers(rows, "kind")
    # Pieces are stored as keys already, and their spaces matter.
    keys = [_PIECE_MARKS[kind] + piece for kind, piece in zip(kinds.tolist(), rows["word"].to_pylist(), strict=True)]
    found = cells(keys, kinds, numbers(rows, "score"))
    return found._replace(starts=found.starts[:0])


class _Scratch(threading.local):
    """Working memory for the kernel; each thread has its own."""

    def __init__(self) -> None:
        self.matches = np.empty(reader.SCRATCH * reader.MATCH_SIZE)
        self.buffers = tuple(np.empty((7, reader.SCRATCH), np.int64))  # from the kernel's `text` to its `paired`
        self.offsets = (ctypes.c_int64 * 2)()
        self.result = (ctypes.c_double * reader.RESULT_SIZE)()
        self.for_one = (
            self.offsets,
            1,
            self.result,
            self.matches.ctypes.data,
            0,
            *(it.ctypes.data for it in self.buffers),
        )


_POWERS = powers(words.MULTIPLIER, reader.SCRATCH).view(np.int64)
_scratch = _Scratch()


class Engine:
    """Reads texts with layers of rows, the earliest winning. It never changes, so threads can share it."""

    def __init__(self, layers: Sequence[Layer], normaliser: Normaliser, rules: Rules = RULES) -> None:
        self.rules = rules
        self._tables: tuple[NDArray[Any], ...] = (
            _POWERS,
            character_table(normaliser),
            hash_table([_word_cells(layer, normaliser, rules) for layer in layers]),
            hash_table([_piece_cells(pieces_of(layers))], 4),
            np.array(rules, np.float64),
        )
        self._addresses = tuple(table.ctypes.data for table in self._tables)
        self._kernel: Any = None

    def _compiled(self, size: int) -> bool:
        if self._kernel is None and (size > _MOST_INTERPRETED or next(_calls) or native.is_ready()):
            self._kernel = native.compiled()
        return self._kernel is not None

    def _run(self, texts: Encoded, results: Floats, matches: Floats, keep: bool) -> int:
        arguments = (
            *texts,
            len(results),
            results.reshape(-1),
            matches,
            keep,
            *_scratch.buffers,
            *self._tables,
        )
        if self._compiled(int(texts.offsets[-1] - texts.offsets[0])):
            return int(self._kernel(*(it.ctypes.data if isinstance(it, np.ndarray) else it for it in arguments)))
        return reader.read_texts(*(it.data if isinstance(it, np.ndarray) else it for it in arguments))  # type: ignore[arg-type]

    def read(self, texts: Encoded) -> Floats:
        """A row for each text: its score, positive and negative sums, matches and tokens."""
        results = np.empty((len(texts.offsets) - 1, reader.RESULT_SIZE))
        self._run(texts, results, _scratch.matches, keep=False)
        return results

    def read_one(self, text: str) -> Sequence[float]:
        """`read` for one text, without the cost of arrays. The thread's next call overwrites the result."""
        data = encode(text)
        if self._kernel is None:
            return list(self.read(_alone(data))[0].tolist())
        _scratch.offsets[1] = len(data)
        self._kernel(data, *_scratch.for_one, *self._addresses)
        return _scratch.result  # type: ignore[return-value]

    def matches(self, text: str) -> Floats:
        """A row for each word that counts, with the fields of `kernel.reader`."""
        texts, results = _alone(encode(text)), np.empty((1, reader.RESULT_SIZE))
        # The kernel fills in one match more than it keeps.
        matches = np.empty(self._run(texts, results, _scratch.matches, keep=False) + reader.MATCH_SIZE)
        found = matches[: self._run(texts, results, matches, keep=True)].reshape(-1, reader.MATCH_SIZE)
        counted: Floats = found[found[:, reader.VALUE] != 0]
        return counted


def encode(text: str) -> bytes:
    """UTF-8. Half an emoji, as cut-off tweets have, is passed on and counts for nothing."""
    return text.encode("utf-8", "surrogatepass")


def _alone(data: bytes) -> Encoded:
    return Encoded(np.frombuffer(data, np.uint8), np.array([0, len(data)], np.int64))


def encode_all(texts: Sequence[str]) -> Encoded:
    """One join and one encoding are far quicker than one for each text. The kernel reads the NULs as spaces."""
    data = np.frombuffer(encode("\0".join(["", *texts, ""]) if texts else "\0"), np.uint8)
    offsets = np.flatnonzero(data == 0)
    if len(offsets) > len(texts) + 1:
        return encode_all([text.replace("\0", " ") for text in texts])
    return Encoded(data, offsets)
