from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from lexigraph.cli import options
from lexigraph.files.atomic import check_not_input
from lexigraph.learning import saving
from lexigraph.learning.methods import METHODS, create, load, options_of
from lexigraph.learning.model import Examples, Model
from lexigraph.learning.resources import ENCODER, Resources
from lexigraph.progress import log

if TYPE_CHECKING:
    from lexigraph.learning.vectors import Vectors

Decorator = Callable[[Any], Any]
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
RESOURCES: list[Decorator] = [
    options.encoding,
    options.lexicons,
    click.option("--graph", type=options.EXISTING, metavar="DIR", help="A saved graph, in place of --sources."),
    options.sources,
    options.mirror,
    click.option("--encoder", metavar="NAME", help=f"On the model hub, or a folder. [default: {ENCODER}]"),
    click.option("--service", metavar="NAME", help="elsa, brae: send texts to this service of `lexigraph translate`."),
    click.option("--url", help="That service's server."),
    click.option("--yes", is_flag=True, help="Send to a paid service without asking."),
]
TRAINING: list[Decorator] = [
    click.argument("files", nargs=-1, required=True, type=_FILE, metavar="FILE..."),
    click.option("--lang", required=True, help="The language of each FILE."),
    click.option("--also", type=(str, _FILE), multiple=True, metavar="LANG FILE", help="More labelled texts."),
    click.option("--target", "targets", multiple=True, metavar="LANG", help="elsa, brae: a language to prepare for."),
    click.option("--emoji", type=(str, _FILE), multiple=True, metavar="LANG FILE", help="elsa: texts with emoji."),
    click.option(
        "--parallel",
        type=(str, _FILE, _FILE),
        multiple=True,
        metavar="LANG TEXT TRANSLATION",
        help="brae: lines in the source language, and the same lines in LANG.",
    ),
    click.option("--vectors", type=options.EXISTING, metavar="DIR", help="cnn: a model of the method `vectors`."),
    click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0),
    *RESOURCES,
]


def with_options(decorators: list[Decorator]) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def resource_keywords(given: dict[str, Any]) -> dict[str, Any]:
    """The keywords of `Resources` that the user gave."""
    found = {name: given[name] for name in ("lexicons", "graph", "sources", "mirror", "encoder") if given[name]}
    if given["service"]:
        from lexigraph.translation import open_service, translate

        confirm = options.confirmation(given["yes"], "nothing more was sent")
        found["translator"] = partial(translate, service=open_service(given["service"], given["url"]), confirm=confirm)
    return found


def read_sets(named: list[tuple[str, Path]], encoding: str) -> list[Examples]:
    from lexigraph.evaluation.labelled import read_labelled

    return [Examples(*read_labelled(path, encoding), lang) for lang, path in named]


def _texts(path: Path, encoding: str) -> list[str]:
    from lexigraph.files.tables import TEXT_HEADINGS, open_table
    from lexigraph.scoring.files import find_column

    with open_table(path, TEXT_HEADINGS, encoding=encoding, plain_is_lines=True) as table:
        at = find_column(table, None, "the heading 'text'")
        return [str(cells[at] or "") for _, cells in table.rows() if cells[at:]]


def maker(methods: list[str], resources: Resources, given: dict[str, Any]) -> Callable[[str], Model]:
    """Makes any of these methods, each with the options that it takes."""
    found: dict[str, Any] = {"targets": given["targets"], "emoji": {}, "parallel": {}, "vectors": None}
    for lang, path in given["emoji"]:
        found["emoji"].setdefault(lang, []).extend(_texts(path, given["encoding"]))
    for lang, *paths in given["parallel"]:
        from lexigraph.translation.alignment import read_parallel

        found["parallel"].setdefault(lang, []).extend(read_parallel(paths[0], paths[1], given["encoding"]))
    if given["vectors"]:
        found["vectors"] = load(given["vectors"], **resource_keywords(given))
        if found["vectors"].name != "vectors":
            raise click.UsageError(f"{given['vectors']} is not a model of the method `vectors`")
    found = {name: value for name, value in found.items() if value} | {"seed": given["seed"]}
    taken = {method: options_of(method) for method in methods}
    if unused := found.keys() - set().union(*taken.values()):
        raise click.UsageError(f"--{min(unused).replace('targets', 'target')} is of no use to {', '.join(methods)}")
    return lambda method: create(method, resources, **{name: found[name] for name in found.keys() & taken[method]})


@click.command()
@click.option("--method", type=click.Choice(list(METHODS)), default="adapt")
@click.option("--out", required=True, type=options.NEW, metavar="DIR")
@click.option(
    "--word2vec", type=(str, options.NEW), multiple=True, metavar="LANG FILE", help="vectors: also write LANG's here."
)
@with_options(TRAINING)
def command(method: str, out: Path, word2vec: list[tuple[str, Path]], **given: Any) -> None:
    """Learn a lexicon or a classifier from labelled texts.

    Each FILE is one domain, with `label` and `text` columns. The method `adapt` writes a folder for --lexicons.
    Any method's folder serves `lexigraph predict`.
    """
    if word2vec and method != "vectors":
        raise click.UsageError("--word2vec needs --method vectors")
    inputs = [*given["files"], *(path for _, path in given["also"])]
    for _, path in word2vec:
        check_not_input(path, *inputs)
    saving.check_free(out, for_lexicons=method == "adapt")
    resources = Resources(**resource_keywords(given))
    exports = [(resources.code(lang), path) for lang, path in word2vec]
    sets = read_sets([*((given["lang"], path) for path in given["files"]), *given["also"]], given["encoding"])
    model = maker([method], resources, given)(method).fit(*sets)
    model.save(out)
    log.info("learnt from %s texts, and wrote %s", f"{sum(len(it.texts) for it in sets):,}", out)
    for lang, path in exports:
        cast("Vectors", model).export(lang, path)
