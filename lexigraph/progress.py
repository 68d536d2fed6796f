"""Progress for long work. It goes to the `lexigraph` logger, which the command line sends to standard error."""

import logging
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

log = logging.getLogger("lexigraph")

T = TypeVar("T")
_SECONDS_BETWEEN_LINES = 5


def counted(items: Collection[T], what: str) -> Iterator[T]:
    """Yield the items, saying every few seconds how many are done."""
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            log.info("%s: %d of %d", what, done, len(items))
            last = time.monotonic()
        yield item
