"""Delimited text as people save it: any common separator, quoted or not."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexigraph.errors import InputError

# In the order that breaks a tie: decimal commas make a file with semicolons look comma-separated too.
DELIMITERS = ("\t", ";", ",", "|")
_HEADER = 300
LONGEST_CELL = 64 << 20


class Record(NamedTuple):
    """A row's first line number, its text with the line break, and its cells."""

    line: int
    raw: str
    cells: list[str]


def records(lines: Iterable[str], delimiter: str, name: str) -> Iterator[Record]:
    """Split lines into records. A quoted cell may span lines."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    source, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    number = 1
    reader = csv.reader(feed(), delimiter=delimiter, strict=True)
    while True:
        try:
            cells = next(reader, None)
            if cells is None:
                return
            # Tab-separated files are often written with no quoting, so a text may just start with a quotation mark.
            stray = delimiter == "\t" and len(taken) > 1 and any("\t" in cell for cell in cells)
        except csv.Error as error:
            if delimiter != "\t" and (len(taken) > 1 or "expected after" not in str(error)):
                raise InputError(f"{name}, line {number}: a quoted cell is not closed properly ({error})") from error
            stray = True
        if stray:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split("\t") if delimiter == "\t" else _leniently(taken[0], delimiter)
            reader = csv.reader(feed(), delimiter=delimiter, strict=True)
        yield Record(number, "".join(taken), cells or [])
        number += len(taken)
        taken.clear()


def _leniently(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter))


def find_delimiter(sample: Sequence[str], headings: frozenset[str]) -> str | None:
    """The separator that shows a known heading, or else splits most lines alike. None for a single column."""
    best, best_rank = None, (False, 0.5)
    for delimiter in DELIMITERS:
        rows = [row for row in csv.reader(sample, delimiter=delimiter) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        # Prose may hold a heading's word between commas too, but its rows are long and of no one width.
        usual = width if 2 * count > len(rows) else 0
        likely = (row for at, row in enumerate(rows) if len(row) == usual or (at < 3 and len("".join(row)) < _HEADER))
        named = any(len(row) > 1 and not headings.isdisjoint(map(heading, row)) for row in likely)
        # A separator that other lines have and the heading line lacks is just punctuation.
        alone = any(len(row) == 1 and heading(row[0]) in headings for row in rows[:1])
        rank = (named, count / max(len(rows), 1) + 0.1 * (delimiter == "\t"))
        if width and rank > best_rank and (named or not alone):
            best, best_rank = delimiter, rank
    return best


def heading(cell: object) -> str:
    """A column's name as it is compared."""
    return " ".join(str("" if cell is None else cell).replace("_", " ").split()).casefold()
