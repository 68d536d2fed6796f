from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.lexicons.store import open_store


@click.command()
@click.argument("languages", nargs=-1, metavar="[LANG...]")
@options.lexicons
def command(languages: tuple[str, ...], lexicons: Path | None) -> None:
    """List the languages, with each one's size and quality.

    Quality is the area under the ROC curve for positive against negative texts, measured on published
    test sets or else estimated. Agreement is the share of signs that match published word lists.
    """
    store = open_store(lexicons)
    known = store.languages()
    shown = {code: known[code] for code in map(store.resolve, languages)} or known
    options.print_row(("code", "name", "size", "quality", "basis", "agreement"))
    for code, it in shown.items():
        basis = "not rated" if it.quality is None else "measured" if it.measured else "estimate"
        options.print_row((code, it.name, it.size, it.quality, basis, it.agreement))
