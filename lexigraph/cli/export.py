from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.lexicons.exports import FORMATS, export
from lexigraph.lexicons.store import open_store
from lexigraph.progress import counted


@click.command()
@click.argument("languages", nargs=-1, metavar="[LANG...]")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="tsv")
@click.option("--out", required=True, type=options.NEW, metavar="DIR")
@options.lexicons
def command(languages: tuple[str, ...], form: str, out: Path, lexicons: Path | None) -> None:
    """Write lexicons for other tools: all languages, or those named."""
    store = open_store(lexicons)
    export(
        store, counted([store.resolve(language) for language in languages or store.languages()], "exporting"), form, out
    )
