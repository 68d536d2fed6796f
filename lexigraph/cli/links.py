import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lexigraph.cli import options
from lexigraph.errors import InputError
from lexigraph.progress import log

if TYPE_CHECKING:
    from lexigraph.links import Batch


def _read(reader: str, paths: tuple[Path, ...], names: bool) -> Iterator["Batch"]:
    if reader == "wiktionary":
        from lexigraph.sources.readers.wiktionary import dump
        from lexigraph.sources.wiktionary.export import shards

        yield from dump([file for path in paths for file in shards(path)], names)
    elif reader == "kaikki":
        from lexigraph.sources.readers.kaikki import jsonl

        yield from jsonl(list(paths), names)
    elif reader == "wn":
        from lexigraph.sources.readers.lmf import wordnets

        yield from wordnets(list(paths))
    else:
        from lexigraph.sources.catalogue import catalogue
        from lexigraph.sources.locate import files_in

        known = {name: source for name, source in catalogue().items() if source.reader}
        if reader not in known:
            raise InputError(f"there is no reader {reader!r}; use wiktionary, kaikki, wn, {', '.join(known)}")
        yield from known[reader].read([file for path in paths for file in files_in(known[reader], path)])


def _cells(words: list[str]) -> list[str]:
    text = "".join(words)
    return [" ".join(word.split()) for word in words] if "\t" in text or "\n" in text or "\r" in text else words


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=options.EXISTING)
@click.option(
    "--reader", required=True, metavar="NAME", help="wiktionary, kaikki, wn, or the name of a source in the catalogue."
)
@click.option("--names/--no-names", default=True, help="Translations of proper names, which a build leaves out.")
def command(paths: tuple[Path, ...], reader: str, names: bool) -> None:
    """Print the links in a dump, wordnet or dictionary.

    Each line has a language, another language, a word of each and their relation, separated by tabs.
    """
    from lexigraph.links import Links

    is_empty = True
    for batch in _read(reader.lower(), paths, names):
        if isinstance(batch, Links) and batch.words:
            is_empty = False
            start, end = f"{batch.language}\t{batch.other_language}\t", f"\t{str(batch.relation.name).lower()}\n"
            pairs = map("\t".join, zip(_cells(batch.words), _cells(batch.others), strict=True))
            sys.stdout.write(start + (end + start).join(pairs) + end)
    if is_empty:
        log.warning("Warning: the %s reader found no links", reader)
