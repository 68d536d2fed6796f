"""Sources named as `kind:what`, which change upstream or are the user's own files. Each is pinned here to a version."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

from lexigraph.errors import FormatError, SourceError
from lexigraph.files.manifests import MANIFEST, read_manifest, write_manifest
from lexigraph.files.places import cache_folder
from lexigraph.progress import log
from lexigraph.sources.catalogue import Piece, Source
from lexigraph.sources.readers import lmf
from lexigraph.sources.streams import unpacked
from lexigraph.sources.web import NotFoundError, ask, require_contact
from lexigraph.sources.wiktionary import dumps
from lexigraph.sources.wiktionary.editions import edition
from lexigraph.sources.wiktionary.export import Export, shards

_EDITION = re.compile(r"([a-z]{2,3}|simple)(?:@(\d{4}-\d\d-\d\d))?")
_DATE = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)")
_LISTING_VERSION = 1
_WIKTIONARY = Source(
    "wiktionary", "Wiktionary", "Wiktionary contributors", "CC BY-SA 4.0", (), "wiktionary.dump", groups=("open",)
)
_KAIKKI = replace(
    _WIKTIONARY,
    name="kaikki",
    title="kaikki.org's extract of Wiktionary",
    credit="kaikki.org (Tatu Ylonen); Wiktionary contributors",
    reader="kaikki.jsonl",
)


def resolve(name: str) -> Source:
    kind, _, what = name.partition(":")
    if kind.lower() not in _KINDS or not what:
        raise SourceError(
            f"there is no source named {name!r}; living ones are wiktionary:EDITION, kaikki:EDITION and wn:ID, "
            "or any of the three with a file"
        )
    source = _KINDS[kind.lower()](what.strip())
    return replace(source, name=re.sub(r"[^\w.+-]", "-", source.name)[:60])


def _existing(what: str, otherwise: str) -> Path:
    path = Path(what).expanduser()
    if not path.exists():
        raise SourceError(f"{what} is neither a file nor {otherwise}")
    return path.resolve()


def _from_files(source: Source, path: Path, files: list[Path]) -> Source:
    date = _DATE.search(files[0].name)
    return replace(
        source,
        name=f"{source.name}-{path.name.partition('.')[0]}",
        title=f"{source.title}, from {path.name}",
        version="-".join(date.groups()) if date else "undated",
        pieces=[Piece(file) for file in files],
    )


def _wiktionary(what: str) -> Source:
    if not (named := _EDITION.fullmatch(what.lower())):
        path = _existing(what, "an edition, such as en or de@2026-12-01")
        files = shards(path)
        with unpacked(files[0]) as file:
            edition(Export(file, files[0]).edition or "en")
        return _from_files(_WIKTIONARY, path, files)
    edition(named[1])

    def find(date: str) -> dumps.Dump:
        require_contact()
        return dumps.newest(f"{named[1]}wiktionary", date)

    source = _dated(_WIKTIONARY, named[1], named[2] or "", find)
    if not all(piece.path.exists() for piece in source.pieces):
        require_contact()
    return source


def _kaikki(what: str) -> Source:
    if not (named := _EDITION.fullmatch(what.lower())):
        path = _existing(what, "an edition, such as en or de")
        return _from_files(_KAIKKI, path, [path])
    code = named[1]
    folder = os.environ.get("LEXIGRAPH_KAIKKI_URL", "https://kaikki.org").rstrip("/") + "/dictionary/"
    name = "raw-wiktextract-data.jsonl.gz" if code == "en" else f"{code}-extract.jsonl.gz"
    folder += "" if code == "en" else f"downloads/{code}/"

    def find(date: str) -> dumps.Dump:
        # The file's name never changes, so the day it was written is its version.
        try:
            written = parsedate_to_datetime(ask(folder + name, "HEAD").headers.get("Last-Modified", ""))
        except NotFoundError as error:
            raise SourceError(f"kaikki has no extract of the {code!r} edition ({error})") from error
        except ValueError:
            written = datetime.now(UTC)
        if date not in ("", today := written.date().isoformat()):
            raise SourceError(f"kaikki keeps only its newest extract, which is dated {today}")
        return dumps.Dump(today, folder, {name: None})

    return _dated(_KAIKKI, code, named[2] or "", find)


def _dated(source: Source, code: str, date: str, find: Callable[[str], dumps.Dump]) -> Source:
    """The version of a date, or the newest; or, if the server cannot be asked, the newest that is downloaded."""
    name = f"{source.name}-{code}"
    home = cache_folder() / "downloads" / name
    whole = [dump for path in sorted(home.glob(f"{date or '*'}/{MANIFEST}")) if (dump := _downloaded(path.parent))]
    if date and whole:
        dump = whole[0]
    else:
        try:
            dump = find(date)
        except SourceError as error:
            if not whole:
                raise SourceError(f"source {name}: {error}. A copy can be named as {source.name}:FILE") from error
            dump = whole[-1]
            log.warning("%s: %s; using the download of %s", name, error, dump.date)
        write_manifest(home / dump.date, "download", _LISTING_VERSION, dump._asdict())
    pieces = [
        Piece(home / dump.date / file, [dump.url + file], checksum and (checksum[0], checksum[1]))
        for file, checksum in dump.files.items()
    ]
    return replace(
        source, name=name, title=f"{source.title}, {code} edition", version=dump.date, url=dump.url, pieces=pieces
    )


def _downloaded(folder: Path) -> dumps.Dump | None:
    try:
        dump = dumps.Dump(**read_manifest(folder, "download", _LISTING_VERSION))
    except FormatError:
        return None
    return dump if all((folder / name).exists() for name in dump.files) else None


def _wordnet(what: str) -> Source:
    wn = lmf.import_wn()
    if (path := Path(what).expanduser()).exists():
        lexicons = lmf.headers(path)

        def joined(field: str) -> str:
            return "; ".join(dict.fromkeys(lexicon[field] for lexicon in lexicons if lexicon.get(field)))

        files = sorted(file for file in path.rglob("*.xml")) if path.is_dir() else [path]
        credit, licence = joined("citation") or joined("label"), joined("license") or "not stated"
        source = Source(f"wn-{lexicons[0]['id']}", joined("label"), credit, licence, (), "lmf.wordnets")
        return replace(source, version=joined("version"), pieces=[Piece(file.resolve()) for file in files])
    try:
        project = wn.config.get_project_info(what)
    except wn.Error as error:
        raise SourceError(
            f"{what} is neither a file nor a wordnet that `python -m wn projects` lists: {error}"
        ) from error
    name, urls = f"wn-{project['id']}", project["resource_urls"]
    path = project["cache"] or cache_folder() / "downloads" / name / project["version"] / "wordnet"
    title = project["label"] or project["id"]
    # wn gives a version no licence unless it has one of its own.
    licence = project["license"] or wn.config.index[project["id"]]["license"] or "not stated"
    source = Source(name, title, f"The makers of {title}", licence, (), "lmf.wordnets")
    return replace(source, version=project["version"], url=urls[0] if urls else "", pieces=[Piece(path, urls)])


_KINDS = {"wiktionary": _wiktionary, "kaikki": _kaikki, "wn": _wordnet}
