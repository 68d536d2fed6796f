"""From a graph and seeds to a score, a confidence and an origin for every vertex."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.graph.graph import Graph
from lexigraph.graph.weights import weighted
from lexigraph.pipeline.embeddings import second_opinion
from lexigraph.pipeline.recipe import PAPER_WORDS, Recipe
from lexigraph.pipeline.seeding import USAGE_ABROAD, SeedWords, place_seeds
from lexigraph.pipeline.wordpieces import Probe
from lexigraph.progress import log
from lexigraph.propagation import METHODS
from lexigraph.propagation.origins import origins
from lexigraph.propagation.seeds import Scores

# How much each relation of an edge after the strongest adds: sources that agree are more often right.
AGREEMENT = 0.5
# The paper's preset keeps the sign of a score that reaches this.
PAPER_THRESHOLDS = {"label": 0.3, "graph": 0.15, "diffusion": 0.3}
_FAINT = 0.02


class Scored(NamedTuple):
    """Arrays over the graph's vertices. `origin` is a seed's vertex, or -1."""

    scores: Scores
    confidence: Scores
    origin: NDArray[np.int32]


def paper_vertices(graph: Graph, matrix: sparse.csr_matrix) -> NDArray[np.bool_]:
    """The paper's vertices. Past the end of a frequency list, the words with most links come first."""
    kept, links = np.ones(len(graph), bool), np.diff(matrix.indptr)
    for span in map(graph.span, graph.languages):
        if span.stop - span.start > PAPER_WORDS and graph.zipf[span].any():
            kept[span][np.lexsort((-links[span], -graph.zipf[span]))[PAPER_WORDS:]] = False
    return kept


def paper_signs(scores: Scores, method: str) -> Scores:
    signs: Scores = np.sign(scores) * (np.abs(scores) >= PAPER_THRESHOLDS[method])
    return signs


def agreement(preset: str, method: str) -> float:
    return 0.0 if preset == "paper" or method == "graph" else AGREEMENT


def recipe_matrix(graph: Graph, recipe: Recipe) -> sparse.csr_matrix:
    """The signed weights that a recipe propagates over."""
    weights = recipe.relation_weights()
    if recipe.method == "graph":
        # A path must not gain strength on its way.
        largest = max(weights.values())
        weights = {
            relation: weight if recipe.is_paper and largest <= 1 else min(0.9, weight / 3)
            for relation, weight in weights.items()
        }
    matrix = weighted(graph, weights, agreement(recipe.preset, recipe.method))
    if recipe.is_paper:
        kept = paper_vertices(graph, matrix)
        matrix.data *= kept[matrix.indices] & np.repeat(kept, np.diff(matrix.indptr))
        matrix.eliminate_zeros()
    return matrix


def score_graph(graph: Graph, recipe: Recipe, seeds: SeedWords, probe: Probe | None = None) -> Scored:
    return next(score_dimensions(graph, recipe, [seeds], probe))


def score_dimensions(
    graph: Graph, recipe: Recipe, dimensions: Sequence[SeedWords], probe: Probe | None = None
) -> Iterator[Scored]:
    """Propagate all dimensions in one pass, then finish them one at a time."""
    recipe = recipe.complete()
    matrix, soft = recipe_matrix(graph, recipe), recipe.method == "diffusion"
    placed = place_seeds(
        graph, *dimensions, neutral_words=not recipe.is_paper and "neutral-words" not in recipe.without, soft=soft
    )
    log.info("propagating over %s words and %s links", f"{len(graph):,}", f"{matrix.nnz:,}")
    spread = METHODS[recipe.method](matrix, placed)
    given = np.isin(placed.vertices, graph.find(dimensions[0].language, dimensions[0].words)[dimensions[0].hold > 0])
    for seeds, values, column in zip(dimensions, placed.values.T, spread.scores.T, strict=True):
        scores = paper_signs(column, recipe.method) if recipe.is_paper else column.copy()
        confidence = spread.confidence.copy()
        origin = origins(matrix, placed.vertices[given & (values != 0)], scores, np.abs(scores) > _FAINT)
        if probe and not recipe.is_paper:
            second_opinion(probe, scores, confidence)
            kept = placed.vertices[given]  # seeds know more than the probe learns from them
            scores[kept], confidence[kept] = column[kept], spread.confidence[kept]
            origin[scores * column <= 0] = -1
        if soft and not recipe.is_paper:
            scores *= np.sqrt(confidence)
        _settle_seeds(graph, seeds, scores)
        yield Scored(scores, confidence, origin)


def _settle_seeds(graph: Graph, seeds: SeedWords, scores: Scores) -> None:
    """In their own language, seeds get all that usage taught, and a firm seed keeps exactly its score."""
    at = graph.find(seeds.language, seeds.words)
    found = at >= 0
    at, hold, usage = at[found], seeds.hold[found], seeds.usage[found]
    corrected = np.clip(scores[at] + (1 - USAGE_ABROAD * hold) * usage, -1, 1)
    scores[at] = np.where(hold == 1, seeds.scores[found], corrected)
