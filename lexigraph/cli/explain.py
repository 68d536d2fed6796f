import json
import os
import sys
from pathlib import Path
from typing import Any

import click

import lexigraph
from lexigraph import display
from lexigraph.cli import options
from lexigraph.errors import InputError
from lexigraph.scoring import mixed


def _read_input(encoding: str) -> str:
    if sys.stdin.isatty():
        raise click.UsageError("give a text or a word, as an argument or on standard input")
    try:
        return sys.stdin.buffer.read().decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"standard input is not {encoding} text; name its encoding with --encoding") from error


def _print_json(document: Any) -> None:
    click.echo(json.dumps(document, ensure_ascii=False, indent=1).encode(errors="backslashreplace").decode())


def _print_entities(text: str, names: tuple[str, ...], scorer: lexigraph.Scorer, form: str, colour: bool) -> None:
    from lexigraph.explaining.texts import FAINT

    spellings = {name: others for name, *others in (given.split("|") for given in names)}
    found = lexigraph.towards(text, spellings, scorer)
    if form == "json":
        _print_json(
            {
                name: it._replace(score=it.score if it.mentions else None)._asdict()  # type: ignore[arg-type]
                | {"matches": [match._asdict() for match in it.matches]}
                for name, it in found.items()
            }
        )
        return
    headings, values = ("name", "score", "mentions", "words"), [it.score if it.mentions else 0 for it in found.values()]
    rows = [
        (
            name,
            f"{it.score:+.2f}" if it.mentions else "",
            str(len(it.mentions)),
            ", ".join(f"{one.word} {one.contribution:+.2f}" for one in it.matches if abs(one.contribution) >= FAINT),
        )
        for name, it in found.items()
    ]
    if form == "html":
        click.echo(display.page(display.html_table(headings, [list(map(display.escaped, row)) for row in rows])))
    else:
        click.echo("\n".join(display.text_table([headings, *rows], [0, *values], colour)), color=colour)


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--lang", required=True, help="A code or a name; for a text, also auto.")
@click.option("--word/--text", "is_word", default=None, help="How to take TEXT. [default: as a word if it is an entry]")
@click.option("--graph", type=options.EXISTING, metavar="DIR", help="From `build --save-graph`, if it is not cached.")
@click.option("--paths", type=click.IntRange(1, 100), default=8, help="How many seeds to trace.")
@click.option("--picture", type=options.NEW, metavar="FILE", help="Draw the paths, as .png, .svg or .pdf.")
@click.option("--towards", multiple=True, metavar="NAME", help="Score what is said of a name: 'Angela Merkel|Merkel*'.")
@click.option("--format", "form", type=click.Choice(["text", "html", "json"]), default="text")
@click.option("--colour/--no-colour", "--color/--no-color", default=None, help="[default: in a terminal]")
@options.add
@options.lexicon
@options.encoding
@options.lexicons
def command(
    words: tuple[str, ...],
    lang: str,
    is_word: bool | None,
    graph: Path | None,
    paths: int,
    picture: Path | None,
    towards: tuple[str, ...],
    form: str,
    colour: bool | None,
    add: Path | None,
    lexicon: Path | None,
    encoding: str,
    lexicons: Path | None,
) -> None:
    """Show why a text or a word has its score.

    With no TEXT, read standard input.
    """
    for_word, for_text = bool(graph or picture or is_word), bool(towards or add or lexicon or is_word is False)
    if for_word and for_text:
        raise click.UsageError("--word, --graph and --picture suit a word; --towards, --add and --lexicon a text")
    text = " ".join(words) if words else _read_input(encoding)
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") if colour is None else colour
    is_alone = not for_text and len(text.split()) == 1 and lang != mixed.AUTO
    lang = mixed.detect([text])[0] if lang == mixed.AUTO else lang
    found: Any
    if for_word or (is_alone and text in lexigraph.load(lang, lexicons=lexicons)):
        found = lexigraph.explain_word(text.strip(), lang, graph=graph, paths=paths, lexicons=lexicons)
    else:
        scorer = lexigraph.Scorer(lang, add=add, lexicon=lexicon, lexicons=lexicons, encoding=encoding)
        if towards:
            _print_entities(text, towards, scorer, form, colour)
            return
        found = lexigraph.explain(text, scorer)
    if picture:
        found.draw(picture)
    if form == "json":
        _print_json(found.to_dict())
    else:
        click.echo(display.page(found.html()) if form == "html" else found.render(colour), color=colour)
