from pathlib import Path

import click

import lexigraph
from lexigraph.cli import options


@click.command()
@click.argument("published", nargs=-1, type=options.EXISTING, metavar="[LEXICON...]")
@click.option("--lang", required=True)
@click.option("--texts", multiple=True, type=options.EXISTING, metavar="FILE", help="Texts with labels.")
@options.encoding
@options.lexicons
def command(
    published: tuple[Path, ...], lang: str, texts: tuple[Path, ...], encoding: str, lexicons: Path | None
) -> None:
    """Measure a lexicon against published ones (files or folders), or against labelled texts."""
    from lexigraph.evaluation.labelled import read_labelled
    from lexigraph.evaluation.measures import TextFigures, WordFigures, judge_texts, judge_words
    from lexigraph.lexicons.reading import read_lexicon

    if not published and not texts:
        raise click.UsageError("name a published lexicon, or labelled texts with --texts")
    lexicon = lexigraph.load(lang, lexicons=lexicons)
    rows: list[tuple[object, ...]] = [("lexicon", *WordFigures._fields)] if published else []
    rows += [(path.name, *judge_words(lexicon, read_lexicon(path, encoding))) for path in published]
    rows += [("set", *TextFigures._fields)] if texts else []
    for path in texts:
        found = read_labelled(path, encoding)
        rows.append((path.name, *judge_texts(lexigraph.score(found.texts, lang, lexicons=lexicons), found.labels)))
    for row in rows:
        options.print_row(row)
