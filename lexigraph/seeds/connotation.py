"""What the lists imply for the words that they leave out, by way of sentence encoders.

The encoders never saw a sentiment label. They only say which words are alike.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexigraph.scoring.engine import Floats

_RIDGE = 15.0
# A common word that no list has counts this much as an example of a neutral one.
_UNLISTED, _COMMON = 0.15, 3.0


def connotations(encodings: Sequence[NDArray[np.float32]], scores: Floats, trust: Floats, zipf: Floats) -> Floats:
    """Ridge regression of the listed scores on each word's vectors. `trust` is 0 for a word in no list."""
    weights = np.where(trust > 0, trust, _UNLISTED * (zipf > _COMMON)) * np.clip(zipf / _COMMON, 0.3, 2) ** 2
    centred = [vectors - np.average(vectors, 0, weights) for vectors in encodings]
    features = np.hstack([vectors / np.linalg.norm(vectors, axis=1).mean() for vectors in centred])
    weighted, mean = features.T * weights, np.average(scores, weights=weights)
    gram = weighted @ features + _RIDGE * np.eye(features.shape[1])
    return np.asarray(features @ np.linalg.solve(gram, weighted @ (scores - mean)) + mean)
