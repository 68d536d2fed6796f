"""Writes a table out again with more columns, in its own format or another."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.rows import Rows, Table, is_empty

# A batch, and for each new column its values.
Extended = tuple[Rows, Sequence[list[Any]]]
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")
_SHEET_ROWS, _CELL_CHARACTERS = 1_048_576, 32_767


def as_text(cell: str) -> str:
    """Text for a CSV cell, marked with an apostrophe where a spreadsheet would run it as a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_extended(
    table: Table, added: pa.Schema, batches: Iterable[Extended], form: str, out: IO[bytes], encoding: str
) -> None:
    """Write `table`'s rows, each followed by the `added` columns."""
    if form == "parquet":
        _parquet(table, added, batches, out)
    elif form == "xlsx":
        (_same_workbook if table.workbook else _new_workbook)(table, added.names, batches, out)
    else:
        if form == table.format:
            chunks = _same_json(added.names, batches) if form == "jsonl" else _same_text(table, added.names, batches)
        else:
            chunks, encoding = _converted(table, added.names, batches, form), "utf-8"
        text = io.TextIOWrapper(out, "utf-8-sig" if table.has_bom and form == table.format else encoding, newline="")
        try:
            for chunk in chunks:
                text.write(chunk)
        finally:
            text.detach()


def _names(table: Table) -> list[str]:
    return list(table.names or (["text"] if table.width <= 1 else [f"column {at + 1}" for at in range(table.width)]))


def _fitted(table: Table, line: int, cells: list[Any], width: int) -> list[Any]:
    if len(cells) > width and not is_empty(cells[width:]):
        problem = (
            "a key that earlier lines lack" if table.format == "jsonl" else f"{len(cells)} cells under {width} headings"
        )
        advice = (
            "write JSON Lines"
            if table.format == "jsonl"
            else "put quotation marks around a cell that holds the separator"
        )
        raise InputError(f"{table.name}, line {line} has {problem}; {advice}")
    return [*cells[:width], *[None] * (width - len(cells))]


def _line(cells: Iterable[Any], delimiter: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(cells)
    return line.getvalue()[:-2]


def _same_text(table: Table, added: list[str], batches: Iterable[Extended]) -> Iterator[str]:
    """Each row's own text, so that not even its quoting changes."""
    delimiter, width = table.delimiter or ("," if table.format == "csv" else "\t"), len(_names(table))
    # Where semicolons separate the cells, spreadsheets read only a comma as the decimal mark.
    point, end = "," if delimiter == ";" else ".", "\n"
    is_bare = table.format == "csv" and not table.delimiter

    def extend(line: int, raw: str, cells: list[str], values: str) -> str:
        nonlocal end
        body = raw.rstrip("\r\n")
        end = raw[len(body) :] or end
        if len(cells) != width or is_bare:
            if not body:
                return raw
            fitted = _fitted(table, line, cells, width)
            body = (
                _line(fitted, delimiter) if is_bare or len(cells) > width else body + delimiter * (width - len(cells))
            )
        return f"{body}{delimiter}{values}{end}"

    yield "".join(raw for _, raw, _ in table.above[:-1])
    yield "".join(extend(*header, _line(added, delimiter)) for header in table.above[-1:])
    for rows, columns in batches:
        texts = (["" if value is None else str(value).replace(".", point) for value in column] for column in columns)
        yield "".join(map(extend, rows.lines, rows.raw, rows.cells, map(delimiter.join, zip(*texts, strict=True))))


def _same_json(added: list[str], batches: Iterable[Extended]) -> Iterator[str]:
    for rows, columns in batches:
        for raw, values in zip(rows.raw, zip(*columns, strict=True), strict=True):
            body, more = raw.rstrip()[:-1].rstrip(), json.dumps(dict(zip(added, values, strict=True)))[1:]
            yield raw if not body else f"{body}{'' if body.endswith('{') else ', '}{more}\n"


def _whole_rows(table: Table, width: int, batch: Extended) -> list[list[Any]]:
    rows, columns = batch
    found = zip(rows.lines, rows.values(), zip(*columns, strict=True), strict=True)
    return [[*_fitted(table, line, cells, width), *values] for line, cells, values in found]


def _plain(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict | list) else cell


def _distinct(table: Table, names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        raise InputError(f"{table.name} has two columns with one name, which this output format cannot hold")
    return names


def _converted(table: Table, added: list[str], batches: Iterable[Extended], form: str) -> Iterator[str]:
    names = _names(table)
    tables = (_whole_rows(table, len(names), batch) for batch in batches)
    if form == "jsonl":
        keys = _distinct(table, names + added)
        yield from (
            json.dumps(dict(zip(keys, row, strict=True)), ensure_ascii=False, default=str) + "\n"
            for rows in tables
            for row in rows
        )
        return
    # A cell that was already in a spreadsheet's format stays as it came.
    guard = str if table.format in ("csv", "tsv") else as_text
    for rows in chain([[names + added]], tables):
        writer = csv.writer(chunk := io.StringIO(), delimiter="," if form == "csv" else "\t")
        writer.writerows([guard(cell) if isinstance(cell, str) else _plain(cell) for cell in row] for row in rows)
        yield chunk.getvalue()


def _parquet(table: Table, added: pa.Schema, batches: Iterable[Extended], out: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    # Only Parquet has one type a column; other formats' cells are kept as text, so that none is retyped wrongly.
    own = table.schema or pa.schema([(name, pa.string()) for name in _distinct(table, _names(table))])
    schema = pa.schema([*own, *added], own.metadata)
    with pq.ParquetWriter(out, schema) as writer:
        for rows, columns in batches:
            if rows.arrow is None:
                cells = zip(*_whole_rows(table, len(own), (rows, columns)), strict=True)
                kept = [[None if cell is None else str(_plain(cell)) for cell in column] for column in cells][
                    : len(own)
                ]
            writer.write_batch(
                pa.record_batch([*(kept if rows.arrow is None else rows.arrow.columns), *columns], schema)
            )


def _same_workbook(table: Table, added: list[str], batches: Iterable[Extended], out: IO[bytes]) -> None:
    import openpyxl

    assert table.workbook
    new = [(line, added) for line, _, _ in table.above[-1:]]
    for rows, columns in batches:
        found = zip(rows.lines, rows.cells, zip(*columns, strict=True), strict=True)
        new += [(line, list(values)) for line, cells, values in found if not is_empty(cells)]
    book = openpyxl.load_workbook(table.workbook[0], rich_text=True)
    sheet = book[table.workbook[1]]
    first = sheet.max_column + 1
    for line, values in new:
        for at, value in enumerate(values):
            sheet.cell(line, first + at, value)
    book.save(out)


def _new_workbook(table: Table, added: list[str], batches: Iterable[Extended], out: IO[bytes]) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, names = openpyxl.Workbook(write_only=True), _names(table)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e15):
            return value
        text = str(_plain(value))
        if len(text) > _CELL_CHARACTERS or ILLEGAL_CHARACTERS_RE.search(text):
            raise InputError(
                f"{table.name} has a cell that Excel cannot hold ({text[:30]!r}...); choose another output format"
            )
        made = openpyxl.cell.WriteOnlyCell(sheet, text)
        made.data_type = "s"  # never a formula
        return made

    rows = chain([names + added], (row for batch in batches for row in _whole_rows(table, len(names), batch)))
    for count, row in enumerate(rows):
        if count == _SHEET_ROWS:
            raise InputError(f"{table.name} has more rows than an Excel sheet holds; choose another output format")
        sheet.append(list(map(cell, row)))
    book.save(out)
