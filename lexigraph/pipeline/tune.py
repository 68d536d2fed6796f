"""The paper's grid search over the weights of its five kinds of link."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexigraph.errors import InputError
from lexigraph.evaluation.measures import compare_signs
from lexigraph.graph.graph import Graph
from lexigraph.graph.weights import weigh
from lexigraph.pipeline.recipe import PAPER_LINKS, Recipe
from lexigraph.pipeline.scores import paper_signs, paper_vertices
from lexigraph.pipeline.seeding import place_seeds, read_seeds
from lexigraph.progress import counted
from lexigraph.propagation import METHODS


class Trial(NamedTuple):
    """One point of the grid, with its means over the published lexicons."""

    weights: dict[str, float]
    accuracy: float
    coverage: float
    recall: float


def grid_search(
    graph: Graph, recipe: Recipe, gold: Sequence[tuple[str, Mapping[str, float]]], values: Sequence[float]
) -> Iterator[Trial]:
    """Try each of `values` for each kind of link, against published lexicons and their languages."""
    seeds = place_seeds(graph, read_seeds(recipe), neutral_words=False, soft=recipe.method == "diffusion")
    # Most vertices have none of the paper's links, so the search runs on those that do.
    masks = sparse.csr_matrix(
        (graph.masks & sum(PAPER_LINKS.values()), graph.indices.copy(), graph.indptr.copy()), (len(graph), len(graph))
    )
    masks.eliminate_zeros()
    kept = np.flatnonzero(paper_vertices(graph, masks) & (np.diff(masks.indptr) > 0))
    masks, place = masks[kept][:, kept], np.full(len(graph) + 1, -1)
    place[kept] = np.arange(len(kept))
    inside = place[seeds.vertices] >= 0
    seeds = seeds._replace(vertices=place[seeds.vertices][inside], values=seeds.values[inside], hold=None)
    distinct, inverse = np.unique(masks.data, return_inverse=True)
    tests = []
    for language, words in gold:
        span, at = graph.span(language), place[graph.find(language, list(words))]
        if (at < 0).all():
            raise InputError(f"no word of the list for {language} has one of the paper's links; try --sources open")
        tests.append((slice(*np.searchsorted(kept, [span.start, span.stop])), at, np.array(list(words.values()))))
    for point in counted(list(product(values, repeat=len(PAPER_LINKS))), "trying weights"):
        weights = dict(zip(PAPER_LINKS, point, strict=True))
        data = weigh(distinct, replace(recipe, weights=weights).relation_weights())[inverse]
        spread = METHODS[recipe.method](sparse.csr_matrix((data, masks.indices, masks.indptr), masks.shape), seeds)
        signs = np.append(paper_signs(spread.scores[:, 0], recipe.method), 0)
        figures = [
            compare_signs(signs[at], published, int(np.count_nonzero(signs[span])))[:3] for span, at, published in tests
        ]
        yield Trial(weights, *np.nan_to_num(figures).mean(axis=0).tolist())
