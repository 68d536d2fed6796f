"""A whole build: sources, links, graph, propagation, lexicons."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from joblib import cpu_count

from lexigraph import __version__
from lexigraph.errors import InputError
from lexigraph.graph.extend import extend
from lexigraph.graph.graph import Graph, check_graph_replaceable
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import SYMBOLS, Writer, check_replaceable, is_polarity, new_store
from lexigraph.linguistics.codes import name_of, require
from lexigraph.links import EMOJI, SENSES
from lexigraph.pipeline.additions import Additions
from lexigraph.pipeline.assemble import Assembler, has_entries
from lexigraph.pipeline.assembly.borrowing import borrows
from lexigraph.pipeline.dimensions import check_dimensions_replaceable, dimension_folders
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.recipe_file import to_toml
from lexigraph.pipeline.scores import score_dimensions, score_graph
from lexigraph.pipeline.seeding import SeedWords, read_dimensions
from lexigraph.pipeline.stages import Input, cached_graph, gather, graph_folder, keep_added
from lexigraph.pipeline.symbols import symbol_rows
from lexigraph.pipeline.wordpieces import Probe, cached_probe
from lexigraph.progress import counted, log
from lexigraph.sources.readers import emoji, linguameta

# Fewer words than this would score nearly every text zero, which is worse than saying that there is no lexicon.
FEWEST_ENTRIES = 25


def build(
    recipe: Recipe, out: Path, *, mirror: Path | None = None, only: Sequence[str] = (), save_graph: Path | None = None
) -> int:
    """Write a folder of lexicons, for all languages or `only` some. Returns how many it holds.

    Seeds with several columns give one such folder for each, inside `out`.
    """
    recipe = replace(recipe.complete(), only=tuple(map(require, only or recipe.only)))
    recipe.relation_weights()  # a mistake in these is told before the long work
    dimensions, additions = read_dimensions(recipe), Additions(recipe)
    (check_replaceable if len(dimensions) == 1 else check_dimensions_replaceable)(out)
    _check_outside(recipe, out)
    if save_graph:
        _check_apart(out, save_graph)
        check_graph_replaceable(save_graph)
    inputs = gather(recipe.sources, mirror)
    shared = _shared(recipe, inputs)
    others = {it.source.role: it for it in inputs if it.source.role not in recipe.without}
    graph, probe, keys = _graph(inputs, additions, None if recipe.is_paper else others.get("embeddings"))
    about: dict[str, Any] = {
        "lexigraph": __version__,
        "licence": _licence(inputs, additions),
        "recipe": to_toml(shared),
    }
    about |= {
        "settings": shared.describe(),
        "sources": [it.describe() for it in inputs],
        "added": additions.about,
        "graph": keys,
    }
    if len(dimensions) == 1:
        (seeds,) = dimensions.values()
        scored = score_graph(graph, recipe, seeds, probe)
        del probe
        count = _write_store(out, about, Assembler(graph, scored, recipe), seeds, others)
    else:
        each = score_dimensions(graph, recipe, list(dimensions.values()), probe)
        with dimension_folders(out, list(dimensions), about) as folders:
            count = sum(
                _write_store(folder, about, Assembler(graph, scored, recipe), seeds, others)
                for folder, seeds, scored in zip(folders, dimensions.values(), each, strict=True)
            )
    if save_graph:
        graph.save(save_graph)
    where = f"{out}/{{{','.join(dimensions)}}}" if len(dimensions) > 1 else out
    log.info("wrote %d lexicons to %s under the licence %s", count, where, about["licence"])
    return count


def _shared(recipe: Recipe, inputs: Sequence[Input]) -> Recipe:
    """The recipe for others to repeat: "wiktionary:en" gets its dump's date, and files their names without folders."""
    dates = {it.source.name.replace("-", ":"): it.source.version for it in inputs if it.source.pieces}
    sources = tuple(f"{name}@{dates[name]}" if name in dates else name for name in recipe.sources)
    return replace(recipe, sources=sources).with_files(lambda file: Path(file).name)


def _check_outside(recipe: Recipe, out: Path) -> None:
    def check(file: str) -> str:
        if Path(file).is_file() and Path(file).resolve().is_relative_to(out.resolve()):
            raise InputError(f"{file} is inside {out}, and would be lost; choose another folder")
        return file

    recipe.with_files(check)


def _check_apart(*folders: Path) -> None:
    outer, inner = sorted(folder.resolve() for folder in folders)
    if inner.is_relative_to(outer):
        raise InputError("the lexicons and the graph need separate folders, neither inside the other")


def _graph(
    inputs: Sequence[Input], additions: Additions, encoder: Input | None
) -> tuple[Graph, Probe | None, dict[str, str]]:
    """The sources' graph with the user's links added, its probe, and the keys by which `graph_of` finds it again."""
    graph, folder = cached_graph(inputs), graph_folder(inputs)
    keys, base, places = {"sources": folder.name}, graph, None
    if batches := additions.batches(graph):
        log.info("adding %s links to the graph", f"{sum(len(batch.words) for batch in batches):,}")
        keys["added"] = keep_added(batches)
        graph, places = extend(graph, batches)
        base = Graph.open(folder)  # mapped afresh, which lets go of the pages that were just copied
    probe = cached_probe(base, folder, encoder) if encoder else None
    if probe and places is not None:
        probe = probe._replace(vertices=places[probe.vertices].astype(np.int64))
    return graph, probe, keys


def _write_store(
    out: Path, about: Mapping[str, Any], assembler: Assembler, seeds: SeedWords, others: Mapping[str, Input]
) -> int:
    with new_store(out, {**about, "seeds": seeds.about}) as writer:
        table = others["languages"].found.files if "languages" in others else None
        _write_languages(writer, assembler, seeds, linguameta.main_languages(table) if table else {})
        for code, facts in linguameta.facts(table).items() if table else ():
            writer.records.get(code, {}).update(facts)
        ranking = emoji.ranking(others["emoji"].found.files) if "emoji" in others and is_polarity(seeds.about) else {}
        symbols = symbol_rows(assembler.graph, assembler.scored, seeds, ranking)
        writer.add(SYMBOLS, symbols if assembler.uses("emoji") else symbols.slice(0, 0))
    recipe = assembler.recipe
    asked = set(recipe.only) or {require(it.language) for it in recipe.dictionaries}
    for code in sorted(asked - set(writer.records)):
        log.warning("Warning: too few words of %s got a score, so it has no lexicon; see --dictionary", code)
    return len(writer.records)


def _licence(inputs: Sequence[Input], additions: Additions) -> str:
    others = sorted({it.source.licence for it in inputs if not {"open", "bundled"} & set(it.source.groups)})
    others += [f"that of {added['name']}" for added in additions.about]
    return "; ".join(["CC BY-SA 4.0", *(f"and in part {licence}" for licence in others)])


def _is_language(code: str) -> bool:
    """Word lists file some words under a whole family."""
    return code not in (SENSES, EMOJI) and not name_of(code).endswith(" languages")


def _write_languages(writer: Writer, assembler: Assembler, seeds: SeedWords, main_languages: Mapping[str, str]) -> None:
    graph, only = assembler.graph, assembler.recipe.only
    sizes = {code: assembler.size(code) for code in graph.languages if _is_language(code)}
    # A handful of seeds can give only small lexicons.
    fewest = min(FEWEST_ENTRIES, max(1, int(np.count_nonzero(seeds.scores)) // 20))
    lenders = {
        code: borrows(graph, sizes, code, main_languages.get(code)) if assembler.uses("borrowing") else {}
        for code in only or sizes
    }
    wanted = {seeds.language, *lenders, *(other for others in lenders.values() for other in others)}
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
            other: weight for other, weight in lenders.get(code, {}).items() if other in writer.records
        }


def _seeds_outside(graph: Graph, seeds: SeedWords) -> pa.Table:
    """A seed that no dictionary has is still a word of its language."""
    outside = (graph.find(seeds.language, seeds.words) < 0) & (seeds.hold > 0) & (seeds.scores != 0)
    at = [at for at in np.flatnonzero(outside) if seeds.words[at][:1].isalnum()]
    words = [seeds.words[at] for at in at]
    return make_rows(words, seeds.scores[at], Kind.BASE, confidence=np.round(seeds.hold[at], 1), seed=words)
