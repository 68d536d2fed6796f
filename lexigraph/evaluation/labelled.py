"""Reads texts with labels."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError
from lexigraph.files.tables import TEXT_HEADINGS, is_empty, open_table
from lexigraph.lexicons.polarity import polarity

_LABEL_HEADINGS = ("label", "sentiment", "polarity", "class", "stars", "rating")
# Scales that have no negative numbers: their neutral point, by the labels that a file uses.
_MIDPOINTS = (
    ({0, 1}, 0.5),
    ({0, 2, 4}, 2.0),
    ({0, 1, 2}, 1.0),
    ({1, 2}, 1.5),
    ({1, 2, 3}, 2.0),
    ({1, 2, 3, 4, 5}, 3.0),
)


class Labelled(NamedTuple):
    """Texts, and for each 1, -1 or 0 for neutral."""

    texts: list[str]
    labels: NDArray[np.int8]


def read_labelled(path: str | Path, encoding: str = "utf-8") -> Labelled:
    """A table with `label` and `text` columns, or two columns with no header."""
    with open_table(Path(path), (*TEXT_HEADINGS, *_LABEL_HEADINGS), encoding=encoding) as table:
        rows = list(table.rows())
        label_at, text_at = table.find(_LABEL_HEADINGS), table.find(TEXT_HEADINGS)
    if table.names is None and table.width == 2:
        label_at = max(
            (0, 1), key=lambda at: sum(polarity(cells[at]) is not None for _, cells in rows[:200] if cells[at:])
        )
        text_at = 1 - label_at
    if label_at is None or text_at is None or not rows:
        raise InputError(f"{path} needs rows under a 'label' and a 'text' column")
    texts, values = [], []
    for line, cells in rows:
        if not is_empty(cells[len(table.names or "..") :]):
            raise InputError(
                f"{path}, line {line} has too many cells; put quotation marks around a text that holds the separator"
            )
        label, text = (cells[at] if at < len(cells) else None for at in (label_at, text_at))
        if (value := polarity(label)) is None:
            raise InputError(f"{path}, line {line}: {label!r:.40} is not a label; use pos, neg and neu, or numbers")
        texts.append("" if text is None else str(text))
        values.append(value)
    used, midpoint = set(values), 0.0
    numeric = all(str(cells[label_at]).strip()[:1].isdigit() for _, cells in rows)
    if numeric:
        midpoint = next(
            (middle for scale, middle in _MIDPOINTS if used <= scale and min(used) < middle < max(used)), np.nan
        )
        if np.isnan(midpoint):
            raise InputError(
                f"{path} has labels from {min(used):g} to {max(used):g}, and no clear middle; use pos, neg and neu"
            )
    return Labelled(texts, np.sign(np.array(values) - midpoint).astype(np.int8))
