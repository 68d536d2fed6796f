"""The manual's `python` and `shell` blocks run as they stand, and its other examples parse."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click
import pytest

from lexigraph.cli import cli

ROOT = Path(__file__).parent.parent
PAGES = {path.relative_to(ROOT).as_posix(): path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EXTRAS = {"detect": "py3langid", "plot": "matplotlib", "sklearn": "sklearn", "spacy": "spacy"}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page].read_text("utf-8"), re.DOTALL | re.MULTILINE)


def can_run(kind, code):
    """A block names the extra that it needs in a comment."""
    return kind in ("python", "shell") and all(find_spec(EXTRAS[it]) for it in re.findall(r"#.* the (\w+) extra", code))


@pytest.mark.parametrize("page", [page for page in PAGES if any(can_run(*block) for block in blocks(page))])
def test_examples_run(page, tmp_path, monkeypatch, small_build):
    for folder in (tmp_path, tmp_path / "docs" / "examples"):  # the README's examples start at the top of a clone
        shutil.copytree(ROOT / "docs" / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names, command = {}, f'lexigraph() {{ {shlex.quote(sys.executable)} -m lexigraph "$@"; }}\n'
    for kind, code in (block for block in blocks(page) if can_run(*block)):
        if kind == "python":
            exec(compile(code, page, "exec"), names)
        else:
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", command + code], input=b"", capture_output=True)
            assert not done.returncode and b"Warning" not in done.stderr, code + os.fsdecode(done.stderr)


@pytest.mark.parametrize("page", PAGES)
def test_examples_parse(page, monkeypatch):
    monkeypatch.setattr(click.Path, "convert", lambda _, value, *__: Path(value))  # the files need not exist
    for kind, code in blocks(page):
        if kind == "py":
            compile(code, page, "exec")
        for line in re.findall(r"(?:^|\| |^\w+=\S+ )lexigraph (.*)", code.replace("\\\n", " "), re.MULTILINE):
            name, *arguments = shlex.split(re.split(" [|<>] ", line)[0], comments=True)
            cli.get_command(None, name).make_context(name, arguments)


@pytest.mark.parametrize("path", [*PAGES.values(), *ROOT.glob("benchmarks/*.md")], ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / (target or path.name)
        assert linked.exists()
        if heading:
            titles = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
