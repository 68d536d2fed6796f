"""Options and output that several commands share."""

import codecs
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

EXISTING = click.Path(exists=True, path_type=Path)
NEW = click.Path(path_type=Path)


def _known_encoding(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except LookupError as error:
        raise click.BadParameter(f"{name!r} is not a text encoding") from error


def split_names(_context: click.Context, _parameter: click.Parameter, names: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in (names or "").split(",") if name.strip())


lexicons = click.option("--lexicons", type=NEW, metavar="DIR", help="Your own build, in place of the release.")
add = click.option("--add", type=EXISTING, metavar="FILE", help="Words to add or override; a score of 0 removes one.")
lexicon = click.option("--lexicon", type=EXISTING, metavar="FILE", help="Score with these words only.")
encoding = click.option("--encoding", default="utf-8", callback=_known_encoding, help="The encoding of text files.")
mirror = click.option("--mirror", type=EXISTING, metavar="DIR", help="A folder with copies of the sources.")
sources = click.option(
    "--sources",
    callback=split_names,
    metavar="NAME,...",
    help="Sources or groups. [default: bundled; open with --mirror]",
)


def confirmation(yes: bool, outcome: str) -> Callable[[int], None]:
    """Asks before texts go to a paid service. `outcome` says what a refusal means."""

    def confirm(_characters: int) -> None:
        if not yes and not (sys.stdin.isatty() and click.confirm("Send them?", err=True)):
            raise click.ClickException(f"{outcome}; --yes accepts the cost")

    return confirm


def print_row(cells: Iterable[object]) -> None:
    """A tab-separated line of a report."""
    click.echo(
        "\t".join("" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    )
