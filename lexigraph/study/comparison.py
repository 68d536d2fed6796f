"""Scores for each entity and language, their z-scores, and the rank correlation of each pair of languages."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexigraph.errors import InputError
from lexigraph.files.atomic import new_file
from lexigraph.files.extended import as_text
from lexigraph.lexicons.exports import spreadsheet
from lexigraph.lexicons.rows import entry_rows
from lexigraph.lexicons.store import Folder, Store, open_store
from lexigraph.linguistics.spelling import normaliser
from lexigraph.progress import counted
from lexigraph.scoring import columns, mixed
from lexigraph.scoring.engine import Engine, Floats, Layer
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.rules import UNWEIGHTED
from lexigraph.scoring.scorer import read_column, shared_engine
from lexigraph.study.documents import entity_key

MEASURES = ("score", "paper")
FEWEST_SHARED = 3
Words = Mapping[str, float]


class Pair(NamedTuple):
    """Spearman's correlation over the entities that have a score in both languages."""

    first: str
    second: str
    spearman: float
    entities: int


@dataclass(frozen=True)
class Comparison:
    """`scores` has a row for each entity and a column for each language, with NaN where there is no evidence."""

    entities: list[str]
    languages: list[str]
    scores: Floats

    @cached_property
    def z(self) -> Floats:
        """Each score against the other entities of its language."""
        known = np.ma.masked_invalid(self.scores)
        spread = np.ma.masked_less(known.std(axis=0), 1e-12)
        return np.asarray(((known - known.mean(axis=0)) / spread).filled(np.nan))

    @cached_property
    def pairs(self) -> list[Pair]:
        """Every pair of languages. One with fewer than three shared entities, or no spread, has NaN."""
        found = []
        for (first, one), (second, other) in combinations(zip(self.languages, self.scores.T, strict=True), 2):
            both = ~np.isnan(one + other)
            found.append(Pair(first, second, _spearman(one[both], other[both]), int(both.sum())))
        return found

    @property
    def mean(self) -> float:
        """The mean correlation of the pairs that have one."""
        known = [pair.spearman for pair in self.pairs if not np.isnan(pair.spearman)]
        return float(np.mean(known)) if known else float("nan")

    def rows(self) -> Iterator[tuple[str, str, float, float]]:
        """Entity, language, score and z-score."""
        for row, column in np.argwhere(~np.isnan(self.scores)).tolist():
            yield (
                self.entities[row],
                self.languages[column],
                float(self.scores[row, column]),
                float(self.z[row, column]),
            )

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write scores.tsv and correlations.tsv."""
        tables = {"scores": (("entity", "lang", "score", "z"), self.rows()), "correlations": (Pair._fields, self.pairs)}
        for name, (headings, rows) in tables.items():
            with new_file(Path(folder, f"{name}.tsv")) as draft:
                draft.write_bytes(spreadsheet(headings, (map(_cell, row) for row in rows)))

    def draw_heat_map(self, path: str | os.PathLike[str]) -> None:
        """The paper's Figure 2."""
        from lexigraph.study.plots import heat_map

        heat_map(self, path)

    def draw_z_scores(self, path: str | os.PathLike[str], entities: Iterable[str] = ()) -> None:
        """The paper's Table 3, for these entities or else the highest and lowest."""
        from lexigraph.study.plots import z_scores

        z_scores(self, path, list(entities))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.6f}"
    return as_text(str(value))


def _ranks(values: Floats) -> Floats:
    """Centred ranks, with ties averaged."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - counts / 2 - len(values) / 2)[places])


def _spearman(one: Floats, other: Floats) -> float:
    one, other = _ranks(one), _ranks(other)
    spread = np.sqrt((one @ one) * (other @ other))
    return float(one @ other / spread) if len(one) >= FEWEST_SHARED and spread else float("nan")


def _label(store: Store, lang: str) -> str | None:
    """One name for de, DE and German; but pt-BR stays apart from pt, and Nynorsk from Bokmål."""
    if not store.serves(lang):
        return None
    tag = re.fullmatch(r"[a-zA-Z]{2,3}((?:[-_][a-zA-Z\d]{2,8})+)", lang.strip())
    parts = re.split("[-_]", tag[1])[1:] if tag else []
    cased = (part.upper() if len(part) == 2 else part.title() if len(part) == 4 else part.lower() for part in parts)
    return "-".join([store.resolve(lang), *cased])


def _counts(words: Words, vocabulary: str, texts: list[str]) -> Floats:
    """The kernel's records with every entry worth 1 or -1 and no rules, so that its sums are counts."""
    signs = {word: 1.0 if score > 0 else -1.0 for word, score in words.items() if score}
    return read_column(
        Engine([Layer(entry_rows(signs))], normaliser(vocabulary), UNWEIGHTED._replace(asked_good=1, asked_bad=1)),
        texts,
    )


def _measured(store: Store, language: str, texts: list[str], measure: str, words: Words | None) -> Floats:
    vocabulary = store.vocabulary(language)
    if measure == "score":
        found = read_column(shared_engine(store, vocabulary), texts)
        return np.where(found[:, reader.MATCHED] > 0, found[:, reader.RESULT], np.nan)
    if words is None:
        words = {entry.word: entry.score for entry in store.lexicon(language).entries()}
    found = _counts(words, vocabulary, texts)
    good, bad = found[:, reader.POSITIVE], found[:, reader.NEGATIVE]
    return np.asarray((good - bad) / np.where(good + bad > 0, good + bad, np.nan))


def compare(
    documents: Iterable[tuple[str, str, str | None]],
    measure: str = "score",
    *,
    word_lists: Mapping[str, Words] | None = None,
    lexicons: Folder = None,
) -> Comparison:
    """Compare (entity, language, text) triples. Texts with the same entity and language count as one.

    `measure` is "score" for `lexigraph.score`, or "paper" for (p - n) / (p + n) over counts of positive and
    negative entries. `word_lists` gives that formula other lexicons, by language; languages that it lacks are skipped.
    """
    if measure not in MEASURES or (word_lists is not None and measure != "paper"):
        raise InputError(f"the measure is one of {', '.join(MEASURES)}, and word lists need 'paper'")
    if hasattr(documents, "columns"):  # a frame would give its headings
        raise InputError("pass a data frame's rows, as in frame.itertuples(index=False) or frame.iter_rows()")
    store, unknown = open_store(lexicons), Counter[str]()
    lists = {_label(store, lang): words for lang, words in (word_lists or {}).items()}
    labels, entities = dict[str, str | None](), dict[str, tuple[int, str]]()
    texts: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entity, lang, text in documents:
        if (lang := columns.as_text(lang)) not in labels:
            label = _label(store, lang)
            is_covered = word_lists is None or (label and {label, label.partition("-")[0]} & lists.keys())
            labels[lang] = label if is_covered else None
        if label := labels[lang]:
            row = entities.setdefault(entity_key(name := columns.as_text(entity)), (len(entities), name))[0]
            texts[label][row].append(columns.as_text(text))
        else:
            unknown[lang.strip()] += 1
    mixed.warn_of(unknown)
    if len(texts) < 2:
        raise InputError(
            f"a comparison needs documents in two languages that have lexicons, and these are in {len(texts)}"
        )
    languages, scores = sorted(texts), np.full((len(entities), len(texts)), np.nan)
    for column, language in enumerate(counted(languages, "scoring languages")):
        words = lists.get(language, lists.get(language.partition("-")[0]))
        joined = ["\n\n".join(parts) for parts in texts[language].values()]
        scores[list(texts[language]), column] = _measured(store, language, joined, measure, words)
    return Comparison([name for _, name in entities.values()], languages, scores)
