"""A model's folder: a manifest with its settings and words, and a NumPy archive of plain arrays."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import FormatError
from lexigraph.files.atomic import names_in, new_folder, would_delete
from lexigraph.files.manifests import MANIFEST, read_manifest, reading, write_manifest
from lexigraph.lexicons.store import check_replaceable, open_store

VERSION = 1
ARRAYS = "arrays.npz"
Arrays = Mapping[str, NDArray[Any]]


def is_adapted(folder: Path) -> bool:
    return any(folder.glob("*.parquet")) and "adapted" in open_store(folder).manifest


def check_free(folder: Path, *, for_lexicons: bool) -> None:
    """Refuse a folder whose replacement would lose anything but an earlier model."""
    names = names_in(folder)
    if not names:
        return
    try:
        if is_adapted(folder):
            check_replaceable(folder)
            return
        read_manifest(folder, "model", VERSION)
        if not (names := names - {MANIFEST, ARRAYS}):
            if not for_lexicons:
                return
            names = {"another method's model"}
    except FormatError:
        pass
    raise would_delete(folder, min(names), "training")


def write(folder: Path, contents: Mapping[str, Any], arrays: Arrays) -> None:
    check_free(folder, for_lexicons=False)
    with new_folder(folder) as draft:
        np.savez(draft / ARRAYS, allow_pickle=False, **arrays)
        write_manifest(draft, "model", VERSION, contents)


def read(folder: Path) -> tuple[dict[str, Any], Arrays]:
    manifest = read_manifest(folder, "model", VERSION)
    with reading(path := folder / ARRAYS), path.open("rb") as file:
        try:
            return manifest, dict(np.load(file, allow_pickle=False))
        except zipfile.BadZipFile as error:
            raise ValueError(error) from error
