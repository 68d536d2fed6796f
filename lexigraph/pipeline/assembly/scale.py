"""Puts every language on the English scale, from the graph alone.

Scores fade on their way through the graph, which a gain on the lexicon undoes. And a thin dictionary
misses words, the many rare negative ones above all, which the scorer makes up for by weighing the rest more.
"""

import numpy as np

from lexigraph.graph.graph import Graph
from lexigraph.links import TRANSLATIONS
from lexigraph.pipeline.scores import Scored
from lexigraph.propagation.seeds import Scores
from lexigraph.scoring.rules import RULES

MOST_GAIN, MOST_WEIGHT, MOST_HIDDEN = 1.5, 2.0, 1.35
# Of running text: in a well described language, and in one with no frequency list to measure it on.
_FULL_COVERAGE, _USUAL_COVERAGE = 0.88, 0.55
_POLAR, _COMMON = 0.25, 3.0
# English words count by this power of their frequency: 1 would leave only a handful that matter.
EVENNESS = 0.7
# A few seeds fade much faster, as their own synonyms are held at zero.
MOST_SEED_GAIN, _REACHED, _NEARLY = 3.0, 0.1, 0.8


def strengthened(scores: Scores, gain: float) -> Scores:
    """About `gain` times a small score, and nearing 1 without a ceiling."""
    return np.asarray(np.sign(scores) * (1 - (1 - np.abs(scores)) ** gain))


def seed_gain(scored: Scored, span: slice) -> float:
    """For a user's seeds: the gain that makes the best translation of the median seed nearly as strong as it."""
    strength, origin = np.abs(scored.scores[span]), scored.origin[span]
    reached = (origin >= 0) & (strength > _REACHED)
    seeds, owners = np.unique(origin[reached], return_inverse=True)
    best = np.zeros(len(seeds))
    np.maximum.at(best, owners, strength[reached])
    gains = np.log1p(-_NEARLY * np.abs(scored.scores[seeds])) / np.log1p(-np.minimum(best, _NEARLY))
    return float(np.clip(np.median(gains), 1, MOST_SEED_GAIN)) if len(seeds) else 1.0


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
        weights[1] *= np.clip((_FULL_COVERAGE / max(coverage or _USUAL_COVERAGE, 0.01)) ** 0.5, 1, MOST_HIDDEN)
        return float(gain), np.round(weights, 2).tolist()
