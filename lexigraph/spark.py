"""Spark column functions, which score Arrow batches inside the workers."""

import os
import pickle
from functools import cache
from typing import Any

import numpy as np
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


# Spark keeps a worker's Python process between tasks, so these two load each lexicon once for the whole job.
@cache
def _scorer(vocabulary: str, folder: str | None) -> Scorer:
    return Scorer(vocabulary, lexicons=folder)


@cache
def _own_scorer(sent: bytes) -> Scorer:
    scorer: Scorer = pickle.loads(sent)  # from this job's own driver, as all of a Spark function is
    return scorer


def _read_by_language(texts: pa.Array, languages: pa.Array, folder: str | None) -> Any:
    found, coded = results.missing_results(len(texts)), languages.fill_null("").dictionary_encode()
    places = coded.indices.to_numpy()
    order = np.argsort(places, kind="stable")
    groups = np.split(order, np.cumsum(np.bincount(places))[:-1])
    for name, rows in zip(coded.dictionary.to_pylist(), groups, strict=False):
        if vocabulary := open_store(folder).serves(name):
            found[rows] = _scorer(vocabulary, folder).read(texts.take(rows))
    return found


def _shaped(texts: pa.Array, found: Any, in_full: bool) -> pa.Array:
    shaped = results.shaped(texts, found, in_full=in_full)
    return shaped.to_struct_array().combine_chunks() if in_full else shaped


def _column(text: str | Column, lang: str | Column | Scorer, lexicons: Folder, *, in_full: bool) -> Column:
    store = open_store(lexicons)
    folder = None if lexicons is None else os.fspath(store.folder)
    texts = (col(text) if isinstance(text, str) else text).cast("string")
    udf: Any = arrow_udf
    kind = _ANALYSIS if in_full else "double"
    if isinstance(lang, Column):

        def by_column(batch: pa.Array, languages: pa.Array) -> pa.Array:
            return _shaped(batch, _read_by_language(batch, languages, folder), in_full)

        return udf(by_column, kind)(texts, lang.cast("string"))  # type: ignore[no-any-return]
    if not isinstance(lang, str | Scorer):
        raise InputError(f"a language is a code, a name, a Column or a Scorer, not {lang!r:.60}")
    sent = pickle.dumps(lang) if isinstance(lang, Scorer) else b""
    # An unknown language fails here, on the driver, and not once for each task.
    vocabulary = store.vocabulary(lang) if isinstance(lang, str) and lang != mixed.AUTO else ""

    def by_name(batch: pa.Array) -> pa.Array:
        if sent or vocabulary:
            found = (_own_scorer(sent) if sent else _scorer(vocabulary, folder)).read(batch)
        else:
            found = _read_by_language(batch, pa.array(mixed.detect(batch.to_pylist()), pa.string()), folder)
        return _shaped(batch, found, in_full)

    return udf(by_name, kind)(texts)  # type: ignore[no-any-return]
