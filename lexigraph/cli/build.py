from pathlib import Path
from typing import Any

import click

from lexigraph.cli import options


def _weights(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name.strip().lower(): float(value) for name, value in (pair.split("=") for pair in pairs)}
    except ValueError as error:
        raise click.BadParameter("write it as NAME=NUMBER") from error


@click.command()
@click.option(
    "--out", required=True, type=options.NEW, metavar="DIR", help="A new folder, or an earlier build to replace."
)
@options.sources
@options.mirror
@click.option("--seeds", default="", metavar="NAME|FILE", help="english, liu, sentiwordnet, or your own lexicon.")
@click.option("--seed-lang", "seed_language", default="en", help="The language of your seeds.")
@options.encoding
@click.option(
    "--method",
    type=click.Choice(["diffusion", "label", "graph"]),
    help="[default: diffusion; graph in the paper's preset]",
)
@click.option("--preset", type=click.Choice(["default", "paper"]), default="default")
@click.option(
    "--weight", "weights", multiple=True, callback=_weights, metavar="NAME=NUMBER", help="Change a relation's weight."
)
@click.option(
    "--only", callback=options.split_names, metavar="LANG,...", help="Write only these, and those they borrow from."
)
def command(
    out: Path, sources: tuple[str, ...], mirror: Path | None, only: tuple[str, ...], method: str | None, **settings: Any
) -> None:
    """Build lexicons from sources and seeds."""
    from lexigraph.pipeline.build import build
    from lexigraph.pipeline.recipe import Recipe

    build(
        Recipe(options.chosen_sources(sources, mirror), method=method or "", **settings), out, mirror=mirror, only=only
    )
