"""What the graph says of a text's words: their vertices, their senses and their translations."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.graph.graph import Graph
from lexigraph.learning import tokens
from lexigraph.linguistics.spelling import UNSPACED_SCRIPTS
from lexigraph.links import EMOJI
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.scores import recipe_matrix

Ints = NDArray[np.int64]
# These links carry polarity, but not a word's meaning.
_LOOSE = ("antonym", "negated", "gloss", "related", "keyword", "word_class", "synonym", "inflects")
_STEPS, _BEAM = 3, 4
_HUB = 4.0  # English has links to most languages and senses, so a walk prefers it
_UNSPACED_KEY = rf"^[{UNSPACED_SCRIPTS}]\S"


class Reached(NamedTuple):
    """Where walks ended: the place of each one's start, its last vertex and its weight; the strongest first."""

    rows: Ints
    vertices: Ints
    weights: NDArray[np.float64]

    def only(self, kept: NDArray[np.bool_]) -> "Reached":
        return Reached(self.rows[kept], self.vertices[kept], self.weights[kept])

    def strongest(self, most: int) -> "Reached":
        """Merge the walks that share both ends, and keep `most` for each start."""
        pairs, inverse = np.unique(self.rows << 32 | self.vertices, return_inverse=True)
        weights = np.bincount(inverse, self.weights, len(pairs)).astype(np.float64)
        order = np.lexsort((-weights, pairs >> 32))
        merged = Reached(pairs[order] >> 32, pairs[order] & 0xFFFFFFFF, weights[order])
        return merged.only(np.arange(len(pairs)) - np.searchsorted(merged.rows, merged.rows) < most)

    def first(self, count: int) -> Ints:
        """For each of `count` starts, the end of its strongest walk, or -1."""
        found, best = np.full(count, -1), self.strongest(1)
        found[best.rows] = best.vertices
        return found


class Bridge:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._unspaced: dict[str, set[str]] = {}

    @cached_property
    def _meanings(self) -> sparse.csr_matrix:
        return recipe_matrix(self.graph, Recipe(weights=dict.fromkeys(_LOOSE, 0.0)).complete())

    def split(self, texts: Sequence[str], lang: str) -> tokens.Numbered:
        if lang not in self._unspaced:
            keys = self.graph.keys[self.graph.span(lang)]
            self._unspaced[lang] = set(keys.filter(pc.match_substring_regex(keys, _UNSPACED_KEY)).to_pylist())
        return tokens.numbered(tokens.split(texts, lang, self._unspaced[lang]))

    def vertices(self, keys: Sequence[str], lang: str) -> Ints:
        """Each key's vertex, or -1. A word that its language has no links for may be English, or an emoji."""
        found = self.graph.find_keys(lang, keys)
        for other in ("en", EMOJI):
            unknown = np.flatnonzero((found < 0) | (self.graph.indptr[found] == self.graph.indptr[found + 1]))
            again = self.graph.find_keys(other, [keys[at] for at in unknown.tolist()])
            found[unknown[again >= 0]] = again[again >= 0]
        return found

    def names(self, vertices: Ints) -> list[str]:
        keys: list[str] = self.graph.keys.take(vertices).to_pylist()
        return keys

    def _within(self, vertices: Ints, lang: str) -> NDArray[np.bool_]:
        span = self.graph.span(lang)
        return np.asarray((vertices >= span.start) & (vertices < span.stop))

    def reach(self, vertices: Ints, lang: str, most: int) -> Reached:
        """The ends of the shortest walks from each vertex into a language, or into the senses."""
        rows = np.flatnonzero(vertices >= 0)
        front, ended = Reached(rows, vertices[rows], np.ones(len(rows))), []
        for step in range(_STEPS + 1):
            ended.append(front.only(self._within(front.vertices, lang)))
            front = front.only(~np.isin(front.rows, ended[-1].rows))
            if step < _STEPS:
                front.weights[self._within(front.vertices, "en")] *= _HUB
                front = front.strongest(_BEAM)
                edges = self._meanings[front.vertices].tocoo()
                front = Reached(
                    front.rows[edges.row], edges.col.astype(np.int64), front.weights[edges.row] * edges.data
                )
        found = Reached(*map(np.concatenate, zip(*ended, strict=True)))
        # Of two translations with like evidence, the commoner word is the likelier.
        return found._replace(weights=found.weights * (1 + self.graph.zipf[found.vertices])).strongest(most)

    def replaced(self, keys: Sequence[str], vertices: Ints) -> list[str]:
        """The keys of the vertices; where there is none, the old key."""
        names = self.names(np.maximum(vertices, 0))
        return [name if vertex >= 0 else key for key, name, vertex in zip(keys, names, vertices.tolist(), strict=True)]

    def translate(self, keys: Sequence[str], lang: str, target: str) -> list[str]:
        """Each key's strongest translation, or itself if it has none."""
        if lang == target:
            return list(keys)
        return self.replaced(keys, self.reach(self.vertices(keys, lang), target, 1).first(len(keys)))
