"""Wordnets in WN-LMF, and their join with WordNet 3.0."""

import gzip
import io
import tarfile

import pytest

from lexigraph.errors import InputError, SourceError
from lexigraph.sources.catalogue import select
from lexigraph.sources.locate import locate
from lexigraph.sources.readers import lmf

wn = pytest.importorskip("wn")

DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">'
WORDNET = f"""<?xml version="1.0" encoding="UTF-8"?>
{DOCTYPE}
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="mini" label="Mini" language="de" email="a@example.org" license="CC0" version="0.3">
<LexicalEntry id="e1"><Lemma writtenForm="fähig" partOfSpeech="a"/><Form writtenForm="fähige"/>
  <Sense id="s1" synset="y1"><SenseRelation relType="antonym" target="s2"/></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="unfähig" partOfSpeech="a"/><Sense id="s2" synset="y2"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="fit" partOfSpeech="a"/>
  <Sense id="s3" synset="y3"/><Sense id="s4" synset="y4"/></LexicalEntry>
<Synset id="y1" ili="i1" partOfSpeech="a"/>
<Synset id="y2" ili="i2" partOfSpeech="a"><Definition language="en">helpless</Definition></Synset>
<Synset id="y3" ili="in" partOfSpeech="a"><SynsetRelation relType="similar" target="y1"/></Synset>
<Synset id="y4" ili="i900000" partOfSpeech="a"><Definition>gesund</Definition></Synset>
</Lexicon></LexicalResource>"""
LINKS = {
    "sense de:fähig @sense:00001740-a",
    "sense de:unfähig @sense:00002098-a",
    "sense de:fit @sense:mini:y3",
    "sense de:fit @sense:ili:i900000",
    "inflection de:fähige de:fähig",
    "antonym de:fähig de:unfähig",
    "antonym @sense:00001740-a @sense:00002098-a",
    "related @sense:mini:y3 @sense:00001740-a",
    "gloss @sense:00002098-a en:helpless",
}


def test_the_index_numbers_princetons_synsets():
    synsets = lmf.princeton_synsets()
    assert [synsets[ili] for ili in ("i1", "i35545", "i117659")] == ["00001740-a", "00001740-n", "15300051-n"]


def test_a_file(write, rows, run):
    path = write("mini.xml", WORDNET)
    (source,) = select([f"wn:{path}"])
    assert (source.name, source.licence, source.version) == ("wn-mini", "CC0", "0.3")
    assert rows(source.read(locate(source).files)) == LINKS
    assert "de\t@sense\tfähig\t00001740-a\tsense\n" in run("links", "--reader", "wn", path)


def test_an_id_is_downloaded_from_its_first_working_address(server, rows, monkeypatch, tmp_path):
    config = type(wn.config)()
    config.data_directory = tmp_path / "wn"
    config.add_project("mini", label="Mini", license="CC0")
    config.add_project_version("mini", "0.3", url=f"{server.url}/gone {server.url}/mini.xml.gz")
    monkeypatch.setattr(wn, "config", config)
    server.files["/mini.xml.gz"] = gzip.compress(WORDNET.encode())
    (source,) = select(["wn:mini:0.3"])
    assert (source.licence, source.version) == ("CC0", "0.3")
    assert rows(source.read(locate(source).files)) == LINKS
    with pytest.raises(SourceError, match="neither a file nor a wordnet"):
        select(["wn:other"])


@pytest.mark.parametrize(
    "text",
    [
        WORDNET.replace(DOCTYPE, DOCTYPE[:-1] + ' [<!ENTITY a "gut">]>').replace("fit", "&a;"),
        WORDNET[:-40],
        WORDNET.replace(' writtenForm="fit"', ""),
        WORDNET.replace('language="de"', 'language="?"'),
        "",
    ],
    ids=["entity", "truncated", "no lemma", "no language", "empty"],
)
def test_bad_files_are_refused(write, text):
    with pytest.raises(InputError, match="not a wordnet in WN-LMF"):
        list(lmf.wordnets([write("mini.xml", text)]))


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    with tarfile.open(tmp_path / "mini.tar.xz", "w:xz") as archive:
        archive.addfile(tarfile.TarInfo(str(tmp_path / "escaped")), io.BytesIO())
    with pytest.raises(InputError):
        list(lmf.wordnets([tmp_path / "mini.tar.xz"]))
    assert not (tmp_path / "escaped").exists()
