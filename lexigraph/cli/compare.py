from typing import Any

import click
import numpy as np

from lexigraph.cli import options
from lexigraph.cli.train import TRAINING, maker, read_sets, resource_keywords, with_options
from lexigraph.learning.methods import METHODS
from lexigraph.learning.model import Examples, checked
from lexigraph.learning.resources import Resources
from lexigraph.progress import log


@click.command()
@click.option(
    "--methods",
    callback=options.split_names,
    default="lexicon,adapt,ngrams,vectors,senses,exact",
    metavar="NAME,...",
    help="Or all, which needs PyTorch and downloads an encoder.",
)
@click.option("--folds", type=click.IntRange(2, 100), default=5)
@with_options(TRAINING)
def command(methods: tuple[str, ...], folds: int, **given: Any) -> None:
    """Find the method that learns your labelled texts best.

    It cross-validates on each FILE. The texts of --also are for training only.
    """
    from lexigraph.learning.comparing import Result, choose, compare

    names = list(METHODS if "all" in methods else dict.fromkeys(["lexicon", *methods]))
    resources = Resources(**resource_keywords(given), encodings={})
    make = maker(names, resources, given)
    parts = checked(read_sets([(given["lang"], path) for path in given["files"]], given["encoding"]), resources)
    texts, labels = [text for it in parts for text in it.texts], np.concatenate([it.labels for it in parts])
    *others, own = checked(
        [*read_sets(given["also"], given["encoding"]), Examples(texts, labels, parts[0].lang)], resources
    )
    results = compare(make, names, own, others, folds, given["seed"])
    chosen = choose(results, own.labels)
    options.print_row([*Result._fields[:-1], "use"])
    for result in results:
        options.print_row([*result[:-1], "yes" if result is chosen else "no"])
    why = "the best" if chosen is results[0] else f"simpler than {results[0].method}, whose lead is within the noise"
    log.info("Use %s: it is %s.", chosen.method, why)
