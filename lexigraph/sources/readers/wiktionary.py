"""Wiktionary's XML dumps."""

import tempfile
import time
from collections.abc import Generator, Iterator
from pathlib import Path

from lexigraph.links import Batch, read_batches, write_batches
from lexigraph.progress import log
from lexigraph.sources.streams import BATCH_BYTES, report_skipped, unpacked
from lexigraph.sources.wiktionary.articles import PageReader
from lexigraph.sources.wiktionary.collector import Articles
from lexigraph.sources.wiktionary.editions import edition
from lexigraph.sources.wiktionary.export import Export

_MOST_WORKERS = 8
_SECONDS_BETWEEN_LINES = 30


def dump(files: list[Path], names: bool = False) -> Iterator[Batch]:
    """One export, or the shards of one, which are read side by side and yielded in order."""
    if len(files) == 1:
        report_skipped(files[0], (yield from _shard(files[0], names)), "page")
        return
    from joblib import Parallel, cpu_count, delayed

    with tempfile.TemporaryDirectory(prefix="lexigraph-") as folder:
        stores = [Path(folder, f"{at}.parquet") for at in range(len(files))]
        # Named, because joblib would turn to threads inside a build's own workers.
        parallel = Parallel(min(len(files), cpu_count(), _MOST_WORKERS), backend="loky", return_as="generator")
        done = parallel(delayed(_store)(path, names, store) for path, store in zip(files, stores, strict=True))
        for malformed, path, store in zip(done, files, stores, strict=True):
            log.info("read %s", path.name)
            report_skipped(path, malformed, "page")
            yield from read_batches(store)
            store.unlink()


def _store(path: Path, names: bool, store: Path) -> int:
    """A shard's links wait on disk, so that memory does not grow with it."""
    malformed = 0

    def batches() -> Iterator[Batch]:
        nonlocal malformed
        malformed = yield from _shard(path, names)

    write_batches(batches(), store)
    return malformed


def _shard(path: Path, names: bool) -> Generator[Batch, None, int]:
    """Returns how many pages were malformed."""
    links, size, last = Articles(names), 0, time.monotonic()
    with unpacked(path) as file:
        export = Export(file, path)
        reader = PageReader(edition(export.edition or "en"), links)
        for count, (title, text) in enumerate(export, 1):
            reader.read(title, text)
            size += len(text)
            if size > BATCH_BYTES:
                size = 0
                yield from links.drain()
                if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
                    log.info("%s: %s pages", path.name, f"{count:,}")
                    last = time.monotonic()
    yield from links.drain()
    return export.malformed
