import json
import shutil

import pytest

import lexigraph
from lexigraph.errors import InputError, SourceError
from lexigraph.lexicons.credits import release_id
from lexigraph.lexicons.store import open_store
from lexigraph.releases import checksum, read_checksums
from lexigraph.releases.installing import install
from lexigraph.releases.publishing import write_release

TEXT = "gutt, übel, cool 😀"


@pytest.fixture
def copy(release, tmp_path):
    return shutil.copytree(release, tmp_path / "copy")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit_manifest(folder, change):
    before, manifest = checksum(folder / "manifest.json"), json.loads((folder / "manifest.json").read_bytes())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    sums = (folder / "SHA256SUMS").read_text()
    (folder / "SHA256SUMS").write_text(sums.replace(before, checksum(folder / "manifest.json")))


def test_every_file_of_a_release_has_its_checksum(release):
    files = [path for path in release.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    listed = read_checksums(release / "SHA256SUMS")
    assert listed == {path.relative_to(release).as_posix(): checksum(path) for path in files}
    assert {"index.html", "CREDITS.txt", "manifest.json", "de.parquet", "tsv/de.tsv"} <= listed.keys()


def test_a_release_replaces_an_earlier_one_but_nothing_else(build, copy):
    write_release(open_store(build), copy)
    (copy / "tsv" / "mine.txt").touch()
    for folder in (copy, build):
        with pytest.raises(InputError, match="would delete"):
            write_release(open_store(build), folder)


def test_some_languages_score_as_in_the_whole_release_and_keep_its_id(release, serve, tmp_path):
    folder = install(serve(release) + "index.html#lang=lb", ["Luxembourgish"], out=tmp_path / "some")
    assert set(lexigraph.languages(lexicons=folder)) == {"lb", "de", "en"}
    assert lexigraph.analyze(TEXT, "lb", lexicons=folder) == lexigraph.analyze(TEXT, "lb", lexicons=release)
    install(str(release), ["hr"], out=folder)
    assert {"lb", "hr"} <= set(lexigraph.languages(lexicons=folder))
    assert lexigraph.cite(lexicons=folder) == lexigraph.cite(lexicons=release)


@pytest.mark.parametrize("name", ["de.parquet", "manifest.json"])
def test_a_damaged_file_installs_nothing_and_a_second_try_works(copy, serve, tmp_path, name):
    folder, good = install(str(copy), ["tr"], out=tmp_path / "some"), (copy / name).read_bytes()
    before = contents(folder)
    (copy / name).write_bytes(good + b" ")
    with pytest.raises(SourceError, match="checksum"):
        install(serve(copy), out=folder)
    assert contents(folder) == before
    (copy / name).write_bytes(good)
    assert lexigraph.load("de", lexicons=install(serve(copy), out=folder))["übel"] == -0.7


def test_a_manifest_cannot_name_a_file_outside_the_folder(copy, tmp_path):
    def change(manifest):
        manifest["languages"]["../out"] = manifest["languages"]["en"]
        manifest["files"]["../out.parquet"] = manifest["files"]["en.parquet"]

    edit_manifest(copy, change)
    with pytest.raises(SourceError, match="bad name"):
        install(str(copy), out=tmp_path / "some")


@pytest.mark.parametrize(("change", "cause"), [({"version": 99}, "upgrade"), ({"licence": None}, "damaged")])
def test_an_unreadable_manifest_is_reported(copy, tmp_path, change, cause):
    edit_manifest(copy, lambda manifest: manifest.update(change))
    with pytest.raises(SourceError, match=cause):
        install(str(copy), out=tmp_path / "some")


@pytest.mark.parametrize("change", [{"borrows": {}}, {"weights": [1, 2]}])
def test_a_pin_refuses_any_change_to_the_scores(release, copy, tmp_path, change):
    edit_manifest(copy, lambda manifest: manifest["languages"]["lb"].update(change))
    with pytest.raises(SourceError, match="not the pinned"):
        install(str(copy), out=tmp_path / "some", pin=release_id(open_store(release)))
    assert not (tmp_path / "some").exists()


def test_a_folder_with_other_files_is_left_alone(release, tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(InputError, match=r"thesis\.txt"):
        install(str(release), out=tmp_path)


def test_the_package_answers_its_own_pin():
    assert lexigraph.pinned(release_id(open_store())) == open_store().folder
    with pytest.raises(SourceError, match="not installed"):
        lexigraph.pinned("0" * 20)
    with pytest.raises(InputError, match="not a release id"):
        lexigraph.pinned("../x")


def test_the_commands_release_download_pin_and_cite(run, build, serve, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    pin = run("release", "--lexicons", build, "--out", tmp_path / "site").strip()
    folder = run("download", serve(tmp_path / "site"), "de", "--pin", pin).strip()
    assert folder == run("download", "--pin", pin).strip() == str(lexigraph.pinned(pin))
    cited = run("cite", "--lexicons", folder)
    assert all(part in cited for part in (f"version {lexigraph.__version__}", pin, "version 0.0.1", "Skiena"))
    assert pin in run("cite", "--lexicons", folder, "--format", "bibtex")
    assert "no default" in run("download", fails=True)
