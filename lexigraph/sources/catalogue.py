"""The sources that catalogue.toml describes."""

import difflib
import importlib
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexigraph.errors import LexigraphError, SourceError
from lexigraph.links import Batch


class Piece(NamedTuple):
    """A file of a living source: where it lies or will, its addresses, and a hashlib algorithm with its digest."""

    path: Path
    urls: Sequence[str] = ()
    checksum: tuple[str, str] | None = None


@dataclass(frozen=True)
class Source:
    """One entry of the catalogue, whose header explains the fields; or a living source, which has `pieces`."""

    name: str
    title: str
    credit: str
    licence: str
    files: Sequence[str]
    reader: str = ""
    role: str = ""
    url: str = ""
    version: str = ""
    sha256: str = ""
    trimmed_sha256: str = ""
    skip: Sequence[str] = ()
    installed: str = ""
    parts: Sequence[str] = ()
    groups: Sequence[str] = ()
    pieces: Sequence[Piece] = ()

    def read(self, files: list[Path]) -> Iterator[Batch]:
        module, _, function = self.reader.rpartition(".")
        reader = getattr(importlib.import_module(f"lexigraph.sources.readers.{module}"), function)
        try:
            yield from reader(files)
        except LexigraphError:
            raise
        except (ValueError, LookupError, EOFError, SyntaxError) as error:
            raise SourceError(f"the files are not in the format of {self.name}: {error!r:.200}") from error


@cache
def catalogue() -> dict[str, Source]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: Source(name, **fields) for name, fields in entries.items()}


def select(names: Iterable[str]) -> list[Source]:
    """The sources with these names or in these groups, in the catalogue's order; then those named as `kind:what`."""
    names = list(dict.fromkeys(names))
    sources = [source for source in catalogue().values() if source.reader or source.role]
    known = {label for source in sources for label in (source.name, *source.groups)}
    wanted = {name for name in names if ":" not in name}
    for name in sorted(wanted - known):
        if name in ("wiktionary", "kaikki", "wn"):
            raise SourceError(f"say which: {name}:{'ID' if name == 'wn' else 'EDITION'} or {name}:FILE")
        near = difflib.get_close_matches(name, known, 1)
        hint = f"did you mean {near[0]}?" if near else "`lexigraph sources` lists them"
        raise SourceError(f"there is no source named {name!r}; {hint}")
    chosen = [source for source in sources if wanted & {source.name, *source.groups}]
    if living := [name for name in names if name not in wanted]:
        from lexigraph.sources.living import resolve

        chosen += map(resolve, living)
    return chosen
