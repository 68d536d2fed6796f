"""The one table reader: lines, delimited text, JSON Lines, Parquet and Excel, from a file or a pipe."""

import codecs
import csv
import io
import json
import math
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.delimited import LONGEST_CELL, find_delimiter, heading, records

FORMATS = ("lines", "csv", "tsv", "jsonl", "parquet", "xlsx")
TEXT_HEADINGS = ("text", "review", "comment", "tweet", "sentence", "message", "body", "content")
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}
_SUFFIXES = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".parquet": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx", ".txt": "lines"}
_MAGIC = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
_MAGIC |= {b"BZh%d1AY" % level: "bz2" for level in range(1, 9)}
_SAMPLE_ROWS = 100
_BATCH_CHARACTERS = 4 << 20
_BATCH_ROWS = 20_000
LARGEST_WORKBOOK = 2 << 30
Row = tuple[int, str, list[Any]]


@dataclass
class Rows:
    """Some rows of a table. Text formats keep each row's own text in `raw`, and Parquet keeps its Arrow batch."""

    lines: Sequence[int]
    raw: Sequence[str]
    cells: Sequence[list[Any]]
    arrow: pa.RecordBatch | None = None

    def column(self, at: int) -> Any:
        """A column as a list, or an Arrow array. A cell that a row lacks is None."""
        if self.arrow is not None:
            return self.arrow.column(at)
        return [row[at] if at < len(row) else None for row in self.cells]

    def values(self) -> Sequence[list[Any]]:
        if self.arrow is None:
            return self.cells
        return list(map(list, zip(*(column.to_pylist() for column in self.arrow.columns), strict=True)))


@dataclass
class Table:
    """An open table. `names` is None if it has no header; `above` holds the header and whatever came before it."""

    name: str
    format: str
    batches: Iterator[Rows]
    names: list[str] | None = None
    above: list[Row] = field(default_factory=list)
    width: int = 1
    delimiter: str | None = None
    has_bom: bool = False
    schema: pa.Schema | None = None
    workbook: tuple[IO[bytes], str] | None = None

    def find(self, headings: Iterable[str]) -> int | None:
        """The column with the first of these names that the table has."""
        for wanted in headings:
            found = [at for at, name in enumerate(self.names or ()) if name == wanted]
            found = found or [at for at, name in enumerate(self.names or ()) if heading(name) == heading(wanted)]
            if len(found) > 1:
                raise InputError(f"{self.name} has {len(found)} columns named {wanted!r}; rename all but one")
            if found:
                return found[0]
        return None

    def rows(self) -> Iterator[tuple[int, list[Any]]]:
        """The line number and cells of each row that is not empty."""
        for batch in self.batches:
            for line, cells in zip(batch.lines, batch.values(), strict=True):
                if not is_empty(cells):
                    yield line, cells


def is_empty(cells: Sequence[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in cells)


def number(cell: Any) -> float | None:
    """A cell's finite number, written with a decimal point or comma; or None."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-") if isinstance(cell, str) else cell)
    except (TypeError, ValueError):
        return None
    return value if math.isfinite(value) else None


def format_of(path: Path) -> str | None:
    """The format that a file's name shows."""
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
    return _SUFFIXES.get(plain.suffix.lower())


def compressed(stream: IO[bytes], compression: str, mode: str) -> Any:
    if compression == "zstd":
        return (pa.CompressedInputStream if mode == "rb" else pa.CompressedOutputStream)(stream, compression)
    return __import__({"xz": "lzma"}.get(compression, compression)).open(stream, mode)


@contextmanager
def open_table(
    path: Path | None,
    headings: Iterable[str] = (),
    *,
    encoding: str = "utf-8",
    form: str | None = None,
    plain_is_lines: bool = False,
    comments: tuple[str, ...] = (),
) -> Iterator[Table]:
    """Open a file, or standard input for None.

    The header is the first row with one of `headings`, whatever their case. `form` is one of
    `FORMATS`; without it, the name and the first bytes decide. A file that shows no format is
    delimited text, or lines if `plain_is_lines`. Lines at the top that start with one of `comments` are dropped.
    """
    name, wanted = str(path or "standard input"), frozenset(map(heading, headings))
    with ExitStack() as stack:
        stream: Any = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        with _readable(name, encoding):
            stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
            for magic, compression in _MAGIC.items():
                if stream.peek(8).startswith(magic):
                    stream = io.BufferedReader(stack.enter_context(compressed(stream, compression, "rb")))
                    break
            start = stream.peek(8)
            form = form or {b"PAR1": "parquet", b"PK\3\4": "xlsx"}.get(start[:4]) or (format_of(path) if path else None)
            if start.startswith(b"\xd0\xcf\x11\xe0"):
                raise InputError(f"{name} is an old or encrypted Excel workbook; save it as .xlsx or CSV")
            if form in ("parquet", "xlsx"):
                if (
                    not path or not path.is_file() or path.suffix.lower() in COMPRESSIONS
                ):  # these two are read from their end
                    shutil.copyfileobj(stream, stream := stack.enter_context(tempfile.TemporaryFile()))
                table = _parquet(name, stream) if form == "parquet" else _workbook(name, stream, wanted)
            else:
                text = io.TextIOWrapper(
                    stream, "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding, newline=""
                )
                stack.callback(text.detach)
                table = _text(
                    name,
                    _lines(text, name),
                    form if form != "lines" or plain_is_lines else None,
                    wanted,
                    plain_is_lines,
                    comments,
                )
                table.has_bom = start.startswith(codecs.BOM_UTF8)
        table.batches = _guarded(table.batches, name, encoding)
        yield table


@contextmanager
def _readable(name: str, encoding: str) -> Iterator[None]:
    import lzma
    import zlib

    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not {encoding} text; name its encoding with --encoding, or save it as UTF-8"
        ) from error
    except InputError:
        raise
    except (
        OSError,
        EOFError,
        ValueError,
        LookupError,
        SyntaxError,
        csv.Error,
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
    ) as error:
        raise InputError(f"{name} cannot be read: {str(error).partition(chr(10))[0]}") from error


def _guarded(batches: Iterator[Rows], name: str, encoding: str) -> Iterator[Rows]:
    with _readable(name, encoding):
        yield from batches


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    while line := text.readline(LONGEST_CELL + 1):
        if len(line) > LONGEST_CELL:
            raise InputError(f"{name} has a line of more than {LONGEST_CELL:,} characters, which is the limit")
        yield line


def _text(
    name: str,
    lines: Iterator[str],
    form: str | None,
    wanted: frozenset[str],
    plain_is_lines: bool,
    comments: tuple[str, ...],
) -> Table:
    sample, size, in_comments = [], 0, bool(comments)
    for line in lines:
        in_comments = in_comments and (line.startswith(comments) or not line.strip())
        sample.append("\n" if in_comments else line)
        size += len(line)
        if (size > _BATCH_CHARACTERS or len(sample) >= _SAMPLE_ROWS) and not in_comments:
            break
    if any("\0" in line[:4] for line in sample[:1]):
        raise UnicodeError
    everything = chain(sample, lines)
    first = next((line for line in sample if line.strip()), "")
    if form == "jsonl" or (form is None and re.fullmatch(r'\s*\{\s*".*\}\s*', first)):
        return _json_lines(name, everything)
    cells = re.split("[\t,;|]", first.replace('"', ""))
    if form == "lines" or (form is None and plain_is_lines and (len(cells) < 2 or "text" not in map(heading, cells))):
        return Table(
            name, "lines", _batched((at, line, [line.rstrip("\r\n")]) for at, line in enumerate(everything, 1))
        )
    hint = re.fullmatch(r"sep=(.)\s*", first)  # Excel's own way to name the separator
    delimiter = hint[1] if hint else find_delimiter([line[:10_000] for line in sample], wanted)
    table = _headed(name, records(everything, delimiter or "\t", name), wanted)
    table.format, table.delimiter = form or ("tsv" if delimiter == "\t" else "csv"), delimiter
    return table


def _headed(name: str, rows: Iterator[Row], wanted: frozenset[str]) -> Table:
    sample = list(islice(rows, _SAMPLE_ROWS))
    named = [at for at, (_, _, cells) in enumerate(sample) if not wanted.isdisjoint(map(heading, cells))]
    filled = [sum(not is_empty([cell]) for cell in cells) for _, _, cells in sample]
    # A header is the first row that is wider than a title. A known word further down is data.
    wide = next((at for at, count in enumerate(filled) if count > 1), None)
    strong = [
        at
        for at in named
        if len(wanted.intersection(map(heading, sample[at][2]))) > 1 or filled[at] > max(filled[:at], default=0)
    ]
    header = (
        wide
        if wide in named
        else next(
            (at for at in strong if filled[at] > 1), named[0] if named and (wide is None or named[0] < wide) else None
        )
    )
    if header is None:
        return Table(name, "", _batched(chain(sample, rows)), width=max((len(row[2]) for row in sample), default=1))
    names = ["" if cell is None else str(cell) for cell in sample[header][2]]
    return Table(name, "", _batched(chain(sample[header + 1 :], rows)), names, sample[: header + 1])


def _batched(rows: Iterator[Row]) -> Iterator[Rows]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row[1])
        if size > _BATCH_CHARACTERS or len(batch) == _BATCH_ROWS:
            yield Rows(*zip(*batch, strict=True))
            batch, size = [], 0
    if batch:
        yield Rows(*zip(*batch, strict=True))


def _json_lines(name: str, lines: Iterator[str]) -> Table:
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

    batches = _batched(rows())
    return Table(name, "jsonl", chain(list(islice(batches, 1)), batches), names)


def _parquet(name: str, stream: IO[bytes]) -> Table:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
    rows_per_batch = max(1, min(_BATCH_ROWS * 3, 4 * _BATCH_CHARACTERS * file.metadata.num_rows // max(size, 1)))

    def batches() -> Iterator[Rows]:
        done = 0
        for batch in file.iter_batches(rows_per_batch):
            yield Rows(range(done + 1, (done := done + len(batch)) + 1), (), (), batch)

    return Table(name, "parquet", batches(), file.schema_arrow.names, schema=file.schema_arrow)


def _workbook(name: str, stream: IO[bytes], wanted: frozenset[str]) -> Table:
    """The first sheet that has a known heading, or else the first with anything in it."""
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > LARGEST_WORKBOOK:
        raise InputError(f"{name} unpacks to more than {LARGEST_WORKBOOK >> 30} GB, which is the limit for a workbook")
    tables = []
    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some writers state too few
        rows = ((at, "", list(cells)) for at, cells in enumerate(sheet.iter_rows(values_only=True), 1))
        sample = list(islice(rows, _SAMPLE_ROWS))
        table = _headed(name, chain(sample, rows), wanted)
        table.format, table.workbook = "xlsx", (stream, sheet.title)
        if table.names:
            return table
        tables.append((all(is_empty(cells) for _, _, cells in sample), table))
    return min(tables, key=lambda found: found[0])[1]
