"""The pages of a MediaWiki XML export.

Each page is parsed as a document of its own. So a malformed one spoils no other, and no entity can be declared.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from lexigraph.errors import InputError
from lexigraph.sources.streams import LONGEST_RECORD, truncated

_START, _END = b"<page>", b"</page>"
_BLOCK = 1 << 20
_SITE = re.compile(rb"<dbname>(\w+?)(wik[a-z]+)</dbname>|<base>\s*https?://([\w-]+)\.(wik[a-z]+)\.org")
_LANGUAGE = re.compile(rb"""xml:lang=["']([\w-]+)""")
_OTHER_NAMESPACE = re.compile(rb"<ns>-?[1-9]")


class Export:
    """`edition` is the wiki's language, if the file says. `malformed` counts the pages skipped so far."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        self._file, self._path = file, path
        self.malformed = 0
        self._first = file.read(_BLOCK)
        header = self._first.partition(_START)[0]
        if b"<!DOCTYPE" in header:
            raise InputError(f"{path} has a DOCTYPE, which no MediaWiki export has; entities are not expanded")
        if b"<mediawiki" not in header:
            raise InputError(f"{path} is not a MediaWiki XML export (plain, .bz2, .gz or .xz)")
        found = _LANGUAGE.search(header)
        code = found[1].decode() if found else None
        if site := _SITE.search(header):
            code, project = (name.decode() for name in site.groups() if name)
            if project != "wiktionary":
                raise InputError(f"{path} is a dump of {code}{project}, not of a Wiktionary")
        self.edition = code

    def _pieces(self) -> Iterator[bytes]:
        """What follows each page's start tag."""
        rest, block, is_header = b"", self._first, True
        while block:
            *pieces, rest = (rest + block).split(_START)
            yield from pieces[is_header:]
            is_header = is_header and not pieces
            if len(rest) > LONGEST_RECORD:
                raise InputError(f"{self._path} has a page of over {LONGEST_RECORD >> 20} MB")
            block = self._file.read(_BLOCK)
        if not rest.rstrip().endswith(b"</mediawiki>"):
            raise truncated(self._path)
        if not is_header:
            yield rest

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """The title and latest wikitext of each entry."""
        for piece in self._pieces():
            if _OTHER_NAMESPACE.search(piece, 0, 1024):
                continue
            try:
                page = ElementTree.fromstring(_START + piece.rpartition(_END)[0] + _END)
            except ElementTree.ParseError:
                self.malformed += 1
                continue
            title, revisions = page.findtext("title"), page.findall("revision")
            if not title or not revisions:
                self.malformed += 1
            # The oldest exports name a namespace only in the title.
            elif page.find("redirect") is None and (":" not in title or page.find("ns") is not None):
                yield title, revisions[-1].findtext("text") or ""


def shards(path: Path) -> list[Path]:
    """A dump's file, or the shards in its folder."""
    if not path.is_dir():
        return [path]
    files = sorted(path.glob("*.xml*"))
    if unfinished := [file for file in files if file.suffix == ".part"]:
        raise truncated(unfinished[0])
    if not files:
        raise InputError(f"{path} holds no XML dump")
    return files
