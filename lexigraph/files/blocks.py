"""Whole blocks of text as Arrow batches, with no work in Python for each row.

This takes only text that can be read in no other way. `delimited` has the rules for all else.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.files.rows import Rows

# Less text is split sooner than Arrow's parser is loaded.
SMALLEST = 1 << 16
Places = NDArray[np.intp]


class Block:
    """Rows' own texts, back to back in UTF-8. `ends` has the place after each one's line break."""

    def __init__(self, data: bytes, ends: Places) -> None:
        self.data, self.ends = data, ends

    def __iter__(self) -> Iterator[str]:
        return (self.data[start:end].decode() for start, end in pairwise([0, *self.ends.tolist()]))

    def breaks(self) -> Places:
        """Where each row's line break starts."""
        return self.ends - np.where(np.frombuffer(self.data, np.uint8)[self.ends - 2] == ord("\r"), 2, 1)

    def extended(self, tails: str) -> bytes:
        """The rows, each with the next line of `tails` put at its end."""
        added = np.frombuffer(tails.encode(), np.uint8)
        is_kept = added != ord("\n")
        sizes = np.diff(np.flatnonzero(~is_kept), prepend=-1) - 1
        places = np.repeat(self.breaks(), sizes)
        places += np.arange(len(places))
        merged, is_own = np.empty(size := len(self.data) + len(places), np.uint8), np.ones(size, bool)
        merged[places], is_own[places] = added[is_kept], False
        merged[is_own] = np.frombuffer(self.data, np.uint8)
        return merged.tobytes()


def _line_ends(data: bytes) -> Places:
    return np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1


def _array(kind: pa.DataType, data: bytes, offsets: Places) -> pa.Array:
    # pa.array would import pandas, which takes longer than reading most files.
    return pa.Array.from_buffers(kind, len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])


def _offsets(column: pa.Array) -> Places:
    return np.frombuffer(column.buffers()[1], np.int64, len(column) + 1)


def lengths(column: pa.Array) -> Places:
    """The bytes in each cell of a block's column."""
    return np.diff(_offsets(column))


def plain_lines(text: str, first: int) -> Rows | None:
    """Whole lines as a column, if there are enough of them. `first` is the number of the first."""
    if len(text) < SMALLEST or not text.endswith("\n") or "\r\r" in text:
        return None
    block = Block(data := text.encode(), _line_ends(data))
    offsets = np.append(0, np.cumsum(block.breaks() - np.append(0, block.ends[:-1])))
    column = _array(pa.large_string(), data.replace(b"\r\n", b"").replace(b"\n", b""), offsets)
    return Rows(range(first, first + len(column)), block, (), pa.RecordBatch.from_arrays([column], ["text"]))


def regular_rows(text: str, delimiter: str, width: int, first: int) -> tuple[Rows, int, str] | None:
    """The rows at the start of `text` that follow RFC 4180 with `width` cells; the next line's number; the rest."""
    if len(text) < SMALLEST or text.startswith("\ufeff"):  # which Arrow would drop
        return None
    import pyarrow.compute as pc
    from pyarrow import csv

    mark = f"\\x{ord(delimiter):02x}"
    tab = r"\t" if delimiter == "\t" else ""  # a quoted tab may be two stray quotation marks
    cell = rf'(?:"(?:[^"\r{tab}]|""|\r\n)*"|[^"{mark}\r\n][^{mark}\r\n]*)'
    row = rf"{cell}?(?:{mark}{cell}?)+" if width > 1 else cell
    whole = _array(pa.large_binary(), data := text.encode(), np.array([0, len(data)]))
    rest = pc.replace_substring_regex(whole, rf"\A(?:{row}\r?\n)+", "")[0].as_py()
    data, names = data[: len(data) - len(rest)], list(map(str, range(width)))
    try:
        (batch,) = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
            csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False),
        ).to_batches()
    except ValueError:  # no such row, or one of another width
        return None
    ends = _line_ends(data)
    heights = np.ones(len(batch), np.intp)
    for column in batch.columns if len(ends) > len(batch) else ():
        heights += np.diff(np.searchsorted(_line_ends(column.buffers()[2] or b""), _offsets(column), "right"))
    last = np.cumsum(heights)
    return (
        Rows((first + last - heights).tolist(), Block(data, ends[last - 1]), (), batch),
        first + len(ends),
        rest.decode(),
    )
