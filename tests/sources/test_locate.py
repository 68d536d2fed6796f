"""The catalogue, mirrors, upstream archives and what they may unpack."""

import hashlib
import importlib
import io
import json
import random
import tarfile
import zipfile
from dataclasses import replace

import pytest

from lexigraph.errors import SourceError
from lexigraph.sources.catalogue import Source, catalogue, select
from lexigraph.sources.locate import locate, unpack

TINY = Source("tiny", "Tiny", "Nobody", "CC0", ["dict.*"], "pairs.pavlick")
FILES = {"top/dict.de": b"gut\tgood\n", "top/README": b"hello"}


def tarred(files, links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_every_entry_can_be_credited_found_and_read():
    for source in catalogue().values():
        assert source.title and source.credit and source.licence and source.files
        assert source.url or source.installed
        assert "GPL" not in source.licence or "open" not in source.groups
        if source.reader:
            module, function = source.reader.split(".")
            assert callable(getattr(importlib.import_module(f"lexigraph.sources.readers.{module}"), function))


def test_names_and_groups():
    assert [source.name for source in select(["gatitos", "wordnet", "gatitos"])] == ["wordnet", "gatitos"]
    assert "freedict-gpl" not in [source.name for source in select(["open"])]
    with pytest.raises(SourceError, match="did you mean wordnet"):
        select(["wordnt"])


def test_the_hash_is_of_the_files_however_they_are_packed(write, tmp_path):
    write("a/tiny/dict.de", FILES["top/dict.de"])
    write("b/tiny.tar.xz", tarred(FILES))
    write("c/tiny.zip", zipped(FILES))
    (digest,) = {locate(TINY, tmp_path / mirror).sha256 for mirror in "abc"}
    copies = [{}, {"sha256": digest}, {"trimmed_sha256": digest}, {"sha256": "0"}]
    found = [locate(replace(TINY, **fields), tmp_path / "a").copy for fields in copies]
    assert found == ["unpinned", "verified", "trimmed", "differs"]


def test_a_missing_source_stops_with_its_name_and_the_ways_to_supply_it(server, tmp_path):
    source = replace(TINY, url=f"{server.url}/tiny.zip", installed="share:no-such-dictionary")
    with pytest.raises(SourceError, match=r"source tiny: .*HTTP 404.*tiny\.tar\.xz.*--mirror.*make sources.*network"):
        locate(source, tmp_path)


def test_a_download_must_have_the_catalogued_hash(server):
    server.files["/v1.zip"] = zipped(FILES)
    source = replace(TINY, url=server.url + "/{version}.zip", version="v1")
    with pytest.raises(SourceError, match="was discarded"):
        locate(replace(source, sha256="0"))
    found = locate(source)
    assert [path.read_bytes() for path in found.files] == [b"gut\tgood\n"]
    assert locate(replace(source, sha256=found.sha256)).copy == "verified" and len(server.requests) == 2


def test_a_broken_download_is_not_kept(server):
    source = replace(TINY, url=server.url + "/v1.zip")
    server.files["/v1.zip"] = "<html>Sign in to this network</html>"
    with pytest.raises(SourceError, match="cannot be unpacked"):
        locate(source)
    server.files["/v1.zip"] = zipped(FILES)
    assert [path.read_bytes() for path in locate(source).files] == [b"gut\tgood\n"]


def test_freedict_is_found_through_its_database(server):
    archive = server.files["/deu-eng.tar.xz"] = tarred({"deu-eng/deu-eng.index": b""})
    release = {
        "platform": "dictd",
        "URL": f"{server.url}/deu-eng.tar.xz",
        "checksum": hashlib.sha512(archive).hexdigest(),
    }
    server.files["/freedict-database.json"] = json.dumps([{"name": "deu-eng", "releases": [release]}, {"software": {}}])
    source = replace(TINY, files=["{}.index"], parts=["deu-eng"], url=f"{server.url}/freedict-database.json")
    assert [path.name for path in locate(source).files] == ["deu-eng.index"]
    with pytest.raises(SourceError, match="no longer offers eng-deu"):
        locate(replace(source, parts=["eng-deu"]))


def test_the_command_takes_a_mirror(write, run, tmp_path):
    write("mirror/gatitos.tar.xz", tarred({"x/gatitos/en_de.tsv": b"good\tgut\n"}))
    assert "\ngatitos\t1\tdiffers\t" in run("sources", "--fetch", "gatitos", "--mirror", tmp_path / "mirror")
    assert run("links", "--reader", "gatitos", tmp_path / "mirror/gatitos.tar.xz") == "de\ten\tgut\tgood\tglossary\n"
    assert "\nwn:ID|FILE\t" in run("sources")


def test_an_archive_cannot_write_outside_its_folder(write, tmp_path):
    outside = tmp_path / "escaped"
    for data in (tarred({"../../../escaped": b"x"}), tarred({"link/escaped": b"x"}, [("link", str(tmp_path))])):
        with pytest.raises(SourceError, match="cannot be unpacked"):
            unpack(write("a.tar.xz", data))
    for name, data in (("a.tar.xz", tarred({str(outside): b"x"})), ("a.zip", zipped({"../../../escaped": b"x"}))):
        assert list(unpack(write(name, data)).rglob("escaped"))
    assert not outside.exists()


def test_a_truncated_archive_is_an_error(write):
    with pytest.raises(SourceError, match="cannot be unpacked"):
        unpack(write("a.tar.xz", tarred({"a": random.Random(0).randbytes(50_000)})[:30_000]))
