import json

import pytest

import lexigraph
from lexigraph.errors import FormatError
from lexigraph.files.atomic import new_folder
from lexigraph.lexicons.rows import entry_rows
from lexigraph.lexicons.store import SYMBOLS, new_store


def write(folder, words):
    with new_store(folder, {"lexigraph": "0", "licence": "CC0"}) as writer:
        writer.add("de", entry_rows(words))
        writer.add(SYMBOLS, entry_rows({}))
    return folder


def test_a_replaced_folder_is_read_anew(tmp_path):
    for score in (0.5, -0.25):
        assert dict(lexigraph.load("de", lexicons=write(tmp_path / "own", {"gut": score, "und": 0}))) == {"gut": score}
        assert lexigraph.score("gut", "de", lexicons=tmp_path / "own") * score > 0


def test_a_damaged_file_is_named_in_one_line(run, tmp_path):
    path = write(tmp_path / "own", {"gut": 0.5}) / "de.parquet"
    path.write_bytes(path.read_bytes().replace(b"gut", b"gat")[:-1] + b"x")
    message = run("score", "--lang", "de", "--lexicons", path.parent, stdin="gut", fails=True)
    assert message.count("\n") == 1 and f"{path} is damaged" in message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: json.dumps(manifest | {"version": 99}), "format version 99"),
        (lambda manifest: json.dumps(manifest)[:40], "manifest.json is damaged"),
        (lambda manifest: json.dumps(manifest | {"languages": {"de": {}}}), "manifest.json is damaged"),
        (lambda manifest: "[]", "manifest.json is damaged"),
    ],
)
def test_a_bad_manifest_is_named(tmp_path, change, message):
    path = write(tmp_path / "own", {"gut": 0.5}) / "manifest.json"
    path.write_text(change(json.loads(path.read_bytes())))
    with pytest.raises(FormatError, match=message):
        lexigraph.load("de", lexicons=path.parent)


def test_a_failed_write_leaves_the_old_folder(tmp_path):
    folder = write(tmp_path / "own", {"gut": 0.5})
    with pytest.raises(OSError, match="disk full"), new_folder(folder) as draft:
        (draft / "half").touch()
        raise OSError("disk full")
    assert lexigraph.load("de", lexicons=folder)["gut"] == 0.5
    assert list(tmp_path.iterdir()) == [folder]


def test_a_writer_killed_between_the_two_renames_loses_nothing(tmp_path):
    write(tmp_path / "own", {"gut": 0.5}).rename(tmp_path / ".own.old")
    assert lexigraph.load("de", lexicons=tmp_path / "own")["gut"] == 0.5
    assert lexigraph.load("de", lexicons=write(tmp_path / "own", {"gut": 0.75}))["gut"] == 0.75
    assert [path.name for path in tmp_path.iterdir()] == ["own"]
