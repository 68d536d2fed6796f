"""Runs that are killed, find the disk full or lose their reader."""

import os
import signal
import subprocess
import sys
import time

import pytest

from lexigraph.files.atomic import new_file, new_folder, whole

resource = pytest.importorskip("resource")
LEXIGRAPH = [sys.executable, "-m", "lexigraph"]
TEXTS = b"id,text\n" + b"1,sehr gut\n" * 300_000


def names(folder):
    return [path.name for path in folder.iterdir()]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_stopped_scoring_run_keeps_the_old_file_and_a_rerun_tidies_up(run, tmp_path, stop):
    (out := tmp_path / "out.csv").write_text("earlier")
    with subprocess.Popen(
        [*LEXIGRAPH, "score", "--lang", "de", "--out", out],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(TEXTS)
        wait_for(lambda: len(names(tmp_path)) == 2)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert (out.read_text(), len(names(tmp_path))) == ("earlier", 1 + (stop == signal.SIGKILL))
    run("score", "--lang", "de", "--out", out, stdin="id,text\n1,\n")
    assert (out.read_text(), names(tmp_path)) == ("id,text,score\n1,,\n", ["out.csv"])


def test_a_living_writers_draft_is_left_alone(tmp_path):
    path = tmp_path / ("[long]" * 42)
    with new_file(path) as first:
        first.write_text("first")
        with new_file(path) as second:
            second.write_text("second")
        assert first.read_text() == "first"
    assert (path.read_text(), names(tmp_path)) == ("first", [path.name])


@pytest.mark.parametrize("renames", [0, 1, 2])
def test_a_folder_is_whole_wherever_its_writer_dies(tmp_path, renames):
    (folder := tmp_path / "out").mkdir()
    (folder / "old").touch()
    program = f"""
import os, pathlib, shutil, sys
from lexigraph.files.atomic import new_folder
left, rename = {renames}, pathlib.Path.rename
def counted(*paths):
    global left
    left, _ = left - 1, rename(*paths) if left else os._exit(9)
pathlib.Path.rename = counted
with new_folder(pathlib.Path(sys.argv[1])) as draft:
    (draft / "new").touch()
    shutil.rmtree = lambda *_, **__: os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", program, folder]).returncode == 9
    assert names(whole(folder)) == ["new" if renames == 2 else "old"]
    with new_folder(folder) as draft:
        (draft / "again").touch()
    assert (names(tmp_path), names(folder)) == (["out"], ["again"])


def test_two_builds_make_a_stage_once(tmp_path):
    program = """
import pathlib, sys, time
from lexigraph.files.manifests import read_manifest, write_manifest
from lexigraph.pipeline.stages import cached
folder = pathlib.Path(sys.argv[1])
def make():
    print("made")
    time.sleep(0.5)
    write_manifest(folder, "stage", 1, {})
cached(folder, make, lambda folder: read_manifest(folder, "stage", 1))
"""
    both = [subprocess.Popen([sys.executable, "-c", program, tmp_path / "a"], stdout=subprocess.PIPE) for _ in "12"]
    assert sorted((process.communicate()[0], process.returncode) for process in both) == [(b"", 0), (b"made\n", 0)]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_full_disk_gets_one_line_and_keeps_the_old_file(tmp_path, name):
    (out := tmp_path / name).write_text("earlier")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "lexigraph", "score", "--lang", "de", "--out", out],
        input=TEXTS[:11_008],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    (message,) = done.stderr.decode().splitlines()
    assert done.returncode and "too large" in message and name in message
    assert (out.read_text(), names(tmp_path)) == ("earlier", [name])


@pytest.mark.parametrize("command", ["score --lang de", "score --lang de --format xlsx", "languages", "sources"])
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*LEXIGRAPH, *command.split()], input=b"gut\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
