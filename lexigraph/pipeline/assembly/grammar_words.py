"""Each language's negators, intensifiers and words of contrast: from a list if it has one, else from the graph."""

import unicodedata

import numpy as np
import pyarrow as pa

from lexigraph.graph.graph import Graph
from lexigraph.graph.weights import Weights, weigh
from lexigraph.lexicons.rows import GRAMMAR, Kind, make_rows
from lexigraph.linguistics.grammar import listed_words
from lexigraph.links import TRANSLATIONS

_NEGATORS = (Kind.BEFORE, Kind.AFTER, Kind.EITHER)
LEAST_SHARE = 0.34
_MOST_WORDS = 16
_ARTICLE_ZIPF = 7.45


def _is_plausible(word: str, zipf: float) -> bool:
    """A single letter is usually an affix, and no negator is as common as an article that is spelled like it."""
    return zipf < _ARTICLE_ZIPF and (sum(map(str.isalpha, word)) > 1 or unicodedata.east_asian_width(word[0]) == "W")


class GrammarWords:
    def __init__(self, graph: Graph, weights: Weights) -> None:
        self._graph = graph
        self._listed = {kind: listed_words(kind.name.lower()) for kind in GRAMMAR}
        self._kinds = [kind for kind in GRAMMAR if "pivots" in self._listed[kind]]
        self._weights = {relation: weight for relation, weight in weights.items() if relation & TRANSLATIONS}
        self._pivots = [graph.find("en", self._listed[kind]["pivots"]) for kind in self._kinds]

    def _translations(self, language: str, pivots: np.ndarray) -> list[str]:
        """The words that mostly translate as one of the pivots, the best attested first."""
        graph, span, english = self._graph, self._graph.span(language), self._graph.span("en")
        near = np.concatenate(
            [[0], *(graph.indices[graph.indptr[at] : graph.indptr[at + 1]] for at in pivots[pivots >= 0])]
        )
        found = []
        for word in np.unique(near[1:][(near[1:] >= span.start) & (near[1:] < span.stop)]):
            edges = slice(graph.indptr[word], graph.indptr[word + 1])
            others = graph.indices[edges]
            weights = (
                weigh(graph.masks[edges], self._weights, 1.0) * (others >= english.start) * (others < english.stop)
            )
            support, spelling = weights[np.isin(others, pivots)].sum(), graph.words[word].as_py()
            if (
                support > LEAST_SHARE * weights.sum()
                and spelling.count(" ") < 2
                and _is_plausible(spelling, float(graph.zipf[word]))
            ):
                found.append((-graph.zipf[word] - support, spelling))
        return [spelling for _, spelling in sorted(found)[:_MOST_WORDS]]

    def rows(self, language: str) -> pa.Table:
        words = {kind: self._listed[kind].get(language, []) for kind in GRAMMAR}
        for kind, pivots in zip(self._kinds, self._pivots, strict=True):
            if not any(words[same] for same in (_NEGATORS if kind in _NEGATORS else [kind])):
                words[kind] = self._translations(language, pivots)
        return pa.concat_tables([make_rows(found, 0.0, kind) for kind, found in words.items()])
