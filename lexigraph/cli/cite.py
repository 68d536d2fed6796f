import json
from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.releases.citing import bibtex, cite, facts


@click.command()
@click.option("--format", "form", type=click.Choice(["text", "bibtex", "json"]), default="text")
@options.lexicons
def command(form: str, lexicons: Path | None) -> None:
    """Print the versions to cite, and the works to credit."""
    if form == "json":
        click.echo(json.dumps(facts(lexicons), ensure_ascii=False, indent=1))
    else:
        click.echo(bibtex(lexicons) if form == "bibtex" else cite(lexicons=lexicons), nl=False)
