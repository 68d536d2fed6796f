"""Text in blocks of whole lines."""

import io
import re
from collections.abc import Iterable, Iterator

from lexigraph.files.blocks import plain_lines
from lexigraph.files.limits import LONGEST_ROW, past
from lexigraph.files.rows import Rows, batched

_FENCE = re.compile(r"(?<![^\r\n])```\w*[ \t]*(?![^\r\n])")


def line_end(start: str) -> str:
    """What ends the lines of a text. Beside line feeds, a lone carriage return is part of a line, as for `wc -l`."""
    return "\r" if "\r" in start[:-1] and "\n" not in start else "\n"


def whole_lines(chunks: Iterable[str], end: str, name: str) -> Iterator[str]:
    """The same text, cut only after an `end`."""
    held, size = list[str](), 0
    for chunk in chunks:
        cut = chunk.rfind(end) + 1
        if size + (chunk.find(end) if cut else len(chunk)) > LONGEST_ROW:
            raise past(name, LONGEST_ROW, "characters in a line")
        if cut:
            yield "".join([*held, chunk[:cut]])
            held, size = [], 0
        held.append(chunk[cut:])
        size += len(chunk) - cut
    if size:
        yield "".join(held)


def split(block: str, end: str = "") -> list[str]:
    """A block's lines, with their breaks. With no `end`, every kind of break counts."""
    return io.StringIO(block, newline="\n" if end == "\n" else "").readlines()


def unfenced(blocks: Iterable[str]) -> Iterator[str]:
    """With the lines of backquotes emptied, which come along when a table is copied from Markdown."""
    return (_FENCE.sub("", block) or "\n" for block in blocks)


def uncommented(blocks: Iterable[str], marks: tuple[str, ...]) -> Iterator[str]:
    """With the comments at the top emptied."""
    comments = re.compile(rf"(?:(?=[ \t]*+[\r\n]|{'|'.join(map(re.escape, marks))})[^\r\n]*+[\r\n]*+)*+")
    blocks = iter(blocks)
    for block in blocks:
        length = found.end() if (found := comments.match(block)) else 0
        yield re.sub(r"[^\r\n]+", "", block[:length]) + block[length:] or "\n"
        if length < len(block):
            yield from blocks


def line_batches(blocks: Iterable[str], end: str) -> Iterator[Rows]:
    """Each line as a row of one cell."""
    first = 1
    for block in blocks:
        if rows := plain_lines(block, first):
            found: Iterable[Rows] = [rows]
        else:
            found = batched((at, line, [line.rstrip("\r\n")]) for at, line in enumerate(split(block, end), first))
        for rows in found:
            yield rows
            first += len(rows.lines)
