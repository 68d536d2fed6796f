"""A reader per format. Each takes a source's files and yields batches; the catalogue names it as `module.function`."""

from collections.abc import Iterator
from pathlib import Path


def lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, without their ends."""
    with path.open(encoding="utf-8-sig", newline="\n") as file:
        for line in file:
            yield line.rstrip("\r\n")
