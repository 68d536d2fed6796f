"""A folder of lexicons: a Parquet file per language, one of symbols, and a manifest."""

import difflib
import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexigraph.errors import FormatError, InputError, UnknownLanguageError
from lexigraph.files.atomic import names_in, new_folder, whole, would_delete
from lexigraph.files.manifests import MANIFEST, read_manifest, reading, write_manifest
from lexigraph.files.places import RELEASE
from lexigraph.lexicons.lexicon import Lexicon
from lexigraph.lexicons.rows import ENTRIES, SCHEMA, of_kinds
from lexigraph.linguistics import codes

VERSION = 1
SYMBOLS = "symbols"
_LONGEST_NAME = 80
Folder = str | os.PathLike[str] | None


class Language(NamedTuple):
    """A language's name, its number of entries, and its quality.

    `quality` is the area under the ROC curve for positive against negative texts: `measured` on
    published test sets, or else an estimate. `agreement` is the share of signs that match published
    word lists, where there are any. Both are None for a build that has not been rated.
    """

    name: str
    size: int
    quality: float | None
    measured: bool
    agreement: float | None


class Store:
    """An opened folder of lexicons. Get one from `open_store`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder, "lexicons", VERSION)
        with reading(folder / MANIFEST):
            self.files: dict[str, str] = dict(self.manifest["files"])
            self.records: dict[str, dict[str, Any]] = dict(self.manifest["languages"])
            self._languages = {
                listed: Language(
                    name, record["size"], record.get("quality"), record.get("measured", False), record.get("agreement")
                )
                for code, record in self.records.items()
                for listed, name in {code: record["name"], **record.get("listed", {})}.items()
            }
        self._names = {language.name.casefold(): code for code, language in self._languages.items()}
        for code, record in self.records.items():
            self._names.setdefault(record.get("endonym", code).casefold(), code)

    def languages(self) -> dict[str, Language]:
        return dict(sorted(self._languages.items()))

    def _find(self, language: str) -> str | None:
        asked = language.strip().casefold()
        first = asked.replace("_", "-").partition("-")[0]
        if asked in self._languages or not asked:
            return asked or None
        code = codes.from_tag(asked)
        if code and first in self._languages:
            return first
        code = code or self._names.get(asked) or codes.from_name(asked[:_LONGEST_NAME])
        return next((found for found in (code, codes.macrolanguage(code or "")) if found in self._languages), None)

    def resolve(self, language: str) -> str:
        """The listed code for a code, tag or name. A variety with no lexicon gets its macrolanguage's."""
        if not isinstance(language, str):
            raise UnknownLanguageError(f"a language is a code or a name, not {language!r}")
        if found := self._find(language):
            return found
        asked = language.strip().casefold()[:_LONGEST_NAME]
        if asked == "auto":
            raise UnknownLanguageError("name a language here; scoring and explaining a text take 'auto', in lower case")
        code = codes.identify(asked)
        where = "" if self is _release() else f" in {self.folder}"
        problem = f"there is no lexicon for {codes.name_of(code)} ({code})" if code else f"unknown language {asked!r}"
        hint = " or ".join(f"{self._languages[other].name} ({other})" for other in self._near(asked, code))
        raise UnknownLanguageError(
            f"{problem}{where}; " + (f"did you mean {hint}?" if hint else "`lexigraph languages` lists them")
        )

    def _near(self, asked: str, code: str | None) -> Iterable[str]:
        """What may have been meant: the language of a country's code, as people write jp, or else a similar name."""
        from langcodes.data_dicts import LIKELY_SUBTAGS

        if len(asked) == 2 and (found := self._find(LIKELY_SUBTAGS.get(f"und-{asked.upper()}", ""))):
            return [found]
        labels = {code: code for code in self._languages} | self._names
        near = difflib.get_close_matches(asked, labels, 4, 0.8 if code else 0.5)
        return dict.fromkeys(labels[label] for label in near if label != labels[label] or not code)

    def serves(self, language: str) -> str | None:
        """The code of the file that serves a language, if any: Serbo-Croatian's for Croatian."""
        code = self._find(language)
        return code if code is None or code in self.records else codes.MERGED[code]

    @lru_cache(maxsize=1024)  # noqa: B019 - stores are cached for the life of the process anyway
    def vocabulary(self, language: str) -> str:
        """As `serves`, for a language that must have a lexicon."""
        return str(self.serves(self.resolve(language)))

    def rows(self, name: str, columns: Sequence[str] = tuple(SCHEMA.names)) -> pa.Table:
        """The rows of a vocabulary, or of `SYMBOLS`, checked against the manifest."""
        path = self.folder / f"{name}.parquet"
        with reading(path):
            data = path.read_bytes()
            if hashlib.sha256(data).hexdigest() != self.files[path.name]:
                raise FormatError(f"{path} is damaged: it does not match the checksum in {MANIFEST}")
            return pq.ParquetFile(pa.BufferReader(data)).read(list(columns), use_threads=False)

    @lru_cache(maxsize=8)  # noqa: B019
    def lexicon(self, language: str) -> Lexicon:
        vocabulary = self.vocabulary(language)
        return Lexicon(self.resolve(language), self.rows(vocabulary), vocabulary)


def is_polarity(seeds: Mapping[str, Any]) -> bool:
    """Whether a manifest's `seeds` are ours. A user's own may stand for any dimension."""
    return "sources" in seeds


def open_store(folder: Folder | Store = None) -> Store:
    """The lexicons in a folder, or the release inside the package."""
    if folder is None:
        return _release()
    if isinstance(folder, Store):
        return folder
    path = whole(Path(folder).expanduser().absolute())
    try:
        stat = (path / MANIFEST).stat()
    except OSError:
        return Store(path)  # which says what is wrong
    return _opened(path, (stat.st_ino, stat.st_mtime_ns))


@lru_cache(maxsize=1)
def _release() -> Store:
    return Store(whole(RELEASE))


@lru_cache(maxsize=16)
def _opened(path: Path, _written: tuple[int, int]) -> Store:
    return Store(path)


def encode(rows: pa.Table, level: int = 15) -> bytes:
    """Rows as the bytes of a lexicon file. Sorted words share their starts, which this encoding stores once."""
    sink = pa.BufferOutputStream()
    pq.write_table(
        rows.cast(SCHEMA).sort_by([("word", "ascending"), ("kind", "ascending")]),
        sink,
        compression="zstd",
        compression_level=level,
        use_dictionary=SCHEMA.names[1:],
        column_encoding={"word": "DELTA_BYTE_ARRAY"},
        data_page_size=1 << 24,
        write_statistics=False,
        store_schema=False,
    )
    return bytes(sink.getvalue())


class Writer:
    """Fills the folder that `new_store` yields."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, str] = {}
        self.records: dict[str, dict[str, Any]] = {}

    def add(self, name: str, rows: pa.Table, level: int = 15, **record: Any) -> None:
        """Write a language's rows, or those of `SYMBOLS`. `record` goes into the manifest."""
        data = encode(rows, level)
        (self.folder / f"{name}.parquet").write_bytes(data)
        self.files[f"{name}.parquet"] = hashlib.sha256(data).hexdigest()
        if name != SYMBOLS:
            listed = (
                {"listed": {code: codes.name_of(code) for code in codes.LISTED[name]}} if name in codes.LISTED else {}
            )
            self.records[name] = {"name": codes.name_of(name), **listed, **record, "size": len(of_kinds(rows, ENTRIES))}


def holds_lexicons(folder: Path) -> bool:
    return (folder / f"{SYMBOLS}.parquet").exists()


def check_replaceable(folder: Path) -> None:
    """Refuse a folder whose replacement would lose anything but an earlier build."""
    if folder.resolve() == RELEASE.resolve():
        raise InputError(f"{folder} is the release that ships with Lexigraph; choose another folder")
    names = names_in(folder)
    try:
        ours = {MANIFEST, *Store(folder).files}
    except FormatError:
        ours = set()
    if strangers := names - ours:
        raise would_delete(folder, min(strangers), "a build")


@contextmanager
def new_store(folder: Path, about: Mapping[str, Any]) -> Iterator[Writer]:
    """Write a folder of lexicons, all or nothing. `about` gives the manifest's licence, sources and settings."""
    check_replaceable(folder)
    with new_folder(folder) as draft:
        yield (writer := Writer(draft))
        contents = {"languages": dict(sorted(writer.records.items())), "files": dict(sorted(writer.files.items()))}
        write_manifest(draft, "lexicons", VERSION, {**about, **contents})
        check_replaceable(folder)
