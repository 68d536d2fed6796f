"""The ways in which files write "positive", "negative" and "neutral"."""

import re
from typing import Any

from lexigraph.files.cells import number

# "very positive" is positive; "not positive", and Lexicoder's "neg_positive", are not.
_DEGREE = r"(?:(?!(?:not?|non|neg)[_ ])\w+[_ ])?"
_SIGNS = (
    (1.0, re.compile(rf"\+|p|good|posemo|{_DEGREE}pos(?:itiv[eoa]?|itif)?|ポジ.*|正面.*")),
    (-1.0, re.compile(rf"-|n|bad|negemo|{_DEGREE}neg(?:ativ[eoa]?|atif)?|ネガ.*|负面.*")),
    (0.0, re.compile(r"e|neu|neut(?:ral|re|ro)?|objective|both|mixed|none")),
)
_IN_NAME = (
    (1.0, re.compile(r"positiv|(?<![a-z])pos(?![a-z])|正面")),
    (-1.0, re.compile(r"negativ|(?<![a-z])neg(?![a-z])|负面|負面")),
)


def polarity(cell: Any) -> float | None:
    """A cell's number, or the sign that its label stands for; None if it is neither."""
    value = number(cell)
    if value is None and isinstance(cell, str):
        label = cell.strip().casefold()
        return next((sign for sign, pattern in _SIGNS if pattern.fullmatch(label)), None)
    return value


def sign_in_name(name: str) -> float | None:
    """The sign that a name such as `negative-words.txt` gives to a bare list."""
    signs = [sign for sign, pattern in _IN_NAME if pattern.search(name.casefold())]
    return signs[0] if len(signs) == 1 else None
