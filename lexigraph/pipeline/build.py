"""A whole build: sources, links, graph, propagation, lexicons."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from joblib import cpu_count

from lexigraph import __version__
from lexigraph.graph.graph import Graph
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import SYMBOLS, Writer, check_replaceable, new_store
from lexigraph.linguistics.codes import require
from lexigraph.links import EMOJI, SENSES
from lexigraph.pipeline.assemble import Assembler, has_entries
from lexigraph.pipeline.embeddings import cached_probe
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.scores import score_graph
from lexigraph.pipeline.seeding import SeedWords, read_seeds
from lexigraph.pipeline.stages import Input, cached_graph, gather, graph_folder
from lexigraph.pipeline.symbols import symbol_rows
from lexigraph.progress import counted, log
from lexigraph.sources.readers import emoji, linguameta

# Fewer words than this would score nearly every text zero, which is worse than saying that there is no lexicon.
FEWEST_ENTRIES = 25
BORROWED = 0.8
_MOST_BORROWED = 2


def build(recipe: Recipe, out: Path, *, mirror: Path | None = None, only: Sequence[str] = ()) -> int:
    """Write a folder of lexicons, for all languages or `only` some. Returns how many it holds."""
    recipe, only = recipe.complete(), [require(language) for language in only]
    check_replaceable(out)
    seeds, settings = read_seeds(recipe), recipe.describe()
    inputs = gather(recipe.sources, mirror)
    others = {it.source.role: it for it in inputs if it.source.role not in recipe.without}
    graph = cached_graph(inputs)
    probe = (
        cached_probe(graph, graph_folder(inputs), others["embeddings"])
        if "embeddings" in others and not recipe.is_paper
        else None
    )
    scored = score_graph(graph, recipe, seeds, probe)
    del probe
    about: dict[str, Any] = {
        "lexigraph": __version__,
        "licence": _licence(inputs),
        "settings": settings | {"seeds": seeds.about["name"]},
    }
    about |= {"seeds": seeds.about, "sources": [it.describe() for it in inputs]}
    with new_store(out, about) as writer:
        assembler = Assembler(graph, scored, recipe)
        _write_languages(writer, assembler, seeds, only)
        facts = linguameta.facts(others["languages"].found.files) if "languages" in others else {}
        for code, record in writer.records.items():
            record |= facts.get(code, {})
        # The ranking is of polarity, which other seeds may not be.
        ranking = emoji.ranking(others["emoji"].found.files) if "emoji" in others and "sources" in seeds.about else {}
        symbols = symbol_rows(graph, scored, seeds, ranking)
        writer.add(SYMBOLS, symbols if assembler.uses("emoji") else symbols.slice(0, 0))
    log.info("wrote %d lexicons to %s under the licence %s", len(writer.records), out, about["licence"])
    return len(writer.records)


def _licence(inputs: Sequence[Input]) -> str:
    others = sorted({it.source.licence for it in inputs if not {"open", "bundled"} & set(it.source.groups)})
    return "; ".join(["CC BY-SA 4.0", *(f"and in part {licence}" for licence in others)])


def _write_languages(writer: Writer, assembler: Assembler, seeds: SeedWords, only: Sequence[str]) -> None:
    graph = assembler.graph
    sizes = {code: assembler.size(code) for code in graph.languages if code not in (SENSES, EMOJI)}
    # A handful of seeds can give only small lexicons.
    fewest = min(FEWEST_ENTRIES, max(1, int(np.count_nonzero(seeds.scores)) // 20))
    borrows = {
        code: _borrows(graph, sizes, code, fewest) if assembler.uses("borrowing") else {} for code in only or sizes
    }
    wanted = {*borrows, *(other for others in borrows.values() for other in others)}
    codes = [code for code in sizes if code in wanted and (sizes[code] >= fewest or code == seeds.language)]

    def write(code: str) -> None:
        rows, evidence = assembler.rows(code)
        if code == seeds.language:
            rows = pa.concat_tables([rows, _seeds_outside(graph, seeds)])
        if has_entries(rows, fewest):
            writer.add(code, rows, **evidence)

    with ThreadPoolExecutor(min(cpu_count(), 4)) as pool:
        jobs = [pool.submit(write, code) for code in sorted(codes, key=lambda code: -sizes[code])]
        try:
            for job in counted(jobs, "writing lexicons"):
                job.result()
        finally:
            pool.shutdown(cancel_futures=True)
    for code, record in writer.records.items():
        record["borrows"] = {
            other: weight for other, weight in borrows.get(code, {}).items() if other in writer.records
        }


def _borrows(graph: Graph, sizes: dict[str, int], code: str, fewest: int) -> dict[str, Any]:
    """Whose words the scorer tries after a language's own: better described relatives', then English."""
    relatives = [other for other in graph.relatives.get(code, {}) if sizes[other] > max(sizes.get(code, 0), fewest)]
    return {other: BORROWED for other in [*relatives[:_MOST_BORROWED], "en"] if other != code}


def _seeds_outside(graph: Graph, seeds: SeedWords) -> pa.Table:
    """A seed that no dictionary has is still a word of its language."""
    outside = (graph.find(seeds.language, seeds.words) < 0) & (seeds.hold > 0) & (seeds.scores != 0)
    at = [at for at in np.flatnonzero(outside) if seeds.words[at][:1].isalnum()]
    words = [seeds.words[at] for at in at]
    return make_rows(words, seeds.scores[at], Kind.BASE, confidence=np.round(seeds.hold[at], 1), seed=words)
