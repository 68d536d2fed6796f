"""Writes that either finish or leave the old contents as they were."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexigraph.errors import InputError


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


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
    draft = _beside(path, f"{os.urandom(4).hex()}.part")
    try:
        draft.touch()
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from working on `path`; they wait their turn."""
    import hashlib

    from filelock import FileLock

    from lexigraph.files.places import cache_folder

    locks = cache_folder() / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    with FileLock(locks / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:32], is_singleton=True):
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
    with locked(folder):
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
