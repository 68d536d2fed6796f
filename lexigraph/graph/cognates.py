"""Which languages are related, and which of their words are the same word."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.graph.graph import Graph
from lexigraph.graph.vocabulary import strings
from lexigraph.linguistics.codes import macrolanguage
from lexigraph.linguistics.romanise import skeletons
from lexigraph.links import EMOJI, SENSES, TRANSLATIONS

MOST_RELATIVES = 3
LEAST_SIMILARITY = 0.1
# Loanwords make any two large dictionaries look alike, so only the most widely translated meanings count.
_BASIC_MEANINGS = 2000
_FEWEST_SHARED_MEANINGS = 40
_SHORTEST_SKELETON = 3


def _incidence(rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape).astype(np.float32)


class Cognates:
    """Compares languages by the romanised spelling and English translations of their words."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._codes = list(graph.languages)
        self._linked = np.diff(graph.indptr) > 0
        span = graph.span("en")
        at = np.flatnonzero(
            (graph.indices >= span.start) & (graph.indices < span.stop) & (graph.masks & TRANSLATIONS.value > 0)
        )
        arrays = np.ones(len(at), bool), graph.indices[at], np.searchsorted(at, graph.indptr)
        self._meanings = sparse.csr_matrix(arrays, (len(graph), len(graph)))

    def _skeletons(self, wanted: NDArray[np.bool_]) -> NDArray[np.int32]:
        """A number for each wanted word, the same for those that are romanised alike; -1 for the rest."""
        for code in (SENSES, EMOJI):
            wanted[self._graph.span(code)] = False
        vertices = np.flatnonzero(wanted)
        chunks = [
            pa.array(skeletons(self._graph.keys.take(part).to_pylist(), _SHORTEST_SKELETON), pa.large_string())
            for part in np.array_split(vertices, len(vertices) // 500_000 + 1)
        ]
        numbers = np.full(len(wanted), -1, np.int32)
        numbers[vertices] = strings(chunks).dictionary_encode().indices.fill_null(-1).to_numpy()
        return numbers

    def relatives(self) -> dict[str, dict[str, float]]:
        """For each language, the few that can best fill its gaps, the most useful first; then its dialects."""
        words, meanings = self._meanings.nonzero()
        stops = [span.stop for span in self._graph.languages.values()]
        language = np.repeat(np.arange(len(stops), dtype=np.int32), np.diff(self._meanings.indptr[[0, *stops]]))
        shape = (len(stops), len(self._graph))
        knows = _incidence(language, meanings, shape)
        sizes = np.diff(knows.indptr)
        basic = np.isin(meanings, np.argsort(-knows.sum(axis=0), kind="stable")[:_BASIC_MEANINGS])
        wanted = np.zeros(len(self._graph), bool)
        wanted[words[basic]] = True
        skeleton = self._skeletons(wanted)
        kept = basic & (skeleton[words] >= 0)
        language, meanings, skeleton = language[kept], meanings[kept].astype(np.int64), skeleton[words[kept]]
        pairs = np.unique(meanings << 32 | skeleton, return_inverse=True)[1]
        _, slot, synonyms = np.unique(meanings << 32 | language, return_inverse=True, return_counts=True)
        # Similarity is the share of a language's words for a meaning that the other has too.
        shares = sparse.csr_array((1 / synonyms[slot], (language, pairs)), (len(stops), len(pairs) + 1))
        spells, knows = _incidence(language, pairs, shares.shape), _incidence(language, meanings, shape)
        similarity = (shares @ spells.T).toarray() / np.maximum((knows @ knows.T).toarray(), _FEWEST_SHARED_MEANINGS)
        np.fill_diagonal(similarity, 0)
        found, parents = {}, np.array([macrolanguage(code) for code in self._codes])
        for at, code in enumerate(self._codes):
            # A relative is useful if it is both close and well described.
            use = similarity[at] * np.minimum(sizes, 20_000) ** 0.4 * (similarity[at] >= LEAST_SIMILARITY)
            use[4 * sizes < sizes[at]] = 0
            best = [other for other in np.argsort(-use, kind="stable")[:MOST_RELATIVES] if use[other] > 0]
            # People write their dialect and call it by the standard's name.
            best += np.flatnonzero((parents == code) & (similarity[at] >= LEAST_SIMILARITY)).tolist()
            relatives = {self._codes[other]: round(float(similarity[at, other]), 2) for other in best}
            if (parent := parents[at]) in self._graph.languages and parent != code and not relatives:
                relatives = {str(parent): LEAST_SIMILARITY}
            if relatives:
                found[code] = relatives
        return found

    def links(self, relatives: dict[str, dict[str, float]]) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64]]]:
        """Words and their namesakes in a related language.

        A word with links of its own is joined only where the two share a translation, to keep false friends apart.
        """
        lenders = sorted({other for others in relatives.values() for other in others})
        wanted = np.zeros(len(self._graph), bool)
        for code in (*relatives, *lenders):
            wanted[self._graph.span(code)] = True
        skeleton = self._skeletons(wanted & ((np.diff(self._meanings.indptr) > 0) | (self._graph.zipf > 0)))

        def spelled(code: str) -> NDArray[np.int64]:
            span = self._graph.span(code)
            vertices: NDArray[np.int64] = np.flatnonzero(skeleton[span] >= 0) + span.start
            return vertices

        for other in lenders:
            donors = spelled(other)
            donors = donors[self._linked[donors]]
            donors = donors[np.argsort(skeleton[donors], kind="stable")]
            for code in (code for code, others in relatives.items() if other in others):
                words = spelled(code)
                first, last = (np.searchsorted(skeleton[donors], skeleton[words], side) for side in ("left", "right"))
                counts = last - first
                words = np.repeat(words, counts)
                namesakes = donors[np.repeat(last - np.cumsum(counts), counts) + np.arange(len(words))]
                agree = self._meanings[words].multiply(self._meanings[namesakes]).tocsr()
                kept = ~self._linked[words] | (np.diff(agree.indptr) > 0)
                yield words[kept], namesakes[kept]
