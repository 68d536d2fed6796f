"""Propagation: a signed sparse matrix and seeds in, scores out. It knows nothing of words or files.

Row v of the matrix holds the weights of the vertices that v takes its score from.
"""

from collections.abc import Callable

from lexigraph.propagation.diffusion import diffusion
from lexigraph.propagation.label import label_propagation
from lexigraph.propagation.paths import best_paths
from lexigraph.propagation.seeds import Seeds, Spread

__all__ = ["METHODS", "Seeds", "Spread"]

METHODS: dict[str, Callable[..., Spread]] = {"diffusion": diffusion, "label": label_propagation, "graph": best_paths}
