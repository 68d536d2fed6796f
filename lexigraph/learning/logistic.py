"""Logistic regression, for every method that is linear in its features."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from lexigraph.scoring.engine import Floats


def balanced(labels: NDArray[np.int8]) -> Floats:
    """Weights under which positive and negative texts count alike in all, and neutral ones no more than either."""
    counts = np.maximum(np.bincount(labels + 1, minlength=3), 1)
    each = (counts[0] + counts[2]) / 2
    return np.array([each / counts[0], min(1.0, each / counts[1]), each / counts[2]])[labels + 1]


def fit(features: Any, labels: NDArray[np.int8], weights: Floats, offset: Floats | float = 0.0) -> Floats:
    """The likeliest coefficients under a standard normal prior: a feature's scale is its freedom.

    A neutral text counts as half positive and half negative.
    """
    targets, transposed = (labels + 1) / 2, features.T

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        margins = offset + features @ coefficients.astype(features.dtype)
        total = coefficients @ coefficients / 2 + weights @ (np.logaddexp(0, margins) - targets * margins)
        errors = weights * (special.expit(margins) - targets)
        return total, coefficients + transposed @ errors.astype(features.dtype)

    options = {"maxiter": 200, "ftol": 1e-6, "maxcor": 5}
    return np.asarray(
        optimize.minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B", options=options).x
    )


def fit_sets(features: Sequence[Any], labels: Sequence[NDArray[np.int8]], freedom: float) -> Floats:
    """One model of several sets, each balanced on its own. The last coefficient is the intercept."""
    ones = np.ones((sum(map(len, labels)), 1), np.float32)
    if sparse.issparse(features[0]):
        joined = sparse.hstack([sparse.vstack(features), ones], "csr")
    else:
        joined = np.hstack([np.vstack(features), ones])
    joined *= freedom
    return freedom * fit(joined, np.concatenate(labels), np.concatenate(list(map(balanced, labels))))


def margins(features: Any, coefficients: Floats) -> Floats:
    return np.asarray(features @ coefficients[:-1] + coefficients[-1])


def scores(features: Any, coefficients: Floats) -> Floats:
    """The chance of positive less that of negative; 0 for a text with no features."""
    return np.asarray(np.tanh(margins(features, coefficients) / 2) * (np.ravel(abs(features).sum(axis=1)) > 0))


def unit_rows(matrix: Any) -> sparse.csr_matrix:
    lengths = np.sqrt(np.ravel(matrix.multiply(matrix).sum(axis=1)))
    return sparse.csr_matrix(sparse.diags(1 / np.maximum(lengths, 1e-9)) @ matrix)


def rarity(matrices: Iterable[sparse.csr_matrix]) -> Floats:
    """Each column's inverse document frequency, as a share of what a column with no uses has."""
    joined = sparse.vstack(list(matrices), "csr")
    uses, most = np.bincount(joined.indices, minlength=joined.shape[1]), np.log(joined.shape[0] + 1) + 1
    return np.asarray(1 - np.log(uses + 1) / most)
