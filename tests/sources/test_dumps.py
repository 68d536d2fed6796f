"""Dumps as files: XML, packing, shards and the command."""

import bz2
import gzip
import lzma

import pytest

from lexigraph.cli.links import command
from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.sources.entries import Entries
from lexigraph.sources.readers import wiktionary
from lexigraph.sources.wiktionary import export as exports


def entry(german):
    return f"==English==\n===Adjective===\n====Translations====\n* German: {{{{t|de|{german}}}}}"


PAGES = {"good": entry("gut"), "bad": entry("schlecht"), "sad": entry("traurig")}
LINKS = {"wiktionary de:gut en:good", "wiktionary de:schlecht en:bad", "wiktionary de:traurig en:sad"}
PACKED = {
    "d.xml": bytes,
    "d.xml.gz": gzip.compress,
    "d.xml.xz": lzma.compress,
    "d1.xml-p1p9.bz2": lambda data: bz2.compress(data[:150]) + bz2.compress(data[150:]),
}


@pytest.mark.parametrize("name", PACKED)
def test_whole_and_truncated_files(export, write, rows, name):
    data = PACKED[name](export(PAGES))
    assert rows(wiktionary.dump([write(name, data)])) == LINKS
    with pytest.raises(InputError, match="truncated"):
        list(wiktionary.dump([write(name, data[:-20])]))


def test_a_file_that_ends_between_streams_is_truncated(export, write):
    data = export(PAGES).removesuffix(b"</mediawiki>\n")
    with pytest.raises(InputError, match="truncated"):
        list(wiktionary.dump([write("d.xml.bz2", bz2.compress(data))]))


@pytest.mark.parametrize("block", [140, 141, 142, 143, 144, 145, 146, 199])
def test_blocks_may_end_anywhere(export, write, rows, monkeypatch, block):
    monkeypatch.setattr(exports, "_BLOCK", block)
    assert rows(wiktionary.dump([write("d.xml", export(PAGES))])) == LINKS


def test_links_come_before_the_file_is_read(export, write, monkeypatch):
    monkeypatch.setattr(wiktionary, "BATCH_BYTES", 10)
    assert [batch.words for batch in wiktionary.dump([write("d.xml", export(PAGES))])] == [
        ["gut"],
        ["schlecht"],
        ["traurig"],
    ]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (b"schlecht", b"<b>"),
        (b"schlecht", b"\xff"),
        (b"schlecht", b"&secret;"),
        (b"<title>bad</title>", b""),
        (b"schlecht}}</text></revision></page>", b""),
    ],
)
def test_a_malformed_page_is_counted_and_skipped(export, write, rows, good, bad):
    with pytest.warns(LexigraphWarning, match="skipped 1 malformed page"):
        found = rows(wiktionary.dump([write("d.xml", export(PAGES).replace(good, bad))]))
    assert found == LINKS - {"wiktionary de:schlecht en:bad"}


def test_entities_are_not_expanded(export, write):
    secret = write("secret.txt", "geheim")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b "&a;&a;">]>'.encode()
    with pytest.raises(InputError, match="entities are not expanded"):
        list(wiktionary.dump([write("d.xml", doctype + export(PAGES).replace(b"gut", b"&b;"))]))


def test_only_entries_are_read(export, write, rows):
    data = export(PAGES).replace(b"bad</title><ns>0", b"Talk:bad</title><ns>1")
    data = data.replace(b"sad</title><ns>0</ns>", b'sad</title><ns>0</ns><redirect title="x"/>')
    assert rows(wiktionary.dump([write("d.xml", data)])) == {"wiktionary de:gut en:good"}


def test_a_page_without_end_is_refused(export, write, monkeypatch):
    monkeypatch.setattr(exports, "LONGEST_RECORD", 1000)
    with pytest.raises(InputError, match="has a page of over"):
        list(wiktionary.dump([write("d.xml", export({"a": "x" * 2000}))]))


def test_other_files_are_named_for_what_they_are(export, write):
    for name, data, message in [
        ("d.xml", b"", "not a MediaWiki XML export"),
        ("d.xml", b'{"word": "a"}', "not a MediaWiki XML export"),
        ("d.xml.bz2", export(PAGES), "cannot be unpacked"),
        ("d.xml", export(PAGES).replace(b"enwiktionary", b"enwiki"), "not of a Wiktionary"),
        ("d.xml", export(PAGES, "sv"), "'sv' edition of Wiktionary is not described"),
    ]:
        with pytest.raises(InputError, match=message):
            list(wiktionary.dump([write(name, data)]))


def test_the_command_reads_a_folder_of_shards_in_order(export, write, run, tmp_path):
    for at, (title, text) in enumerate(PAGES.items()):
        write(f"shards/d-p{at}.xml.bz2", bz2.compress(export({title: text})))
    assert run("links", "--reader", "wiktionary", tmp_path / "shards") == (
        "de\ten\tgut\tgood\twiktionary\nde\ten\tschlecht\tbad\twiktionary\nde\ten\ttraurig\tsad\twiktionary\n"
    )
    write("shards/d-p1.xml.bz2", bz2.compress(export(PAGES))[:-9])
    assert "d-p1.xml.bz2 is truncated" in run("links", "--reader", "wiktionary", tmp_path / "shards", fails=True)


def test_the_command_reads_catalogued_formats(write, run):
    path = write("dict.de", "gut\tgood\n")
    assert run("links", "--reader", "pavlick-dictionaries", path) == "de\ten\tgut\tgood\tcrowd\n"
    assert "use wiktionary, kaikki, wn" in run("links", "--reader", "nothing", path, fails=True)


def test_the_command_says_when_it_finds_nothing(export, write, capsys, caplog):
    command(["--reader", "wiktionary", str(write("d.xml", export({"a": "text"})))], standalone_mode=False)
    assert not capsys.readouterr().out and "found no links" in caplog.text


def test_a_pointer_to_nothing_links_nothing():
    entries = Entries()
    entries.define("de", "Häuser", "noun", ["plural of (rare) , see there", "plural of Haus"])
    assert [links.others for links in entries.drain()] == [["Haus"]]
