"""Seed files with several columns of scores, and the folder that holds a build for each column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import Any

from lexigraph.errors import FormatError, InputError
from lexigraph.files.atomic import names_in, new_folder, would_delete
from lexigraph.files.cells import heading, is_empty, number, text_of
from lexigraph.files.limits import MOST_CELLS, WORD_LIST, past
from lexigraph.files.manifests import MANIFEST, read_manifest, write_manifest
from lexigraph.files.rows import Numbered, Table, without_totals
from lexigraph.files.tables import open_table, suffix_of
from lexigraph.lexicons.reading import COMMENTS, SCORE_HEADINGS, WORD_HEADINGS
from lexigraph.lexicons.store import check_replaceable

VERSION = 1
# Each takes a quarter of a gigabyte while the full graph is propagated.
MOST_DIMENSIONS = 16
_MOST_LISTED = 500
_NOT_SCORES = ("", "id", "#", "index", "rank", "count", "frequency")
_DIMENSION_HEADINGS = ("dimension", "emotion", "affectdimension")
_FLAGS = {"true": 1.0, "yes": 1.0, "x": 1.0, "false": 0.0, "no": 0.0}


def read_columns(path: Path, encoding: str, chosen: Sequence[str] = ()) -> dict[str, dict[str, float]]:
    """Dimension -> word -> score, with the same words in each. Empty if the file is a plain lexicon.

    Unless some are `chosen`, a table has dimensions if it has several columns of numbers and none is headed "score"
    or the like. An empty cell is zero, and a column that goes beyond [-1, 1] is divided by its largest score.
    """
    # A pipe can be read only once, so it is left for the reader of plain lexicons.
    if not chosen and (not path.is_file() or suffix_of(path) in (".xml", ".yml", ".yaml", ".json")):
        return {}
    headings = (*WORD_HEADINGS, *_DIMENSION_HEADINGS)
    with open_table(path, headings, encoding=encoding, comments=COMMENTS, limit=WORD_LIST) as table:
        is_long = len(table.names or ()) == 3 and table.find(_DIMENSION_HEADINGS) is not None
        if not chosen and not is_long and (table.names is None or table.find(SCORE_HEADINGS) is not None):
            return {}
        rows = list(table.rows())
    if is_long or (table.names is None and table.width == 3):
        rows = _widen(table, rows)
    names = table.names or []
    word_at = table.find(WORD_HEADINGS) or 0
    if len(names) * len(rows) > MOST_CELLS:
        raise past(path, MOST_CELLS, "cells")
    rows = [(line, [*cells, *[None] * (len(names) - len(cells))]) for line, cells in rows]
    if chosen:
        columns = [_chosen(table, name) for name in chosen]
    else:
        columns = [at for at, name in enumerate(names) if at != word_at and _holds_scores(name, rows, at)]
        if len(columns) < 2:
            return {}
    if len(columns) > MOST_DIMENSIONS:
        raise InputError(f"{path} has {len(columns)} dimensions; pick at most {MOST_DIMENSIONS} with --dimensions")
    for line, cells in rows:
        if is_empty([table.fitted(line, cells, len(names))[word_at]]):
            raise InputError(f"{path}, line {line} has scores but no word")
    rows = without_totals(rows)
    found: dict[str, dict[str, float]] = {}
    for at in columns:
        # The name becomes a folder's, so it keeps only letters and digits.
        name = re.sub(r"\W+", "-", heading(names[at])).strip("-")[:60]
        if not name or name in found:
            raise InputError(f"{path}: the column {names[at]!r} needs a name of its own, in letters or digits")
        found[name] = _scores(path, names[at], rows, word_at, at)
    return found


def _widen(table: Table, rows: Numbered) -> Numbered:
    """Turn rows of a word, a dimension and a score, as NRC's lexicons have, into a column for each dimension."""
    word_at, name_at = table.find(WORD_HEADINGS) or 0, table.find(_DIMENSION_HEADINGS)
    name_at = 1 if name_at is None else name_at
    score_at = min({0, 1, 2} - {word_at, name_at})
    columns: dict[str, int] = {}
    words: dict[str, tuple[int, dict[int, float]]] = {}
    for line, cells in rows:
        word, name, cell = ([*cells, None, None][at] for at in (word_at, name_at, score_at))
        if (score := _value(cell)) is None or is_empty([name]) or not is_empty(cells[3:]):
            raise InputError(f"{table.name}, line {line}: expected a word, a dimension and a number")
        column = columns.setdefault(heading(name), len(columns))
        words.setdefault(text_of(word), (line, {}))[1][column] = score
        if len(columns) > _MOST_LISTED:
            raise InputError(f"{table.name} names more than {_MOST_LISTED} dimensions, which is the limit")
    if len(words) * len(columns) > MOST_CELLS:
        raise past(table.name, MOST_CELLS, "cells")
    table.names = ["word", *columns]
    return [(line, [word, *map(scores.get, columns.values())]) for word, (line, scores) in words.items()]


def _chosen(table: Table, name: str) -> int:
    at = table.find([name])
    if at is None:
        raise InputError(
            f"{table.name} has no column {name!r}; its headings are {', '.join(table.names or ['missing'])}"
        )
    return at


def _value(cell: Any) -> float | None:
    return 0.0 if is_empty([cell]) else _FLAGS.get(str(cell).strip().casefold(), number(cell))


def _holds_scores(name: str, rows: Numbered, at: int) -> bool:
    filled = [_value(cells[at]) is not None for _, cells in rows if not is_empty([cells[at]])]
    return heading(name) not in _NOT_SCORES and 2 * sum(filled) > len(filled)


def _scores(path: Path, name: str, rows: Numbered, word_at: int, at: int) -> dict[str, float]:
    values = defaultdict(list)
    for line, cells in rows:
        if (value := _value(cells[at])) is None:
            raise InputError(f"{path}, line {line}: expected a number under {name!r}, but found {cells[at]!r:.40}")
        values[text_of(cells[word_at])].append(value)
    scores = {word: fmean(found) for word, found in values.items()}
    if not any(scores.values()):
        raise InputError(f"{path} has no score but 0 under {name!r}; pick the other columns with --dimensions")
    if min(scores.values()) >= 1 and max(scores.values()) > 1:
        raise InputError(f"{path} has scores from {min(scores.values()):g} up under {name!r}; make 0 the neutral one")
    largest = max(1.0, *map(abs, scores.values()))
    return {word: score / largest for word, score in scores.items()}


def check_dimensions_replaceable(folder: Path) -> None:
    """Refuse a folder whose replacement would lose anything but an earlier build, of either kind."""
    try:
        names = read_manifest(folder, "dimensions", VERSION).get("dimensions", ())
    except FormatError:
        check_replaceable(folder)
        return
    for name in sorted(names_in(folder)):
        if name in names:
            check_replaceable(folder / name)
        elif name != MANIFEST:
            raise would_delete(folder, name, "a build")


@contextmanager
def dimension_folders(folder: Path, names: Sequence[str], about: Mapping[str, Any]) -> Iterator[list[Path]]:
    """Yield where to write each dimension's lexicons. They replace `folder` together, or not at all."""
    with new_folder(folder) as draft:
        yield [draft / name for name in names]
        write_manifest(draft, "dimensions", VERSION, {"dimensions": names, **about})
        check_dimensions_replaceable(folder)
