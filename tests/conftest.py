"""Shared fixtures: a private cache, the command line, and a small build."""

import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    os.environ["LEXIGRAPH_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def run():
    """Runs `lexigraph` in a new process. Returns standard output, or standard error for a run that `fails`."""

    def run(*arguments, stdin="", fails=False, raw=False):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        done = subprocess.run(
            [sys.executable, "-m", "lexigraph", *map(str, arguments)], input=data, capture_output=True
        )
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        assert bool(done.returncode) == fails, done.stderr.decode()
        return done.stderr.decode() if fails else done.stdout if raw else done.stdout.decode()

    return run


@pytest.fixture(scope="session")
def small_build(run, tmp_path_factory):
    """Lexicons for a few languages, built from the bundled data. Its graph stays in the cache."""
    folder = tmp_path_factory.mktemp("build") / "lexicons"
    run("build", "--only", "de,es,fi", "--out", folder)
    return folder
