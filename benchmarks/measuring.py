"""What the quality scripts share: the published data sets, their figures, and the docs' generated blocks."""

import csv
import re
import tarfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import lexigraph
from lexigraph.evaluation.measures import auc, judge_texts
from lexigraph.files.atomic import new_file

DOCS = Path(__file__).parent.parent / "docs"
MEASURES = ("agree", "net", "r", "polar", "ba", "auc", "subj")
_SIGNS = {"pos": 1, "neg": -1, "neu": 0}


class DataSet(NamedTuple):
    """Words or texts with their published values. `kind` is polarity, rating or text."""

    name: str
    language: str
    kind: str
    items: list[str]
    values: np.ndarray

    @property
    def held_out(self) -> bool:
        """A third of the languages, which no setting was tuned on."""
        return self.language != "en" and zlib.crc32(self.language.encode()) % 3 == 0


@cache
def data_sets(data: Path) -> list[DataSet]:
    """The labelled texts, and the word lists that are not made from English ones."""
    found = []
    for part in ("gold", "text"):
        manifest = (data / part / "MANIFEST.tsv").read_text("utf-8").splitlines()
        for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE):
            cells = [
                line.split("\t") for line in (data / part / row["file"]).read_text("utf-8").split("\n") if "\t" in line
            ]
            pairs = [(it[1], _SIGNS[it[0]]) if part == "text" else (it[0], float(it[1])) for it in cells]
            items, values = zip(*pairs, strict=True)
            if row.get("independent") != "no":
                found.append(
                    DataSet(row["file"], row["language"], row.get("kind", "text"), list(items), np.array(values))
                )
    return found


def _word_figures(it: DataSet, ours: np.ndarray) -> Iterator[tuple[str, float]]:
    polar, neutral = np.abs(ours[np.abs(it.values) >= 0.4]), np.abs(ours[np.abs(it.values) <= 0.1])
    verdicts = np.sign(ours * it.values)[it.values != 0]
    if min(len(polar), len(neutral)) >= 50:
        yield "polar", auc(polar, neutral)
    if it.kind == "rating":
        yield "r", np.corrcoef(ours, it.values)[0, 1] if ours.any() else 0.0
    else:
        yield "net", verdicts.mean()
        if np.count_nonzero(verdicts) >= 20:
            yield "agree", (verdicts > 0).sum() / np.count_nonzero(verdicts)


def _text_figures(it: DataSet, scores: np.ndarray) -> Iterator[tuple[str, float]]:
    judged, neutral = judge_texts(scores, it.values), it.values == 0
    yield from (("ba", judged.balanced_accuracy), ("auc", judged.auc))
    if neutral.sum() >= 50:
        # Opinions run longer than neutral texts, so only texts of like length are compared.
        bands = np.array_split(np.argsort(list(map(len, it.items)), kind="stable"), 8)
        sides = [(np.abs(scores[band[~neutral[band]]]), np.abs(scores[band[neutral[band]]])) for band in bands]
        pairs = np.array([len(high) * len(low) for high, low in sides])
        yield "subj", np.nansum([auc(*side) for side in sides] * pairs) / pairs.sum()


def figures(it: DataSet, lexicons: Path | None) -> dict[str, float]:
    """A data set's figures. A language with no lexicon scores zero throughout."""
    try:
        if it.kind == "text":
            ours = lexigraph.score(it.items, it.language, lexicons=lexicons)
        else:
            lexicon = lexigraph.load(it.language, lexicons=lexicons)
            ours = np.array([lexicon.get(word, 0.0) for word in it.items])
    except lexigraph.UnknownLanguageError:
        ours = np.zeros(len(it.items))
    return {name: float(value) for name, value in (_text_figures if it.kind == "text" else _word_figures)(it, ours)}


def means(found: Iterable[dict[str, float]]) -> list[float | None]:
    found = list(found)
    return [
        float(np.mean(values)) if (values := [it[name] for it in found if name in it]) else None for name in MEASURES
    ]


def news(data: Path, lexicons: Path | None) -> dict[str, tuple[float, float]]:
    """For each translation of the NTREX news: its mean's distance from the English one, and its lines' correlation."""
    scores = {}
    with tarfile.open(data / "ntrex.tar.xz") as archive:
        for member in (it for it in archive if it.name.endswith(".txt") and not it.name.endswith("ids.txt")):
            lines = archive.extractfile(member).read().decode().rstrip("\n").split("\n")
            try:
                scores[Path(member.name).stem] = lexigraph.score(lines, Path(member.name).stem, lexicons=lexicons)
            except lexigraph.UnknownLanguageError:
                continue
    english = scores["en"]
    return {
        tag: ((found.mean() - english.mean()) / english.std(), np.corrcoef(found, english)[0, 1])
        for tag, found in scores.items()
        if tag.partition("-")[0] != "en"
    }


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        return (
            ""
            if value is None
            else f"{value:.3f}"
            if isinstance(value, float)
            else f"{value:,}"
            if isinstance(value, int)
            else str(value)
        )

    return "\n".join("| " + " | ".join(map(cell, row)) + " |" for row in [header, ["---"] * len(header), *rows])


def fill(page: str, block: str, text: str) -> None:
    """Replace what stands between a page's two `<!-- block -->` marks."""
    mark = f"<!-- {block} -->"
    old = (DOCS / page).read_text("utf-8")
    new, found = re.subn(f"{mark}.*?{mark}", lambda _: f"{mark}\n{text}\n{mark}", old, flags=re.DOTALL)
    if not found:
        raise SystemExit(f"{page} has no block {block}")
    with new_file(DOCS / page) as draft:
        draft.write_text(new, "utf-8")
    print(text, end="\n\n", flush=True)
