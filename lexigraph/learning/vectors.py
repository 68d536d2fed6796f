"""Dong and de Melo's sentiment vectors: a word's coefficients in one linear model per domain, spread over the graph."""

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.errors import InputError
from lexigraph.files.atomic import new_file
from lexigraph.learning import logistic
from lexigraph.learning.bridge import Ints
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.saving import Arrays
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.scores import recipe_matrix
from lexigraph.progress import counted
from lexigraph.scoring.engine import Floats

Table = NDArray[np.float32]
HOLD = 4.0  # the objective's C: how firmly a word keeps its own coefficients
_ROUNDS = 8
_FREEDOM = 2.0
_WORDS_PER_STEP = 200_000


def _means(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    """Rows scaled so that each takes a signed mean of its neighbours."""
    totals = np.ravel(abs(matrix).sum(axis=1))
    matrix.data /= np.repeat(totals, np.diff(matrix.indptr))
    return matrix


def spread(means: sparse.csr_matrix, seeds: Ints, initial: Table) -> Table:
    """Vectors that agree with their neighbours' and, for seeds, stay near their initial ones.

    Each word maximises `v · mean - |v|² / 2 - HOLD |v - initial|² / 2`; a round takes every word to its maximum.
    """
    vectors = np.zeros((means.shape[0], initial.shape[1]), np.float32)
    vectors[seeds] = initial
    for _ in counted(range(_ROUNDS), "spreading vectors, rounds"):
        vectors = means @ vectors
        vectors[seeds] = (vectors[seeds] + HOLD * initial) / (1 + HOLD)
    return vectors


class _Spread(NamedTuple):
    """Only seeds and the vertices that others read have a row in `vectors`; most are forms, which need none."""

    means: sparse.csr_matrix
    places: NDArray[np.int32]
    vectors: Table


class Vectors(Model):
    """Each set is a domain, and a dimension. As a classifier, it is linear in the sum of a text's vectors."""

    name = "vectors"

    def _fit(self, sets: list[Examples]) -> None:
        self._seeds: dict[str, dict[str, int]] = {}
        columns, size = [], 0
        for it in sets:
            words = self.resources.bridge.split(it.texts, it.lang)
            rarity = logistic.rarity([counts := words.counts()])
            features = logistic.unit_rows(counts @ sparse.diags(rarity))
            places = self._seeds.setdefault(it.lang, {})
            new = [key for key in words.keys if key not in places]
            places.update(zip(new, range(size, size := size + len(new)), strict=True))
            coefficients = logistic.fit_sets([features], [it.labels], _FREEDOM)[:-1] * rarity
            columns.append(([places[key] for key in words.keys], coefficients))
        self._initial = np.zeros((size, len(sets)), np.float32)
        for at, (rows, coefficients) in enumerate(columns):
            self._initial[rows, at] = coefficients
        vars(self).pop("_spread", None)
        # A domain's own dimension has seen its labels, so the classifier gets only the mean of all.
        sums = [self._sums(it.texts, it.lang) for it in sets]
        self._head = logistic.fit_sets(sums, [it.labels for it in sets], 1.0)

    @cached_property
    def _spread(self) -> _Spread:
        graph = self.resources.bridge.graph
        matrix = _means(recipe_matrix(graph, Recipe(weights={"inflects": 0.0}).complete()))
        found = np.concatenate([graph.find(lang, list(places)) for lang, places in self._seeds.items()])
        rows = np.array([row for places in self._seeds.values() for row in places.values()], np.int64)
        kept = np.zeros(len(graph), bool)
        kept[matrix.indices] = kept[found[found >= 0]] = True
        places = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
        means = sparse.csr_matrix((matrix.data, places[matrix.indices], matrix.indptr), (len(graph), kept.sum()))
        return _Spread(means, places, spread(means[kept], places[found[found >= 0]], self._initial[rows[found >= 0]]))

    def _at(self, vertices: Ints) -> Table:
        means, places, vectors = self._spread
        found: Table = means[np.maximum(vertices, 0)] @ vectors
        solved = places[vertices] >= 0
        found[solved] = vectors[places[vertices[solved]]]
        found[vertices < 0] = 0
        return found

    def vectors(self, keys: list[str], lang: str) -> Table:
        """A row for each normalised word; zeros for one that nothing is known of."""
        found = self._at(vertices := self.resources.bridge.vertices(keys, lang))
        own = self._seeds.get(lang, {})
        outside = [at for at in np.flatnonzero(vertices < 0) if keys[at] in own]
        found[outside] = self._initial[[own[keys[at]] for at in outside]]
        return found

    @property
    def dimensions(self) -> int:
        return int(self._initial.shape[1])

    def _sums(self, texts: list[str], lang: str) -> Floats:
        words = self.resources.bridge.split(texts, lang)
        return np.asarray(logistic.unit_rows(words.counts()) @ self.vectors(words.keys, lang).mean(1, keepdims=True))

    def _scores(self, texts: list[str], lang: str) -> Floats:
        return logistic.scores(self._sums(texts, lang), self._head)

    def export(self, lang: str, path: str | os.PathLike[str]) -> None:
        """Write a language's vectors in word2vec's text format, in which a phrase has underscores for spaces."""
        self._require_fit()
        graph = self.resources.bridge.graph
        vertices = np.array(graph.languages.get(self.resources.code(lang), ()), np.int64)
        lines = []
        for part in np.array_split(vertices, len(vertices) // _WORDS_PER_STEP + 1):
            table = self._at(part).astype(np.float64).round(5) + 0.0
            words = graph.words.take(part[kept := table.any(axis=1)]).to_pylist()
            lines += [
                f"{'_'.join(word.split())} {' '.join(map(str, row))}\n"
                for word, row in zip(words, table[kept].tolist(), strict=True)
            ]
        if not lines:
            raise InputError(f"no vector reaches a word of {lang!r} in this graph")
        with new_file(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines([f"{len(lines)} {self.dimensions}\n", *lines])

    def state(self) -> tuple[State, Arrays]:
        return {"seeds": self._seeds}, {"initial": self._initial, "head": self._head}

    def _restore(self, state: State, arrays: Arrays) -> None:
        self._seeds, self._initial, self._head = state["seeds"], arrays["initial"], arrays["head"]
