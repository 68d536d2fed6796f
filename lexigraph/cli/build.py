from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lexigraph.cli import options
from lexigraph.pipeline.recipe import METHOD_NAMES, PRESETS, SEED_NAMES, Dictionary, Recipe
from lexigraph.progress import log


def _weights(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name.strip().lower(): float(value) for name, value in (pair.split("=") for pair in pairs)}
    except ValueError as error:
        raise click.BadParameter("write it as NAME=NUMBER") from error


def _dictionaries(
    _context: click.Context, _parameter: click.Parameter, pairs: tuple[tuple[str, Path], ...]
) -> tuple[Dictionary, ...]:
    return tuple(Dictionary(name.partition(":")[0], str(path), name.partition(":")[2] or "en") for name, path in pairs)


@click.command()
@click.option(
    "--out", required=True, type=options.NEW, metavar="DIR", help="A new folder, or an earlier build to replace."
)
@click.option(
    "--recipe",
    "described",
    type=options.EXISTING,
    metavar="FILE|DIR",
    help="A TOML file of settings, or an earlier build to repeat. Other options override it.",
)
@options.sources
@options.mirror
@click.option("--seeds", default="", metavar="NAME|FILE", help=f"{', '.join(SEED_NAMES)}, or your own lexicon.")
@click.option("--seed-lang", "seed_language", default="en", help="The language of your seeds.")
@click.option(
    "--dimensions", callback=options.split_names, metavar="NAME,...", help="Which columns of the seeds to use."
)
@click.option(
    "--dictionary",
    "dictionaries",
    multiple=True,
    type=(str, options.EXISTING),
    callback=_dictionaries,
    metavar="LANG[:INTO] FILE",
    help="Add a two-column dictionary. INTO is English unless named.",
)
@click.option(
    "--links",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="Add the links that `translate` or `align` wrote.",
)
@options.encoding
@click.option(
    "--method",
    type=click.Choice(METHOD_NAMES),
    help="[default: diffusion; graph in the paper's preset]",
)
@click.option("--preset", type=click.Choice(PRESETS), default="default")
@click.option(
    "--weight", "weights", multiple=True, callback=_weights, metavar="NAME=NUMBER", help="Change a relation's weight."
)
@click.option(
    "--only", callback=options.split_names, metavar="LANG,...", help="Write only these, and those they borrow from."
)
@click.option("--save-graph", type=options.NEW, metavar="DIR", help="Keep the graph too.")
@click.pass_context
def command(
    context: click.Context,
    /,
    out: Path,
    described: Path | None,
    mirror: Path | None,
    save_graph: Path | None,
    **settings: Any,
) -> None:
    """Build lexicons from sources and seeds."""
    from lexigraph.pipeline.build import build
    from lexigraph.pipeline.recipe_file import read_recipe
    from lexigraph.pipeline.report import report
    from lexigraph.pipeline.stages import chosen_sources

    recipe = Recipe(chosen_sources((), mirror))
    recipe = read_recipe(described, recipe) if described else recipe
    given = {
        name: value
        for name, value in settings.items()
        if value and context.get_parameter_source(name) != click.core.ParameterSource.DEFAULT
    }
    given["weights"] = {**recipe.weights, **settings["weights"]}
    build(recipe := replace(recipe, **given), out, mirror=mirror, save_graph=save_graph)
    for line in report(out, recipe):
        log.info("%s", line)
