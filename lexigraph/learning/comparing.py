"""Tries methods on the user's labels by cross-validation, and picks one."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError
from lexigraph.evaluation.measures import judge_texts
from lexigraph.learning.methods import METHODS
from lexigraph.learning.model import Examples, Model
from lexigraph.progress import log
from lexigraph.scoring.engine import Floats

_TIMED = 1000
_SECONDS_TIMED = 0.5


class Result(NamedTuple):
    """A method's figures on texts that it did not train on. `error` is the standard error of its balanced accuracy."""

    method: str
    balanced_accuracy: float
    error: float
    auc: float
    texts_per_second: int
    scores: Floats


def folds_of(examples: Examples, count: int, seed: int) -> NDArray[np.int64]:
    """Each text's fold. Labels are spread evenly, and copies of a text stay together, or they would be remembered."""
    places: dict[str, int] = {}
    firsts = np.array(
        [places.setdefault(" ".join(text.casefold().split()), at) for at, text in enumerate(examples.texts)]
    )
    order = np.random.default_rng(seed).permutation(np.unique(firsts))
    order = order[np.argsort(examples.labels[order], kind="stable")]
    if min((examples.labels[order] == sign).sum() for sign in (1, -1)) < count:
        raise InputError(f"comparing in {count} folds needs at least {count} different texts of each polarity")
    folds = np.empty(len(firsts), np.int64)
    folds[order] = np.arange(len(order)) % count
    return np.asarray(folds[firsts])


def _error(verdicts: Floats, labels: NDArray[np.int8]) -> float:
    """The standard error of a balanced accuracy, or of a difference of two, from signs or their differences."""
    return float(np.sqrt(sum(verdicts[labels == sign].var() / (labels == sign).sum() for sign in (1, -1))) / 4)


def speed(model: Model, texts: Sequence[str], lang: str, clock: Callable[[], float] = time.perf_counter) -> int:
    """Texts a second once the model is loaded, with no encoding remembered."""
    kept, model.resources.encodings = model.resources.encodings, None
    for _ in range(2):  # the scorer compiles on its second call
        model.predict(texts[:2], lang)
    size = 32
    while True:
        start = clock()
        model.predict(part := texts[:size], lang)
        if (taken := clock() - start) > _SECONDS_TIMED or size >= min(len(texts), _TIMED):
            model.resources.encodings = kept
            return round(len(part) / max(taken, 1e-6))
        size *= 4


def compare(
    make: Callable[[str], Model],
    methods: Sequence[str],
    own: Examples,
    others: Sequence[Examples],
    count: int,
    seed: int,
) -> list[Result]:
    """Each method's figures on `own`, the best first. `others` join every fold's training. Sets must be `checked`."""
    folds, results = folds_of(own, count, seed), []
    for method in methods:
        log.info("trying %s", method)
        scores = np.zeros(len(folds))
        for fold in range(count):
            # An adapted lexicon learns nothing from another language.
            more = [it for it in others if it.lang == own.lang or method != "adapt"]
            model = make(method).fit(*more, own.take(np.flatnonzero(folds != fold)))
            scores[folds == fold] = model.predict(own.take(np.flatnonzero(folds == fold)).texts, own.lang)
        figures, error = judge_texts(scores, own.labels), _error(np.sign(scores), own.labels)
        rate = speed(model, own.texts, own.lang)
        results.append(Result(method, figures.balanced_accuracy, error, figures.auc, rate, scores))
    return sorted(results, key=lambda result: -result.balanced_accuracy)


def choose(results: Sequence[Result], labels: NDArray[np.int8]) -> Result:
    """The simplest method that is within one standard error of the best: a smaller lead is mostly luck."""
    best = max(results, key=lambda result: result.balanced_accuracy)
    near = [
        it
        for it in results
        if best.balanced_accuracy - it.balanced_accuracy <= _error(np.sign(best.scores) - np.sign(it.scores), labels)
    ]
    return min(near, key=lambda result: list(METHODS).index(result.method))
