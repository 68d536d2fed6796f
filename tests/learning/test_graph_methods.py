import numpy as np
import pytest
from scipy import sparse

from lexigraph.learning import Examples, create, tokens
from lexigraph.learning.vectors import HOLD, spread


def test_tokens():
    assert tokens.split(["@anna Das_Haus, SCHÖN😀 https://a.b/c 42"], "de") == [["das", "haus", "scho\u0308n", "😀"]]
    assert tokens.split(["很好吃吗ok"], "zh", {"好吃", "好吃吗啊"}) == [["很", "好吃", "吗", "ok"]]


def test_translation_goes_through_lemmas_and_never_through_antonyms(resources):
    keys = ["guten", "haus", "ungut", "lovely", "xyz"]
    assert resources.bridge.translate(keys, "de", "en") == ["good", "house", "ungut", "lovely", "xyz"]
    assert resources.bridge.translate(["lecker"], "de", "zh") == ["好吃"]
    assert resources.bridge.translate(["wort"], "fi", "en") == ["wort"]


def test_senses_know_a_synonym_that_exact_replacement_does_not(resources):
    taught = Examples(["fine", "bad"] * 10, [1, -1] * 10, "en")
    assert create("senses", resources).fit(taught).predict("gut", "de") > 0.3
    assert create("exact", resources).fit(taught).predict("gut", "de") == 0
    draws = {create("random", resources, seed=seed).fit(taught).predict("gut", "de") > 0 for seed in range(12)}
    assert draws == {True, False}


def test_vectors_have_a_dimension_for_each_domain_and_are_exported(resources, tmp_path):
    films = Examples(["sad tasty", "bad", "good"] * 10, [1, -1, 1] * 10, "en")
    hotels = Examples(["sad", "good"] * 10, [-1, 1] * 10, "en")
    model = create("vectors", resources).fit(films, hotels)
    model.export("de", path := tmp_path / "de.vec")
    head, *lines = (line.split(" ") for line in path.read_text("utf-8").splitlines())
    found = {word: np.sign(np.array(values, float)).tolist() for word, *values in lines}
    assert head == [str(len(found)), "2"]
    assert (found["traurig"], found["guten"], found["ungut"], found["schlecht"]) == ([1, -1], [1, 1], [-1, -1], [-1, 0])
    assert "tisch" not in found
    assert model.predict("这个好吃", "zh") > 0 > model.predict("不好", "zh")


def test_spreading_reaches_the_objectives_maximum():
    means = sparse.csr_matrix(np.array([[0, 1, 0], [0.5, 0, -0.5], [0, -1, 0]], np.float32))
    initial = np.array([[1.0], [-0.5]], np.float32)
    held = np.diag([HOLD, 0, HOLD])
    exact = np.linalg.solve(np.eye(3) - means.toarray() + held, held @ [1, 0, -0.5])
    assert spread(means, np.array([0, 2]), initial)[:, 0] == pytest.approx(exact, abs=0.005)
