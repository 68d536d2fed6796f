"""Users' text, made safe and coloured for a terminal or a page."""

import html
import re
from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width

# Blue and orange stay apart for colour-blind readers.
POSITIVE, NEGATIVE, QUIET = "#1f6fb2", "#c8501e", "#6b7280"
# Control characters could move a terminal's cursor, and direction marks could reorder the numbers beside a word.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_STRONG = 0.5


def printable(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))


def escaped(text: str) -> str:
    # Notebooks typeset whatever lies between two dollar signs in one text node.
    return html.escape(printable(text)).replace("$", "<span>$</span>")


def coloured(text: str, value: float, colour: bool) -> str:
    """Blue for a positive value and red for a negative one, in bold if it is strong."""
    if not colour or not value:
        return text
    return f"\x1b[{int(abs(value) >= _STRONG)};{94 if value > 0 else 31}m{text}\x1b[0m"


def shaded(text: str, value: float, title: str = "") -> str:
    """HTML for a text on a background that deepens with the value, and suits light and dark themes."""
    shade = f"{POSITIVE if value > 0 else NEGATIVE}{round(30 + 130 * min(1.0, abs(value))) if value else 0:02x}"
    style = f"background:{shade};border-radius:3px;padding:1px 2px"
    return f'<span style="{style}" title="{html.escape(title)}">{escaped(text)}</span>'


def _width(text: str) -> int:
    return sum(0 if category(it) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(it) in "WF") for it in text)


def text_table(rows: Sequence[Sequence[str]], values: Iterable[float], colour: bool) -> list[str]:
    """Aligned lines, each in the colour of its value."""
    rows = [[" ".join(printable(cell).split()) for cell in row] for row in rows]
    widths = [min(40, max(map(_width, column))) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return [coloured("  ".join(row).rstrip(), value, colour) for row, value in zip(padded, values, strict=True)]


def html_table(names: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table from cells that are HTML already."""
    style = 'style="text-align:start;padding:2px 14px 2px 0"'
    head = "".join(f"<th {style}>{name}</th>" for name in names)
    body = "".join("<tr>" + "".join(f"<td {style}><bdi>{cell}</bdi></td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def page(fragment: str) -> str:
    style = "font:16px/1.5 system-ui,sans-serif;margin:1.5em"
    return f'<!doctype html>\n<meta charset="utf-8">\n<title>Lexigraph</title>\n<body style="{style}">\n{fragment}'
