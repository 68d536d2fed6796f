"""Draws a word's paths as a tree, with the word on the left and the seeds on the right."""

import os
import textwrap
from collections import defaultdict
from collections.abc import Hashable, Mapping
from statistics import fmean
from typing import Any, TypeVar

from lexigraph.display import NEGATIVE, POSITIVE, QUIET
from lexigraph.plotting import legible, picture

Node = TypeVar("Node", bound=Hashable)
_COLUMN_INCHES, _ROW_INCHES = 3.6, 0.62


def draw_tree(
    path: str | os.PathLike[str],
    nodes: Mapping[Node, tuple[str, float | None]],
    links: Mapping[tuple[Node, Node], Mapping[str, Any]],
) -> None:
    """`nodes` gives each one's label and score, the root first."""
    children, places, leaves = defaultdict(list), dict[Node, tuple[int, float]](), list[Node]()
    for one, other in links:
        children[one].append(other)

    def place(node: Node, depth: int) -> float:
        leaves.extend([] if children[node] else [node])
        row = fmean([place(child, depth + 1) for child in children[node]] or [len(leaves) - 1])
        places[node] = depth, row
        return row

    place(next(iter(nodes)), 0)
    depth = max(1, *(column for column, _ in places.values()))
    size = (_COLUMN_INCHES * depth + 1, _ROW_INCHES * len(leaves) + 0.3)
    with picture(path, size, (name for name, _ in nodes.values())) as axes:
        axes.set(xlim=(-0.1, depth + 0.1), ylim=(len(leaves) - 0.5, -0.6), position=(0, 0, 1, 1))
        axes.set_axis_off()
        for (one, other), link in links.items():
            (left, top), (right, row), flips = places[one], places[other], link["weight"] < 0
            line = {"color": NEGATIVE if flips else "#b6bcc6", "ls": "--" if flips else "-"}
            axes.plot([left, left + 0.25, right], [top, row, row], lw=0.8 + 4 * abs(link["weight"]), **line)
            sources = textwrap.fill(link["sources"], 38, max_lines=3, placeholder=" …")
            axes.text(left + 0.27, row - 0.07, sources, fontsize=6.5, color=QUIET, va="bottom")
        for node, (name, score) in nodes.items():
            colour = "#eef0f3" if not score else POSITIVE if score > 0 else NEGATIVE
            text = textwrap.fill(legible(name), 22, max_lines=3, placeholder=" …") + (
                "" if score is None else f"\n{score:+.2f}"
            )
            box = {"boxstyle": "round,pad=0.35", "fc": colour, "ec": "none"}
            axes.text(*places[node], text, ha="center", va="center", color="white" if score else "black", bbox=box)
