"""Find a source's files: in a mirror, installed on this machine, or upstream."""

import hashlib
import importlib.util
import json
import lzma
import os
import shutil
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexigraph.errors import SourceError
from lexigraph.files.atomic import locked, new_folder
from lexigraph.files.limits import LARGEST_ANSWER, LARGEST_ARCHIVE, MOST_ARCHIVED_FILES, most_unpacked, past
from lexigraph.files.places import cache_folder
from lexigraph.progress import log
from lexigraph.sources.catalogue import Piece, Source
from lexigraph.sources.download import download

_ARCHIVES = (".tar.xz", ".tar.gz", ".tgz", ".tar.bz2", ".zip")
_SHARED = ("/usr/share", "/usr/local/share")


class Found(NamedTuple):
    """A source's files, the hash of their names and contents, and how that compares with the catalogue's."""

    files: list[Path]
    sha256: str
    copy: str


def locate(source: Source, mirror: Path | None = None) -> Found:
    """The first complete copy of a source. Raises, naming the ways to supply it, if there is none."""
    if source.pieces:
        found = _describe(source, [_piece(source, piece) for piece in source.pieces])
        return found._replace(copy="verified") if all(piece.checksum for piece in source.pieces) else found
    for place in _places(source, mirror):
        if files := _files(source, place if place.is_dir() else unpack(place)):
            found = _describe(source, files)
            if found.copy == "differs":
                log.warning(
                    "%s: the copy in %s is not the catalogued one; the manifest records that", source.name, place
                )
            return found
    try:
        return _download(source)
    except SourceError as error:
        ways = [f"put {source.name}.tar.xz, {source.name}.zip or a folder {source.name} in a --mirror folder"]
        ways += ["install it with `make sources`"] if source.installed else []
        ways += ["connect to the network"] if source.url else []
        raise SourceError(f"source {source.name}: {error}. To supply it: {'; or '.join(ways)}") from error


def _piece(source: Source, piece: Piece) -> Path:
    """One download at a time, which is within every host's limit on connections."""
    problem = f"{piece.path} is missing"
    if piece.path.exists():
        return piece.path
    for url in piece.urls:
        try:
            return download(url, piece.path, piece.checksum)
        except SourceError as error:
            problem = str(error)
    raise SourceError(f"source {source.name}: {problem}. Run the command again, or name a copy of the file instead")


def _places(source: Source, mirror: Path | None) -> Iterator[Path]:
    kind, _, where = source.installed.partition(":")
    stems = [mirror / source.name] if mirror else []
    if kind == "nltk":
        # NLTK's own search path; importing it to ask would take seconds.
        roots = [Path(root) for root in os.environ.get("NLTK_DATA", "").split(os.pathsep) if root]
        homes = (
            Path.home(),
            sys.prefix,
            f"{sys.prefix}/share",
            f"{sys.prefix}/lib",
            *_SHARED,
            "/usr/lib",
            "/usr/local/lib",
        )
        stems += [root / where for root in roots + [Path(home, "nltk_data") for home in homes]]
    elif kind == "share":
        stems += [Path(root, where) for root in _SHARED]
    elif kind == "python":
        # These are read through their package, so no other copy will do.
        spec = importlib.util.find_spec(where)
        stems = [Path(spec.origin).parent] if spec and spec.origin else []
    for stem in stems:
        yield from (path for suffix in ("", *_ARCHIVES) if (path := Path(f"{stem}{suffix}")).exists())


def files_in(source: Source, path: Path) -> list[Path]:
    """The files of a source's format in a folder or an archive, or the one file that `path` is."""
    if not path.is_dir() and not path.name.endswith(_ARCHIVES):
        return [path]
    if files := _files(source, path if path.is_dir() else unpack(path)):
        return files
    raise SourceError(f"{path} lacks files that {source.name} has: {', '.join(source.files)}")


def _files(source: Source, folder: Path) -> list[Path]:
    """The source's files under `folder`, at any depth; none unless every pattern matches."""
    patterns = [pattern.format(part) for pattern in source.files for part in source.parts or [""]]
    matches = [[path for path in folder.rglob(pattern) if path.is_file()] for pattern in patterns]
    kept = {path for found in matches for path in found if path.name not in source.skip}
    return sorted(kept, key=lambda path: (path.name, path)) if all(matches) else []


def _describe(source: Source, files: list[Path]) -> Found:
    # Archives are repacked and their top folders renamed, so only file names and contents count.
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    found = digest.hexdigest()
    if found == source.trimmed_sha256:
        return Found(files, found, "trimmed")
    return Found(files, found, "verified" if found == source.sha256 else "differs" if source.sha256 else "unpinned")


def _download(source: Source) -> Found:
    if not source.url:
        raise SourceError("it is not installed")
    if source.installed.startswith("hub:"):
        return _describe(source, _from_hub(source))
    folder = cache_folder() / "downloads" / source.name
    if source.url.endswith("freedict-database.json"):
        archives = list(_freedict(source, folder))
    else:
        url = source.url.format(version=source.version)
        archives = [download(url, folder / url.rpartition("/")[2])]
    unpacked = cache_folder() / "unpacked" / f"{source.name}-{source.version}"
    try:
        _unpack(archives, unpacked)
    except SourceError:
        shutil.rmtree(folder)  # or every later run would find the same broken file
        raise
    found = _describe(source, _files(source, unpacked))
    if not found.files or found.copy == "differs":
        shutil.rmtree(unpacked)
        shutil.rmtree(folder)
        raise SourceError("the download is not what the catalogue describes, and was discarded")
    return found


def _from_hub(source: Source) -> list[Path]:
    try:
        from huggingface_hub import hf_hub_download

        model = source.installed.partition(":")[2]
        return [Path(hf_hub_download(model, name, revision=source.version)) for name in source.files]
    except Exception as error:  # the hub's client raises its own errors and those of its HTTP library
        raise SourceError(f"{source.url} could not be fetched ({type(error).__name__})") from error


def _freedict(source: Source, folder: Path) -> Iterator[Path]:
    listing = download(source.url, folder / "freedict-database.json", most=LARGEST_ANSWER)
    try:
        releases = {
            entry["name"]: (release["URL"], release.get("checksum", ""))
            for entry in json.loads(listing.read_bytes())
            for release in entry.get("releases", ())
            if release["platform"] == "dictd"
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        listing.unlink()
        raise SourceError(f"{source.url} is not FreeDict's list of dictionaries") from error
    for part in source.parts:
        if part not in releases:
            raise SourceError(f"FreeDict no longer offers {part}")
        url, checksum = releases[part]
        yield download(url, folder / url.rpartition("/")[2], ("sha512", checksum))


def unpack(archive: Path) -> Path:
    """A cached folder with an archive's contents."""
    with archive.open("rb") as file:
        folder = cache_folder() / "unpacked" / hashlib.file_digest(file, "sha256").hexdigest()[:24]
    _unpack([archive], folder)
    return folder


def _unpack(archives: list[Path], folder: Path) -> None:
    with locked(folder):
        if not folder.exists():
            with new_folder(folder) as draft:
                for archive in archives:
                    _extract(archive, draft)


def _extract(archive: Path, folder: Path) -> None:
    size, count, most = 0, 0, most_unpacked(archive.stat().st_size, LARGEST_ARCHIVE)

    def admit(member_size: int) -> None:
        nonlocal size, count
        size, count = size + member_size, count + 1
        if size > most:
            raise past(archive, most, "bytes unpacked")
        if count > MOST_ARCHIVED_FILES:
            raise past(archive, MOST_ARCHIVED_FILES, "files")

    def checked(member: tarfile.TarInfo, place: str) -> tarfile.TarInfo | None:
        admit(member.size)
        return tarfile.data_filter(member, place)

    try:
        if archive.suffix == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                for member in zipped.infolist():
                    admit(member.file_size)
                zipped.extractall(folder)  # drops ".." and roots from names
        elif archive.name.endswith(_ARCHIVES):
            with tarfile.open(archive) as tarred:
                tarred.extractall(folder, filter=checked)
        else:
            shutil.copy(archive, folder)
    except (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError) as error:
        raise SourceError(f"{archive} cannot be unpacked: {str(error).partition(chr(10))[0]}") from error
