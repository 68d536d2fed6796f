"""What every propagation method takes and gives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]


class Seeds(NamedTuple):
    """Distinct vertices with a row of values each, one column per dimension; zero means neutral.

    `hold` is how much of its value a seed keeps against its neighbours, from 0 to 1. Only diffusion heeds it.
    """

    vertices: NDArray[np.int64]
    values: Scores
    hold: Scores | None = None


class Spread(NamedTuple):
    """For each vertex, a row of scores in [-1, 1], and a confidence in [0, 1] that is 0 where no seed reached."""

    scores: Scores
    confidence: Scores
