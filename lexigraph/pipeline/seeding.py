"""Seed words, and their places in the graph."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexigraph.errors import InputError
from lexigraph.files.places import DATA
from lexigraph.files.tables import open_table
from lexigraph.graph.graph import Graph
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.linguistics.codes import require
from lexigraph.links import FUNCTION_WORD, NAME, SENSES
from lexigraph.pipeline.recipe import Recipe
from lexigraph.progress import log
from lexigraph.propagation import Seeds
from lexigraph.sources.catalogue import catalogue

SEEDS = DATA / "seeds"
# The bundled seed files, and the sources that each was made from.
NAMED = {
    "english": (
        "liu",
        "vader",
        "afinn",
        "sentiwordnet",
        "pros-cons",
        "product-reviews",
        "sentence-polarity",
        "movie-reviews",
    ),
    "liu": ("liu",),
    "sentiwordnet": ("sentiwordnet",),
}
# A common word that the seeds leave out is probably neutral, and the more so the commoner it is.
QUIET_ZIPF, HOLD_PER_ZIPF, FIRMEST = 3.0, 0.12, 0.7
# Reviews teach something about their topics too, so only this share of their lesson leaves English.
USAGE_ABROAD = 0.45


class SeedWords(NamedTuple):
    """Words of one language with their scores, how firmly each is held, and a correction from usage."""

    language: str
    words: list[str]
    scores: np.ndarray
    hold: np.ndarray
    usage: np.ndarray
    about: dict[str, Any]


def read_seeds(recipe: Recipe) -> SeedWords:
    if recipe.seeds in NAMED:
        with open_table(SEEDS / f"{recipe.seeds}.tsv", ["word"], comments=("# ",)) as table:
            words, *columns = zip(*(cells for _, cells in table.rows()), strict=True)
        credits = [
            {key: getattr(catalogue()[name], key) for key in ("name", "title", "credit", "licence")}
            for name in NAMED[recipe.seeds]
        ]
        scores, hold, usage = np.array(columns, np.float32)
        return SeedWords("en", list(words), scores, hold, usage, {"name": recipe.seeds, "sources": credits})
    if not Path(recipe.seeds).exists():
        raise InputError(f"the seeds {recipe.seeds!r} are neither a file nor one of {', '.join(NAMED)}")
    language = require(recipe.seed_language)
    found = dict(sorted(read_lexicon(recipe.seeds, recipe.encoding).items()))
    about = {"name": Path(recipe.seeds).name, "sha256": hashlib.sha256(json.dumps(found).encode()).hexdigest()}
    scores = np.array(list(found.values()), np.float32)
    return SeedWords(language, list(found), scores, np.ones_like(scores), np.zeros_like(scores), about)


def place_seeds(graph: Graph, seeds: SeedWords, *, neutral_words: bool, soft: bool) -> Seeds:
    """Seeds on the graph. A method that is not `soft` clamps them all, so it gets only the firm ones."""
    at = graph.find(seeds.language, seeds.words)
    found = (at >= 0) & (seeds.hold > 0)
    if not (found & (seeds.scores != 0)).any():
        raise InputError(
            f"none of the seeds is in the graph as a word of language {seeds.language}; see --seed-lang and --sources"
        )
    log.info("%d of %d seeds are in the graph", found.sum(), np.count_nonzero(seeds.hold))
    values, hold = np.zeros((2, len(graph) + 1), np.float32)  # the last cell takes words that are not found
    if neutral_words:
        span = graph.span(seeds.language)
        hold[span] = np.clip((graph.zipf[span] - QUIET_ZIPF) * HOLD_PER_ZIPF, 0, FIRMEST)
        hold[graph.find(SENSES, [NAME, FUNCTION_WORD])] = 1
    if not soft:
        hold[hold < 1.5 * HOLD_PER_ZIPF] = 0
    values[at] = np.clip(seeds.scores + USAGE_ABROAD * seeds.usage, -1, 1)
    hold[at[found]] = seeds.hold[found]
    vertices = np.flatnonzero(hold[:-1])
    return Seeds(vertices, values[vertices, None], hold[vertices])
