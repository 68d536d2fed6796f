from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.progress import log


@click.command()
@click.option("--out", required=True, type=options.NEW, metavar="DIR")
@options.lexicons
def command(out: Path, lexicons: Path | None) -> None:
    """Write a release, with a look-up page, for any static host.

    Prints the release's id.
    """
    from lexigraph.lexicons.store import open_store
    from lexigraph.releases.publishing import write_release

    click.echo(write_release(open_store(lexicons), out))
    log.info("open %s in a browser, or copy the folder to a web server", out / "index.html")
