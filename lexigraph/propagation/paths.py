"""Best-path graph propagation (Velikovich, Blair-Goldensohn, Hannan and McDonald, 2010), with signed edges."""

from typing import Any

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.propagation.seeds import Scores, Seeds, Spread

# Fixed, not the number of cores, so that sums are taken in the same order on every machine.
_WORKERS = 4


def best_paths(matrix: sparse.csr_matrix, seeds: Seeds, hops: int = 4, floor: float = 0.02) -> Spread:
    """Sum each seed's best path of at most `hops` edges to every vertex, and weigh positive against negative.

    Weights lie in [-1, 1]. The best path of each sign is kept, and paths weaker than `floor` are
    dropped. The polarity is `positive - beta * negative`, squeezed into (-1, 1); seeds keep their values.
    """
    outward = matrix.T.tocsr()
    scores = np.zeros((matrix.shape[0], seeds.values.shape[1]), np.float32)
    confidence = np.zeros(len(scores), np.float32)
    for column, values in enumerate(seeds.values.T):
        polar = np.flatnonzero(values)
        sums = _sum_paths(
            outward.indptr, outward.indices, outward.data, seeds.vertices[polar], values[polar], hops, floor
        )
        positive, negative = sums.sum(axis=0).reshape(-1, 2).T
        beta = positive.sum(dtype=float) / negative.sum(dtype=float) if positive.any() and negative.any() else 1.0
        polarity = positive - np.float32(beta) * negative
        scores[:, column] = polarity / (1 + np.abs(polarity))
        np.maximum(confidence, np.abs(polarity) / (1 + positive + np.float32(beta) * negative), out=confidence)
    scores[seeds.vertices], confidence[seeds.vertices] = seeds.values, 1
    return Spread(scores, confidence)


@njit(parallel=True, cache=True)
def _sum_paths(
    indptr: NDArray[Any],
    indices: NDArray[Any],
    weights: Scores,
    seeds: NDArray[np.int64],
    values: Scores,
    hops: int,
    floor: float,
) -> Scores:
    """A state is a vertex and a sign: 2v for a positive path to v, and 2v + 1 for a negative one."""
    states = 2 * (len(indptr) - 1)
    sums = np.zeros((_WORKERS, states), np.float32)
    for worker in prange(_WORKERS):
        best = np.zeros(states, np.float32)
        for seed in range(np.int64(worker), len(seeds), _WORKERS):
            start = 2 * seeds[seed] + (values[seed] < 0)
            for state in _search(indptr, indices, weights, start, hops, floor, best):
                sums[worker, state] += best[state] * abs(values[seed])
                best[state] = 0
    return sums


@njit(cache=True)
def _search(
    indptr: NDArray[Any], indices: NDArray[Any], weights: Scores, start: int, hops: int, floor: float, best: Scores
) -> list[int]:
    """Fill `best` with the strongest path from one state to each other, and return the states reached."""
    best[start] = 1
    reached, frontier = [start], [(start, best[start])]
    for hop in range(hops):
        improved = frontier[:0]
        # The strengths are those of the last hop: reading `best` here would let paths grow too long.
        for state, strength in frontier:
            for edge in range(indptr[state >> 1], indptr[(state >> 1) + 1]):
                further = strength * abs(weights[edge])
                if further < floor:
                    continue
                other = 2 * np.int64(indices[edge]) + ((state & 1) ^ (weights[edge] < 0))
                if further > best[other]:
                    if best[other] == 0:
                        reached.append(other)
                    best[other] = further
                    if hop + 1 < hops:
                        improved.append((other, further))
        frontier = [(state, strength) for state, strength in improved if strength == best[state]]
    return reached
