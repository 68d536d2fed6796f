"""An open table, its rows in batches, and how its header is found."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO, Any

import pyarrow as pa

from lexigraph.errors import InputError
from lexigraph.files.delimited import heading

SAMPLE_ROWS = 100
BATCH_CHARACTERS = 4 << 20
BATCH_ROWS = 20_000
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


def headed(name: str, rows: Iterator[Row], wanted: frozenset[str]) -> Table:
    sample = list(islice(rows, SAMPLE_ROWS))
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
        return Table(name, "", batched(chain(sample, rows)), width=max((len(row[2]) for row in sample), default=1))
    names = ["" if cell is None else str(cell) for cell in sample[header][2]]
    return Table(name, "", batched(chain(sample[header + 1 :], rows)), names, sample[: header + 1])


def batched(rows: Iterator[Row]) -> Iterator[Rows]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row[1])
        if size > BATCH_CHARACTERS or len(batch) == BATCH_ROWS:
            yield Rows(*zip(*batch, strict=True))
            batch, size = [], 0
    if batch:
        yield Rows(*zip(*batch, strict=True))
