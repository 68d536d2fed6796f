"""Writes a table out again with more columns, in its own format or another."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.blocks import Block
from lexigraph.files.cells import is_empty, used_width
from lexigraph.files.rows import Rows, Table
from lexigraph.files.structured import SHEET_ROWS

# A batch, and for each new column its values.
Extended = tuple[Rows, Sequence[list[Any]]]
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")
_CELL_CHARACTERS = 32_767


def as_text(cell: str) -> str:
    """Text for a CSV cell, marked with an apostrophe where a spreadsheet would run it as a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_extended(
    table: Table, added: pa.Schema, batches: Iterable[Extended], form: str, out: IO[bytes], encoding: str
) -> None:
    """Write `table`'s rows, each followed by the `added` columns, which hold numbers or plain words."""
    if form == "parquet":
        return _parquet(table, added, batches, out)
    if form == "xlsx":
        return (_same_workbook if table.workbook else _new_workbook)(table, added.names, batches, out)
    chunks: Iterable[str | bytes]
    if form in ("json", "jsonl"):
        objects = (_same_json if form == table.format else _as_json)(table, added.names, batches)
        chunks = _array(objects) if form == "json" else ("\n".join([*batch, ""]) for batch in objects)
    elif form == table.format:
        chunks = _same_text(table, added.names, batches)
    else:
        chunks = _as_delimited(table, added.names, batches, "," if form == "csv" else "\t")
    encoding = "utf-8" if form != table.format else "utf-8-sig" if table.has_bom else codecs.lookup(encoding).name
    # JSON may hold half an emoji, which no encoding has.
    encode = codecs.getincrementalencoder(encoding)("backslashreplace").encode
    out.write(encode(""))
    for chunk in chunks:
        if isinstance(chunk, bytes) and not encoding.startswith("utf-8"):
            chunk = chunk.decode()
        out.write(encode(chunk) if isinstance(chunk, str) else chunk)
    return None


def _names(table: Table) -> list[str]:
    return list(table.names or (["text"] if table.width <= 1 else [""] * table.width))


def _keys(table: Table, names: list[str]) -> list[str]:
    """Names for a format that needs a different one for each column."""
    keys = [name if name.strip() else f"column {at}" for at, name in enumerate(names, 1)]
    if len(set(keys)) < len(keys):
        raise InputError(f"{table.name} has two columns with one name, which this output format cannot hold")
    return keys


def _line(cells: Iterable[Any], delimiter: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(cells)
    return line.getvalue()[:-2]


def _same_text(table: Table, added: list[str], batches: Iterable[Extended]) -> Iterator[str | bytes]:
    """Each row's own text, so that not even its quoting changes."""
    delimiter, width = table.delimiter or ("," if table.format == "csv" else "\t"), len(_names(table))
    # Where semicolons separate the cells, spreadsheets read only a comma as the decimal mark.
    point, end = "," if delimiter == ";" else ".", "\n"
    is_bare = table.format == "csv" and not table.delimiter

    def extend(line: int, raw: str, cells: list[str], tail: str) -> str:
        nonlocal end
        body = raw.rstrip("\r\n")
        end = raw[len(body) :] or end
        if len(cells) != width or is_bare:
            if not body:
                return raw
            fitted = table.fitted(line, cells, width)
            body = (
                _line(fitted, delimiter) if is_bare or len(cells) > width else body + delimiter * (width - len(cells))
            )
        return body + tail + end

    yield "".join(raw for _, raw, _ in table.above[:-1])
    yield "".join(extend(*header, delimiter + _line(added, delimiter)) for header in table.above[-1:])
    for rows, columns in batches:
        layout = (f"{delimiter}%s" * len(columns) + "\n") * len(rows.lines)
        tails = (layout % tuple(chain(*zip(*columns, strict=True)))).replace("None", "").replace(".", point)
        if isinstance(rows.raw, Block) and rows.arrow and rows.arrow.num_columns == width and not is_bare:
            yield rows.raw.extended(tails)
        else:
            yield "".join(map(extend, rows.lines, rows.raw, rows.values(), tails.split("\n")))


def _same_json(_: Table, added: list[str], batches: Iterable[Extended]) -> Iterator[list[str]]:
    """Each object's own text, so that no number is rewritten."""
    layout = ", ".join(f"{json.dumps(name)}: %s" for name in added) + "}"
    for rows, columns in batches:
        values = zip(*(json.dumps(column)[1:-1].split(", ") for column in columns), strict=True)
        bodies = (raw.rstrip()[:-1].rstrip() for raw in rows.raw)
        yield [
            body and body + ("" if body.endswith("{") else ", ") + layout % more
            for body, more in zip(bodies, values, strict=True)
        ]


def _as_json(table: Table, added: list[str], batches: Iterable[Extended]) -> Iterator[list[str]]:
    dump = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for batch in batches:
        names = _names(table)
        keys, rows = _keys(table, names + added), _whole_rows(table, len(names), batch)
        # JSON has no NaN.
        yield [dump({key: it if it == it else None for key, it in zip(keys, row, strict=True)}) for row in rows]


def _array(batches: Iterable[list[str]]) -> Iterator[str]:
    yield "["
    for at, objects in enumerate(batches):
        yield (",\n" if at else "\n") + ",\n".join(objects)
    yield "\n]\n"


def _whole_rows(table: Table, width: int, batch: Extended) -> list[list[Any]]:
    rows, columns = batch
    found = zip(rows.lines, rows.values(), zip(*columns, strict=True), strict=True)
    return [[*table.fitted(line, cells, width), *values] for line, cells, values in found]


def _plain(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict | list) else cell


def _as_delimited(table: Table, added: list[str], batches: Iterable[Extended], delimiter: str) -> Iterator[str]:
    names = [name or f"column {at}" for at, name in enumerate(_names(table), 1)]
    # A cell that was already in a spreadsheet's format stays as it came.
    guard = str if table.format in ("csv", "tsv") else as_text
    for rows in chain([[names + added]], (_whole_rows(table, len(names), batch) for batch in batches)):
        writer = csv.writer(chunk := io.StringIO(), delimiter=delimiter)
        writer.writerows([guard(cell) if isinstance(cell, str) else _plain(cell) for cell in row] for row in rows)
        yield chunk.getvalue()


def _parquet(table: Table, added: pa.Schema, batches: Iterable[Extended], out: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    def encoded(cell: Any) -> bytes | None:
        return None if cell is None else str(_plain(cell)).encode(errors="backslashreplace")

    # Only Parquet has one type a column; other formats' cells are kept as text, so that none is retyped wrongly.
    own = table.schema or pa.schema([(name, pa.string()) for name in _keys(table, _names(table))])
    schema = pa.schema([*own, *added], own.metadata)
    with pq.ParquetWriter(out, schema) as writer:
        for rows, columns in batches:
            if rows.arrow is not None and rows.arrow.num_columns == len(own):
                kept = rows.arrow.columns
            else:
                cells = zip(*_whole_rows(table, len(own), (rows, columns)), strict=True)
                kept = [list(map(encoded, column)) for column in islice(cells, len(own))]
            writer.write_batch(pa.record_batch([*kept, *columns], schema))


def _save(book: Any, out: IO[bytes]) -> None:
    book.save(packed := io.BytesIO())  # a write that fails inside openpyxl leaves its writers to print tracebacks
    out.write(packed.getbuffer())


def _same_workbook(table: Table, added: list[str], batches: Iterable[Extended], out: IO[bytes]) -> None:
    import openpyxl

    assert table.workbook
    new = [(line, added) for line, _, _ in table.above[-1:]]
    # The sheet's own width counts empty cells that are only coloured.
    first = max((used_width(cells) for _, _, cells in table.above), default=0) + 1
    for rows, columns in batches:
        first = max(first, 1 + max(map(used_width, rows.cells)))
        found = zip(rows.lines, rows.cells, zip(*columns, strict=True), strict=True)
        new += [(line, list(values)) for line, cells, values in found if not is_empty(cells)]
    book = openpyxl.load_workbook(table.workbook[0], rich_text=True)
    sheet = book[table.workbook[1]]
    while any(cell is not None for (cell,) in sheet.iter_rows(min_col=first, max_col=first, values_only=True)):
        first += 1  # a formula that has no result yet
    for line, values in new:
        for at, value in enumerate(values):
            sheet.cell(line, first + at, value)
    _save(book, out)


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
    try:
        for count, row in enumerate(rows):
            if count == SHEET_ROWS:
                raise InputError(f"{table.name} has more rows than an Excel sheet holds; choose another output format")
            sheet.append(list(map(cell, row)))
    except BaseException:
        with suppress(OSError):
            sheet.close()  # or its writer prints a traceback when it is collected
        raise
    _save(book, out)
