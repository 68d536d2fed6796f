"""The one table reader: lines, delimited text, JSON Lines, Parquet and Excel, from a file or a pipe."""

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
from itertools import chain
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.delimited import LONGEST_CELL, find_delimiter, heading, records
from lexigraph.files.rows import (
    BATCH_CHARACTERS,
    SAMPLE_ROWS,
    Rows,
    Table,
    batched,
    headed,
)
from lexigraph.files.structured import json_lines_table, parquet_table, workbook_table

FORMATS = ("lines", "csv", "tsv", "jsonl", "parquet", "xlsx")
TEXT_HEADINGS = ("text", "review", "comment", "tweet", "sentence", "message", "body", "content")
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}
_SUFFIXES = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_SUFFIXES |= {".parquet": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx", ".txt": "lines"}
_MAGIC = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
_MAGIC |= {b"BZh%d1AY" % level: "bz2" for level in range(1, 9)}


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
                table = parquet_table(name, stream) if form == "parquet" else workbook_table(name, stream, wanted)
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
        if (size > BATCH_CHARACTERS or len(sample) >= SAMPLE_ROWS) and not in_comments:
            break
    if any("\0" in line[:4] for line in sample[:1]):
        raise UnicodeError
    everything = chain(sample, lines)
    first = next((line for line in sample if line.strip()), "")
    if form == "jsonl" or (form is None and re.fullmatch(r'\s*\{\s*".*\}\s*', first)):
        return json_lines_table(name, everything)
    cells = re.split("[\t,;|]", first.replace('"', ""))
    if form == "lines" or (form is None and plain_is_lines and (len(cells) < 2 or "text" not in map(heading, cells))):
        return Table(name, "lines", batched((at, line, [line.rstrip("\r\n")]) for at, line in enumerate(everything, 1)))
    hint = re.fullmatch(r"sep=(.)\s*", first)  # Excel's own way to name the separator
    delimiter = hint[1] if hint else find_delimiter([line[:10_000] for line in sample], wanted)
    table = headed(name, records(everything, delimiter or "\t", name), wanted)
    table.format, table.delimiter = form or ("tsv" if delimiter == "\t" else "csv"), delimiter
    return table
