"""The measures themselves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigraph.scoring.rules import NEUTRAL_BAND


class WordFigures(NamedTuple):
    """Chen and Skiena's two measures and recall, over the words that both lexicons call polar.

    `accuracy` is the share of those with the same sign, `coverage` their share of our lexicon, and
    `recall` their share of the published one.
    """

    accuracy: float
    coverage: float
    recall: float
    shared: int


class TextFigures(NamedTuple):
    """`accuracy` is of the labels, neutral included. The next two are over positive and negative texts only."""

    accuracy: float
    balanced_accuracy: float
    auc: float
    texts: int


def _share(part: float, whole: float) -> float:
    return part / whole if whole else float("nan")


def compare_signs(ours: NDArray[Any], published: NDArray[Any], size: int) -> WordFigures:
    """Figures from our scores for the published words, and the size of our lexicon."""
    verdicts = np.sign(ours) * np.sign(published)
    shared = int(np.count_nonzero(verdicts))
    recall = _share(shared, int(np.count_nonzero(published)))
    return WordFigures(_share(int((verdicts > 0).sum()), shared), _share(shared, size), recall, shared)


def judge_words(lexicon: Mapping[str, float], published: Mapping[str, float]) -> WordFigures:
    ours = np.array([lexicon.get(word, 0.0) for word in published])
    return compare_signs(ours, np.array(list(published.values())), len(lexicon))


def auc(high: NDArray[Any], low: NDArray[Any]) -> float:
    """The chance that one of `high` is above one of `low`; a tie earns half."""
    low = np.sort(low)
    below = np.searchsorted(low, high, "left") + np.searchsorted(low, high, "right")
    return _share(float(below.sum()) / 2, len(high) * len(low))


def judge_texts(scores: NDArray[Any], labels: NDArray[Any]) -> TextFigures:
    """Balanced accuracy goes by a score's sign, and a zero earns half."""
    positive, negative = scores[labels > 0], scores[labels < 0]
    lean = _share(float(np.sign(positive).sum()), len(positive)) - _share(float(np.sign(negative).sum()), len(negative))
    called = np.sign(scores) * (np.abs(scores) >= NEUTRAL_BAND)
    return TextFigures(
        _share(int((called == labels).sum()), len(labels)), 0.5 + lean / 4, auc(positive, negative), len(labels)
    )
