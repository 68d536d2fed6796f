"""Lists, iterables and pandas, Polars and Arrow columns: into the kernel's form, and results back into theirs."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.errors import InputError
from lexigraph.scoring.engine import Encoded, encode_all

Missing = NDArray[np.bool_] | None
# Small enough to stay in the processor's cache between encoding and reading.
_TEXTS_PER_CHUNK = 1024
_COLUMNS = {"pandas": ("Series", "Index"), "polars": ("Series",), "pyarrow": ("Array", "ChunkedArray")}


def library(column: object) -> str:
    """The name of the library whose column this is, if any. Imports none of them."""
    for name, kinds in _COLUMNS.items():
        # Another thread may be halfway through importing it.
        if name in sys.modules and isinstance(column, tuple(getattr(sys.modules[name], kind, ()) for kind in kinds)):
            return name
    return ""


def is_missing(value: object) -> bool:
    """None, NaN, and pandas' NA and NaT."""
    if isinstance(value, float | np.floating):
        return bool(np.isnan(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def as_text(value: object) -> str:
    """Spreadsheets turn some texts into numbers and dates; these have no polarity, but are no error."""
    if isinstance(value, str):
        return value
    if isinstance(value, Iterable) or type(value) is object:
        advice = "decode it first" if isinstance(value, bytes) else "pass one column of texts"
        raise InputError(f"a text must be a string, not {type(value).__name__}; {advice}")
    return "" if is_missing(value) else str(value)


def as_sequence(column: Any) -> Any:
    """An Arrow string column where that takes no copy, and else something to iterate over."""
    if (
        isinstance(column, Mapping | bytes)
        or getattr(column, "ndim", 1) != 1
        or hasattr(column, "columns")
        or not hasattr(column, "__iter__")
    ):
        raise InputError(f"expected a text or one column of texts, not {type(column).__name__}")
    kind = library(column)
    if kind == "pandas":
        if not hasattr(column.array, "__arrow_array__") or getattr(column.dtype, "storage", "") != "pyarrow":
            return column.tolist()
        column = pa.chunked_array(pa.array(column.array))
    elif kind == "polars":
        column = column.to_arrow()
    elif not kind:
        return column.tolist() if isinstance(column, np.ndarray) else column
    textual = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if textual in (pa.string(), pa.large_string(), pa.string_view()):
        return column if column.type == pa.large_string() else column.cast(pa.large_string())
    return column.to_pylist()


def is_one(texts: object) -> bool:
    return isinstance(texts, str) or is_missing(texts)


def as_column(texts: Any) -> Any:
    """As `as_sequence`, which takes one text as a column of one."""
    return [texts] if is_one(texts) else as_sequence(texts)


def chunks(column: Any) -> Iterator[tuple[Encoded, Missing]]:
    """The texts of what `as_sequence` gave, a part at a time, and which of them are missing."""
    if library(column):
        for array in (array for array in getattr(column, "chunks", [column]) if len(array)):
            _, offsets, data = array.buffers()
            bounds = np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset)
            missing = array.is_null().to_numpy(zero_copy_only=False) if array.null_count else None
            yield Encoded(np.frombuffer(data or b"", np.uint8), bounds), missing
        return
    values = iter(column)
    while part := list(islice(values, _TEXTS_PER_CHUNK)):
        try:
            yield encode_all(part), None
        except TypeError:
            yield encode_all(list(map(as_text, part))), np.array(list(map(is_missing, part)))


def like(column: Any, fields: Mapping[str, NDArray[Any]], missing: NDArray[np.bool_]) -> Any:
    """One field as a column of the same kind as `column`, or several as that library's table."""
    kind = library(column)
    if kind == "pandas":
        import pandas as pd

        index = column if isinstance(column, pd.Index) else column.index
        return pd.Series(fields["score"], index, name="score") if len(fields) == 1 else pd.DataFrame(fields, index)
    if kind:
        types = {name: pa.string() if values.dtype == object else None for name, values in fields.items()}
        table = pa.table({name: pa.array(values, types[name], mask=missing) for name, values in fields.items()})
        if kind == "polars":
            import polars as pl

            return pl.DataFrame(table).to_series() if len(fields) == 1 else pl.DataFrame(table)
        if len(fields) > 1:
            return table
        return table["score"] if isinstance(column, pa.ChunkedArray) else table["score"].combine_chunks()
    return fields["score"] if len(fields) == 1 else np.rec.fromarrays(list(fields.values()), names=list(fields))  # type: ignore[call-overload]
