"""Lexicons that are tables: bare lists, words with scores or labels, and NRC's flags."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import dropwhile
from pathlib import Path
from typing import Any

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.cells import heading, is_empty, number
from lexigraph.files.extended import as_text
from lexigraph.files.limits import MOST_CELLS, past
from lexigraph.files.rows import Numbered, Table, without_totals
from lexigraph.lexicons.polarity import polarity, sign_in_name
from lexigraph.lexicons.readers import OTHER_CATEGORIES, SCORE_HEADINGS, WORD_HEADINGS, Scored

_SAMPLE = 200
_TITLE_ROWS = 20
_FAR_BEYOND = 20
_COMMENT = re.compile(r";(?:[;\w\s]{2}|;?$)|# ")  # but not ;) or ;D
_SPOILT = re.compile(r"(?i)^(?:nan?|n/a|-?inf|null|#.*)$|^\W*\d|\s-?\d[.,\d]*$")


def from_table(path: Path, table: Table, lines: Iterable[tuple[int, str]]) -> Scored:
    """`lines` has the text of each row, where the table is text."""
    rows = list(table.rows())
    if table.above and _is_entry(table):
        rows[:0] = [(line, cells) for line, _, cells in table.above if not is_empty(cells)]
        table.names = None
    if not rows:
        return iter(())
    widths = {len(cells) for _, cells in rows}
    width = max(len(table.names or ()), *widths)
    if width * len(rows) > MOST_CELLS:
        raise past(table.name, MOST_CELLS, "cells")
    for cells in (cells for _, cells in rows if len(cells) < width) if widths != {width} else ():
        cells += [None] * (width - len(cells))
    scored = _columns_where(rows, lambda cell: polarity(cell) is not None)
    sign = sign_in_name(path.name)
    if sign is not None and not any(scored):
        return _bare(table, rows, dict(lines), sign)
    return _flagged(rows) or _by_sign(table, rows) or _scored(table, rows, scored)


def _is_entry(table: Table) -> bool:
    """Whether the row taken for a header is an entry, such as `value 2`, or "weight" in a list of words."""
    cells = [cell for cell in table.above[-1][2] if not is_empty([cell])]
    if len(cells) == 1:
        return heading(cells[0]) not in WORD_HEADINGS or sum(not is_empty(row[2]) for row in table.above) > 2
    known = sum(heading(cell) in (*WORD_HEADINGS, *SCORE_HEADINGS) for cell in cells)
    is_pair = len(cells) == 2 and any(polarity(cell) is not None for cell in cells)
    return known == 1 and (is_pair or any(number(cell) is not None for cell in cells))


def _columns_where(rows: Numbered, test: Callable[[Any], bool]) -> list[int]:
    """The columns where at least half of the cells pass."""
    sample = [cells for _, cells in rows[:: len(rows) // _SAMPLE + 1]]
    return [at for at, column in enumerate(zip(*sample, strict=True)) if 2 * sum(map(test, column)) >= len(sample)]


def _word(cell: Any) -> str:
    word = str(cell).strip()
    return word[1:] if word[:1] == "'" and as_text(word[1:]) == word else word  # a spreadsheet's mark for text


def _word_column(table: Table | None, rows: Numbered, taken: Sequence[int]) -> int | None:
    if table and (named := table.find(WORD_HEADINGS)) is not None:
        return named
    textual = _columns_where(rows, lambda cell: not is_empty([cell]) and number(cell) is None)
    return next((at for at in textual if at not in taken), None)


def _is_several(cells: list[Any]) -> bool:
    """Whether a row is more than a phrase, which has at most one comma and a space after it."""
    parts = [str(cell) for cell in cells if not is_empty([cell])]
    return len(parts) > 2 or (len(parts) == 2 and not parts[1].startswith(" "))


def _bare(table: Table, rows: Numbered, lines: dict[int, str], sign: float) -> Scored:
    word_at = _word_column(table, rows, ()) or 0
    has_columns = table.names is not None or table.format == "xlsx" or table.delimiter == "\t"
    if not has_columns and table.delimiter and 2 * sum(_is_several(cells) for _, cells in rows) > len(rows):
        if len(rows) > 1:
            raise InputError(
                f"{table.name} has several cells in a row; put a word on each line, or head a column 'word'"
            )
        yield from ((word, sign) for word in _words(rows[0][1]) if word)
        return
    for line, cells in rows:
        rest = cells[word_at + 1 :]
        # A comma in a bare list is part of a phrase.
        word = cells[word_at] if has_columns or is_empty(rest) else lines.get(line, cells[word_at])
        is_title = line == rows[0][0] and any(number(cell) is not None for cell in rest)  # with a count beside it
        if not is_title and not is_empty([word]) and not _COMMENT.match(lines.get(line, "")):
            yield _word(word), sign


def _flagged(rows: Numbered) -> Scored | None:
    """NRC's layout: a word, a category, and 0 or 1."""
    categories = _columns_where(rows, lambda cell: heading(cell) in {"positive", "negative", *OTHER_CATEGORIES})
    flags = [at for at in _columns_where(rows, lambda cell: number(cell) in (0, 1)) if at - 1 in categories]
    word_at = _word_column(None, rows, [at - 1 for at in flags])
    if (
        not flags
        or word_at is None
        or not {number(it) for it in {str(cells[flags[0]]) for _, cells in rows}} <= {0, 1, None}
    ):
        return None
    # NRC gives a word a row for each category. With one row a word, the flag marks something else, such as slang.
    is_single = 4 * len({str(cells[word_at]) for _, cells in rows}) > 3 * len(rows)
    if is_single and any(number(cells[flags[0]]) == 0 for _, cells in rows):
        return None
    label = cache(polarity)
    chosen = ((cells[word_at], label(str(cells[flags[0] - 1]))) for _, cells in rows if number(cells[flags[0]]))
    return ((_word(word), sign) for word, sign in chosen if sign and word is not None)


def _by_sign(table: Table, rows: Numbered) -> Scored | None:
    """A positive and a negative column, which hold either each word's two scores or two lists of words."""
    if table.find(SCORE_HEADINGS) is not None:
        return None
    tops = (
        [(table.names, rows)] if table.names else [(row[1], rows[at:]) for at, row in enumerate(rows[:_TITLE_ROWS], 1)]
    )
    for names, below in tops:
        signs = [sign_in_name(str(name)) for name in names]
        if signs.count(1) != 1 or signs.count(-1) != 1 or not below:
            continue
        good, bad = signs.index(1), signs.index(-1)
        if good not in _columns_where(below, lambda cell: number(cell) is not None):
            lists = ((cells[at], sign) for _, cells in below for at, sign in ((good, 1.0), (bad, -1.0)))
            return ((_word(word), sign) for word, sign in lists if not is_empty([word]))
        if (word_at := _word_column(table, below, (good, bad))) is not None:
            found = ((cells[word_at], (number(cells[good]) or 0) - (number(cells[bad]) or 0)) for _, cells in below)
            return ((_word(word), score) for word, score in found if not is_empty([word]))
    return None


def _is_above_entries(word: Any, cell: Any) -> bool:
    """Whether a first row is a title or headings, and not an entry, even one whose score is spoilt."""
    if is_empty([cell]):
        return not (str(word).isalpha() and str(word).islower() and word is not None)
    return _is_heading(cell)


def _is_heading(cell: Any) -> bool:
    return not is_empty([cell]) and polarity(cell) is None and not _SPOILT.search(str(cell).strip())


def _scored(table: Table, rows: Numbered, candidates: list[int]) -> Scored:
    if table.names and table.format in ("csv", "tsv") and len(rows[0][1]) > len(table.names):
        rows = [(line, table.fitted(line, cells, len(table.names))) for line, cells in rows]
    score_at = table.find(SCORE_HEADINGS)
    if score_at is None:
        word_at = _word_column(table, rows, ())
        after = [at for at in candidates if word_at is not None and at > word_at]
        candidates = after or [at for at in candidates if _word_column(table, rows, [at]) not in (None, at)]
        # Headings that are not known still show that the columns mean different things.
        tops = (cells for _, cells in rows[:_TITLE_ROWS] if all(_is_heading(cells[at]) for at in candidates))
        if not candidates or (len(candidates) > 1 and (table.names or any(tops))):
            raise InputError(
                f"{table.name}: cannot tell which column holds the scores; give it the heading 'score', "
                "or put 'positive' or 'negative' in the name of a bare list"
            )
        score_at = candidates[0]
    if (word_at := _word_column(table, rows, [score_at])) is None:
        raise InputError(f"{table.name}: cannot tell which column holds the words; give it the heading 'word'")
    if table.names is None:
        # Above the first scored row are a title, or headings in other words.
        rows = list(dropwhile(lambda row: _is_above_entries(row[1][word_at], row[1][score_at]), rows))
        pairs = (",".join(map(str, cells[score_at : score_at + 2])) for _, cells in rows)
        if table.delimiter == "," and any(re.fullmatch(r"[-+]?\d+,\d+", pair) for pair in pairs):
            raise InputError(
                f"{table.name} may use commas both between cells and in numbers; "
                "use semicolons or decimal points, or head the columns 'word' and 'score'"
            )
    rows = without_totals(rows)
    words, column = ([cells[at] for _, cells in rows] for at in (word_at, score_at))
    words, scores = _words(words), _polarities(column)
    if table.names is None and " " in "".join(words[:1]) and _is_out_of_scale(scores):
        raise InputError(
            f"{table.name}, line {rows[0][0]} looks like a title with a number; remove it, or add headings"
        )
    unread = [at for at, score in enumerate(scores) if score is None or not words[at]]
    odd = [
        (line, cells[word_at], cells[score_at])
        for line, cells in map(rows.__getitem__, unread)
        if heading(cells[score_at]) not in OTHER_CATEGORIES and not str(cells[0]).startswith("# ")
    ]
    if odd:
        line, word, cell = odd[0]
        problem = f"{table.name}, line {line}: expected a word and a score or label, but found {word!r} and {cell!r}"
        # Published lists have a few undecided entries, and their readers cannot be asked to edit them.
        if len(odd) > len(rows) // 100:
            raise InputError(problem)
        warnings.warn(f"{problem}; {len(odd)} such rows were left out", LexigraphWarning, stacklevel=2)
    return ((word, score) for word, score in zip(words, scores, strict=True) if word and score is not None)


def _is_out_of_scale(scores: list[float | None]) -> bool:
    """Whether the first score would shrink all the others to nothing."""
    first, *others = (abs(score or 0) for score in scores)
    return first > _FAR_BEYOND * max([1.0, *others]) and bool(others)


def _words(cells: list[Any]) -> list[str]:
    # Most cells need nothing done, and a call for each would double the time.
    return [it.strip() if isinstance(it, str) and "'" not in it else "" if it is None else _word(it) for it in cells]


def _polarities(cells: list[Any]) -> list[float | None]:
    read = cache(polarity)
    return [read(cell) if isinstance(cell, str) else polarity(cell) for cell in cells]
