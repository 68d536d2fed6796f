from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.progress import log


@click.command()
@click.argument("source", required=False, metavar="URL_OR_FOLDER")
@click.argument("languages", nargs=-1, metavar="[LANG...]")
@click.option("--lang", "more", callback=options.split_names, metavar="LANG,...", help="The same as naming them last.")
@click.option("--out", type=options.NEW, metavar="DIR", help="[default: in your data folder, under the release's id]")
@click.option("--pin", metavar="ID", help="Accept this release only. With no source, find it on this machine.")
def command(
    source: str | None, languages: tuple[str, ...], more: tuple[str, ...], out: Path | None, pin: str | None
) -> None:
    """Install a release, or some of its languages. Prints the folder to give to --lexicons."""
    from lexigraph.lexicons.credits import release_id
    from lexigraph.lexicons.store import open_store
    from lexigraph.releases.installing import install, pinned

    if not source and not pin:
        raise click.UsageError("name the address or the folder of a release; there is no default")
    folder = Path(source or pinned(str(pin)))
    if source or out:
        folder = install(source or str(folder), languages + more, out=out, pin=pin)
        log.info("installed release %s; use it with --lexicons and this folder:", release_id(open_store(folder)))
    click.echo(folder)
