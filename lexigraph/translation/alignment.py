"""Links from a text and its translation: IBM Model 1 with a pull towards the diagonal, trained in both directions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.errors import InputError
from lexigraph.files.limits import TEXTS
from lexigraph.files.tables import open_table
from lexigraph.linguistics.spelling import UNSPACED_SCRIPTS, normaliser
from lexigraph.links import Links, Relation
from lexigraph.progress import counted

# A line costs the product of its two lengths, and a long one tells little.
LONGEST_LINE = 200
ROUNDS, DIAGONAL, UNALIGNED, SMOOTHING = 6, 2.0, 0.1, 0.01
# A pair is linked if both directions agree on it this many times, and in this share of the word's occurrences.
LEAST_COUNT, LEAST_SHARE = 0.7, 0.2
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*(?:['’-]\p{L}[\p{L}\p{M}]*)*")
_UNSPACED = regex.compile(f"[{UNSPACED_SCRIPTS}]{{12}}")
Floats = NDArray[np.float32]


class _Side(NamedTuple):
    """One language's text: its distinct words, each token's number, and where each line starts."""

    words: list[str]
    tokens: NDArray[np.int32]
    starts: NDArray[np.int64]

    def by_line(self) -> sparse.csr_matrix:
        arrays = np.ones(len(self.tokens), bool), self.tokens, self.starts
        return sparse.csr_matrix(arrays, (len(self.starts) - 1, len(self.words)))


def read_parallel(path: Path, other: Path, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """The lines of two files, in which line N of one translates line N of the other."""
    for at, (line, translation) in enumerate(zip_longest(_lines(path, encoding), _lines(other, encoding))):
        if line is not None and translation is not None:
            yield line, translation
        elif (line or translation or "").strip():
            shorter, longer = (path, other) if line is None else (other, path)
            raise InputError(f"{longer} has text on line {at + 1:,}, after {shorter} ends; their lines must match")


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with open_table(path, encoding=encoding, form="lines", limit=TEXTS) as table:
        yield from (line for rows in table.batches for (line,) in rows.values())


def _sides(lines: Iterable[tuple[str, str]], languages: tuple[str, str]) -> list[_Side]:
    numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in languages]
    tokens: list[list[NDArray[np.int32]]] = [[], []]
    rules, unspaced = [normaliser(language) for language in languages], 0
    for pair in lines:
        found = [_WORD.findall(it.spellings([line])[0]) for it, line in zip(rules, pair, strict=True)]
        if all(0 < len(words) <= LONGEST_LINE for words in found):
            unspaced += any(map(_UNSPACED.search, pair))
            for side, words in enumerate(found):
                tokens[side].append(np.fromiter(map(numbers[side].__getitem__, words), np.int32, len(words)))
    if not tokens[0]:
        raise InputError(f"the texts have no pair of lines with 1 to {LONGEST_LINE} words each; put a sentence on each")
    if 4 * unspaced > len(tokens[0]):
        raise InputError("one text has no spaces between its words; split it with a word segmenter first")
    return [
        _Side(list(words), np.concatenate(parts), np.cumsum([0, *map(len, parts)]))
        for words, parts in zip(numbers, tokens, strict=True)
    ]


def alignment_links(lines: Iterable[tuple[str, str]], language: str, other_language: str) -> Links:
    """Link the words that translate each other in pairs of lines."""
    own, other = _sides(lines, (language, other_language))
    met = (own.by_line().T @ other.by_line()).tocsr()
    met.sort_indices()
    rows = np.repeat(np.arange(len(own.words), dtype=np.int32), np.diff(met.indptr))
    # For each pair of words that meet: the chance of the other's given ours, and of ours given the other's.
    forward, backward = (np.full(met.nnz, 1 / len(side.words), np.float32) for side in (other, own))
    common, other_common = (np.bincount(side.tokens) / len(side.tokens) for side in (own, other))
    for _ in counted(range(ROUNDS), "aligning, round"):
        counts = _agreed(*own[1:], common, *other[1:], other_common, met.indptr, met.indices, forward, backward)
        forward, backward = _chances(counts, rows, len(other.words)), _chances(counts, met.indices, len(own.words))
    kept = np.flatnonzero((counts >= LEAST_COUNT) & (counts >= LEAST_SHARE * np.bincount(own.tokens)[rows]))
    pairs = [(own.words[word], other.words[to]) for word, to in zip(rows[kept], met.indices[kept], strict=True)]
    # Names and words left untranslated are the same on both sides.
    pairs = [pair for pair in pairs if pair[0] != pair[1]]
    return Links(Relation.ALIGNMENT, language, other_language, [it[0] for it in pairs], [it[1] for it in pairs])


def _chances(counts: Floats, given: NDArray[Any], choices: int) -> Floats:
    """Smoothing keeps a rare word from claiming every word of its line."""
    totals = (np.bincount(given, counts) + SMOOTHING * choices).astype(np.float32)
    return np.asarray((counts + np.float32(SMOOTHING)) / totals[given])


@njit(cache=True)  # type: ignore[untyped-decorator]
def _agreed(
    tokens: NDArray[np.int32],
    starts: NDArray[np.int64],
    common: NDArray[np.float64],
    other_tokens: NDArray[np.int32],
    other_starts: NDArray[np.int64],
    other_common: NDArray[np.float64],
    indptr: NDArray[Any],
    indices: NDArray[Any],
    forward: Floats,
    backward: Floats,
) -> Floats:
    """How often each pair of words is aligned, as the geometric mean of what the two directions expect."""
    counts = np.zeros(len(indices), np.float32)
    for line in range(len(starts) - 1):
        words = tokens[starts[line] : starts[line + 1]]
        others = other_tokens[other_starts[line] : other_starts[line + 1]]
        pair, both = np.empty((len(words), len(others)), np.int64), np.empty((len(words), len(others)))
        # A word may also translate nothing, and is then as likely as it is common.
        across, down = UNALIGNED * len(others) * common[words], UNALIGNED * len(words) * other_common[others]
        for i, word in enumerate(words):
            row = indices[indptr[word] : indptr[word + 1]]
            for j, other in enumerate(others):
                pair[i, j] = at = indptr[word] + np.searchsorted(row, other)
                near = np.exp(-DIAGONAL * abs((i + 0.5) / len(words) - (j + 0.5) / len(others)))
                across[i] += near * backward[at]
                down[j] += near * forward[at]
                both[i, j] = near * near * backward[at] * forward[at]
        for i in range(len(words)):
            for j in range(len(others)):
                counts[pair[i, j]] += np.sqrt(both[i, j] / (across[i] * down[j]))
    return counts
