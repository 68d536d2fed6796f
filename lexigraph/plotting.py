"""What every picture shares: fonts for any script and an atomic save."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from lexigraph.display import NEGATIVE, POSITIVE, printable
from lexigraph.errors import InputError, MissingExtraError
from lexigraph.files.atomic import new_file

PICTURE_FORMATS = ("png", "svg", "pdf")
_DPI = 110
_FONT = "DejaVu Sans"


def _check(path: Path | None = None) -> None:
    if path and path.suffix[1:].lower() not in PICTURE_FORMATS:
        raise InputError(f"{path} must end in one of .{', .'.join(PICTURE_FORMATS)}")
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise MissingExtraError("A picture", "plot") from error


@cache
def _font_for(character: str) -> str | None:
    """Matplotlib's own font if it has the character, else an installed one."""
    from matplotlib import font_manager

    upright = [it for it in font_manager.fontManager.ttflist if it.style == "normal" and it.weight in (400, 500)]
    for font in sorted(upright, key=lambda font: (font.name != _FONT, "Sans" not in font.name, font.name)):
        is_real = "Last Resort" not in font.name and Path(font.fname).exists()
        if is_real and font_manager.get_font(font.fname).get_char_index(ord(character)):
            return font.name
    return None


def legible(label: str) -> str:
    """A label with Latin letters for what no installed font can show."""
    from anyascii import anyascii

    _check()
    return "".join(it if it == "\n" or _font_for(it) else anyascii(it) for it in printable(label))


@contextmanager
def picture(path: str | os.PathLike[str], size: tuple[float, float], labels: Iterable[str]) -> Iterator[Any]:
    """Yield axes to draw on, and save them. `size` is in inches, and `labels` is the users' text that will be drawn."""
    _check(path := Path(path))
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    families = [_FONT, *sorted({_font_for(it) or _FONT for it in "".join(labels).replace("\n", "")} - {_FONT})]
    with rc_context({"font.family": families, "font.size": 9, "text.parse_math": False, "text.usetex": False}):
        figure = Figure(size)
        yield figure.subplots()
        with new_file(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower(), dpi=_DPI, bbox_inches="tight")


def diverging() -> Any:
    from matplotlib.colors import LinearSegmentedColormap

    return LinearSegmentedColormap.from_list("polarity", [NEGATIVE, "white", POSITIVE])
