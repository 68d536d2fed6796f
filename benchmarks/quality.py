"""Fills the tables of docs/quality.md: `python benchmarks/quality.py EVAL_FOLDER [MIRROR]`."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from measuring import MEASURES, data_sets, figures, fill, means, news, table

import lexigraph
from lexigraph.lexicons.store import open_store
from lexigraph.linguistics.codes import identify, macrolanguage
from lexigraph.pipeline.build import build
from lexigraph.pipeline.recipe import Recipe

ABLATIONS = {
    "Liu's list for seeds": {"seeds": "liu"},
    "Label propagation": {"method": "label"},
    "No neutral words": {"without": ("neutral-words",)},
    "No embeddings": {"without": ("embeddings",)},
    "No grammar words": {"without": ("grammar",)},
    "No guesses, variants or borrowing": {"without": ("guesses", "variants", "borrowing")},
}


def is_old(data: Path, language: str) -> bool:
    return (data / "peers/chen-skiena" / f"{language}.tsv").exists()


def results(data: Path) -> None:
    found = [(it, figures(it, None)) for it in data_sets(data)]
    groups = {
        "Old": lambda it: is_old(data, it.language),
        "Old, held out from tuning": lambda it: is_old(data, it.language) and it.held_out,
        "New": lambda it: not is_old(data, it.language) and it.language != "en",
        "New, held out from tuning": lambda it: not is_old(data, it.language) and it.held_out,
        "English": lambda it: it.language == "en" and it.kind == "text",
    }
    rows = [[name, *means(own for it, own in found if belongs(it))] for name, belongs in groups.items()]
    fill("quality.md", "results", table(["Languages", *MEASURES], rows))
    weakest = sorted((own["auc"], it.name.removesuffix(".tsv")) for it, own in found if "auc" in own)[:10]
    fill("quality.md", "weakest", ", ".join(f"`{name}` {value:.2f}" for value, name in weakest) + ".")


def release(data: Path) -> None:
    store, found = open_store(), news(data, None)
    sizes = np.array([it["size"] for it in store.records.values()])
    text = (
        f"The release has {len(sizes):,} languages and {sizes.sum():,} entries. "
        f"{(sizes >= 100).sum()} languages have 100 entries or more, and {(sizes >= 1000).sum()} have 1,000."
    )
    fill("quality.md", "size", text)
    gaps, correlations = np.array(list(found.values())).T
    text = (
        f"Of {len(found)} translations with a lexicon, {np.mean(np.abs(gaps) <= 0.25):.0%} have a mean within a "
        "quarter of a standard deviation of the English mean. "
        f"Their lines correlate with the English ones at a median of {np.median(correlations):.2f}."
    )
    fill("quality.md", "scale", text)
    rated = [(lexigraph.languages()[store.resolve(tag)], own[1]) for tag, own in found.items()]
    guessed = np.array([(language.quality, correlation) for language, correlation in rated if not language.measured])
    check = store.manifest["estimates"]
    text = (
        f"Leaving out each of the {check['languages']} measured languages in turn, the estimate misses by "
        f"{check['error']:.3f} on average (their plain mean misses by {check['error_of_mean']:.3f}) and correlates "
        f"with the measurement at {check['correlation']:.2f}. For the {len(guessed)} news translations whose quality "
        f"is an estimate, it correlates at {np.corrcoef(*guessed.T)[0, 1]:.2f} with how well their lines follow the "
        "English ones."
    )
    fill("quality.md", "estimates", text)


def summary(data: Path, lexicons: Path | None) -> list[float | None]:
    found = [(is_old(data, it.language), figures(it, lexicons)) for it in data_sets(data) if it.language != "en"]
    return [*means(own for old, own in found if old), *means(own for old, own in found if not old)[4:6]]


def ablation(data: Path, mirror: Path | None, changes: dict) -> list[float | None]:
    codes = {code for it in data_sets(data) for code in (identify(it.language), macrolanguage(it.language)) if code}
    with tempfile.TemporaryDirectory() as folder:
        build(Recipe(("open",), **changes), out := Path(folder, "build"), mirror=mirror, only=sorted(codes))
        return summary(data, out)


if __name__ == "__main__":
    data, mirror = Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None
    results(data)
    release(data)
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as pool:
        jobs = {name: pool.submit(ablation, data, mirror, changes) for name, changes in ABLATIONS.items()}
        rows = [["The release", *summary(data, None)], *([name, *job.result()] for name, job in jobs.items())]
    fill("quality.md", "ablations", table(["Build", *MEASURES, "new ba", "new auc"], rows))
