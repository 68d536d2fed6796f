"""Documents that are keyed by entity and language."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from lexigraph.errors import InputError
from lexigraph.files.delimited import heading
from lexigraph.files.rows import is_empty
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
    return heading(normalize("NFKC", name))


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
        for line, cells in table.rows():
            if not is_empty(cells[len(table.names or ()) :]):
                raise InputError(f"{table.name}, line {line} has too many cells; quote a text that holds the separator")
            entity, lang, text = (_text(cells[at] if at < len(cells) else None) for at in places)
            if not entity:
                raise InputError(f"{table.name}, line {line} names no entity")
            yield Document(entity, lang, text)


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()
