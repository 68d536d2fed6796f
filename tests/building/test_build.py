import json
import shutil
from pathlib import Path

import pytest

import lexigraph
from lexigraph.graph.graph import Graph
from lexigraph.lexicons import store
from lexigraph.pipeline import stages
from lexigraph.pipeline.build import _shared
from lexigraph.pipeline.recipe import Recipe
from lexigraph.sources.catalogue import Piece, Source

BUILD = "build --seeds seeds.csv --out out"


@pytest.mark.parametrize("settings", ["", "--method label", "--method graph", "--preset paper --method label"])
def test_each_method_carries_signs_across_languages(call, settings):
    call(f"{BUILD} {settings}")
    german = lexigraph.load("de", lexicons="out")
    assert german["gut"] > 0 > german["schlecht"]
    assert "tisch" not in german
    assert german.entry("gut").seed == "good"


def test_an_antonym_flips_the_sign_unless_it_weighs_nothing(call):
    call(BUILD)
    assert lexigraph.load("de", lexicons="out")["ungut"] < 0
    call(f"{BUILD} --weight antonym=0")
    assert "ungut" not in lexigraph.load("de", lexicons="out")


def test_seeds_in_another_language(call, here):
    (here / "de.csv").write_text("Wort;Score\nGut;0,9\nschlecht;-1\nprima;0,5\n")
    assert "--seed-lang" in call("build --seeds de.csv --out out", fails=True)
    call("build --seeds de.csv --seed-lang German --out out")
    assert lexigraph.score("bueno", "es", lexicons="out") > 0 > lexigraph.score("bad", "en", lexicons="out")
    assert [lexigraph.load("de", lexicons="out")[word] for word in ("gut", "prima")] == [0.9, 0.5]


def test_rebuilds_are_byte_identical_with_or_without_the_cache(call, here, contents):
    call(BUILD)
    first = contents(here / "out")
    call(BUILD)
    assert contents(here / "out") == first
    shutil.rmtree(here.parent / "cache")
    call(f"build --seeds {here / 'seeds.csv'} --out again")
    assert contents(here / "again") == first


def test_a_rebuild_in_another_process_is_byte_identical(run, small_build, tmp_path, contents):
    run("build", "--recipe", small_build, "--out", tmp_path / "again")
    assert contents(tmp_path / "again") == contents(small_build)


def test_new_seeds_reuse_the_graph_and_a_damaged_one_is_joined_again(call, here):
    assert "joining" in call(BUILD)
    assert "joining" not in call("build --seeds liu --out out")
    next(here.parent.glob("cache/graphs/*/masks.npy")).write_bytes(b"")
    assert "joining" in call(BUILD)


@pytest.mark.parametrize("seeds", ["seeds.csv", "emotions"])
def test_an_interrupted_build_leaves_the_previous_one_whole(call, here, contents, monkeypatch, seeds):
    call(f"build --seeds {seeds} --out out")
    before, add = contents(here), store.Writer.add

    def add_then_stop(self, name, *rows, **record):
        add(self, name, *rows, **record)
        if name == store.SYMBOLS and (seeds != "emotions" or "anger" in self.folder.name):
            raise KeyboardInterrupt

    monkeypatch.setattr(store.Writer, "add", add_then_stop)
    assert "Aborted" in call(f"build --seeds {seeds} --method label --out out", fails=True)
    assert contents(here) == before


@pytest.mark.parametrize("seeds", ["seeds.csv", "emotions"])
def test_a_build_never_replaces_the_release_or_other_files(call, here, contents, monkeypatch, seeds):
    call("build --seeds seeds.csv --out release")
    call(f"build --seeds {seeds} --out out")
    monkeypatch.setattr(store, "RELEASE", here / "release")
    (here / "link").symlink_to("release")
    (here / "out" / "notes.txt").write_text("mine")
    before = contents(here)
    for out, cause in {
        "release": "ships",
        "link": "ships",
        "out": "notes.txt",
        ".": "delete",
        "seeds.csv": "a file",
    }.items():
        assert cause in call(f"build --seeds {seeds} --out {out}", fails=True)
    assert contents(here) == before


def test_the_graph_can_be_saved_and_found_again(call, here):
    call(f"{BUILD} --save-graph graph")
    assert Graph.open(here / "graph").keys == stages.graph_of("out").keys
    assert call("graph German --lexicons out").splitlines()[1] == "de\t10\t11\t9\t2"
    assert "separate folders" in call(f"{BUILD} --save-graph out/graph", fails=True)
    assert "would delete" in call("build --out other --save-graph out", fails=True)
    shutil.rmtree(here.parent / "cache")
    assert stages.graph_of("out") is None
    assert "not cached" in call("graph --lexicons out", fails=True)


def test_a_recipe_file_is_recorded_and_repeats_the_build(call, here, contents, monkeypatch):
    (here / "own.tsv").write_text("bon\tgood\nmal\tbad\n")
    (here / "build.toml").write_text(
        '\ufeffseeds = "seeds.csv"\nmethod = "label"\nonly = ["French", "de"]\n[weights]\nantonym = 0.3\n'
        '[[dictionaries]]\nlanguage = "fr"\nfile = "own.tsv"\n'
    )
    monkeypatch.chdir(here.parent)
    call("build --recipe work/build.toml --weight glossary=2 --out work/out")
    monkeypatch.chdir(here)
    manifest = json.loads((here / "out" / "manifest.json").read_text())
    assert set(manifest["languages"]) == {"de", "en", "fr"}
    assert manifest["settings"]["weights"] == {"antonym": 0.3, "glossary": 2}
    assert str(here) not in str(manifest)
    (here / "recorded.toml").write_text(manifest["recipe"])
    for recipe in ("recorded.toml", "out"):
        call(f"build --recipe {recipe} --out again")
        assert contents(here / "again") == contents(here / "out")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seed = 'liu'", "'seed' is not one of the settings"),
        ("seeds = liu", "line 1"),
        ("seeds = 3", "seeds takes text"),
        ("version = 2", "version 2"),
        ("method = 'magic'", "unknown method 'magic'"),
        ("preset = 'papers'", "unknown preset"),
        ("encoding = 'klingon'", "klingon"),
        ("weights = 3", "table"),
        ("weights = { antonym = -1 }", "is not a weight"),
        ("dictionaries = ['own.tsv']", "needs `language` and `file`"),
        ("links = ['absent.parquet']", "absent.parquet is missing"),
    ],
)
def test_a_bad_recipe_gets_one_line(call, here, text, cause):
    (here / "build.toml").write_text(text + "\n")
    (line,) = call("build --recipe build.toml --out out", fails=True).splitlines()
    assert cause in line


def test_a_source_file_is_found_beside_its_recipe_and_recorded_without_its_folder(call, here):
    entry = {"word": "bon", "lang_code": "fr", "pos": "adj", "senses": [{"glosses": ["good"]}]}
    (here / "fr.jsonl").write_text(json.dumps(entry) + "\n")
    (here / "sub").mkdir()
    (here / "sub" / "build.toml").write_text("sources = ['bundled', 'kaikki:../fr.jsonl']\nseeds = '../seeds.csv'\n")
    call("build --recipe sub/build.toml --out out")
    assert lexigraph.load("fr", lexicons="out")["bon"] > 0
    assert '"kaikki:fr.jsonl"' in json.loads((here / "out" / "manifest.json").read_text())["recipe"]


def test_the_recorded_recipe_names_the_date_of_a_living_source():
    dump = Source("wiktionary-de", "", "", "", (), version="2026-12-01", pieces=[Piece(Path("dump"))])
    recorded = _shared(Recipe(("open", "wiktionary:de")), [stages.Input(dump, None, None)])
    assert recorded.sources == ("open", "wiktionary:de@2026-12-01")
