"""What a user adds to the sources' graph: two-column dictionaries, and files of links."""

import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lexigraph.errors import FormatError, InputError, LexigraphWarning
from lexigraph.files.cells import heading, is_empty, text_of
from lexigraph.files.limits import TEXTS, WORD_LIST
from lexigraph.files.tables import open_table
from lexigraph.graph.graph import Graph
from lexigraph.linguistics.codes import identify, require
from lexigraph.links import EMOJI, SENSES, Batch, Links, Relation, read_batches, write_batches
from lexigraph.pipeline.recipe import Dictionary, Recipe
from lexigraph.progress import log
from lexigraph.sources.entries import Entries, items

_HEADINGS = (
    ("word", "words", "headword", "term", "lemma", "entry", "source"),
    ("translation", "translations", "meaning", "gloss", "definition", "target"),
)
_DASH = re.compile(r" [-–—=] |: ")  # as in a typed list: nzuri - good, fine
_SAMPLE = 2000
# With fewer of its translations known than this, a dictionary is into some other language.
_LEAST_KNOWN = 0.1


class Pairs(NamedTuple):
    """A dictionary's two columns, in an order that only the graph can confirm."""

    name: str
    language: str
    into: str
    rows: list[tuple[str, str]]

    def links(self, graph: Graph) -> Iterator[Links]:
        """A link from each word to each translation. The columns may come in either order."""
        straight, crossed = self._links(self.rows), self._links([row[::-1] for row in self.rows[:_SAMPLE]])
        (words, translations), other_way = _known(graph, straight), _known(graph, crossed)
        if sum(other_way) > words + translations:
            straight, translations = self._links([row[::-1] for row in self.rows]), other_way[1]
        if translations < _LEAST_KNOWN:
            raise InputError(
                f"neither column of {self.name} holds words of {self.into} that the graph has; "
                f"name the language of its translations, as in --dictionary {self.language}:fr"
            )
        return iter(straight)

    def _links(self, rows: list[tuple[str, str]]) -> list[Links]:
        entries = Entries()
        for words, translations in rows:
            for word in items(words):
                entries.translate(Relation.GLOSSARY, self.language, word, self.into, translations)
        return list(entries.drain())


def _known(graph: Graph, batches: list[Links]) -> tuple[float, float]:
    """The share of the words, and of their translations, that are in the graph."""
    for links in (links for links in batches if links.relation == Relation.GLOSSARY):
        words = graph.find(links.language, links.words[:_SAMPLE]) >= 0
        return float(words.mean()), float((graph.find(links.other_language, links.others[:_SAMPLE]) >= 0).mean())
    return 0.0, 0.0


def read_dictionary(dictionary: Dictionary, encoding: str = "utf-8") -> Pairs:
    """A file of two columns, or of more if a header names the two by their languages or as word and translation."""
    path, languages = Path(dictionary.file), (require(dictionary.language), require(dictionary.into))
    # Any heading is also some word's translation, so the table reader is not asked to look for one.
    with open_table(path, encoding=encoding, comments=("# ",), limit=WORD_LIST) as table:
        # A line break in a cell parts two translations.
        rows = [(line, [text_of(cell).replace("\n", "; ") for cell in cells]) for line, cells in table.rows()]
    if not table.names and table.delimiter != "\t" and 2 * sum(bool(_DASH.search(it[0])) for _, it in rows) > len(rows):
        rows = [(line, _DASH.split(", ".join(filter(None, cells)), maxsplit=1)) for line, cells in rows]
    rows = [(0, table.names), *rows] if table.names else rows
    # Above the first row of two cells is a title.
    rows = rows[next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), len(rows)) :]
    if not rows:
        raise InputError(f"{path} needs two columns, words and their translations, split by tabs, commas or semicolons")
    first = rows[0][1]
    named = [_column(first, language, headings) for language, headings in zip(languages, _HEADINGS, strict=True)]
    columns = [at for at in named if at is not None]
    has_header, width = bool(table.names) or len(set(columns)) == 2, len(first)
    if len(set(columns)) < 2:
        if table.format in ("json", "jsonl"):
            raise InputError(f"{path} needs an object for each word, with the keys 'word' and 'translation'")
        columns = [at for at, cell in enumerate(first) if cell][:2]
        # One heading is enough if it is a language's name, beside a name that we do not know.
        has_header = has_header or any(len(cell) > 3 and identify(cell) in languages for cell in first)
        width = columns[1] + 1
    for line in (line for line, cells in rows if not is_empty(cells[width:])):
        raise InputError(
            f"{path}, line {line or 1} has more than two columns; head the two to use 'word' and 'translation', "
            "and put quotation marks around a cell that holds the separator"
        )
    padded = ((line, [*cells, *[""] * width]) for line, cells in rows[has_header:])
    pairs = [(line, (cells[columns[0]], cells[columns[1]])) for line, cells in padded]
    halves = [line for line, pair in pairs if not all(pair)]
    if len(halves) == len(pairs):
        raise InputError(f"{path} holds no word with a translation")
    if halves:
        message = f"{path}, line {halves[0]} lacks a word or its translation; {len(halves)} such rows were left out"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
    return Pairs(str(path), *languages, [pair for _, pair in pairs if all(pair)])


def _column(cells: list[str], language: str, headings: tuple[str, ...]) -> int | None:
    by_language = [at for at, cell in enumerate(cells) if 0 < len(cell) < 40 and identify(cell) == language]
    return next(iter(by_language or [at for at, cell in enumerate(cells) if heading(cell) in headings]), None)


def _read_links(path: Path, encoding: str) -> Iterable[Batch]:
    """What `align` and `translate` write, or the table that `lexigraph links` prints."""
    if not path.exists():
        raise InputError(f"{path} is missing")
    links, code = Entries(), cache(lambda name: name if name in (SENSES, EMOJI) else require(name))
    with open_table(path, ["relation"], encoding=encoding, limit=TEXTS) as table:
        if table.schema is not None and "words" in table.schema.names:
            return read_batches(path)
        for line, cells in table.rows():
            language, other_language, word, other, name = row = list(map(text_of, table.fitted(line, cells, 5)))
            if not all(row) or name.upper() not in Relation.__members__:
                raise InputError(
                    f"{path}, line {line} is no link: two languages, a word of each, and a relation such as dictionary"
                )
            links.add(Relation[name.upper()], code(language), word, code(other_language), other)
    if not (batches := list(links.drain())):
        raise InputError(f"{path} holds no links")
    return batches


class Additions:
    """A recipe's own files, read before the graph is, so that a mistake in one is told at once."""

    def __init__(self, recipe: Recipe) -> None:
        self._dictionaries = [read_dictionary(it, recipe.encoding) for it in recipe.dictionaries]
        self._links = [batch for file in recipe.links for batch in _read_links(Path(file), recipe.encoding)]
        self.about = [_describe(Path(file)) for file in (*(it.file for it in recipe.dictionaries), *recipe.links)]

    def batches(self, graph: Graph) -> list[Batch]:
        return [*(links for pairs in self._dictionaries for links in pairs.links(graph)), *self._links]


def _describe(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return {"name": path.name, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def check_links_replaceable(path: Path) -> None:
    """Refuse a path that holds anything but earlier links, such as the text that they come from."""
    try:
        if path.is_dir() or (path.is_file() and path.stat().st_size):
            next(read_batches(path), None)
    except FormatError as error:
        raise InputError(f"{path} is not a file of links, and would be lost; choose a new name") from error


def save_links(links: Iterable[Links], path: Path) -> None:
    """Write a file for a recipe's `links`."""
    found = [batch for batch in links if batch.words]
    if not found:
        raise InputError("no word was paired with a different one, so there are no links to write")
    log.info("wrote %s links to %s", f"{write_batches(found, path, level=9):,}", path)
