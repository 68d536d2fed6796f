"""Finding, pinning and building from living sources, against a server on loopback."""

import bz2
import gzip
import hashlib
import json

import pytest

import lexigraph
from lexigraph.errors import LexigraphError, SourceError
from lexigraph.sources.catalogue import select
from lexigraph.sources.locate import locate

EXPORTS = "/other/mediawiki_content_current/enwiktionary/"
GUT = json.dumps({"word": "gut", "lang_code": "de", "pos": "adj", "senses": [{"glosses": ["good"]}]}).encode()


@pytest.fixture
def publish(server, export):
    """Puts a dump on the server: an export if its date has hyphens, else a classic one."""

    def publish(date, words, finished=True):
        text = "==English==\n===Adjective===\n====Translations====\n{{t|fo|%s}}"
        shards = [bz2.compress(export({english: text % word})) for english, word in words.items()]
        home = EXPORTS if "-" in date else "/enwiktionary/"
        server.files[home] = server.files.get(home, '<a href="../">../</a>') + f'<a href="{date}/">{date}/</a>\n'
        folder = f"{home}{date}/" + ("xml/bzip2/" if "-" in date else "")
        files = {f"enwiktionary-{date}-p{at}p{at}.xml.bz2": shard for at, shard in enumerate(shards)}
        server.files |= {folder + name: shard for name, shard in files.items()}
        if "-" not in date:
            listed = {name: {"sha1": hashlib.sha1(shard).hexdigest()} for name, shard in files.items()}
            listed["enwiktionary-multistream-index1.txt-p1p2.bz2"] = {"sha1": "0"}
            job = {"status": "done" if finished else "in-progress", "files": listed}
            server.files[folder + "dumpstatus.json"] = json.dumps({"jobs": {"articlesmultistreamdump": job}})
        elif finished:
            sums = (f"{hashlib.sha256(shard).hexdigest()}  {name}\n" for name, shard in files.items())
            server.files[folder + "SHA256SUMS"] = "".join(sums)
        return [folder + name for name in files]

    return publish


@pytest.fixture
def fetch(rows):
    def fetch(name):
        (source,) = select([name])
        found = locate(source)
        return source.version, found.copy, rows(source.read(found.files))

    return fetch


@pytest.mark.parametrize(("older", "newer"), [("20261120", "2026-12-01"), ("2026-11-01", "20261201")])
def test_the_newest_finished_dump_of_either_kind(server, publish, fetch, older, newer):
    publish(older, {"old": "gamal"})
    publish(newer, {"good": "góður"})
    publish("2027-01-01", {"new": "nýggjur"}, finished=False)
    publish("20270101", {"new": "nýggjur"}, finished=False)
    assert fetch("wiktionary:en") == ("2026-12-01", "verified", {"wiktionary fo:góður en:good"})
    assert all(request.headers["User-Agent"].endswith(" (me@example.org)") for request in server.requests)


def test_only_an_unfinished_dump(publish, fetch):
    publish("2027-01-01", {"new": "nýggjur"}, finished=False)
    with pytest.raises(SourceError, match=r"no finished dump of enwiktionary.*wiktionary:FILE"):
        fetch("wiktionary:en")


def test_a_pinned_dump_is_downloaded_once_and_then_needs_no_server(server, publish, fetch, caplog):
    publish("20261120", {"old": "gamal"})
    publish("2026-12-01", {"good": "góður"})
    expected = ("2026-11-20", "verified", {"wiktionary fo:gamal en:old"})
    assert fetch("wiktionary:en@2026-11-20") == expected
    server.requests.clear()
    assert fetch("wiktionary:en@2026-11-20") == expected and not server.requests
    server.faults[EXPORTS] = [(503, {})] * 9
    assert fetch("wiktionary:en") == expected
    assert "using the download of 2026-11-20" in caplog.text


def test_a_bad_shard_does_not_cost_the_good_ones(server, publish):
    first, second = publish("2026-12-01", {"good": "góður", "bad": "ringur"})
    server.faults[first] = [(429, {"Retry-After": 2}), "drop"]
    shard, server.files[second] = server.files[second], b"damaged"
    with pytest.raises(SourceError, match=r"wiktionary-en: .* does not match its sha256"):
        locate(*select(["wiktionary:en"]))
    assert server.waits[0] == 2
    server.files[second] = shard
    server.requests.clear()
    assert len(locate(*select(["wiktionary:en"])).files) == 2
    assert first not in [request.path for request in server.requests]


def test_a_listing_cannot_name_a_file_outside_its_folder(server, publish, fetch):
    publish("2026-12-01", {})
    server.files[EXPORTS + "2026-12-01/xml/bzip2/SHA256SUMS"] = "0" * 64 + "  ../../x.xml.bz2\n"
    with pytest.raises(SourceError, match="outside its folder"):
        fetch("wiktionary:en")


def test_wikimedia_is_not_asked_without_a_contact(server, fetch, monkeypatch):
    monkeypatch.delenv("LEXIGRAPH_CONTACT")
    with pytest.raises(SourceError, match="set LEXIGRAPH_CONTACT"):
        fetch("wiktionary:en")
    assert not server.requests


def test_kaikki_is_dated_by_the_server(server, fetch):
    server.files["/dictionary/raw-wiktextract-data.jsonl.gz"] = gzip.compress(GUT)
    assert fetch("kaikki:en") == ("2026-12-01", "unpinned", {"definition de:gut en:good"})
    server.files["/dictionary/raw-wiktextract-data.jsonl.gz"] = gzip.compress(GUT.replace(b"good", b"fine"))
    server.modified = "Tue, 08 Dec 2026 08:00:00 GMT"
    assert fetch("kaikki:en") == ("2026-12-08", "unpinned", {"definition de:gut en:fine"})
    assert fetch("kaikki:en@2026-12-01")[2] == {"definition de:gut en:good"}
    with pytest.raises(SourceError, match="keeps only its newest"):
        fetch("kaikki:en@2026-01-01")
    with pytest.raises(SourceError, match="no extract of the 'de' edition"):
        fetch("kaikki:de")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("wiktionary", "wiktionary:EDITION or wiktionary:FILE"),
        ("wiktionary:sv", "not described"),
        ("wiktionary:missing.xml", "neither a file nor an edition"),
        ("wikipedia:en", "living ones are"),
    ],
)
def test_names_that_mean_nothing(name, message):
    with pytest.raises(LexigraphError, match=message):
        select([name])


def test_a_build_records_its_living_sources(server, publish, write, run, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRAPH_CACHE", server.shared_cache)  # for its compiled code
    publish("2026-12-01", {"good": "góður", "bad": "ringur"})
    path = write("extract-2026-10-05.jsonl", GUT)
    out = tmp_path / "out"
    seeds = write("seeds.tsv", "word\tscore\ngood\t1\nbad\t-1\n")
    run("build", "--sources", f"wiktionary:en,kaikki:{path}", "--seeds", seeds, "--method", "label", "--out", out)
    sources = {source["name"]: source for source in json.loads((out / "manifest.json").read_bytes())["sources"]}
    for name, version in (("wiktionary-en", "2026-12-01"), ("kaikki-extract-2026-10-05", "2026-10-05")):
        assert (sources[name]["licence"], sources[name]["version"]) == ("CC BY-SA 4.0", version)
        assert len(sources[name]["sha256"]) == 64
    lexicon = lexigraph.load("fo", lexicons=out)
    assert lexicon["góður"] > 0 > lexicon["ringur"]
