import json

import numpy as np
import pytest

from lexigraph.errors import FormatError, InputError
from lexigraph.graph.graph import Graph
from lexigraph.graph.join import join
from lexigraph.links import Frequencies, Links, Relation, read_batches, write_batches

BATCHES = [
    Links(Relation.DICTIONARY, "de", "en", ["gut", "böse"], ["good", "bad"]),
    Links(Relation.ANTONYM, "en", "en", ["good"], ["bad"]),
    Links(Relation.MACHINE, "de", "en", ["gut"], ["good"]),
    Frequencies("de", ["gut"], [5.5]),
]


@pytest.fixture
def folder(tmp_path):
    join(BATCHES).save(tmp_path / "graph")
    return tmp_path / "graph"


def test_a_saved_graph_opens_the_same_and_mapped(folder):
    graph, opened = join(BATCHES), Graph.open(folder)
    assert (opened.languages, opened.keys, opened.words) == (graph.languages, graph.keys, graph.words)
    for name in ("zipf", "indptr", "indices", "masks"):
        assert np.array_equal(getattr(opened, name), getattr(graph, name))
        assert isinstance(getattr(opened, name).base, np.memmap)


@pytest.mark.parametrize(
    "name", ["zipf.npy", "indptr.npy", "indices.npy", "masks.npy", "vertices.arrow", "manifest.json"]
)
@pytest.mark.parametrize("kept", [None, 0, -9])
def test_a_missing_or_cut_file_is_named_in_one_line(folder, name, kept):
    path = folder / name
    path.unlink() if kept is None else path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(FormatError, match=name) as raised:
        Graph.open(folder)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("change", [lambda ends: ends + 100, lambda ends: ends[1:], lambda ends: ends.astype(float)])
def test_arrays_that_do_not_fit_never_reach_compiled_code(folder, change):
    np.save(folder / "indices.npy", change(np.load(folder / "indices.npy")))
    with pytest.raises(FormatError, match="is damaged"):
        Graph.open(folder)


def test_an_unknown_version_is_named(folder, run):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    (line,) = run("graph", "--graph", folder, fails=True).splitlines()
    assert "manifest.json has format version 99" in line


def test_saving_replaces_a_graph_and_nothing_else(folder):
    join(BATCHES[:1]).save(folder)
    assert len(Graph.open(folder).masks) == 4
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        join(BATCHES).save(folder)
    assert (folder / "notes.txt").read_text() == "mine"


def test_the_command_counts_by_language_and_relation(folder, run):
    assert [line.split("\t") for line in run("graph", "--graph", folder).splitlines()] == [
        ["language", "vertices", "links", "dictionary", "machine", "antonym"],
        ["de", "2", "2", "2", "1", "0"],
        ["en", "2", "4", "2", "1", "2"],
        ["total", "4", "6", "4", "2", "2"],
    ]


def test_link_files_round_trip(tmp_path):
    assert write_batches(BATCHES, tmp_path / "links") == 5
    assert list(read_batches(tmp_path / "links")) == BATCHES
