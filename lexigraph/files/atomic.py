"""Writes that either finish or leave the old contents as they were."""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from lexigraph.errors import InputError
from lexigraph.progress import log

_NAME_KEPT = 60  # characters, so that a draft's name is never too long
LITTER = ".DS_Store"  # left by the Finder, and no loss
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def same_file(path: Path, other: Path) -> bool:
    """Whether two names lead to one file, through links or otherwise."""
    return path.exists() and other.exists() and path.samefile(other)


def check_not_input(out: Path | None, *inputs: Path | None) -> None:
    """Refuse to write over one of these files, or over a file in one of these folders."""
    if out and out.is_file():
        for path in filter(None, inputs):
            if any(same_file(place, path) for place in (out, out.resolve().parent)):
                raise InputError(f"{out} is an input, and would be lost; choose another name")


def names_in(folder: Path) -> set[str]:
    """What replacing a folder would delete. A file in its place is refused."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder")
    return {path.name for path in folder.glob("*")} - {LITTER}


def would_delete(folder: Path, name: str, job: str) -> InputError:
    return InputError(f"{folder} holds {name}, which {job} would delete; choose a new or empty folder")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Say where a write found no room."""
    try:
        yield
    except OSError as error:
        is_numpy = str(error).endswith(" written")  # which tells only how many items were
        if is_numpy or (error.errno in _NO_ROOM and not error.filename):
            code = error.errno or errno.ENOSPC
            raise OSError(code, os.strerror(code), str(path)) from error
        raise


def _claim(file: IO[bytes]) -> bool:
    """Lock a draft for as long as it is open. False if its writer is alive, or where files cannot be locked."""
    try:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (ImportError, OSError):
        return False
    return True


def _remove_dead_drafts(path: Path) -> None:
    for draft in path.parent.glob(f".{glob.escape(path.name[:_NAME_KEPT])}.{'[0-9a-f]' * 8}.part"):
        with suppress(OSError), draft.open("r+b") as file:
            if _claim(file):
                draft.unlink()


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces `path` if the block ends without an error."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # a pipe or a device cannot be replaced
        return
    path = path.resolve()
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_dead_drafts(path)
    draft = path.with_name(f".{path.name[:_NAME_KEPT]}.{os.urandom(4).hex()}.part")
    try:
        with _naming(path), draft.open("xb") as held:
            if not _claim(held):
                held.close()  # Windows cannot rename an open file
            if is_replacing := path.exists():
                shutil.copymode(path, draft)
            yield draft
            if is_replacing and not held.closed:
                os.fsync(held.fileno())  # or a power cut could take both the old contents and the new
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from working on `path`; they wait their turn."""
    import hashlib

    from filelock import FileLock, Timeout

    from lexigraph.files.places import cache_folder

    locks = cache_folder() / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    lock = FileLock(locks / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32], is_singleton=True)
    try:
        held = lock.acquire(timeout=1)
    except Timeout:
        log.info("waiting for another process that is working on %s", path)
        held = lock.acquire()
    with held:
        yield


def whole(folder: Path) -> Path:
    """`folder`, or its previous contents if a writer died between the two renames of a swap."""
    previous = _beside(folder, "old") if folder.name else folder
    return previous if not folder.exists() and previous.is_dir() else folder


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which replaces `folder` and all in it if the block ends without an error."""
    folder = folder.resolve()
    draft, previous = _beside(folder, "part"), _beside(folder, "old")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with locked(folder), _naming(folder):
        if whole(folder) != folder:
            previous.rename(folder)
        for leftover in (draft, previous):
            shutil.rmtree(leftover, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            if folder.exists():
                folder.rename(previous)
            draft.rename(folder)
            shutil.rmtree(previous, ignore_errors=True)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
