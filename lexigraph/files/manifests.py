"""The `manifest.json` that names the format and version of every stored folder."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexigraph.errors import FormatError
from lexigraph.files.atomic import new_file

MANIFEST = "manifest.json"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report whatever goes wrong with a stored file as damage to that file."""
    try:
        yield
    except FileNotFoundError as error:
        raise FormatError(f"{path} is missing") from error
    except (ValueError, KeyError, TypeError, EOFError, OSError, RecursionError) as error:
        raise FormatError(f"{path} is damaged: {str(error).strip().partition(chr(10))[0]}") from error


def write_manifest(folder: Path, kind: str, version: int, contents: Mapping[str, Any]) -> None:
    document = {"format": f"lexigraph-{kind}", "version": version, **contents}
    with new_file(folder / MANIFEST) as draft:
        draft.write_bytes(json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n")


def read_manifest(folder: Path, kind: str, version: int) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise FormatError(f"{folder} holds no Lexigraph {kind}: it has no {MANIFEST}")
    with reading(path):
        document: dict[str, Any] = json.loads(path.read_bytes())
        found = document["format"], document["version"]
    if kind == "lexicons" and "dimensions" in document:
        raise FormatError(
            f"{folder} holds several dimensions; name one of its folders: {', '.join(document['dimensions'])}"
        )
    if found[0] != f"lexigraph-{kind}":
        raise FormatError(f"{path} has the format {found[0]!r}, not 'lexigraph-{kind}'")
    if found[1] != version:
        raise FormatError(f"{path} has format version {found[1]}, and this Lexigraph reads {version}: upgrade it")
    return {key: value for key, value in document.items() if key not in ("format", "version")}
