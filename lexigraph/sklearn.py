"""A scikit-learn transformer from texts to sentiment features."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError, MissingExtraError
from lexigraph.lexicons.store import Folder
from lexigraph.scoring.results import Analysis
from lexigraph.scoring.scorer import Scorer

try:
    from sklearn.base import BaseEstimator, TransformerMixin
except ImportError as error:
    raise MissingExtraError("lexigraph.sklearn", "sklearn") from error


class SentimentTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Gives a column for each number of `lexigraph.analyze`. It learns nothing; a missing text gives NaN scores."""

    def __init__(self, lang: str = "en", add: Mapping[str, float] | None = None, lexicons: Folder = None) -> None:
        self.lang = lang
        self.add = add
        self.lexicons = lexicons

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        if isinstance(X, str):
            raise InputError("expected a column of texts, not one string")
        if getattr(X, "ndim", 1) == 2 and X.shape[1] == 1:  # ColumnTransformer's form for a list of one name
            X = np.asarray(X, object)[:, 0]
        return Scorer(self.lang, add=self.add, lexicons=self.lexicons).read(X)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        return np.array([name for name in Analysis._fields if name != "label"], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
