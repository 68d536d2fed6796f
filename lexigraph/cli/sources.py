from pathlib import Path

import click

from lexigraph.cli import options


@click.command()
@click.option(
    "--fetch", callback=options.split_names, metavar="NAME,...", help="Find or download these sources or groups."
)
@options.mirror
def command(fetch: tuple[str, ...], mirror: Path | None) -> None:
    """List the sources that a build can use."""
    from lexigraph.sources.catalogue import catalogue, select
    from lexigraph.sources.locate import locate

    if fetch:
        options.print_row(("name", "files", "copy", "sha256", "version"))
        for source in select(fetch):
            found = locate(source, mirror)
            options.print_row((source.name, len(found.files), found.copy, found.sha256, source.version))
        return
    options.print_row(("name", "groups", "title", "licence"))
    for source in (source for source in catalogue().values() if source.reader or source.role):
        options.print_row((source.name, ",".join(source.groups), source.title, source.licence))
    options.print_row(("wiktionary:EDITION|FILE", "", "A dump of Wiktionary", "CC BY-SA 4.0"))
    options.print_row(("kaikki:EDITION|FILE", "", "kaikki.org's extract of Wiktionary", "CC BY-SA 4.0"))
    options.print_row(("wn:ID|FILE", "", "Any wordnet in WN-LMF", "as the wordnet states"))
