"""How common a language's words are: from its frequency list if it has one, else from their English translations."""

import numpy as np
from numpy.typing import NDArray

from lexigraph.graph.graph import Graph
from lexigraph.links import TRANSLATIONS

# Every list that was counted in running text has words commoner than this.
_COMMONEST = 5.0
_HIGHEST_ESTIMATE = 7.2


def is_counted(graph: Graph, language: str) -> bool:
    return bool(graph.zipf[graph.span(language)].max(initial=0) > _COMMONEST)


def zipf_of(graph: Graph, language: str) -> NDArray[np.float32]:
    """Without a list, the translations of each English word share its uses."""
    span, english = graph.span(language), graph.span("en")
    if is_counted(graph, language):
        return graph.zipf[span]
    words, others = graph.edges(TRANSLATIONS, span)
    kept = (others >= english.start) & (others < english.stop) & (graph.zipf[others] > 0)
    _, meanings, synonyms = np.unique(others[kept], return_inverse=True, return_counts=True)
    uses = np.bincount(
        words[kept] - span.start, 10.0 ** graph.zipf[others[kept]] / synonyms[meanings], len(graph.zipf[span])
    )
    estimate = np.minimum(np.log10(np.maximum(uses, 1)), _HIGHEST_ESTIMATE)
    return np.maximum(graph.zipf[span], estimate, dtype=np.float32)
