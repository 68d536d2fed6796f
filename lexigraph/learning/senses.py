"""Texts as bags of shared synsets, and the word-by-word translations that they are measured against."""

import zlib

import numpy as np
from scipy import sparse

from lexigraph.learning.bags import Bag, Bags
from lexigraph.learning.logistic import unit_rows
from lexigraph.learning.model import Examples, State
from lexigraph.learning.saving import Arrays
from lexigraph.links import SENSES

_MOST_SENSES = 8
_MOST_MEMBERS = 16


class Senses(Bags):
    """Nothing tells a word's senses apart, so it counts for each, by the weight of its links."""

    name = "senses"

    def _bag(self, texts: list[str], lang: str) -> Bag:
        bridge = self.resources.bridge
        words = bridge.split(texts, lang)
        rows, vertices, weights = bridge.reach(bridge.vertices(words.keys, lang), SENSES, _MOST_SENSES)
        senses, columns = np.unique(vertices, return_inverse=True)
        shares = sparse.csr_matrix((weights, (rows, columns)), (len(words.keys), len(senses)))
        return words.counts() @ unit_rows(shares), bridge.names(senses)


class Exact(Bags):
    """Each word becomes its strongest translation in the first set's language."""

    name = "exact"

    def _replaced(self, keys: list[str], lang: str) -> list[str]:
        return self.resources.bridge.translate(keys, lang, self._source)

    def _bag(self, texts: list[str], lang: str) -> Bag:
        words = self.resources.bridge.split(texts, lang)
        return words.counts(), words.keys if lang == self._source else self._replaced(words.keys, lang)

    def _fit(self, sets: list[Examples]) -> None:
        self._source = sets[0].lang
        super()._fit(sets)

    def state(self) -> tuple[State, Arrays]:
        state, arrays = super().state()
        return {**state, "source": self._source, "seed": self.seed}, arrays

    def _restore(self, state: State, arrays: Arrays) -> None:
        super()._restore(state, arrays)
        self._source, self.seed = state["source"], state["seed"]


class Random(Exact):
    """Each word becomes any word of the first set's language that shares its main sense."""

    name = "random"

    def _replaced(self, keys: list[str], lang: str) -> list[str]:
        bridge = self.resources.bridge
        senses = bridge.reach(bridge.vertices(keys, lang), SENSES, 1).first(len(keys))
        members = bridge.reach(senses, self._source, _MOST_MEMBERS)
        rows, starts, counts = np.unique(members.rows, return_index=True, return_counts=True)
        # The draw depends on the word alone, so a text's score does not depend on the texts beside it.
        draws = np.array([zlib.crc32(f"{self.seed} {keys[at]}".encode()) for at in rows], np.int64)
        chosen = np.full(len(keys), -1)
        chosen[rows] = members.vertices[starts + draws % counts]
        return bridge.replaced(keys, chosen)
