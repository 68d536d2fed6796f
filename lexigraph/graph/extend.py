"""Adds links to a finished graph, in a fraction of the time that joining it again would take."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexigraph.graph.edges import Csr, union
from lexigraph.graph.graph import Graph, spans
from lexigraph.graph.join import join_links, with_cognates
from lexigraph.graph.vocabulary import strings
from lexigraph.links import Batch

# A language whose linked words grow by less than this keeps the relatives that it had.
_GROWTH = 0.25


class Extended(NamedTuple):
    """The larger graph, and the vertex in it of each vertex of the old one."""

    graph: Graph
    places: NDArray[np.int32]


def extend(graph: Graph, batches: Iterable[Batch]) -> Extended:
    """A new graph with these links too. Words that the graph has keep their spelling."""
    more = join_links(batches)
    merged, places = _merge(graph, more)
    grown = [code for code in more.languages if _linked(merged, code) > (1 + _GROWTH) * _linked(graph, code)]
    return Extended(with_cognates(merged, grown) if grown else merged, places)


def _linked(graph: Graph, language: str) -> int:
    span = graph.span(language)
    return int(np.count_nonzero(np.diff(graph.indptr[span.start : span.stop + 1])))


def _merge(graph: Graph, more: Graph) -> Extended:
    places, more_places = np.empty(len(graph), np.int32), np.empty(len(more), np.int32)
    keys, words, sizes, start = [], [], {}, 0
    for code in sorted({*graph.languages, *more.languages}):
        old, new = graph.span(code), more.span(code)
        own_keys, own_words = graph.keys[old], graph.words[old]
        ranks = np.arange(len(own_keys))
        if code in more.languages:
            new_keys = more.keys[new]
            unknown = pc.invert(pc.is_in(new_keys, own_keys))
            own_keys = strings([own_keys, new_keys.filter(unknown)])
            order = pc.sort_indices(own_keys).to_numpy()
            own_keys = own_keys.take(order)
            own_words = strings([own_words, more.words[new].filter(unknown)]).take(order)
            ranks = np.argsort(order, kind="stable")[: len(ranks)]
            more_places[new] = start + np.flatnonzero(pc.is_in(own_keys, new_keys))
        places[old] = start + ranks
        keys.append(own_keys)
        words.append(own_words)
        sizes[code] = len(own_keys)
        start += len(own_keys)
    zipf = np.zeros(start, np.float32)
    zipf[places] = graph.zipf
    zipf[more_places] = np.maximum(zipf[more_places], more.zipf)
    csr = union(_moved(graph, places, start), _moved(more, more_places, start))
    merged = Graph(spans(sizes), strings(keys), strings(words), zipf, *csr, graph.relatives)
    pa.default_memory_pool().release_unused()
    return Extended(merged, places)


def _moved(graph: Graph, places: NDArray[np.int32], size: int) -> Csr:
    """A graph's edges among `size` vertices. Places ascend, so rows and their ends stay in order."""
    indptr = np.zeros(size + 1, np.int64)
    indptr[1:][places] = np.diff(graph.indptr)
    return np.cumsum(indptr, out=indptr), places[graph.indices], graph.masks
