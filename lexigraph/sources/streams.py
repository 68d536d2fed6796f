"""Reading files that are too large for memory, packed or not."""

import bz2
import gzip
import lzma
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lexigraph.errors import InputError, LexigraphWarning

# MediaWiki stores no page over 2 MB.
LONGEST_RECORD = 32 << 20
# Readers yield their links after this much input.
BATCH_BYTES = 16 << 20
_OPENERS: dict[str, Callable[..., Any]] = {".bz2": bz2.open, ".gz": gzip.open, ".xz": lzma.open}


@contextmanager
def unpacked(path: Path) -> Iterator[IO[bytes]]:
    with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
        try:
            yield file
        except EOFError as error:
            raise truncated(path) from error
        except (OSError, zlib.error, lzma.LZMAError) as error:
            raise InputError(f"{path} cannot be unpacked: {error}") from error


def truncated(path: Path) -> InputError:
    return InputError(f"{path} is truncated; download it again")


def report_skipped(path: Path, count: int, unit: str) -> None:
    if count:
        message = f"{path.name}: skipped {count:,} malformed {unit}{'s' * (count > 1)}"
        warnings.warn(message, LexigraphWarning, stacklevel=2)
