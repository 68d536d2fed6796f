"""Scores a table as it streams by, on all cores."""

import os
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.blocks import lengths
from lexigraph.files.cells import heading, is_empty, number
from lexigraph.files.extended import Extended, write_extended
from lexigraph.files.rows import SAMPLE_ROWS, Rows, Table
from lexigraph.files.tables import TEXT_HEADINGS
from lexigraph.lexicons.store import open_store
from lexigraph.progress import log
from lexigraph.scoring import mixed, results
from lexigraph.scoring.scorer import Scorer

_DECIMALS = 6
_MOST_BATCHES_AHEAD = 6  # each holds tens of megabytes
_FIELDS = pa.schema(
    zip(results.Analysis._fields, [pa.float64(), pa.string(), *[pa.float64()] * 2, *[pa.int64()] * 2], strict=True)
)


def find_column(table: Table, name: str | None, option: str) -> int:
    found = table.find([name] if name else TEXT_HEADINGS)
    width = len(table.names) if table.names else table.width
    if found is None and name and name.isdecimal() and 0 < int(name) <= width:
        return int(name) - 1
    if found is None and not name and width <= 1:
        return 0
    if found is None and not name and (found := _likely_texts(table)) is not None:
        log.info("the texts are taken from the column %r", (table.names or [])[found])
    if found is None:
        first = table.names or map(str, next(table.rows(), (0, []))[1])
        raise InputError(
            f"{table.name} has no column {name or 'text'!r}: {'its columns are' if table.names else 'it starts with'} "
            f"{' '.join(', '.join(first).split()):.300}; name one with {option}"
        )
    return found


def _likely_texts(table: Table) -> int | None:
    """The one column with a heading such as "Guest comments", unless it holds counts."""
    ends = (heading(name).rpartition(" ")[2].removesuffix("s") for name in table.names or ())
    found = [at for at, end in enumerate(ends) if end in TEXT_HEADINGS]
    top = list(islice(table.batches, 1))
    table.batches = chain(top, table.batches)
    rows = [cells for batch in top for cells in batch.values()[:SAMPLE_ROWS]]
    found = [at for at in found if any(not is_empty(it[at : at + 1]) and number(it[at]) is None for it in rows)]
    return found[0] if len(found) == 1 else None


class TableScorer:
    """The options of `lexigraph score` that decide the scores."""

    def __init__(
        self,
        *,
        lang: str | None,
        column: str | None,
        lang_column: str | None,
        details: bool,
        encoding: str,
        **words: Path | None,
    ) -> None:
        self._column, self._lang_column, self._details, self._encoding = column, lang_column, details, encoding
        self._store = open_store(words["lexicons"])
        self._scorer, self._shows_language = None, details and lang == mixed.AUTO
        if lang and lang != mixed.AUTO:
            self._scorer = Scorer(
                lang, add=words["add"], lexicon=words["lexicon"], lexicons=self._store, encoding=encoding
            )
        elif words["add"] or words["lexicon"]:
            raise InputError("--add and --lexicon need one language, given with --lang")

    def _score(
        self, rows: Rows, text_at: int, language_at: int | None, blank_is_missing: bool
    ) -> tuple[Extended, Counter[str]]:
        texts, unknown = rows.column(text_at), Counter[str]()
        detected = []
        if self._scorer:
            found = self._scorer.read(texts)
        elif language_at is None:
            detected = mixed.detect(texts if isinstance(texts, list) else texts.to_pylist())
            found, unknown = mixed.read_mixed(self._store, texts, detected)
        else:
            found, unknown = mixed.read_mixed(self._store, texts, rows.column(language_at))
            unknown -= Counter({"": unknown[""] and sum(map(is_empty, rows.values()))})
        if blank_is_missing:
            is_blank = [text == "" for text in texts] if isinstance(texts, list) else lengths(texts) == 0
            found[is_blank] = results.missing_results(1)
        fields = results.fields(found, in_full=self._details).values()
        columns = [
            (np.round(values, _DECIMALS) + 0.0 if values.dtype == float else values).astype(object) for values in fields
        ]
        columns += [np.array(detected, object)] if self._shows_language else []
        for column in columns:
            column[np.isnan(found[:, 0])] = None
        return (rows, [column.tolist() for column in columns]), unknown

    def run(self, table: Table, form: str, out: IO[bytes]) -> None:
        """Write the table's rows with their scores."""
        text_at = find_column(table, self._column, "--column")
        language_at = find_column(table, self._lang_column, "--lang-column") if self._lang_column else None
        # In delimited text an empty cell is the only way to write a missing one.
        blank, unknown = table.format in ("csv", "tsv"), Counter[str]()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

        def scored(pool: ThreadPoolExecutor) -> Iterator[Extended]:
            jobs: deque[Future[Any]] = deque()
            batches = iter(table.batches)
            while True:
                while len(jobs) <= min(cores, _MOST_BATCHES_AHEAD) and (rows := next(batches, None)):
                    jobs.append(pool.submit(self._score, rows, text_at, language_at, blank))
                if not jobs:
                    return
                batch, skipped = jobs.popleft().result()
                unknown.update(skipped)
                yield batch

        with ThreadPoolExecutor(cores) as pool:
            added = added_columns(table.names or (), self._details, self._shows_language)
            write_extended(table, added, scored(pool), form, out, self._encoding)
        mixed.warn_of(unknown)


def added_columns(taken: Sequence[str], details: bool, language: bool = False) -> pa.Schema:
    """The new columns, renamed if the table has one of their names: reviews often come with a `score`."""
    fields, prefix = list(_FIELDS)[: None if details else 1], ""
    fields += [pa.field("detected_lang", pa.string())] if language else []
    while {heading(prefix + field.name) for field in fields} & set(map(heading, taken)):
        prefix += "lexigraph_"
    if prefix:
        log.warning("The input has a column of that name already, so the scores are in %sscore", prefix)
    return pa.schema([field.with_name(prefix + field.name) for field in fields])
