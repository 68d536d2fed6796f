import sys
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import click

from lexigraph.cli import options
from lexigraph.errors import InputError
from lexigraph.files.atomic import check_not_input, new_file, same_file
from lexigraph.files.rows import Table
from lexigraph.files.tables import COMPRESSIONS, FORMATS, TEXT_HEADINGS, compressed, format_of, open_table
from lexigraph.scoring.files import TableScorer


def output_format(table: Table, file: Path | None, out: Path | None, form: str | None) -> str:
    """The format to write in. Refuses to write over the input unless all that it holds is kept."""
    named = format_of(out) if out else None
    form = form or (table.format if (named, table.format) == ("json", "jsonl") else named) or table.format
    if out and file and same_file(out, file) and (form != table.format or form == "xlsx"):
        raise InputError(f"{out} is the input, and not all of it would be kept; choose another name")
    if not out and file and file.is_file() and same_file(Path("/dev/stdout"), file):
        raise InputError(f"{file} is both the input and standard output; use --out")
    return form


def open_output(stack: ExitStack, out: Path | None, form: str) -> IO[bytes]:
    if out is None:
        if form in ("parquet", "xlsx") and sys.stdout.isatty():
            raise click.UsageError(f"{form} is not for a terminal; add --out FILE or --format tsv")
        return sys.stdout.buffer
    stream = stack.enter_context(stack.enter_context(new_file(out)).open("wb"))
    compression = COMPRESSIONS.get(out.suffix.lower())
    return stack.enter_context(compressed(stream, compression, "wb")) if compression else stream


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--lang", help="A code, a name, or auto.")
@click.option(
    "--column", metavar="NAME", help="The column of texts, or its number if there is no header. [default: text]"
)
@click.option("--lang-column", metavar="NAME", help="A column that gives each row's language.")
@click.option("--details", is_flag=True, help="Add the label, the positive and negative sums and the counts.")
@click.option(
    "--out", type=options.NEW, metavar="FILE", help="Write here; the name may give a format and a compression."
)
@click.option("--format", "form", type=click.Choice(FORMATS[1:]), help="The output's format. [default: the input's]")
@click.option("--input-format", type=click.Choice(FORMATS), help="[default: by the name and the first bytes]")
@options.encoding
@options.add
@options.lexicon
@options.lexicons
def command(file: Path | None, out: Path | None, form: str | None, input_format: str | None, **given: Any) -> None:
    """Score each row of FILE or standard input.

    Writes the same rows with a `score` column.
    """
    if bool(given["lang"]) == bool(given["lang_column"]):
        raise click.UsageError("give either --lang (a code, a name or auto) or --lang-column")
    check_not_input(out, given["add"], given["lexicon"], given["lexicons"])
    scorer = TableScorer(**given)
    column, lang_column = (None if (it or "").isdecimal() else it for it in (given["column"], given["lang_column"]))
    headings = [*([column] if column else TEXT_HEADINGS), *([lang_column] if lang_column else [])]
    with (
        ExitStack() as outputs,
        open_table(
            None if str(file) == "-" else file,
            headings,
            encoding=given["encoding"],
            form=input_format,
            plain_is_lines=not given["column"] and not given["lang_column"],
        ) as table,
    ):
        form = output_format(table, file, out, form)
        scorer.run(table, form, open_output(outputs, out, form))
