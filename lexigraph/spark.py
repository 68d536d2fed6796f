"""Spark column functions, which score Arrow batches inside the workers."""

import os
from typing import Any

import pyarrow as pa

from lexigraph.errors import InputError, MissingExtraError
from lexigraph.lexicons.store import Folder, open_store
from lexigraph.scoring import mixed, results
from lexigraph.scoring.scorer import Scorer

try:
    from pyspark.sql import Column
    from pyspark.sql.functions import col
    from pyspark.sql.pandas.functions import arrow_udf
except ImportError as error:
    raise MissingExtraError("lexigraph.spark", "spark") from error

_ANALYSIS = "score double, label string, positive double, negative double, matched long, tokens long"


def score(text: str | Column, lang: str | Column | Scorer, *, lexicons: Folder = None) -> Column:
    """`lexigraph.score` for a column, given by name or as a Column.

    `lang` is a code or a name, a Column of them, "auto", or a `Scorer` with words of your own. A null text, or
    an unknown language in a column, gives null. `lexicons` must be a folder that every worker can read.
    """
    return _column(text, lang, lexicons, in_full=False).alias("score")


def analyze(text: str | Column, lang: str | Column | Scorer, *, lexicons: Folder = None) -> Column:
    """As `score`, giving a struct with the fields of `lexigraph.analyze`."""
    return _column(text, lang, lexicons, in_full=True).alias("analysis")


def _column(text: str | Column, lang: str | Column | Scorer, lexicons: Folder, *, in_full: bool) -> Column:
    if not isinstance(lang, str | Column | Scorer):
        raise InputError(f"a language is a code, a name, a Column or a Scorer, not {lang!r:.60}")
    folder = None if lexicons is None else os.fspath(open_store(lexicons).folder)
    columns = [col(text) if isinstance(text, str) else text, *([lang] if isinstance(lang, Column) else [])]
    scorer = lang if isinstance(lang, Scorer) else None
    if isinstance(lang, str) and lang != mixed.AUTO:
        scorer = Scorer(lang, lexicons=folder)  # so an unknown language fails here, and not once for each task

    # Spark keeps a worker's Python process between tasks, and with it the lexicons that it has loaded.
    def read(*batch: pa.Array) -> pa.Array:
        texts, languages, *_ = *batch, mixed.AUTO
        found = scorer.read(texts) if scorer else mixed.read_mixed(open_store(folder), texts, languages)[0]
        shaped = results.shaped(texts, found, in_full=in_full)
        return shaped.to_struct_array().combine_chunks() if in_full else shaped

    udf: Any = arrow_udf
    scored: Column = udf(read, _ANALYSIS if in_full else "double")(*(it.cast("string") for it in columns))
    return scored
