"""Label propagation (Zhu and Ghahramani, 2002), with signed edges."""

from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.propagation.seeds import Scores, Seeds, Spread


def label_propagation(matrix: sparse.csr_matrix, seeds: Seeds, rounds: int = 30) -> Spread:
    """Repeat Y <- D^-1 W Y with the seeds clamped, where D holds the row sums of |W|."""
    size = matrix.shape[0]
    free = np.diff(matrix.indptr) > 0
    free[seeds.vertices] = False
    # A vertex that no other reads cannot change them, so it is computed in the last round only.
    read = np.zeros(size, bool)
    read[matrix.indices] = True
    rows = [np.flatnonzero(free & read)] * (rounds - 1) + [np.flatnonzero(free)]
    scores = np.zeros((size, seeds.values.shape[1]), np.float32)
    for column, values in enumerate(seeds.values.T):
        old, new = np.zeros((2, size), np.float32)
        old[seeds.vertices] = new[seeds.vertices] = values
        for updated in rows[-rounds:] if rounds else ():
            _average(matrix.indptr, matrix.indices, matrix.data, updated, old, new)
            old, new = new, old
        scores[:, column] = old
    return Spread(scores, np.abs(scores).max(axis=1, initial=0))


@njit(parallel=True, fastmath=True, cache=True)
def _average(
    indptr: NDArray[Any], indices: NDArray[Any], weights: Scores, rows: NDArray[np.int64], old: Scores, new: Scores
) -> None:
    for at in prange(len(rows)):
        row = np.uint64(rows[at])
        total = mass = np.float32(0)
        for edge in range(np.uint64(indptr[row]), np.uint64(indptr[row + np.uint64(1)])):
            total += weights[edge] * old[np.uint32(indices[edge])]
            mass += abs(weights[edge])
        new[row] = total / mass if mass else 0
