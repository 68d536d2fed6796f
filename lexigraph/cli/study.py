from pathlib import Path

import click

from lexigraph.cli import options
from lexigraph.errors import InputError, MissingExtraError
from lexigraph.files.atomic import check_not_input
from lexigraph.progress import log


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--measure", type=click.Choice(["score", "paper"]), help="paper is (p - n) / (p + n). [default: score]")
@click.option("--word-lists", type=options.EXISTING, metavar="DIR", help="Lexicons for the formula, named like de.tsv.")
@click.option("--out", type=options.NEW, metavar="DIR", help="Write the scores, the correlations and both plots here.")
@click.option("--show", multiple=True, metavar="ENTITY", help="For the z-score plot. [default: highest and lowest]")
@click.option("--plot-format", type=click.Choice(["png", "svg", "pdf"]), default="png")
@click.option("--entity-column", "entity", metavar="NAME", help="[default: entity, key, name or title]")
@click.option("--lang-column", "lang", metavar="NAME", help="[default: lang]")
@click.option("--text-column", "--column", "text", metavar="NAME", help="[default: text]")
@options.encoding
@options.lexicons
def command(
    file: Path,
    measure: str | None,
    word_lists: Path | None,
    out: Path | None,
    show: tuple[str, ...],
    plot_format: str,
    encoding: str,
    lexicons: Path | None,
    **columns: str | None,
) -> None:
    """Compare how languages rank the same entities. FILE has an entity, a language and a text in each row."""
    from lexigraph.lexicons.reading import read_lexicon
    from lexigraph.lexicons.store import open_store
    from lexigraph.study.comparison import FEWEST_SHARED, Pair, compare
    from lexigraph.study.documents import read_documents

    for name in ("scores.tsv", "correlations.tsv"):
        check_not_input(out and out / name, file)
    lists = None
    if word_lists:
        named = {path.name.partition(".")[0]: path for path in sorted(word_lists.iterdir())}
        lists = {
            code: read_lexicon(path, encoding) for code, path in named.items() if open_store(lexicons).serves(code)
        }
    documents = read_documents(None if str(file) == "-" else file, encoding, **columns)
    study = compare(documents, measure or ("paper" if word_lists else "score"), word_lists=lists, lexicons=lexicons)
    if study.mean != study.mean:
        raise InputError(
            f"no two languages share {FEWEST_SHARED} entities with different scores; check --entity-column"
        )
    if out:
        study.save(out)
        try:
            study.draw_heat_map(out / f"heat-map.{plot_format}")
            study.draw_z_scores(out / f"z-scores.{plot_format}", show)
        except MissingExtraError as error:
            log.warning("The tables are written, but not the plots. %s", error)
    for row in [Pair._fields, *study.pairs, ("mean", None, study.mean, len(study.entities))]:
        options.print_row(row)
