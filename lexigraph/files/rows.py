"""An open table, its rows in batches, and how its header is found."""

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.cells import filled, heading, is_empty, number

SAMPLE_ROWS = 100
BATCH_CHARACTERS = 1 << 20
BATCH_ROWS = 20_000
_LONGEST_TITLE = 3  # rows above the header of a single column; a known word further down is data
_MOST_NOTES = 8  # rows above a header that are as wide as it is
# A row's first line number, its own text with the line break, and its cells.
Row = tuple[int, str, list[Any]]
Numbered = list[tuple[int, list[Any]]]


@dataclass
class Rows:
    """Some rows of a table, as `cells` or as an Arrow batch. Text formats keep each row's own text in `raw`."""

    lines: Sequence[int]
    raw: Iterable[str]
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
        """The line number and cells of each row that is not empty, nor the header again where files were joined."""
        header = self.above[-1][2] if self.above and filled(self.above[-1][2]) > 1 else None
        for batch in self.batches:
            for row in zip(batch.lines, batch.values(), strict=True):
                if not is_empty(row[1]) and row[1] != header:
                    yield row

    def fitted(self, line: int, cells: list[Any], width: int) -> list[Any]:
        """A row as exactly so many cells. One with text beyond them is refused."""
        if len(cells) == width:
            return cells
        if is_empty(cells[width:]):
            return [*cells[:width], *[None] * (width - len(cells))]
        if self.format in ("json", "jsonl"):
            raise InputError(f"{self.name}, line {line} has a key that earlier lines lack; write JSON Lines")
        raise InputError(
            f"{self.name}, line {line} has {len(cells)} cells for {width} columns; "
            "give each column a heading, and quote a cell that holds the separator"
        )


def without_totals(rows: Numbered) -> Numbered:
    """Less a spreadsheet's last row of sums. "Total" is a word too, so its numbers must be their columns' sums."""
    last = rows[-1][1] if len(rows) > 2 else []
    if {"total", "totals", "sum", "grand total"}.isdisjoint(map(heading, last)):
        return rows
    sums = [
        (value, sum(number(cells[at]) or 0 for _, cells in rows[:-1] if at < len(cells)))
        for at, value in enumerate(map(number, last))
        if value is not None
    ]
    return rows[:-1] if sums and all(math.isclose(*pair, rel_tol=0.01, abs_tol=1e-6) for pair in sums) else rows


def find_header(rows: Iterable[list[Any]], wanted: frozenset[str]) -> int | None:
    """The first row with two of the `wanted` headings, or with one and more cells than any row above it."""
    alone, widest, above = None, 1, 0
    for at, cells in enumerate(rows):
        width, known = filled(cells), len(wanted.intersection(map(heading, cells)))
        if known > 1 or (known and width > widest):
            return at
        # A single cell may be a title, so a wider row further down comes first.
        if known and alone is None and widest == 1 and above <= _LONGEST_TITLE:
            alone = at
        widest, above = max(widest, width), above + bool(width)
    return alone


def sample_of(rows: Iterator[Row]) -> list[Row]:
    """Enough of the first rows to find a header in."""
    sample, count, size = [], 0, 0
    for row in rows:
        sample.append(row)
        count, size = count + (not is_empty(row[2])), size + len(row[1]) + len(row[2])
        if count == SAMPLE_ROWS or size > 4 * BATCH_CHARACTERS or len(sample) == BATCH_ROWS:
            break
    return sample


def headed(name: str, form: str, sample: list[Row], rest: Iterator[Rows], wanted: frozenset[str]) -> Table:
    """The table whose first rows are `sample`."""
    at = find_header((cells for _, _, cells in sample), wanted)
    if at is None:
        return Table(name, form, chain(batched(sample), rest), width=max((len(row[2]) for row in sample), default=1))
    line, _, header = sample[at]
    if sum(filled(cells) == filled(header) for _, _, cells in sample[:at]) > _MOST_NOTES:
        message = f"{name}: line {line} was taken for the header, so the rows above it were not read"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
    names = ["" if cell is None else str(cell) for cell in header]
    return Table(name, form, chain(batched(sample[at + 1 :]), rest), names, sample[: at + 1], len(names))


def batched(rows: Iterable[Row]) -> Iterator[Rows]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row[1]) + len(row[2])
        if size > BATCH_CHARACTERS or len(batch) == BATCH_ROWS:
            yield Rows(*zip(*batch, strict=True))
            batch, size = [], 0
    if batch:
        yield Rows(*zip(*batch, strict=True))
