from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.pipeline.recipe import METHOD_NAMES, PAPER_LINKS, Recipe


@click.command()
@click.option(
    "--gold",
    multiple=True,
    required=True,
    type=(str, options.EXISTING),
    metavar="LANG FILE",
    help="A published lexicon.",
)
@click.option(
    "--value", "values", multiple=True, type=click.FloatRange(0, 1), default=(0.25, 0.5), help="A weight to try."
)
@options.sources
@options.mirror
@click.option("--seeds", default="sentiwordnet", metavar="NAME|FILE")
@click.option("--method", type=click.Choice(METHOD_NAMES), default="label")
@options.encoding
def command(
    gold: tuple[tuple[str, Path], ...],
    values: tuple[float, ...],
    sources: tuple[str, ...],
    mirror: Path | None,
    **settings: str,
) -> None:
    """Search a grid of link weights, as the paper did.

    The most accurate come first. Pass the best to `lexigraph build --preset paper` with --weight.
    """
    from lexigraph.lexicons.reading import read_lexicon
    from lexigraph.linguistics.codes import require
    from lexigraph.pipeline.stages import cached_graph, chosen_sources, gather
    from lexigraph.pipeline.tune import grid_search

    recipe = Recipe(
        chosen_sources(sources, mirror),
        "paper",
        settings["seeds"],
        encoding=settings["encoding"],
        method=settings["method"],
    )
    published = [(require(language), read_lexicon(path, recipe.encoding)) for language, path in gold]
    trials = grid_search(cached_graph(gather(recipe.sources, mirror)), recipe, published, values)
    ranked = sorted(trials, key=lambda trial: (-trial.accuracy, -trial.recall))
    options.print_row((*PAPER_LINKS, "accuracy", "coverage", "recall"))
    for trial in ranked:
        options.print_row((*trial.weights.values(), *trial[1:]))
