"""A linear classifier over bags of named features; a method says only what is in the bag."""

from abc import abstractmethod
from itertools import chain
from typing import ClassVar

import numpy as np
from scipy import sparse

from lexigraph.learning import logistic
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.saving import Arrays
from lexigraph.scoring.engine import Floats

# A row for each text, and the name of each column.
Bag = tuple[sparse.csr_matrix, list[str]]


class Bags(Model):
    freedom: ClassVar[float] = 1.5

    @abstractmethod
    def _bag(self, texts: list[str], lang: str) -> Bag: ...

    def _aligned(self, bag: Bag) -> sparse.csr_matrix:
        """A bag with the model's columns. Features that training never saw are dropped."""
        matrix, names = bag
        places = np.array([self._places.get(name, -1) for name in names], np.int64)
        known = np.flatnonzero(places >= 0)
        moves = sparse.csr_matrix((np.ones(len(known)), (known, places[known])), (len(names), len(self._places)))
        return matrix @ moves

    def _weighed(self, matrix: sparse.csr_matrix) -> sparse.csr_matrix:
        return logistic.unit_rows(matrix @ sparse.diags(self._rarity))

    def _fit(self, sets: list[Examples]) -> None:
        bags = [self._bag(it.texts, it.lang) for it in sets]
        names = dict.fromkeys(chain.from_iterable(names for _, names in bags))
        self._places = {name: at for at, name in enumerate(names)}
        matrices = list(map(self._aligned, bags))
        self._rarity = logistic.rarity(matrices)
        features = list(map(self._weighed, matrices))
        self._coefficients = logistic.fit_sets(features, [it.labels for it in sets], self.freedom)

    def _scores(self, texts: list[str], lang: str) -> Floats:
        return logistic.scores(self._weighed(self._aligned(self._bag(texts, lang))), self._coefficients)

    def state(self) -> tuple[State, Arrays]:
        return {"features": list(self._places)}, {"rarity": self._rarity, "coefficients": self._coefficients}

    def _restore(self, state: State, arrays: Arrays) -> None:
        self._places = {name: at for at, name in enumerate(state["features"])}
        self._rarity, self._coefficients = arrays["rarity"], arrays["coefficients"]
