"""What a finished build gave each language that was asked for, and what would give it more."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from lexigraph.lexicons.store import Store, holds_lexicons, is_polarity, open_store
from lexigraph.pipeline.recipe import Recipe

_MOST_LANGUAGES = 12


def report(out: Path, recipe: Recipe) -> Iterator[str]:
    """Lines for the user. A folder of dimensions has none."""
    if not holds_lexicons(out):
        return
    store = open_store(out)
    asked = recipe.only or [it.language for it in recipe.dictionaries]
    for code in list(filter(None, dict.fromkeys(map(store.serves, asked))))[:_MOST_LANGUAGES]:
        record, released = store.records[code], open_store().records.get(code, {})
        yield f"{record['name']}: {record['size']:,} entries{_lost_seeds(store, code, recipe.seed_language)}"
        if "open" not in recipe.sources and released.get("defined", 0) > 2 * record.get("defined", float("inf")):
            yield (
                f"  These sources define {record['defined']:,} of its words. "
                f"For more, use --sources open, which defines {released['defined']:,}, or add a --dictionary."
            )


def _lost_seeds(store: Store, code: str, seed_language: str) -> str:
    """The user's own seeds that led to no entry, which are the ones to reword."""
    if is_polarity(store.manifest["seeds"]) or store.serves(seed_language) in (None, code):
        return ""
    seeds = store.lexicon(seed_language).seeds()
    lost = sorted(seeds.keys() - set(store.rows(code, ["seed"])["seed"].to_pylist()))
    names = textwrap.shorten(", ".join(lost), 200, placeholder=" ...")
    return f", from {len(seeds) - len(lost):,} of {len(seeds):,} seeds" + f"; none from {names}" * bool(lost)
