import json

import pytest

import lexigraph
from lexigraph.errors import InputError
from lexigraph.graph.join import join
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import SYMBOLS, new_store
from lexigraph.links import Links
from lexigraph.links import Relation as R


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """prima -> good (2 of 4), -> lausig (antonym, 1 of 4) -> bad, -> Tisch (1 of 4), which leads nowhere."""
    folder = tmp_path_factory.mktemp("tiny")
    links = [
        Links(R.WIKTIONARY, "de", "en", ["prima", "lausig", "stuhl"], ["good", "bad", "chair"]),
        Links(R.ANTONYM, "de", "de", ["prima"], ["lausig"]),
        Links(R.DICTIONARY, "de", "fr", ["prima"], ["table"]),
    ]
    join(links).save(folder / "graph")
    weights = {"wiktionary": 2, "antonym": 1, "dictionary": 1}
    settings = {"relation_weights": weights, "preset": "default", "method": "diffusion", "seed_language": "en"}
    with new_store(folder / "lexicons", {"lexigraph": "1", "licence": "CC0", "settings": settings}) as writer:
        writer.add("en", make_rows(["good", "bad"], [0.8, -0.6], Kind.BASE, seed=["good", "bad"]))
        writer.add("de", make_rows(["prima"], [0.5], Kind.BASE, seed=["good"], confidence=0.9))
        writer.add(SYMBOLS, make_rows([], [], Kind.SYMBOL))
    return {"graph": folder / "graph", "lexicons": folder / "lexicons"}


def test_paths_have_the_strength_sign_and_source_of_their_links(built):
    first, second = lexigraph.explain_word("Prima", "de", **built).paths
    assert first.strength == pytest.approx(0.8 * 2 / 4)
    assert [(step.word, step.sources) for step in first.steps] == [("good", ("Wiktionary translation",))]
    assert second.strength == pytest.approx(-0.6 * -1 / 4 * 2 / 3)
    assert [(step.word, step.sources[0]) for step in second.steps] == [
        ("lausig", "antonym"),
        ("bad", "Wiktionary translation"),
    ]
    assert lexigraph.explain_word("prima", "de", paths=1, **built).paths == [first]


@pytest.mark.parametrize("word", ["stuhl", "nirgends"])
def test_a_word_that_reaches_no_seed_says_so(built, word):
    assert "No path" in str(lexigraph.explain_word(word, "de", **built))


def test_without_a_graph_there_is_the_main_seed_but_no_picture(built, tmp_path):
    found = lexigraph.explain_word("prima", "de", lexicons=built["lexicons"])
    assert "seed good (en)" in str(found)
    assert "It is a seed" in str(lexigraph.explain_word("good", "en", lexicons=built["lexicons"]))
    with pytest.raises(InputError, match="--save-graph"):
        found.draw(tmp_path / "a.png")


def test_a_builds_cached_graph_is_found(small_build):
    found = lexigraph.explain_word("schön", "de", lexicons=small_build)
    assert found.paths[0].steps[-1].language == "en"
    assert found.paths[0].strength > 0
    far = lexigraph.explain_word("schön", "de", lexicons=small_build, paths=1000).paths
    assert abs(far[-1].strength) >= far[0].strength / 101


def test_the_neighbourhood_as_a_networkx_graph(built):
    pytest.importorskip("networkx")
    graph = lexigraph.explain_word("prima", "de", **built).to_networkx()
    assert set(graph.edges) == {("de:prima", "en:good"), ("de:prima", "de:lausig"), ("de:lausig", "en:bad")}
    assert graph.edges["de:prima", "de:lausig"] == {"weight": -0.25, "sources": "antonym"}
    assert [name for name, is_seed in graph.nodes(data="seed") if is_seed] == ["en:good", "en:bad"]


def test_the_command_draws_the_paths(run, built, tmp_path):
    pytest.importorskip("matplotlib")
    places = ("--graph", built["graph"], "--lexicons", built["lexicons"], "--picture", tmp_path / "a.svg")
    assert len(json.loads(run("explain", "--lang", "de", "prima", "--format", "json", *places))["paths"]) == 2
    assert "lausig (de)" in (tmp_path / "a.svg").read_text("utf-8")
