"""A few dozen links in place of the bundled ones, so that a whole build takes a moment."""

import pytest

from lexigraph.files.manifests import write_manifest
from lexigraph.links import Links, Relation, write_batches
from lexigraph.pipeline import stages
from lexigraph.sources.catalogue import select

WORDS = {
    "en": "good bad happy sad angry afraid disgusting table water",
    "de": "gut schlecht glücklich traurig wütend ängstlich eklig tisch wasser",
    "es": "bueno malo feliz triste enojado temeroso asqueroso mesa agua",
}


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder with seeds.csv, an empty cache, and the tiny sources."""
    bundle, sources = tmp_path / "bundle", [source.name for source in select(["bundled"])]
    links = [Links(Relation.WIKTIONARY, code, "en", WORDS[code].split(), WORDS["en"].split()) for code in ("de", "es")]
    links.append(Links(Relation.ANTONYM, "de", "de", ["ungut"], ["gut"]))
    for name in sources:
        write_batches(links if name == sources[0] else [], bundle / f"{name}.parquet")
    write_manifest(bundle, "links", stages.BUNDLE_VERSION, {"sources": dict.fromkeys(sources, "0")})
    monkeypatch.setattr(stages, "BUNDLE", bundle)
    monkeypatch.setenv("LEXIGRAPH_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "work").mkdir()
    (folder / "seeds.csv").write_text("word,score\ngood,1\nbad,-1\nhappy,0.8\nsad,-0.8\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def call(here):
    """Runs a command line in this process, and returns all that it printed."""
    from click.testing import CliRunner

    from lexigraph.cli import cli

    def call(line, fails=False):
        result = CliRunner().invoke(cli, line, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return call


@pytest.fixture
def contents():
    return lambda folder: {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
