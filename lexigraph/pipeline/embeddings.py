"""A second opinion from a multilingual encoder's word-piece embeddings, which know informal and inflected words.

Only the input embeddings are used, never the network. A linear probe learns the graph's own scores
from them, so it follows whatever the seeds were, and each language trusts it as far as it fits there.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigraph.pipeline.wordpieces import Probe
from lexigraph.propagation.seeds import Scores

WEIGHT, GAIN = 1.0, 1.3
_SURE = 0.6
_CERTAINTY = 0.7  # confidence levels off, so the surest words count for more than it says
_MOST_PIECES = 4
# Words whose pieces are other languages', shared or their own are calibrated apart.
_OWNED = (0.05, 0.4)
# Where a language has few known words of such a group, this many of the average language's stand in.
_PRIOR_WORDS = (0, 45, 150)


def _guesses(probe: Probe, known: Scores) -> Scores:
    """Fit the probe to the known scores, and apply it to all its words."""
    targets = known[probe.taught]
    usual = np.float32(max(float(np.abs(targets).sum()) / max(len(targets), 1), 1e-6))
    # One output for the sign and one for the strength: their product tells a mild word from a topic.
    moments = probe.table.T @ (probe.pieces[probe.taught].T @ np.column_stack([targets, np.abs(targets) - usual]))
    lean, strength = (probe.pieces @ (probe.table @ (probe.inverse @ moments))).T
    return np.asarray(lean * np.sqrt(np.clip(1 + strength / usual, 0.15, None)))


def _calibrate(probe: Probe, guess: Scores, known: Scores, sure: NDArray[np.bool_]) -> tuple[Scores, Scores]:
    """The slope and the fit (r squared) of known scores on guesses, by language, number of pieces and their owner."""
    pieces = np.minimum(np.diff(probe.pieces.indptr), _MOST_PIECES)
    shape = (len(probe.support), _MOST_PIECES + 1, len(_PRIOR_WORDS))
    groups = np.ravel_multi_index((probe.languages, pieces, np.digitize(probe.owned, _OWNED)), shape)

    def summed(values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(groups, values, int(np.prod(shape))).reshape(shape)

    stand_ins = probe.support[:, None, None] * _PRIOR_WORDS / (summed(sure).sum(axis=0) + 1)
    sums = (summed(product * sure) for product in (guess * known, guess**2, known**2))
    both, guesses, knowns = (found + stand_ins * found.sum(axis=0) for found in sums)
    slope = np.maximum(both, 0) / (guesses + 0.2)
    fit = np.minimum(slope * both / (knowns + 0.5), 0.9)
    return slope.astype(np.float32).ravel()[groups], fit.astype(np.float32).ravel()[groups]


def second_opinion(probe: Probe, scores: Scores, confidence: Scores) -> None:
    """Move scores towards the probe's, and raise confidences, in place."""
    known, sure = scores[probe.vertices], confidence[probe.vertices]
    guess = _guesses(probe, known)
    slope, fit = _calibrate(probe, guess, known, sure > _SURE)
    evidence = WEIGHT * fit / (1 - fit)
    share = evidence / (evidence + sure / (1 - _CERTAINTY * sure) + 1e-6)
    scores[probe.vertices] = np.clip((1 - share) * known + share * GAIN * slope * guess, -1, 1)
    confidence[probe.vertices] = sure + (1 - sure) * np.sqrt(fit)
    # A name takes nothing from the probe, and is certainly neutral unless the graph is sure that it is a word too.
    names, known, sure = probe.vertices[probe.names], known[probe.names], sure[probe.names]
    polar = (sure > _SURE) & (np.abs(known) > 0.2)
    scores[names], confidence[names] = known * polar, np.where(polar, sure, 1)
