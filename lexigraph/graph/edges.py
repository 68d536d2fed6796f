"""Edges packed into one integer each, so that a sort in place turns any number of them into CSR arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError
from lexigraph.links import Relation

_VERTEX_BITS, _RELATION_BITS = 29, 5
_BLOCK = 1 << 22
Csr = tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.uint32]]


class Edges:
    """Directed edges among `size` vertices, in room for `most` of them."""

    def __init__(self, size: int, most: int) -> None:
        if size >= 1 << _VERTEX_BITS:
            raise InputError(f"a graph holds fewer than {1 << _VERTEX_BITS:,} words")
        self._size, self._count = size, 0
        self._packed = np.empty(most, np.int64)

    def add(self, relation: Relation, rows: NDArray[Any], columns: NDArray[Any]) -> None:
        """Add edges, except loops and those with an end of -1."""
        kept = (rows >= 0) & (columns >= 0) & (rows != columns)
        pairs = rows[kept].astype(np.int64) << _VERTEX_BITS | columns[kept]
        self._packed[self._count : self._count + len(pairs)] = pairs << _RELATION_BITS | relation.bit_length() - 1
        self._count += len(pairs)

    def to_csr(self) -> Csr:
        """Merge the edges between the same two vertices into one bitmask."""
        packed = self._packed[: self._count]
        packed.sort()
        indptr = np.zeros(self._size + 1, np.int64)
        indices, masks = np.empty(len(packed), np.int32), np.empty(len(packed), np.uint32)
        start = done = 0
        while start < len(packed):
            last = packed[min(start + _BLOCK, len(packed)) - 1] | (1 << _RELATION_BITS) - 1
            block = packed[start : np.searchsorted(packed, last, side="right")]
            firsts = np.flatnonzero(np.diff(block >> _RELATION_BITS, prepend=-1))
            pairs, into = block[firsts] >> _RELATION_BITS, slice(done, done + len(firsts))
            masks[into] = np.bitwise_or.reduceat(1 << (block & (1 << _RELATION_BITS) - 1), firsts)
            indices[into] = pairs & (1 << _VERTEX_BITS) - 1
            rows = pairs >> _VERTEX_BITS
            indptr[rows[0] + 1 : rows[-1] + 2] += np.bincount(rows - rows[0])
            start, done = start + len(block), into.stop
        return np.cumsum(indptr, out=indptr), indices[:done], masks[:done]


def union(many: Csr, few: Csr) -> Csr:
    """The edges of both, over the same vertices. An edge that both have gets the relations of both."""
    (indptr, indices, masks), (more_indptr, more_indices, more_masks) = many, few
    if not len(more_indices):
        return many
    rows = np.searchsorted(more_indptr, np.arange(len(more_indices)), side="right") - 1
    # A binary search in every row at once, for where each new edge belongs.
    at, stops = indptr[rows], indptr[rows + 1]
    high = stops.copy()
    while len(undecided := np.flatnonzero(at < high)):
        middle = (at[undecided] + high[undecided]) // 2
        further = indices[middle] < more_indices[undecided]
        at[undecided[further]], high[undecided[~further]] = middle[further] + 1, middle[~further]
    new = at == stops
    new[~new] = indices[at[~new]] != more_indices[~new]
    masks = np.insert(masks, at[new], 0)
    masks[at + np.cumsum(new) - new] |= more_masks
    grown = np.bincount(rows[new] + 1, minlength=len(indptr)).cumsum()
    return indptr + grown, np.insert(indices, at[new], more_indices[new]), masks
