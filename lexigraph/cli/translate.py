from pathlib import Path

import click

from lexigraph.cli import options


@click.command()
@click.argument("languages", nargs=-1, required=True, metavar="LANG...")
@click.option("--service", required=True, type=click.Choice(["apertium", "google", "libretranslate"]))
@click.option("--url", help="A LibreTranslate server, or a gateway to Google.")
@click.option("--words", "most", type=click.IntRange(1), default=20_000, help="How many words in each direction.")
@click.option("--yes", is_flag=True, help="Send to a paid service without asking.")
@click.option("--out", required=True, type=options.NEW, metavar="FILE")
@options.sources
@options.mirror
def command(
    languages: tuple[str, ...],
    service: str,
    url: str | None,
    most: int,
    yes: bool,
    out: Path,
    sources: tuple[str, ...],
    mirror: Path | None,
) -> None:
    """Translate frequent words to and from English.

    Writes links for `build --links`. Keys come from LEXIGRAPH_GOOGLE_KEY and LEXIGRAPH_LIBRETRANSLATE_KEY.
    A run that stops resumes when repeated.
    """
    from lexigraph.linguistics.codes import require
    from lexigraph.pipeline.additions import check_links_replaceable, save_links
    from lexigraph.pipeline.stages import cached_graph, chosen_sources, gather
    from lexigraph.translation import open_service
    from lexigraph.translation.machine import machine_links

    if "en" in [require(language) for language in languages]:
        raise click.UsageError("words are translated to and from English, so name only other languages")
    engine = open_service(service, url)
    check_links_replaceable(out)
    graph = cached_graph(gather(chosen_sources(sources, mirror), mirror))
    save_links(machine_links(graph, languages, engine, most, options.confirmation(yes, "nothing was sent")), out)
