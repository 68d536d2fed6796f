"""From bitmasks of relations to signed weights."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.graph.graph import Graph
from lexigraph.links import NEGATIVE, Relation

Weights = Mapping[Relation, float]
_BLOCK = 1 << 22


def weigh(masks: NDArray[np.uint32], weights: Weights, agreement: float = 0.0) -> NDArray[np.float32]:
    """The signed weight of each bitmask. Relations that `weights` lacks are ignored.

    These are Chen and Skiena's rules: only antonyms are negative, an edge with both signs weighs
    zero, and the strongest relation counts. Each further relation adds `agreement` times its weight.
    """
    encoded = pa.array(masks).dictionary_encode()
    distinct, inverse = encoded.dictionary.to_numpy(), encoded.indices.to_numpy()
    strongest, total = np.zeros((2, len(distinct))), np.zeros((2, len(distinct)))
    for relation, weight in weights.items():
        side, present = int(bool(relation & NEGATIVE)), weight * (distinct & relation.value > 0)
        strongest[side] = np.maximum(strongest[side], present)
        total[side] += present
    positive, negative = strongest + agreement * (total - strongest)
    signed: NDArray[np.float32] = np.where((positive > 0) & (negative > 0), 0, positive - negative).astype(np.float32)
    return np.asarray(signed[inverse])


def weighted(graph: Graph, weights: Weights, agreement: float = 0.0) -> sparse.csr_matrix:
    """The graph as a matrix of signed weights, with no entry for a zero."""
    data = np.empty(len(graph.masks), np.float32)
    for start in range(0, len(data), _BLOCK):
        data[start : start + _BLOCK] = weigh(graph.masks[start : start + _BLOCK], weights, agreement)
    matrix = sparse.csr_matrix((data, graph.indices.copy(), graph.indptr.copy()), shape=(len(graph), len(graph)))
    matrix.eliminate_zeros()
    return matrix
