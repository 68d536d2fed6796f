"""FreeDict's dictionaries in dictd format."""

import gzip
import re
import string
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import from_tag
from lexigraph.links import NAME, Batch, Relation
from lexigraph.sources.entries import Entries, items
from lexigraph.sources.readers import lines

_DIGITS = {digit: at for at, digit in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/")}
_PRONUNCIATION = re.compile(r" /+[^/]*/+")
_PART = re.compile(r"<(\w+)[^>]*>")
_NUMBER = re.compile(r"^\d+\. |\s\d+\.$")
# Examples, notes and cross-references.
_NO_TRANSLATION = re.compile(r'\s*(?:"|(?:see|note|synonyms?|antonyms?)\b[^:]*:|\{)', re.IGNORECASE)


def _number(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value * 64 + _DIGITS[digit]
    return value


def _articles(index: Path) -> Iterator[list[str]]:
    data = gzip.decompress(index.with_suffix(".dict.dz").read_bytes())
    rows = (line.split("\t") for line in lines(index) if not line.startswith(("00database", "00-database")))
    for start, size in sorted({(_number(row[1]), _number(row[2])) for row in rows}):
        yield data[start : start + size].decode().strip("\n").split("\n")


def _senses(body: list[str], has_definitions: bool) -> list[str]:
    """The lines that hold translations."""
    if has_definitions:
        # WikDict follows each line of translations with unmarked definitions in the headword's language.
        body = [line for at, line in enumerate(body) if at == 0 or re.match(r"\d+\. ", line)]
    senses = (_PART.sub("", _NUMBER.sub("", line)) for line in body if not _NO_TRANSLATION.match(line))
    return [sense.replace("~", " ") for sense in senses if items(sense)]


def dictd(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    for index in (path for path in files if path.suffix == ".index"):
        language, other = (from_tag(code) or code for code in index.stem.split("-")[-2:])
        with gzip.open(index.with_suffix(".dict.dz")) as file:
            has_definitions = b"WikDict" in file.read(4096)
        for head, *body in _articles(index):
            part = found[1] if (found := _PART.search(head)) else ""
            senses = _senses(body, has_definitions)
            for word in items(_PART.sub("", _PRONUNCIATION.sub("", head))):
                if entries.classify(language, word, part) != NAME:
                    for sense in senses:
                        entries.translate(Relation.DICTIONARY, language, word, other, sense)
        yield from entries.drain()
