"""Puts every language on the English scale, from the graph alone.

Scores fade on their way through the graph, which a gain on the lexicon undoes. And a thin dictionary
misses words, the many rare negative ones above all, which the scorer makes up for by weighing the rest more.
"""

import numpy as np

from lexigraph.graph.graph import Graph
from lexigraph.links import TRANSLATIONS
from lexigraph.pipeline.scores import Scored
from lexigraph.scoring.rules import RULES

MOST_GAIN, MOST_WEIGHT = 1.35, 2.0
# Of running text: in a well described language, and in one with no frequency list to measure it on.
_FULL_COVERAGE, _USUAL_COVERAGE = 0.88, 0.55
_POLAR, _COMMON = 0.25, 3.0
# English words count by this power of their frequency: 1 would leave only a handful that matter.
EVENNESS = 0.7


class Scale:
    def __init__(self, graph: Graph, scored: Scored) -> None:
        self._graph, self._scores, self._english = graph, scored.scores, graph.span("en")
        scores, zipf = scored.scores[self._english], graph.zipf[self._english]
        # Dictionaries give base forms, so only words that some language translates can be missed.
        translated = (
            np.bincount(graph.edges(TRANSLATIONS, self._english)[0] - self._english.start, minlength=len(zipf)) >= 100
        )
        wanted = (np.abs(scores) > _POLAR) & (zipf > _COMMON) & translated
        self._mass = RULES.weigh(scores, zipf) * 10.0 ** (EVENNESS * zipf) * wanted

    def measure(self, language: str, coverage: float | None) -> tuple[float, list[float]]:
        """The gain for a language's scores, and the weights of its positive and of its negative words in a text."""
        if language == "en":
            return 1.0, [1.0, 1.0]
        words, others = self._graph.edges(TRANSLATIONS, self._graph.span(language))
        kept = (others >= self._english.start) & (others < self._english.stop)
        kept[kept] = self._mass[others[kept] - self._english.start] != 0
        english, own = self._scores[others[kept]].astype(float), self._scores[words[kept]].astype(float)
        gain = np.clip(((english**2).sum() + 1) / (max((english * own).sum(), 0) + 1), 1, MOST_GAIN)
        found = self._mass[np.unique(others[kept]) - self._english.start]
        shares = [
            (np.maximum(sign * found, 0).sum() + 1) / (np.maximum(sign * self._mass, 0).sum() + 1) for sign in (1, -1)
        ]
        weights = np.array([1, 1]) / shares
        weights *= min(1, MOST_WEIGHT / weights.max())
        # Unknown inflections hide more negative words than positive ones, for the same reason.
        weights[1] *= np.clip((_FULL_COVERAGE / max(coverage or _USUAL_COVERAGE, 0.01)) ** 0.5, 1, MOST_GAIN)
        return float(gain), np.round(weights, 2).tolist()
