"""The limits on the size and nesting of input. docs/files.md lists them."""

from typing import NamedTuple

from lexigraph.errors import InputError

MB, GB = 1_000_000, 1_000_000_000


class Size(NamedTuple):
    """How large a file that is held in memory may be, unpacked."""

    bytes: int
    lines: int


LONGEST_ROW = 64 * MB  # characters
MOST_COLUMNS = 20_000  # Excel has 16,384
MOST_SEPARATORS = 1_000_000  # in a row, quoted ones too
DEEPEST = 32
WORD_LIST, TEXTS = Size(250 * MB, 5_000_000), Size(2 * GB, 20_000_000)
MOST_CELLS = 50_000_000  # of a word list, whose short rows are filled up
LARGEST_WORKBOOK = 2 * GB
LARGEST_RECIPE = MB // 4
LARGEST_DOWNLOAD, LARGEST_RELEASE_FILE, LARGEST_ANSWER = 20 * GB, 250 * MB, 50 * MB
LARGEST_ARCHIVE, MOST_ARCHIVED_FILES = 50 * GB, 200_000


def most_unpacked(size: int, largest: int) -> int:
    """What a workbook or an archive of a size may unpack to. Real ones grow 3 to 50 times."""
    return min(largest, max(20 * MB, 200 * size))


def past(name: object, limit: int, what: str) -> InputError:
    return InputError(f"{name} has more than {limit:,} {what}, which is the limit")


def too_deep(name: object) -> InputError:
    return InputError(f"{name} nests more than {DEEPEST} levels deep, which is the limit")
