"""What a cell holds, however it was typed."""

import math
import re
from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

_MARKS = str.maketrans({",": ".", "٫": ".", "−": "-", "–": "-"})
# Accountants write (0.5) or 0.5- for -0.5.
_DRESSED = re.compile(r"\((?P<loss>[\d.]+)\)|(?P<debit>[\d.]+)-|(?P<percent>[-+]?[\d.]+) ?%")


def heading(cell: object) -> str:
    """A column's name as it is compared."""
    text = normalize("NFKC", str("" if cell is None else cell))
    return " ".join(text.replace("_", " ").split()).casefold()


def text_of(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def is_empty(cells: Sequence[Any]) -> bool:
    for cell in cells:  # noqa: SIM110 (this runs for every row, and all() takes three times as long)
        if cell is not None and (not isinstance(cell, str) or cell.strip()):
            return False
    return True


def filled(cells: Sequence[Any]) -> int:
    return sum(map(bool, map(text_of, cells)))


def used_width(cells: Sequence[Any]) -> int:
    """How many cells a row has, less the empty ones at its end."""
    return next((at for at in range(len(cells), 0, -1) if text_of(cells[at - 1])), 0)


def number(cell: Any) -> float | None:
    """A cell's finite number, written with a decimal point or comma; or None."""
    scale = 1.0
    if isinstance(cell, str):
        cell = (cell.replace(",", ".") if cell.isascii() else normalize("NFKC", cell).translate(_MARKS)).strip()
        if cell.endswith((")", "-", "%")) and (found := _DRESSED.fullmatch(cell)):
            cell, scale = found[found.lastindex or 0], 100.0 if found["percent"] else -1.0
    try:
        value = float(cell) / scale
    except (TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None
