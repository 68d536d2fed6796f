from pathlib import Path

import click

from lexigraph.cli import options


@click.command()
@click.argument("text", type=options.EXISTING)
@click.argument("translation", type=options.EXISTING)
@click.option("--lang", required=True, help="The language of TEXT.")
@click.option("--into", default="en", help="The language of TRANSLATION.")
@click.option("--out", required=True, type=options.NEW, metavar="FILE")
@options.encoding
def command(text: Path, translation: Path, lang: str, into: str, out: Path, encoding: str) -> None:
    """Pair the words of a text and its translation.

    Line N of one file translates line N of the other. Writes links for `build --links`.
    """
    from lexigraph.linguistics.codes import require
    from lexigraph.pipeline.additions import check_links_replaceable, save_links
    from lexigraph.translation.alignment import alignment_links, read_parallel

    check_links_replaceable(out)
    save_links([alignment_links(read_parallel(text, translation, encoding), require(lang), require(into))], out)
