from pathlib import Path

import click

import lexigraph
from lexigraph.cli import options


@click.command()
@click.argument("published", nargs=-1, type=options.EXISTING, metavar="[LEXICON...]")
@click.option("--lang", required=True, help="A code or a name.")
@click.option("--texts", multiple=True, type=options.EXISTING, metavar="FILE", help="Texts with labels.")
@options.add
@options.lexicon
@options.encoding
@options.lexicons
def command(
    published: tuple[Path, ...],
    lang: str,
    texts: tuple[Path, ...],
    add: Path | None,
    lexicon: Path | None,
    encoding: str,
    lexicons: Path | None,
) -> None:
    """Measure a lexicon on published ones or on labelled texts.

    Each LEXICON is a file or a folder.
    """
    from lexigraph.evaluation.labelled import read_labelled
    from lexigraph.evaluation.measures import TextFigures, WordFigures, judge_texts, judge_words
    from lexigraph.files.extended import as_text
    from lexigraph.lexicons.reading import read_lexicon
    from lexigraph.lexicons.rows import entry_rows
    from lexigraph.linguistics.codes import require

    if not published and not texts:
        raise click.UsageError("name a published lexicon, or labelled texts with --texts")
    if add and published:
        raise click.UsageError("--add changes how texts are scored, so it goes with --texts alone")
    rows: list[tuple[object, ...]] = []
    if published:
        own = read_lexicon(lexicon, encoding) if lexicon else None
        words = lexigraph.Lexicon(require(lang), entry_rows(own)) if own else lexigraph.load(lang, lexicons=lexicons)
        rows += [("lexicon", *WordFigures._fields)]
        rows += [(as_text(path.name), *judge_words(words, read_lexicon(path, encoding))) for path in published]
    if texts:
        scorer = lexigraph.Scorer(lang, add=add, lexicon=lexicon, lexicons=lexicons, encoding=encoding)
        rows += [("set", *TextFigures._fields)]
        for path in texts:
            found = read_labelled(path, encoding)
            rows.append((as_text(path.name), *judge_texts(scorer.score(found.texts), found.labels)))
    for row in rows:
        options.print_row(row)
