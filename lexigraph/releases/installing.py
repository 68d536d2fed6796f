"""Installs a release, or some of its languages, from a web address or a folder; and finds a pinned one."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from lexigraph.errors import FormatError, InputError, SourceError
from lexigraph.files.atomic import locked, new_folder, whole
from lexigraph.files.limits import LARGEST_ANSWER, LARGEST_RELEASE_FILE
from lexigraph.files.manifests import MANIFEST, reading, write_manifest
from lexigraph.files.places import cache_folder
from lexigraph.lexicons.credits import credits, deciding_parts, release_id
from lexigraph.lexicons.store import SYMBOLS, VERSION, Store, check_replaceable, open_store
from lexigraph.progress import counted
from lexigraph.releases import CHECKSUMS, checksum, read_checksums

_FILE_NAME = re.compile(r"[A-Za-z0-9][\w-]{0,40}\.parquet", re.ASCII)
_DIGEST = re.compile(r"[0-9a-f]{64}")


def _home(release: str) -> Path:
    """Not in the cache, which may be emptied: a study depends on these files."""
    from platformdirs import user_data_path

    return user_data_path("lexigraph") / "releases" / release


def _checked_id(release: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{20}", found := str(release).strip().lower()):
        raise InputError(f"{release!r} is not a release id: those have 20 hex digits, and `lexigraph cite` prints one")
    return found


def pinned(release: str) -> Path:
    """The folder of exactly this release, for `lexicons=`: the package's own if it is that one, else a download."""
    release = _checked_id(release)
    for folder in (None, _home(release)):
        with suppress(FormatError):
            if release_id(store := open_store(folder)) == release:
                return store.folder
    raise SourceError(f"release {release} is not installed; run `lexigraph download URL_OR_FOLDER --pin {release}`")


class _Origin:
    """Where a release lies."""

    def __init__(self, source: str) -> None:
        self.is_web = source.lower().startswith(("http://", "https://"))
        source = source.partition("#")[0] if self.is_web else source
        self.base = re.sub(r"(^|/)(index\.html|manifest\.json)$", r"\1", source)
        self._folder = Path(self.base).expanduser()
        if not self.is_web and not (self._folder / MANIFEST).is_file():
            raise SourceError(f"{source} is neither an http(s) address nor a folder with a {MANIFEST}")

    def fetch(self, name: str, to: Path) -> Path:
        if self.is_web:
            from lexigraph.sources.download import download

            most = LARGEST_RELEASE_FILE if name.endswith(".parquet") else LARGEST_ANSWER
            return download(f"{self.base.rstrip('/')}/{name}", to, most=most)
        to.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(self._folder / name, to)

    def manifest(self, folder: Path) -> Store:
        """The release's manifest, opened in `folder`. A build on this machine has no list of checksums."""
        path = self.fetch(MANIFEST, folder / MANIFEST)
        if self.is_web or (self._folder / CHECKSUMS).exists():
            listed = read_checksums(self.fetch(CHECKSUMS, folder / CHECKSUMS))
            if listed.get(MANIFEST) != checksum(path):
                raise SourceError(f"the {MANIFEST} of {self.base} does not match its checksum in {CHECKSUMS}")
        try:
            store = Store(folder)
            with reading(path):
                credits(store)  # which reads every field that is used from here on
        except (FormatError, AttributeError) as error:
            problem = str(error).replace(str(folder), self.base.rstrip("/"))
            raise SourceError(f"{self.base} is not a usable release: {problem}") from error
        for name in (f"{code}.parquet" for code in (SYMBOLS, *_with_borrowed(store, store.records))):
            if not _FILE_NAME.fullmatch(name) or not _DIGEST.fullmatch(str(store.files.get(name))):
                raise SourceError(f"the {MANIFEST} of {self.base} has a bad name or checksum for {name!r:.60}")
        return store


def _with_borrowed(store: Store, vocabularies: Iterable[str]) -> set[str]:
    found, waiting = set(), list(vocabularies)
    while waiting:
        if (code := waiting.pop()) not in found:
            found.add(code)
            waiting += store.records.get(code, {}).get("borrows", ())
    return found


def install(source: str, languages: Sequence[str] = (), *, out: Path | None = None, pin: str | None = None) -> Path:
    """Install all or nothing, and return the folder. Languages of the same release that are there already stay."""
    origin, pin = _Origin(source), None if pin is None else _checked_id(pin)
    with tempfile.TemporaryDirectory() as scratch:
        offered = origin.manifest(Path(scratch))
    release = release_id(offered)
    if pin and release != pin:
        raise SourceError(f"{source} holds release {release}, not the pinned {pin}")
    wanted = {offered.vocabulary(language) for language in languages} or set(offered.records)
    out = (out or _home(release)).absolute()
    # Finished files wait here, so that a download that fails goes on where it stopped.
    waiting = cache_folder() / "releases" / release
    with locked(waiting):
        check_replaceable(out)
        records = {code: offered.records[code] for code in _with_borrowed(offered, wanted) if code in offered.records}
        with suppress(FormatError):
            if release_id(before := Store(whole(out))) == release:
                records = before.records | records
        parts = deciding_parts(offered)
        files = {name: parts["files"][name] for name in sorted(f"{code}.parquet" for code in (SYMBOLS, *records))}
        with new_folder(out) as draft:
            for name in counted(files, "installing"):
                shutil.copyfile(_verified(origin, name, files[name], out / name, waiting / name), draft / name)
            omitted = {
                "files": {name: digest for name, digest in parts["files"].items() if name not in files},
                "borrows": {code: others for code, others in parts["borrows"].items() if code not in records},
            }
            contents = {"languages": dict(sorted(records.items())), "files": files, "omitted": omitted}
            write_manifest(draft, "lexicons", VERSION, offered.manifest | contents)
            check_replaceable(out)
        shutil.rmtree(waiting, ignore_errors=True)
    return out


def _verified(origin: _Origin, name: str, digest: str, installed: Path, fresh: Path) -> Path:
    for path in (installed, fresh):
        if path.is_file() and checksum(path) == digest:
            return path
    fresh.unlink(missing_ok=True)
    if checksum(origin.fetch(name, fresh)) != digest:
        fresh.unlink()
        raise SourceError(f"{name} from {origin.base} does not match its checksum; nothing was installed")
    return fresh
