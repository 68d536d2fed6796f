"""Delimited text as people save it: any common separator, quoted or not."""

import csv
import math
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence

from lexigraph.errors import InputError
from lexigraph.files.blocks import regular_rows
from lexigraph.files.cells import heading, is_empty, used_width
from lexigraph.files.limits import LONGEST_ROW, MOST_COLUMNS, MOST_SEPARATORS, past
from lexigraph.files.lines import split
from lexigraph.files.rows import Row, Rows, Table, batched, find_header, headed, sample_of

# In the order that breaks a tie: decimal commas make a file with semicolons look comma-separated too.
DELIMITERS = ("\t", ";", ",", "|")
_HEADER = 300
_WORTHWHILE = 300  # rows


class Splitter:
    """Splits blocks of lines into rows. A quoted cell may span lines. `padded` text has a space after separators."""

    def __init__(self, name: str, blocks: Iterator[str], delimiter: str, padded: bool = False) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
        self._name, self._blocks, self._delimiter, self._padded = name, blocks, delimiter, padded
        # What is left to read: lines, then the rest of their block, then other blocks.
        self._waiting, self._ahead = deque[str](), ""
        self._taken, self._line = list[str](), 1
        self.width = 0  # once this is known, `batches` can take whole blocks

    def _feed(self) -> Iterator[str]:
        waiting, taken, size, separators = self._waiting, self._taken, 0, 0
        while True:
            if not waiting:
                waiting.extend(split(self._next_block()))
                if not waiting:
                    return
            line = waiting.popleft()
            taken.append(line)
            if len(taken) == 1 and len(line) > MOST_SEPARATORS and line.count(self._delimiter) > MOST_SEPARATORS:
                raise past(f"{self._name}, line {self._line}", MOST_SEPARATORS, "separators")
            if len(taken) == 1:
                size = separators = 0
            else:
                size, separators = size + len(line), separators + line.count(self._delimiter) + 1
                if size > LONGEST_ROW or separators > MOST_SEPARATORS:
                    raise csv.Error("it runs past the limit for a row")
            yield line

    def _reader(self) -> Iterator[list[str]]:
        return csv.reader(self._feed(), delimiter=self._delimiter, skipinitialspace=self._padded, strict=True)

    def rows(self, until: float = math.inf) -> Iterator[Row]:
        """The next rows that start before a line."""
        reader, taken, is_tabbed = self._reader(), self._taken, self._delimiter == "\t"
        while self._line < until:
            try:
                if (cells := next(reader, None)) is None:
                    return
                # Tab-separated files are often written with no quoting, so a text may just start with a quotation mark.
                stray = is_tabbed and len(taken) > 1 and any("\t" in cell for cell in cells)
            except csv.Error as error:
                if not is_tabbed and (len(taken) > 1 or "expected after" not in str(error)):
                    raise InputError(
                        f"{self._name}, line {self._line}: a quoted cell is not closed properly ({error})"
                    ) from error
                stray = True
            if stray or cells is None:
                self._waiting.extendleft(reversed(taken[1:]))
                del taken[1:]
                cells, reader = self._leniently(taken[0].rstrip("\r\n")), self._reader()
            if len(cells) > MOST_COLUMNS:
                raise past(f"{self._name}, line {self._line}", MOST_COLUMNS, "columns")
            row = self._line, "".join(taken), cells
            self._line += len(taken)
            taken.clear()
            yield row

    def _leniently(self, line: str) -> list[str]:
        if self._delimiter == "\t":
            return line.split("\t")
        return next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=self._padded))

    def _next_block(self) -> str:
        block, self._ahead = self._ahead or next(self._blocks, ""), ""
        return block

    def batches(self) -> Iterator[Rows]:
        """All the rows that are left: regular ones by the block, and the others one at a time."""
        stretch = 1
        while text := "".join(self._waiting) + self._ahead or next(self._blocks, ""):
            self._waiting.clear()
            found = None if self._padded else regular_rows(text, self._delimiter, self.width, self._line)
            if found:
                rows, self._line, text = found
                yield rows
            # Each try has its cost, so the more of them fail, the more characters go by before the next.
            stretch = 1 if found and len(found[0].lines) > _WORTHWHILE else min(8 * stretch + 4096, LONGEST_ROW)
            cut = text.find("\n", stretch) + 1 or len(text)
            self._waiting.extend(split(text[:cut]))
            self._ahead = text[cut:]
            yield from batched(self.rows(self._line + len(self._waiting)))


def delimited_table(name: str, blocks: Iterator[str], top: Sequence[str], wanted: frozenset[str]) -> Table:
    """`top` has the first lines of `blocks` that are not empty."""
    delimiter = find_delimiter(top, wanted)
    splitter = Splitter(name, blocks, delimiter or "\t", delimiter is not None and _is_padded(top, delimiter))
    sample = sample_of(splitter.rows())
    table = headed(name, "tsv" if delimiter == "\t" else "csv", sample, splitter.batches(), wanted)
    # Rows may end in a separator that the header lacks.
    table.delimiter, splitter.width = delimiter, max([1, table.width, *(len(cells) for _, _, cells in sample[-1:])])
    return table


def _is_padded(top: Sequence[str], delimiter: str) -> bool:
    rows = [row for row in csv.reader(top, delimiter=delimiter) if len(row) > 1]
    return delimiter != "\t" and 2 * sum(all(cell[:1] == " " for cell in row[1:]) for row in rows) > len(rows)


def shows_header(top: Sequence[str], wanted: frozenset[str]) -> bool:
    """Whether lines that may be prose are a table: one has a known heading, and most below it have as many cells."""
    if not (delimiter := find_delimiter(top, wanted)):
        return False
    rows = [row for row in csv.reader(top, delimiter=delimiter, skipinitialspace=True) if not is_empty(row)]
    if (at := find_header(rows, wanted)) is None or len(rows[at]) < 2:
        return False
    if not (below := rows[at + 1 :]):  # only a header, as in `id,text`; or one line of prose
        return len("".join(rows[at])) < _HEADER and f"{delimiter} " not in top[-1]
    return 2 * sum(max(2, used_width(rows[at])) <= len(row) <= len(rows[at]) + 1 for row in below) > len(below)


def find_delimiter(top: Sequence[str], headings: frozenset[str]) -> str | None:
    """The separator that shows a known heading, or else splits most lines alike. None for a single column."""
    if top and (hint := re.fullmatch(r'"?sep=([\t-~])"?[,;\s]*', top[0], re.IGNORECASE)):  # Excel's own way to say
        return hint[1]
    best, best_rank = None, (False, 0.5)
    for delimiter in DELIMITERS:
        rows = [row for row in csv.reader(top, delimiter=delimiter, skipinitialspace=True) if any(row)]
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
