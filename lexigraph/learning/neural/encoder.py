"""A linear classifier on a frozen multilingual encoder, alone and joined with the lexicon's score."""

import numpy as np

from lexigraph.learning import logistic
from lexigraph.learning.baselines import lexicon_scores
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.saving import Arrays
from lexigraph.scoring.engine import Floats

_FREEDOM = 2.0
# From a lexicon's score to log odds. Fitting it beside the encoder did worse in the languages without labels.
_LEXICON = 5.0


class Encoder(Model):
    name = "encoder"

    def _fit(self, sets: list[Examples]) -> None:
        features = [self.resources.encode(it.texts) for it in sets]
        self._coefficients = logistic.fit_sets(features, [it.labels for it in sets], _FREEDOM)

    def _margins(self, texts: list[str], lang: str) -> Floats:
        return logistic.margins(self.resources.encode(texts), self._coefficients)

    def _scores(self, texts: list[str], lang: str) -> Floats:
        return np.tanh(self._margins(texts, lang) / 2)

    def state(self) -> tuple[State, Arrays]:
        return {}, {"coefficients": self._coefficients}

    def _restore(self, state: State, arrays: Arrays) -> None:
        self._coefficients = arrays["coefficients"]


class Joined(Encoder):
    name = "encoder+lexicon"

    def _margins(self, texts: list[str], lang: str) -> Floats:
        return super()._margins(texts, lang) + _LEXICON * lexicon_scores(self.resources, texts, lang)
