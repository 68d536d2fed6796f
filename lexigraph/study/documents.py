"""Documents that are keyed by entity and language."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.cells import heading, text_of
from lexigraph.files.tables import TEXT_HEADINGS, open_table

_HEADINGS = {
    "entity": ("entity", "key", "name", "person", "title", "id"),
    "lang": ("lang", "language", "language code"),
    "text": (*TEXT_HEADINGS, "article", "document"),
}


class Document(NamedTuple):
    entity: str
    lang: str
    text: str


def entity_key(name: str) -> str:
    """What is compared of an entity's name: not its case, Unicode form, spacing or underscores."""
    return heading(name)


def read_documents(path: str | Path | None, encoding: str = "utf-8", **columns: str | None) -> Iterator[Document]:
    """The rows of a table, or of standard input. `entity`, `lang` and `text` name columns that have other headings."""
    wanted = {field: (name,) if (name := columns.get(field)) else known for field, known in _HEADINGS.items()}
    headings = [name for names in wanted.values() for name in names]
    with open_table(None if path is None else Path(path), headings, encoding=encoding) as table:
        places = []
        for field, names in wanted.items():
            if (at := table.find(names)) is None:
                raise InputError(f"{table.name} has no column {names[0]!r}; name one with --{field}-column")
            places.append(at)
        stray = []
        for line, cells in table.rows():
            row = table.fitted(line, cells, len(table.names or ()))
            entity, lang, text = (text_of(row[at]) for at in places)
            if not lang and not text:  # a note or a count below the table
                stray.append(line)
            elif not entity:
                raise InputError(f"{table.name}, line {line} names no entity")
            else:
                yield Document(entity, lang, text)
    if stray:
        message = f"{table.name}, line {stray[0]} has no language and no text; {len(stray)} such rows were left out"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
