"""The table formats that are not delimited text: JSON Lines, Parquet and Excel."""

import json
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from lexigraph.errors import InputError
from lexigraph.files.rows import BATCH_CHARACTERS, BATCH_ROWS, SAMPLE_ROWS, Row, Rows, Table, batched, headed, is_empty

LARGEST_WORKBOOK = 2 << 30


def json_lines_table(name: str, lines: Iterator[str]) -> Table:
    names: list[str] = []
    known: set[str] = set()

    def rows() -> Iterator[Row]:
        for at, line in enumerate(lines, 1):
            try:
                found = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError) as error:
                raise InputError(f"{name}, line {at} is not one JSON object: {error}") from error
            if not isinstance(found, dict):
                raise InputError(f"{name}, line {at} is not a JSON object; JSON Lines has one on each line")
            if not known.issuperset(found):
                names.extend(key for key in found if key not in known)
                known.update(found)
            yield at, line, list(map(found.get, names))

    batches = batched(rows())
    return Table(name, "jsonl", chain(list(islice(batches, 1)), batches), names)


def parquet_table(name: str, stream: IO[bytes]) -> Table:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
    rows_per_batch = max(1, min(BATCH_ROWS * 3, 4 * BATCH_CHARACTERS * file.metadata.num_rows // max(size, 1)))

    def batches() -> Iterator[Rows]:
        done = 0
        for batch in file.iter_batches(rows_per_batch):
            yield Rows(range(done + 1, (done := done + len(batch)) + 1), (), (), batch)

    return Table(name, "parquet", batches(), file.schema_arrow.names, schema=file.schema_arrow)


def workbook_table(name: str, stream: IO[bytes], wanted: frozenset[str]) -> Table:
    """The first sheet that has a known heading, or else the first with anything in it."""
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > LARGEST_WORKBOOK:
        raise InputError(f"{name} unpacks to more than {LARGEST_WORKBOOK >> 30} GB, which is the limit for a workbook")
    tables = []
    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some writers state too few
        rows = ((at, "", list(cells)) for at, cells in enumerate(sheet.iter_rows(values_only=True), 1))
        sample = list(islice(rows, SAMPLE_ROWS))
        table = headed(name, chain(sample, rows), wanted)
        table.format, table.workbook = "xlsx", (stream, sheet.title)
        if table.names:
            return table
        tables.append((all(is_empty(cells) for _, _, cells in sample), table))
    return min(tables, key=lambda found: found[0])[1]
