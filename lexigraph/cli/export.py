from pathlib import Path
from typing import Any

import click

from lexigraph.cli import options
from lexigraph.lexicons.exports import FORMATS, Filters, export
from lexigraph.lexicons.store import open_store
from lexigraph.progress import counted

_SHARE = click.FloatRange(0, 1)


@click.command()
@click.argument("languages", nargs=-1, metavar="[LANG...]")
@click.option("--format", "form", type=click.Choice(list(FORMATS), case_sensitive=False), default="tsv")
@click.option("--out", required=True, type=options.NEW, metavar="DIR")
@click.option("--min-confidence", type=_SHARE, default=0.0, help="Leave out entries that are less sure.")
@click.option("--min-zipf", type=click.FloatRange(0, 9), default=0.0, help="Leave out rarer words: 3 is one a million.")
@click.option("--min-score", type=_SHARE, default=0.0, help="Leave out entries that are nearer to zero.")
@click.option("--base-forms", is_flag=True, help="Keep dictionary words only: no inflections or guesses.")
@options.lexicons
def command(languages: tuple[str, ...], form: str, out: Path, lexicons: Path | None, **filters: Any) -> None:
    """Write lexicons in other tools' formats.

    With no LANG, write all. CREDITS.txt gives their licence and sources.
    """
    store = open_store(lexicons)
    codes = dict.fromkeys(store.resolve(language) for language in languages or store.languages())
    export(store, counted(codes, "exporting"), form, out, Filters(**filters))
