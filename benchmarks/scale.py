"""The figures in scale.md: `python benchmarks/scale.py synthetic`, or `python benchmarks/scale.py paths GRAPH`.

The first needs scikit-network and Linux. GRAPH is a folder from `lexigraph build --save-graph`.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
from langcodes.data_dicts import LANGUAGE_ALPHA3

from lexigraph.graph.graph import Graph
from lexigraph.graph.join import join
from lexigraph.graph.weights import weighted
from lexigraph.links import Frequencies, Links, Relation
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.scores import recipe_matrix
from lexigraph.pipeline.seeding import place_seeds, read_seeds
from lexigraph.propagation import METHODS, Seeds

VERTICES, LINKS, LANGUAGES = 7_700_000, 131_000_000, 136
SEEDS, PATH_SEEDS, ROUNDS = 4378, 8, 30
# Shares of the links: with English, and between other languages. The rest are English synonyms and antonyms.
MIX = {Relation.MACHINE: 0.53, Relation.WIKTIONARY: 0.20, Relation.DICTIONARY: 0.22}
PAPER = Recipe(preset="paper").complete()


@contextmanager
def timed(what):
    start = time.perf_counter()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{what}\t{time.perf_counter() - start:.2f} s\tpeak so far {peak:.2f} GB", flush=True)


def batches(share):
    """Random words, and links whose ends follow a power law."""
    random, size = np.random.default_rng(0), int(share * VERTICES / LANGUAGES)
    codes = ["en", *sorted(set(LANGUAGE_ALPHA3) - {"en"})[: LANGUAGES - 1]]
    words = {
        code: pa.array(random.integers(97, 123, (size, 9), np.uint8).view("S9")[:, 0], pa.string()) for code in codes
    }

    def some(code, count):
        ranks = (size * random.random(count) ** 2.5).astype(int)
        return words[code].take(ranks).to_numpy(zero_copy_only=False).tolist()

    # A pair makes a link in each direction, and a few pairs are drawn twice.
    pairs = 1.012 * share * LINKS / 2 / (LANGUAGES - 1)
    for code in codes:
        yield Frequencies(code, words[code].to_pylist(), np.linspace(7, 1, size).tolist())
    for code in codes[1:]:
        kinds = [
            (it, code, random.choice(codes) if it == Relation.DICTIONARY else "en", part) for it, part in MIX.items()
        ]
        for relation, own, other, part in [
            *kinds,
            (Relation.SYNONYM, "en", "en", 0.045),
            (Relation.ANTONYM, "en", "en", 0.005),
        ]:
            yield Links(relation, own, str(other), some(own, int(part * pairs)), some(other, int(part * pairs)))


def problem(folder):
    graph, random = Graph.open(folder), np.random.default_rng(1)
    vertices = random.choice(graph.languages["en"], SEEDS, replace=False)
    return weighted(graph, PAPER.relation_weights()), Seeds(vertices, random.choice(np.float32([-1, 1]), (SEEDS, 1)))


def ours(share, folder):
    with timed("join"):
        graph = join(batches(share))
    with timed("store"):
        graph.save(folder)
    degrees = np.diff(graph.indptr)
    print(
        f"{len(graph):,} vertices, {degrees.sum():,} links; median degree {np.median(degrees)}, most {degrees.max():,}"
    )
    del graph
    with timed("open and weigh"):
        matrix, seeds = problem(folder)
    for method in ("label", "graph"):  # so that compiling is not timed
        METHODS[method](matrix[:9, :9], Seeds(np.arange(2), seeds.values[:2]))
    with timed("label propagation"):
        METHODS["label"](matrix, seeds, ROUNDS)
    with timed("best paths"):
        METHODS["graph"](matrix, Seeds(seeds.vertices[:PATH_SEEDS], seeds.values[:PATH_SEEDS]))


def theirs(_share, folder):
    from sknetwork.regression import Dirichlet

    matrix, seeds = problem(folder)
    np.abs(matrix.data, out=matrix.data)  # it takes no negative weights or values
    values = dict(zip(seeds.vertices.tolist(), (seeds.values[:, 0] + 1).tolist(), strict=True))
    with timed("scikit-network"):
        Dirichlet(n_iter=ROUNDS).fit(matrix, values)


def synthetic(*shares):
    for share in map(float, shares or (0.1, 1)):
        print(f"\n{share:g} of the paper's size", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            for side in (ours, theirs):
                with ProcessPoolExecutor(1) as own_process:
                    own_process.submit(side, share, Path(folder, "graph")).result()


def paths(folder):
    graph = Graph.open(Path(folder))
    for recipe in (PAPER, Recipe(seeds="liu", method="graph")):
        matrix, seeds = (
            recipe_matrix(graph, recipe),
            place_seeds(graph, read_seeds(recipe), neutral_words=False, soft=False),
        )
        with timed(f"{recipe.preset} weights, {len(seeds.vertices):,} seeds, {matrix.nnz:,} links"):
            METHODS["graph"](matrix, seeds)


if __name__ == "__main__":
    {"synthetic": synthetic, "paths": paths}[sys.argv[1]](*sys.argv[2:])
