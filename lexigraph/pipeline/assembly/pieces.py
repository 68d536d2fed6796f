"""Learns from a language's scored words how to read the words that no dictionary has."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit
from numpy.typing import NDArray

from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.scoring.kernel import words as kernel
from lexigraph.scoring.tables import Ints, Keys, ngram_spans, stretches

Floats = NDArray[np.float32]
MOST_NGRAMS = 14_000
EPOCHS, RATE, SHRINK, LEAST_WEIGHT = 3, 0.12, 0.3, 0.03
_FEWEST_PAIRS = 3
_POLAR = 0.2
LEAST_FIT = 0.5


def _numbered(hashes: Ints) -> tuple[NDArray[np.int32], Ints]:
    """A number for each distinct hash, and one place where each occurs."""
    encoded = pa.array(hashes).dictionary_encode()
    numbers, places = encoded.indices.to_numpy(), np.zeros(len(encoded.dictionary), np.int64)
    places[numbers] = np.arange(len(numbers))
    return numbers, places


def ngrams(words: list[str], scores: Floats, weights: Floats) -> pa.Table:
    """A linear model from a word's character n-grams to its score."""
    keys = Keys([f" {word} " for word in words])
    lengths = keys.ends - keys.starts
    owners, starts, ends = ngram_spans(keys)
    numbers, places = _numbered(keys.hashes(starts, ends))
    bounds = np.searchsorted(owners, np.arange(len(words) + 1))
    order = np.random.default_rng(0).permutation(len(words))
    fitted = _fit(bounds, numbers, 1 / np.sqrt(lengths - 2), scores, weights, order, len(places), EPOCHS, RATE, SHRINK)
    kept = np.argsort(-np.abs(fitted), kind="stable")[:MOST_NGRAMS]
    kept = kept[np.abs(fitted[kept]) >= LEAST_WEIGHT]
    found = [
        keys.text[start:end]
        for start, end in zip(starts[places[kept]].tolist(), ends[places[kept]].tolist(), strict=True)
    ]
    return make_rows(found, np.clip(np.round(fitted[kept] * 50) / 50, -1, 1), Kind.NGRAM)


@njit(nogil=True, cache=True)
def _fit(
    bounds: Ints,
    numbers: NDArray[np.int32],
    scales: NDArray[Any],
    targets: Floats,
    weights: Floats,
    order: Ints,
    size: int,
    epochs: int,
    rate: float,
    shrink: float,
) -> Floats:
    """Least squares by stochastic descent, with steps that shrink as an n-gram is seen more often."""
    fitted, seen = np.zeros(size, np.float32), np.zeros(size, np.float32)
    for _ in range(epochs):
        for word in order:
            own = numbers[bounds[word] : bounds[word + 1]]
            guess = 0.0
            for number in own:
                guess += fitted[number]
            step = rate * weights[word] * scales[word] * (targets[word] - guess * scales[word])
            for number in own:
                seen[number] += weights[word]
                fitted[number] += step / np.sqrt(1 + shrink * seen[number])
    return fitted


def affixes(words: list[str], scores: Floats) -> pa.Table:
    """The prefixes and suffixes that turn known words into others, with what each does to the score.

    That is near 1 for an ending or a clitic, and negative for "un-" or "-less".
    """
    keys = Keys(words)
    whole = pa.array(keys.hashes(keys.starts, keys.ends))
    tables = []
    for kind, longest in ((Kind.PREFIX, kernel.LONGEST_PREFIX), (Kind.SUFFIX, kernel.LONGEST_SUFFIX)):
        owners, steps = stretches(np.minimum(keys.ends - keys.starts - kernel.SHORTEST_STEM, longest))
        starts, ends = keys.starts[owners], keys.ends[owners]
        cuts = starts + steps + 1 if kind == Kind.PREFIX else ends - steps - 1
        stem, affix = ((cuts, ends), (starts, cuts)) if kind == Kind.PREFIX else ((starts, cuts), (cuts, ends))
        stems = pc.index_in(keys.hashes(*stem), whole).fill_null(-1).to_numpy()
        pairs = np.flatnonzero((stems >= 0) & (np.abs(scores[stems]) >= _POLAR))
        starts, ends, before, after = affix[0][pairs], affix[1][pairs], scores[stems[pairs]], scores[owners[pairs]]
        numbers, places = _numbered(keys.hashes(starts, ends))
        both, befores, afters = (np.bincount(numbers, product) for product in (before * after, before**2, after**2))
        fit = np.abs(both) / np.sqrt((befores + 0.25) * (afters + 0.25))
        kept = np.flatnonzero((np.bincount(numbers) >= _FEWEST_PAIRS) & (fit >= LEAST_FIT))
        found = [keys.text[starts[place] : ends[place]] for place in places[kept]]
        tables.append(make_rows(found, np.clip(np.round(both / (befores + 0.25), 1), -1, 1)[kept], kind))
    return pa.concat_tables(tables)
