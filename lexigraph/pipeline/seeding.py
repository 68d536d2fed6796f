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
from lexigraph.pipeline.dimensions import read_columns
from lexigraph.pipeline.recipe import SEED_NAMES, Recipe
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
        "labse",
        "mpnet",
    ),
    "liu": ("liu",),
    "sentiwordnet": ("sentiwordnet",),
}
EMOTIONS = "emotions"  # a small, model-labelled example of seeds with several columns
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
    """The seeds of a recipe that has one dimension."""
    seeds, *more = (dimensions := read_dimensions(recipe)).values()
    if more:
        raise InputError(f"the seeds must have one column of scores here, and these have {', '.join(dimensions)}")
    return seeds


def read_dimensions(recipe: Recipe) -> dict[str, SeedWords]:
    """The same words with their scores in each dimension. Plain seeds have one, whose name is empty."""
    if recipe.seeds in NAMED:
        if recipe.dimensions:
            raise InputError(f"the seeds {recipe.seeds!r} have no dimensions to choose from")
        with open_table(SEEDS / f"{recipe.seeds}.tsv", ["word"], comments=("# ",)) as table:
            words, *columns = zip(*(cells for _, cells in table.rows()), strict=True)
        credits = [
            {key: getattr(catalogue()[name], key) for key in ("name", "title", "credit", "licence")}
            for name in NAMED[recipe.seeds]
        ]
        scores, hold, usage = np.array(columns, np.float32)
        return {"": SeedWords("en", list(words), scores, hold, usage, {"name": recipe.seeds, "sources": credits})}
    path, language, encoding = Path(recipe.seeds), require(recipe.seed_language), recipe.encoding
    name = path.name
    if recipe.seeds == EMOTIONS:
        path, language, encoding = SEEDS / f"{EMOTIONS}.tsv", "en", "utf-8"
    elif not path.exists():
        raise InputError(f"the seeds {recipe.seeds!r} are neither a file nor one of {', '.join(SEED_NAMES)}")
    dimensions = {}
    for dimension, column in (
        read_columns(path, encoding, recipe.dimensions) or {"": read_lexicon(path, encoding)}
    ).items():
        found = dict(sorted(column.items()))
        about = {"name": name, "sha256": hashlib.sha256(json.dumps(found).encode()).hexdigest()}
        about |= {"dimension": dimension} if dimension else {}
        scores = np.array(list(found.values()), np.float32)
        dimensions[dimension] = SeedWords(
            language, list(found), scores, np.ones_like(scores), np.zeros_like(scores), about
        )
    return dimensions


def place_seeds(graph: Graph, *dimensions: SeedWords, neutral_words: bool, soft: bool) -> Seeds:
    """Seeds on the graph. A method that is not `soft` clamps them all, so it gets only the firm ones."""
    seeds = dimensions[0]
    at = graph.find(seeds.language, seeds.words)
    found = (at >= 0) & (seeds.hold > 0)
    for lost in (it for it in dimensions if not (found & (it.scores != 0)).any()):
        which = f"the seeds for {lost.about['dimension']}" if "dimension" in lost.about else "the seeds"
        raise InputError(
            f"none of {which} is in the graph as a word of language {seeds.language}; see --seed-lang and --sources"
        )
    log.info("%d of %d seeds are in the graph", found.sum(), np.count_nonzero(seeds.hold))
    hold = np.zeros(len(graph) + 1, np.float32)  # the last cell takes words that are not found
    if neutral_words:
        span = graph.span(seeds.language)
        hold[span] = np.clip((graph.zipf[span] - QUIET_ZIPF) * HOLD_PER_ZIPF, 0, FIRMEST)
        hold[graph.find(SENSES, [NAME, FUNCTION_WORD])] = 1
    if not soft:
        hold[hold < 1.5 * HOLD_PER_ZIPF] = 0
    hold[at[found]] = seeds.hold[found]
    vertices = np.flatnonzero(hold[:-1])
    held, values = np.isin(at, vertices), np.zeros((len(vertices), len(dimensions)), np.float32)
    scores = np.column_stack([it.scores + USAGE_ABROAD * it.usage for it in dimensions])
    values[np.searchsorted(vertices, at[held])] = np.clip(scores[held], -1, 1)
    return Seeds(vertices, values, hold[vertices])
