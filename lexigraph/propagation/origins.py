"""Which seed gave each vertex most of its score."""

from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.propagation.seeds import Scores


def origins(
    matrix: sparse.csr_matrix, seeds: NDArray[np.int64], scores: Scores, wanted: NDArray[np.bool_], hops: int = 6
) -> NDArray[np.int32]:
    """For the wanted vertices, the seed at the end of the strongest path that agrees with their sign; else -1.

    A path's strength is the seed's score times each edge's share of its row. It serves every method.
    """
    origin, strength = np.full(len(scores), -1, np.int32), np.zeros(len(scores), np.float32)
    origin[seeds], strength[seeds] = seeds, np.abs(scores[seeds])
    free = wanted.copy()
    free[seeds] = False
    rows = np.flatnonzero(free)
    for _ in range(hops):
        origin[rows], strength[rows] = _extend(
            matrix.indptr, matrix.indices, matrix.data, rows, scores, origin, strength
        )
    return origin


@njit(parallel=True, cache=True)
def _extend(
    indptr: NDArray[Any],
    indices: NDArray[Any],
    weights: Scores,
    rows: NDArray[np.int64],
    scores: Scores,
    origin: NDArray[np.int32],
    strength: Scores,
) -> tuple[NDArray[np.int32], Scores]:
    origins, strengths = np.full(len(rows), -1, np.int32), np.zeros(len(rows), np.float32)
    for at in prange(len(rows)):
        row, best, mass = rows[at], 0.0, 0.0
        for edge in range(indptr[row], indptr[row + 1]):
            other = indices[edge]
            mass += abs(weights[edge])
            offer = abs(weights[edge]) * strength[other]
            if offer > best and weights[edge] * scores[other] * scores[row] > 0:
                best, origins[at] = offer, origin[other]
        strengths[at] = best / mass if mass else 0
    return origins, strengths
