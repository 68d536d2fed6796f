"""Each method against a plain statement of it, on small random graphs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexigraph.pipeline.recipe import METHOD_NAMES
from lexigraph.propagation import METHODS, Seeds
from lexigraph.propagation.origins import origins


@st.composite
def problems(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    size, dimensions = random.integers(3, 11), random.integers(1, 4)
    weights = random.uniform(-0.5, 1, (size, size)) * (random.random((size, size)) < random.uniform(0.1, 0.5))
    np.fill_diagonal(weights, 0)
    vertices = random.choice(size, random.integers(1, size), replace=False)
    values = random.choice([-1, -0.5, 0, 0.25, 1], (len(vertices), dimensions)).astype(np.float32)
    hold = random.choice([0.3, 0.7, 1], len(vertices)).astype(np.float32)
    return weights.astype(np.float32), Seeds(vertices, values, hold)


def ratio(above, below):
    return above / np.where(below == 0, 1, below)


@given(problems(), st.integers(0, 8))
def test_label_propagation(problem, rounds):
    weights, seeds = problem
    scores = np.zeros((len(weights), seeds.values.shape[1]))
    scores[seeds.vertices] = seeds.values
    for _ in range(rounds):
        scores = ratio(weights @ scores, np.abs(weights).sum(axis=1, keepdims=True))
        scores[seeds.vertices] = seeds.values
    assert METHODS["label"](sparse.csr_matrix(weights), seeds, rounds).scores == pytest.approx(scores, abs=1e-5)


def walks(weights, vertex, hops, strength=1.0):
    """Every walk's end and the product of its weights."""
    yield vertex, strength
    for other in np.flatnonzero(weights[:, vertex]) if hops else ():
        yield from walks(weights, other, hops - 1, strength * weights[other, vertex])


@given(problems(), st.integers(1, 4), st.sampled_from([0.0, 0.1]))
def test_best_paths(problem, hops, floor):
    weights, seeds = problem
    found = METHODS["graph"](sparse.csr_matrix(weights), seeds, hops, floor).scores
    for values, scores in zip(seeds.values.T, found.T, strict=True):
        sums = np.zeros((2, len(weights)))
        for seed, value in zip(seeds.vertices, values, strict=True):
            best = np.zeros_like(sums)
            for end, strength in walks(weights, seed, hops):
                at = int(strength * value < 0), end
                best[at] = max(best[at], abs(strength * value) * (abs(strength) >= floor))
            sums += best
        beta = sums[0].sum() / sums[1].sum() if sums.any(axis=1).all() else 1
        polarity = sums[0] - beta * sums[1]
        expected = polarity / (1 + np.abs(polarity))
        expected[seeds.vertices] = values
        assert scores == pytest.approx(expected, abs=1e-4)


@given(problems(), st.integers(1, 6))
def test_diffusion(problem, rounds):
    (weights, seeds), doubt, discord, fade = problem, 0.5, 4.0, 0.7
    hold, values = np.zeros((len(weights), 1)), np.zeros((len(weights), seeds.values.shape[1]))
    hold[seeds.vertices, 0], values[seeds.vertices] = seeds.hold, seeds.values
    trust, means = hold, values
    for _ in range(rounds):
        votes = weights * trust.T
        evidence = np.abs(votes).sum(axis=1, keepdims=True)
        heard = ratio(votes @ means, evidence)
        variance = (ratio(np.abs(votes) @ means**2, evidence) - heard**2).sum(axis=1, keepdims=True)
        gained = (1 - hold) * evidence / (evidence + doubt)
        means = ratio(hold * values + gained * heard, hold + gained)
        trust = (hold + fade * gained) / (1 + discord * variance)
    found = METHODS["diffusion"](sparse.csr_matrix(weights), seeds, rounds, doubt, discord, fade)
    assert found.scores == pytest.approx(means, abs=1e-4)
    assert found.confidence == pytest.approx((hold + gained)[:, 0], abs=1e-4)


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_an_antonym_flips_and_an_island_stays_unreached(method):
    weights = np.zeros((5, 5), np.float32)
    weights[1, 0], weights[2, 1], weights[3, 4], weights[4, 3] = 0.9, -0.9, 0.9, 0.9
    spread = METHODS[method](sparse.csr_matrix(weights), Seeds(np.array([0]), np.ones((1, 1), np.float32)))
    assert np.sign(spread.scores[:, 0]).tolist() == [1, 1, -1, 0, 0]
    assert (spread.confidence > 0).tolist() == [True, True, True, False, False]


def test_the_origin_is_the_strongest_seed_that_agrees():
    weights = np.zeros((6, 6), np.float32)
    weights[3, :3], weights[4, 3] = (0.2, 0.5, 0.6), -1
    scores = np.array([1, 1, -1, 0.1, -0.1, 0], np.float32)
    assert origins(sparse.csr_matrix(weights), np.arange(3), scores, scores != 0).tolist() == [0, 1, 2, 1, 1, -1]
