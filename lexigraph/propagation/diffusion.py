"""Diffusion with confidence: each vertex averages its neighbours, as far as they are sure and unambiguous."""

from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.propagation.seeds import Scores, Seeds, Spread

# A vertex's state: how far others trust it, its confidence, then its mean in each dimension.
_TRUST, _CONFIDENCE, _MEANS = range(3)


def diffusion(
    matrix: sparse.csr_matrix,
    seeds: Seeds,
    rounds: int = 6,
    doubt: float = 0.5,
    discord: float = 4.0,
    fade: float = 0.7,
) -> Spread:
    """Unlike label propagation, this lets no unreached neighbour dilute a score, while a neutral one does.

    A vertex's confidence is `evidence / (evidence + doubt)`, where evidence sums its edges' weights
    times its neighbours' trust. Trust is confidence, lessened by `fade` at each step from a seed, and by
    `discord` times the variance among the neighbours: a word with a good and a bad sense passes little on.
    """
    size, dimensions = matrix.shape[0], seeds.values.shape[1]
    seed_of = np.full(size, -1, np.int32)
    seed_of[seeds.vertices] = np.arange(len(seeds.vertices))
    hold = np.ones(len(seeds.vertices), np.float32) if seeds.hold is None else seeds.hold
    old = np.zeros((size, _MEANS + dimensions), np.float32)
    old[seeds.vertices, :_MEANS], old[seeds.vertices, _MEANS:] = hold[:, None], seeds.values
    new = old.copy()
    linked, read = np.diff(matrix.indptr) > 0, np.zeros(size, bool)
    read[matrix.indices] = True
    # A vertex that no other reads is computed in the last round only.
    for rows in [np.flatnonzero(linked & read)] * (rounds - 1) + [np.flatnonzero(linked)]:
        _round(
            matrix.indptr,
            matrix.indices,
            matrix.data,
            rows,
            seed_of,
            seeds.values,
            hold,
            doubt,
            discord,
            fade,
            old,
            new,
        )
        old, new = new, old
    return Spread(old[:, _MEANS:], old[:, _CONFIDENCE])


@njit(parallel=True, cache=True)
def _round(
    indptr: NDArray[Any],
    indices: NDArray[Any],
    weights: Scores,
    rows: NDArray[np.int64],
    seed_of: NDArray[np.int32],
    values: Scores,
    hold: Scores,
    doubt: float,
    discord: float,
    fade: float,
    old: Scores,
    new: Scores,
) -> None:
    for at in prange(len(rows)):
        row = rows[at]
        seed, variance, evidence = seed_of[row], 0.0, 0.0
        held = hold[seed] if seed >= 0 else 0.0
        for column in range(_MEANS, old.shape[1]):
            evidence = total = squares = 0.0
            for edge in range(indptr[row], indptr[row + 1]):
                vote, mean = weights[edge] * old[indices[edge], _TRUST], old[indices[edge], column]
                evidence += abs(vote)
                total += vote * mean
                squares += abs(vote) * mean * mean
            mean = total / evidence if evidence else 0.0
            variance += squares / evidence - mean * mean if evidence else 0.0
            if held:
                others = (1 - held) * evidence / (evidence + doubt)
                mean = (held * values[seed, column - _MEANS] + others * mean) / (held + others)
            new[row, column] = mean
        confidence = (1 - held) * evidence / (evidence + doubt)
        new[row, _CONFIDENCE] = held + confidence
        new[row, _TRUST] = (held + fade * confidence) / (1 + discord * variance)
