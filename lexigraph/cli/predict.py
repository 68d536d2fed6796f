from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from lexigraph.cli import options
from lexigraph.cli.score import open_output, output_format
from lexigraph.cli.train import RESOURCES, resource_keywords, with_options
from lexigraph.files.atomic import check_not_input
from lexigraph.files.extended import Extended, write_extended
from lexigraph.files.tables import FORMATS, TEXT_HEADINGS, open_table
from lexigraph.learning import load
from lexigraph.scoring.files import added_columns, find_column


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--model", "folder", required=True, type=options.NEW, metavar="DIR", help="From `lexigraph train`.")
@click.option("--lang", required=True, help="The language of the texts.")
@click.option("--column", metavar="NAME", help="The column of texts, or its number. [default: text]")
@click.option("--out", type=options.NEW, metavar="FILE", help="Write here; the name may give a format.")
@click.option("--format", "form", type=click.Choice(FORMATS[1:]), help="The output's format. [default: the input's]")
@click.option("--input-format", type=click.Choice(FORMATS), help="[default: by the name and the first bytes]")
@with_options(RESOURCES)
def command(file: Path | None, folder: Path, lang: str, column: str | None, out: Path | None, **given: Any) -> None:
    """Score texts with a trained model.

    Reads FILE or standard input, and writes the same rows with a `score` column.
    """
    check_not_input(out, folder)
    model = load(folder, **resource_keywords(given))
    model.predict([], lang)  # an unknown language stops here, before any output
    with (
        ExitStack() as outputs,
        open_table(
            None if str(file) == "-" else file,
            [column] if column else TEXT_HEADINGS,
            encoding=given["encoding"],
            form=given["input_format"],
            plain_is_lines=not column,
        ) as table,
    ):
        at, blank = find_column(table, column, "--column"), "" if table.format in ("csv", "tsv") else None

        def scored() -> Iterator[Extended]:
            for rows in table.batches:
                texts = rows.column(at) if rows.arrow is None else rows.column(at).to_pylist()
                scores = model.predict([None if text == blank else text for text in texts], lang).round(6) + 0.0
                yield rows, [[score if score == score else None for score in scores.tolist()]]

        form = output_format(table, file, out, given["form"])
        added = added_columns(table.names or (), details=False)
        write_extended(table, added, scored(), form, open_output(outputs, out, form), given["encoding"])
