from pathlib import Path

import click

import lexigraph
from lexigraph.cli import options


@click.command()
@options.lexicons
def command(lexicons: Path | None) -> None:
    """List the languages, with each one's size and quality.

    Quality is the area under the ROC curve for positive against negative texts, measured on published
    test sets or else estimated. Agreement is the share of signs that match published word lists.
    """
    options.print_row(("code", "name", "size", "quality", "basis", "agreement"))
    for code, it in lexigraph.languages(lexicons=lexicons).items():
        basis = "not rated" if it.quality is None else "measured" if it.measured else "estimate"
        options.print_row((code, it.name, it.size, it.quality, basis, it.agreement))
