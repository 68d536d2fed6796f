"""The one table reader: lines, delimited text, JSON, Parquet and Excel, from a file or a pipe."""

import codecs
import csv
import io
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.cells import heading
from lexigraph.files.delimited import delimited_table, shows_header
from lexigraph.files.limits import Size, past
from lexigraph.files.lines import line_batches, line_end, split, uncommented, unfenced, whole_lines
from lexigraph.files.objects import in_array, objects_table, on_lines
from lexigraph.files.rows import BATCH_CHARACTERS, SAMPLE_ROWS, Rows, Table
from lexigraph.files.structured import parquet_table, workbook_table

FORMATS = ("lines", "csv", "tsv", "jsonl", "json", "parquet", "xlsx")
TEXT_HEADINGS: tuple[str, ...] = ("text", "review", "comment", "tweet", "sentence", "message", "body", "content")
TEXT_HEADINGS += tuple(f"{kind} {part}" for kind in ("review", "comment", "tweet", "full") for part in ("text", "body"))
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}
_SUFFIXES = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json"}
_SUFFIXES |= {".parquet": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx"}
_MAGIC = {b"\x1f\x8b": "gzip", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
_MAGIC |= {b"BZh%d1AY" % level: "bz2" for level in range(1, 10)}
_SAMPLE_LINE = 10_000


def suffix_of(path: Path) -> str:
    """A name's suffix before any for compression, in lower case."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()


def format_of(path: Path) -> str | None:
    """The format that a file's name shows."""
    return _SUFFIXES.get(suffix_of(path))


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
    limit: Size | None = None,
) -> Iterator[Table]:
    """Open a file, or standard input for None.

    The header is the first row with one of `headings`, whatever their case. `form` is one of
    `FORMATS`; without it, the name and the first bytes decide. A file that shows no format is
    delimited text, or lines if `plain_is_lines`. Lines at the top that start with one of `comments` are dropped.
    A caller that keeps every row gives a `limit`.
    """
    name, wanted = str(path or "standard input"), frozenset(map(heading, headings))
    with ExitStack() as stack:
        file: Any = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        with _readable(name, encoding):
            stream = _unpacked(stack, file)
            start = stream.peek(8)
            form = form or {b"PAR1": "parquet", b"PK\3\4": "xlsx"}.get(start[:4]) or (format_of(path) if path else None)
            is_binary = form in ("parquet", "xlsx")
            if start.startswith(b"\xd0\xcf\x11\xe0"):
                raise InputError(f"{name} is an old or encrypted Excel workbook; save it as .xlsx or CSV")
            if limit and path and path.is_file():
                check_size(path, limit._replace(lines=limit.bytes) if is_binary else limit)
            if is_binary:
                if stream is not file or not file.seekable():  # these two are read from their end
                    shutil.copyfileobj(stream, stream := stack.enter_context(tempfile.TemporaryFile()))
                table = (
                    parquet_table(name, stream, limit) if form == "parquet" else workbook_table(name, stream, wanted)
                )
            else:
                is_utf8 = codecs.lookup(encoding).name == "utf-8"
                decode = codecs.iterdecode(_chunks(stream), "utf-8-sig" if is_utf8 else encoding)
                table = _text_table(name, decode, form, wanted, plain_is_lines, comments)
                table.has_bom = start.startswith(codecs.BOM_UTF8)
        table.batches = _guarded(table.batches, name, encoding)
        yield table


def read_text(path: Path, encoding: str, limit: Size) -> str:
    """The whole of a text file, packed or not."""
    with open_table(path, encoding=encoding, form="lines", limit=limit) as table:
        return "".join(unfenced("".join(batch.raw) for batch in table.batches))


def _unpacked(stack: ExitStack, file: Any) -> Any:
    stream = file if hasattr(file, "peek") else io.BufferedReader(file)
    for magic, compression in _MAGIC.items():
        if stream.peek(8).startswith(magic):
            return io.BufferedReader(stack.enter_context(compressed(stream, compression, "rb")))
    return stream


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: stream.read(BATCH_CHARACTERS), b"")


def check_size(path: Path, limit: Size) -> None:
    """Refuse a file that unpacks past a limit. Counting takes no memory, while rows take fifty times their size."""
    size = lines = 0
    with ExitStack() as stack:
        for chunk in _chunks(_unpacked(stack, stack.enter_context(path.open("rb")))):
            size, lines = size + len(chunk), lines + (chunk.count(b"\n") or chunk.count(b"\r"))
            if size > limit.bytes:
                raise past(path, limit.bytes, "bytes")
            if lines > limit.lines:
                raise past(path, limit.lines, "lines")


@contextmanager
def _readable(name: str, encoding: str) -> Iterator[None]:
    import lzma
    import zlib

    damage = (csv.Error, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
    try:
        yield
    except UnicodeError as error:
        raise InputError(
            f"{name} is not {encoding} text; name its encoding with --encoding, or save it as UTF-8"
        ) from error
    except InputError:
        raise
    except (OSError, EOFError, ValueError, LookupError, SyntaxError, *damage) as error:
        raise InputError(f"{name} cannot be read: {str(error).partition(chr(10))[0]}") from error


def _guarded(batches: Iterator[Rows], name: str, encoding: str) -> Iterator[Rows]:
    with _readable(name, encoding):
        yield from batches


def _text_table(
    name: str,
    chunks: Iterator[str],
    form: str | None,
    wanted: frozenset[str],
    plain_is_lines: bool,
    comments: tuple[str, ...],
) -> Table:
    start = next(chunks, "")
    if "\0" in start[:4]:  # UTF-16 with no mark
        raise UnicodeError
    chunks, end, is_json = chain([start], chunks), line_end(start), form in ("json", "jsonl")
    if (is_json and re.match(r"\s*\[", start)) or (form is None and re.match(r'\s*\[\s*\{\s*"', start)):
        return objects_table(name, "json", in_array(name, chunks))
    blocks = whole_lines(chunks, end, name)
    if form == "lines":
        return Table(name, "lines", line_batches(blocks, end))
    if re.match(r"\s*```", start) and (form or not plain_is_lines):
        blocks = unfenced(blocks)
    blocks = uncommented(blocks, comments) if comments else blocks
    # The lines that show the layout. The first block may hold only a header, if the next row is very long.
    first = list(islice(blocks, 2))
    lines = (line[0] for block in first for line in re.finditer(r"[^\r\n]+", block) if not line[0].isspace())
    top, blocks = list(islice(lines, SAMPLE_ROWS)), chain(first, blocks)
    if is_json or (form is None and top and re.fullmatch(r'\s*\{\s*".*\}\s*', top[0])):
        return objects_table(name, "jsonl", on_lines(name, (line for block in blocks for line in split(block, end))))
    top = [line[:_SAMPLE_LINE] + "\n" for line in top]
    if form is None and plain_is_lines and not shows_header(top, wanted):
        return Table(name, "lines", line_batches(blocks, end))
    table = delimited_table(name, blocks, top, wanted)
    table.format = form or table.format
    return table
