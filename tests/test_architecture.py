"""Data flows one way, and scoring loads nothing of the build side."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import lexigraph

PACKAGE = Path(lexigraph.__file__).parent
BASE = {"errors", "progress", "files", "linguistics"}
PICTURES = {"display", "plotting"}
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
    "translation": {"links", "sources", "graph"},
    "pipeline": {"links", "sources", "graph", "propagation", "lexicons", "scoring", "evaluation", "seeds"},
    "display": set(),
    "plotting": {"display"},
    "explaining": {"links", "graph", "lexicons", "scoring", "pipeline", *PICTURES},
    "learning": {"links", "graph", "lexicons", "scoring", "evaluation", "pipeline"},
    "bundle": {"links", "sources", "seeds", "pipeline", "learning"},
    "study": {"sources", "lexicons", "scoring", *PICTURES},
    "releases": {"sources", "lexicons"},
    **{part: {"lexicons", "scoring"} for part in ("api", "sklearn", "spacy", "spark")},
    "vader": {"api", "lexicons", "scoring"},
}
PARTS = {path.stem for path in PACKAGE.iterdir() if path.suffix in ("", ".py") and path.name[0] not in "._"}


def imports(part):
    for path in [PACKAGE / f"{part}.py"] if (PACKAGE / f"{part}.py").exists() else (PACKAGE / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    used = {name.split(".")[1] for name in imports(part) if name.startswith("lexigraph.")}
    assert used - {"__version__"} <= {part, *BASE, *MAY_IMPORT[part]}


def test_every_part_has_its_place_and_there_is_no_cycle():
    assert set(TopologicalSorter(MAY_IMPORT).static_order()) == PARTS - {"cli"}


def test_only_learning_imports_pytorch():
    parts = PARTS - {"learning"}
    assert [part for part in parts if any(name.partition(".")[0] == "torch" for name in imports(part))] == []


def test_a_first_score_and_its_explanation_load_nothing_heavy():
    program = "import sys, lexigraph as it; it.score('gut', 'de'); it.explain('gut', 'de'); print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    )
    build_side = {f"lexigraph.{part}" for part in ("sources", "graph", "propagation", "pipeline", "links")}
    assert loaded.isdisjoint({"scipy", "numba", "pandas", "requests", "torch", *build_side})
