"""The table formats that are not text: Parquet and Excel."""

import os
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.cells import filled
from lexigraph.files.limits import LARGEST_WORKBOOK, MOST_COLUMNS, Size, most_unpacked, past
from lexigraph.files.rows import BATCH_CHARACTERS, BATCH_ROWS, Row, Rows, Table, batched, headed, sample_of

SHEET_ROWS = 1_048_576


def parquet_table(name: str, stream: IO[bytes], limit: Size | None) -> Table:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    count, names = file.metadata.num_rows, file.schema_arrow.names
    size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
    if limit and count > limit.lines:
        raise past(name, limit.lines, "rows")

    def batches() -> Iterator[Rows]:
        # A repeated text is stored once, so the first rows may show a larger size than the file states.
        row_size = max([1, size // max(count, 1), *(it.nbytes // len(it) for it in islice(file.iter_batches(16), 1))])
        done = unpacked = 0
        for batch in file.iter_batches(max(1, min(BATCH_ROWS, 16 * BATCH_CHARACTERS // row_size))):
            if limit and (unpacked := unpacked + batch.nbytes) > limit.bytes:
                raise past(name, limit.bytes, "bytes unpacked")
            yield Rows(range(done + 1, (done := done + len(batch)) + 1), (), (), batch)

    return Table(name, "parquet", batches(), names, width=len(names), schema=file.schema_arrow)


def workbook_table(name: str, stream: IO[bytes], wanted: frozenset[str]) -> Table:
    """The first visible sheet that has a known heading, or else the fullest."""
    import openpyxl

    parts = zipfile.ZipFile(stream).infolist()
    if not any(part.filename.startswith("xl/") and part.filename.endswith(".xml") for part in parts):
        raise InputError(f"{name} is no Excel workbook; unpack it if it is an archive, or save it as .xlsx or CSV")
    most = most_unpacked(stream.seek(0, os.SEEK_END), LARGEST_WORKBOOK)
    if sum(part.file_size for part in parts) > most:
        raise past(name, most, "bytes unpacked")
    found = []
    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        sample = sample_of(rows := _sheet_rows(name, sheet))
        table = headed(name, "xlsx", sample, batched(rows), wanted)
        table.workbook = stream, sheet.title
        size = 0 if table.names else sum(filled(cells) for _, _, cells in sample)
        found.append(((sheet.sheet_state == "visible", bool(table.names), size), sheet.title, table))
    best, title, table = max(found, key=lambda it: it[0])
    if others := [repr(other) for rank, other, _ in found if rank == best and other != title and any(rank[1:])]:
        message = f"{name}: only the sheet {title!r} was read, not {', '.join(others):.200}"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
    return table


def _sheet_rows(name: str, sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some writers state too few
    for at, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if at > SHEET_ROWS or len(cells) > MOST_COLUMNS:
            raise InputError(f"{name} has a sheet past Excel's limits on rows and columns")
        # Excel stores a carriage return as _x000D_.
        yield at, "", [unescape(cell) if isinstance(cell, str) and "_x00" in cell else cell for cell in cells]
