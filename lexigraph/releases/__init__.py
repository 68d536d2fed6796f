"""Releases: a folder for any static host, installing from one, pinning it, and citing it."""

import hashlib
from pathlib import Path

CHECKSUMS = "SHA256SUMS"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_checksums(path: Path) -> dict[str, str]:
    """Name -> digest, from a file in the format of `sha256sum`."""
    lines = (line.partition("  ") for line in path.read_text("utf-8", "replace").splitlines())
    return {name: digest for digest, _, name in lines}
