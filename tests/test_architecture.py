"""Data flows one way, and scoring loads nothing of the build side."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lexigraph

PACKAGE = Path(lexigraph.__file__).parent
BASE = {"errors", "progress", "files", "linguistics"}
MAY_IMPORT = {
    **dict.fromkeys(BASE, frozenset()),
    "links": set(),
    "sources": {"links"},
    "graph": {"links"},
    "propagation": set(),
    "lexicons": set(),
    "scoring": {"lexicons"},
    "evaluation": {"lexicons", "scoring"},
    "seeds": {"sources", "lexicons", "scoring"},
    "api": {"lexicons", "scoring"},
}


def imports(part):
    for path in [PACKAGE / f"{part}.py"] if (PACKAGE / f"{part}.py").exists() else (PACKAGE / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    used = {name.split(".")[1] for name in imports(part) if name.startswith("lexigraph.")}
    assert used <= {part, *BASE, *MAY_IMPORT[part]}


def test_only_learning_imports_pytorch():
    parts = {path.stem for path in PACKAGE.iterdir()} - {"learning"}
    assert [part for part in parts if any(name.partition(".")[0] == "torch" for name in imports(part))] == []


def test_a_first_score_loads_nothing_heavy():
    program = "import sys, lexigraph; assert lexigraph.score('gut', 'de') > 0; print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    )
    build_side = {f"lexigraph.{part}" for part in ("sources", "graph", "propagation", "pipeline", "links")}
    assert loaded.isdisjoint({"scipy", "numba", "pandas", "requests", "torch", *build_side})
