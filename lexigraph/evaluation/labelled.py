"""Reads texts with labels."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.cells import is_empty, number, text_of, used_width
from lexigraph.files.limits import TEXTS
from lexigraph.files.rows import Numbered, without_totals
from lexigraph.files.tables import TEXT_HEADINGS, open_table
from lexigraph.lexicons.polarity import polarity

_LABEL_HEADINGS = ("label", "labels", "sentiment", "polarity", "class", "stars", "rating")
# Scales that have no negative numbers: their neutral point, by the labels that a file uses.
_STARS = ({1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5}, 3.0)
_MIDPOINTS = (
    ({0, 1}, 0.5),
    ({0, 0.5, 1}, 0.5),
    ({0, 2, 4}, 2.0),
    ({0, 1, 2}, 1.0),
    ({1, 2}, 1.5),
    ({1, 2, 3}, 2.0),
    _STARS,
    ({0, 1, 2, 3, 4}, 2.0),
)
_SAMPLE_ROWS = 200
_TRUTHS = {"true": "1", "false": "0"}  # as spreadsheets and pandas save a column of them


class Labelled(NamedTuple):
    """Texts, and for each 1, -1 or 0 for neutral."""

    texts: list[str]
    labels: NDArray[np.int8]


@lru_cache(1024)
def _read(label: str) -> tuple[float | None, bool]:
    """A label's value, and whether it is a number."""
    text = normalize("NFKC", label).strip().removesuffix(".")
    text = _TRUTHS.get(text.lower(), text)
    return polarity(text), number(text) is not None


def _value(label: Any) -> float | None:
    return _read(label)[0] if isinstance(label, str) else number(label)


def signs(
    labels: Sequence[Any], source: str, lines: Sequence[int] | None = None, *, stars: bool = False
) -> NDArray[np.int8]:
    """1, -1 or 0 for each label: a word, a signed number, or a number on a common scale. `source` is for messages."""
    values = list(map(_value, labels))
    if None in values:
        at = values.index(None)
        place = f"line {lines[at]}" if lines else f"position {at}"
        raise InputError(f"{source}, {place}: {labels[at]!r:.40} is not a label; use pos, neg and neu, or numbers")
    found, midpoint = np.array(values, float), 0.0
    used, numeric = set(found.tolist()), [not isinstance(label, str) or _read(label)[1] for label in labels]
    if not all(numeric) and np.abs(found).max() > 1:
        raise InputError(f"{source}: the labels mix words and ratings; use one or the other")
    if stars and all(numeric) and used <= _STARS[0]:
        midpoint = _STARS[1]
    elif used and all(numeric) and min(used) >= 0:
        midpoint = next((mid for scale, mid in _MIDPOINTS if used <= scale and min(used) < mid < max(used)), np.nan)
        if np.isnan(midpoint):
            raise InputError(
                f"{source}: labels from {min(used):g} to {max(used):g} have no clear middle; use pos, neg and neu"
            )
    return np.asarray(np.sign(found - midpoint), np.int8)


def _cell(cells: list[Any], at: int) -> Any:
    return cells[at] if at < len(cells) else None


def _unnamed_columns(rows: Numbered) -> tuple[int | None, int | None]:
    """With no header: the one column that holds labels, and of the others the one with the most text."""
    width = max((len(cells) for _, cells in rows), default=0)
    columns = [[it for _, cells in rows if not is_empty([it := _cell(cells, at)])] for at in range(width)]
    labels = [at for at, cells in enumerate(columns) if 2 * sum(_value(it) is not None for it in cells) > len(cells)]
    texts = [at for at, cells in enumerate(columns) if cells and at not in labels]
    # Beside words, a column of numbers is an index.
    labels = [at for at in labels if any(number(cell) is None for cell in columns[at])] or labels
    if len(labels) != 1 or not texts:
        return None, None
    return labels[0], max(texts, key=lambda at: sum(len(str(cell)) for cell in columns[at]))


def _below_headings(path: str | Path, rows: Numbered, label_at: int) -> Numbered:
    """Less a first row that has some other word in place of a label."""
    line, label = rows[0][0], text_of(_cell(rows[0][1], label_at))
    if _value(label) is not None or not label.replace(" ", "").isalpha():
        return rows
    warnings.warn(f"{path}, line {line} was taken for headings, as {label!r:.40} is no label", LexigraphWarning, 3)
    return rows[1:]


def read_labelled(path: str | Path, encoding: str = "utf-8") -> Labelled:
    """A table with `label` and `text` columns, with or without a header. Rows that lack either are left out."""
    with open_table(Path(path), (*TEXT_HEADINGS, *_LABEL_HEADINGS), encoding=encoding, limit=TEXTS) as table:
        rows = without_totals(list(table.rows()))
        label_at, text_at = table.find(_LABEL_HEADINGS), table.find(TEXT_HEADINGS)
        stars = label_at is not None and label_at == table.find(["stars"])
    if table.names is None:
        label_at, text_at = _unnamed_columns(rows[:_SAMPLE_ROWS])
    if label_at is None or text_at is None:
        has = f"its columns are {', '.join(table.names)}" if table.names else "put those headings above them"
        raise InputError(f"{path} needs a 'label' and a 'text' column; {has:.300}")
    if table.names is None:
        rows = _below_headings(path, rows, label_at)
    width = len(table.names or ())
    if not width:  # a cell after the text may be the rest of it, unless every row has one
        width = max(label_at + 1, text_at + 1, min(used_width(cells) for _, cells in rows))
    fitted = ((line, table.fitted(line, cells, width)) for line, cells in rows)
    found = [(line, cells[label_at], cells[text_at]) for line, cells in fitted]
    whole = [(line, label, text) for line, label, text in found if not is_empty([label]) and not is_empty([text])]
    if not whole:
        raise InputError(f"{path} has no row with both a label and a text")
    lines, labels, texts = zip(*whole, strict=True)
    labelled = Labelled(list(map(str, texts)), signs(labels, str(path), lines, stars=stars))
    if left_out := len(found) - len(whole):
        warnings.warn(
            f"{path}: left out {left_out} of {len(found)} rows, which lack a label or a text", LexigraphWarning, 2
        )
    return labelled
