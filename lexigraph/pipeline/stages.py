"""The stages before propagation, each cached under a hash of its inputs and its code."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import pyarrow as pa
from joblib import Parallel, cpu_count, delayed

from lexigraph.errors import FormatError, SourceError
from lexigraph.files.atomic import locked
from lexigraph.files.manifests import read_manifest
from lexigraph.files.places import DATA, cache_folder
from lexigraph.graph.extend import extend
from lexigraph.graph.graph import Graph
from lexigraph.graph.join import join
from lexigraph.lexicons.store import Folder, Store, open_store
from lexigraph.links import Batch, read_batches, write_batches
from lexigraph.progress import counted, log
from lexigraph.sources.catalogue import Source, select
from lexigraph.sources.locate import Found, locate

T = TypeVar("T")
BUNDLE = DATA / "links"
BUNDLE_VERSION = 1
_PACKAGE = Path(__file__).parent.parent
_READING = [
    "sources/readers/__init__.py",
    "sources/entries.py",
    "links.py",
    "linguistics/codes.*",
    "linguistics/grammar.*",
]
_READING_DUMPS = ["sources/streams.py", "sources/wiktionary/*"]
_JOINING = [f"graph/{name}.py" for name in ("cognates", "edges", "graph", "join", "phrases", "vocabulary")]
_MOST_READERS = 3  # each can take a gigabyte or two


class Input(NamedTuple):
    """A source, where it was found, and the file of its links if it has any."""

    source: Source
    found: Found
    links: Path | None

    def describe(self) -> dict[str, Any]:
        fields = {name: getattr(self.source, name) for name in ("name", "title", "credit", "licence", "url", "version")}
        fields["url"] = fields["url"].format(version=self.source.version)
        return {name: value for name, value in fields.items() if value} | {
            "sha256": self.found.sha256,
            "copy": self.found.copy,
        }


def stage_key(code: Sequence[str], *inputs: object) -> str:
    """A hash of some inputs, and of the files of the package that work on them."""
    digest = hashlib.sha256(json.dumps(inputs).encode())
    for path in (
        path for pattern in code for path in sorted(_PACKAGE.glob(pattern)) if path.suffix != ".pyc" and path.is_file()
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


def chosen_sources(names: Iterable[str], mirror: Path | None) -> tuple[str, ...]:
    return tuple(names) or ("open" if mirror else "bundled",)


def gather(names: Iterable[str], mirror: Path | None) -> list[Input]:
    """Find every named source. With "bundled" among the names, that group's links come ready-made from the package."""
    names = list(names)
    if mirror and not mirror.is_dir():
        raise SourceError(f"the mirror {mirror} is not a folder")
    bundle = read_manifest(BUNDLE, "links", BUNDLE_VERSION)["sources"] if "bundled" in names else {}
    inputs = []
    for source in select(names):
        if source.name in bundle:
            inputs.append(Input(source, Found([], bundle[source.name], "bundled"), BUNDLE / f"{source.name}.parquet"))
            continue
        found = locate(source, mirror)
        code = [f"sources/readers/{source.reader.partition('.')[0]}.py", *_READING]
        key = stage_key(code + _READING_DUMPS if source.pieces else code, source.reader, found.sha256)
        inputs.append(
            Input(source, found, cache_folder() / "links" / f"{source.name}-{key}.parquet" if source.reader else None)
        )
    return inputs


def _read(source: Source, files: list[Path], path: Path) -> tuple[str, int]:
    def batches() -> Iterator[Batch]:
        # Raised before the file is in place, so that no later run finds an empty one.
        is_empty = True
        for batch in source.read(files):
            is_empty = is_empty and not batch.words
            yield batch
        if is_empty:
            raise SourceError(f"source {source.name} holds nothing that its reader knows")

    with locked(path):
        return source.name, 0 if path.exists() else write_batches(batches(), path)


def read_links(inputs: Sequence[Input]) -> list[Path]:
    """The link file of each source, reading those that are not cached."""
    todo = [it for it in inputs if it.links and not it.links.exists() and it.found.files]
    todo.sort(key=lambda it: (it.source.name != "simplemma", -sum(path.stat().st_size for path in it.found.files)))
    parallel = Parallel(
        max(1, min(len(todo), cpu_count(), _MOST_READERS)), return_as="generator_unordered", idle_worker_timeout=1
    )
    for name, count in parallel(delayed(_read)(it.source, it.found.files, it.links) for it in todo):
        if count:  # or else another build read it meanwhile
            log.info("read %s: %s records", name, f"{count:,}")
    return [it.links for it in inputs if it.links]


def graph_folder(inputs: Sequence[Input]) -> Path:
    """Where the graph of these sources is cached."""
    names = [
        (it.links.name, it.found.sha256, it.found.copy == "bundled" and it.links.stat().st_size)
        for it in inputs
        if it.links
    ]
    return cache_folder() / "graphs" / stage_key([*_JOINING, "linguistics/*", "links.py"], names)


def cached_graph(inputs: Sequence[Input]) -> Graph:
    """The graph of these sources, joined now unless it was before."""
    folder = graph_folder(inputs)

    def make() -> None:
        paths = read_links(inputs)
        log.info("joining the links of %d sources", len(paths))
        join(batch for path in counted(paths, "joining sources") for batch in _batches(path)).save(folder)
        pa.default_memory_pool().release_unused()

    return cached(folder, make, Graph.open)


def keep_added(batches: Sequence[Batch]) -> str:
    """Cache the links that a user added to a build, for `graph_of`. Returns their key."""
    key = stage_key([], batches)
    write_batches(batches, _added_file(key))
    return key


def _added_file(key: str) -> Path:
    return cache_folder() / "links" / f"added-{key}.parquet"


def graph_of(lexicons: Folder | Store = None) -> Graph | None:
    """The graph that a folder of lexicons was built from, or None if it is not in the cache."""
    keys = open_store(lexicons).manifest.get("graph", {})
    if "sources" not in keys or not all(str(key).isalnum() for key in keys.values()):
        return None
    try:
        graph = Graph.open(cache_folder() / "graphs" / str(keys["sources"]))
        return extend(graph, read_batches(_added_file(keys["added"]))).graph if "added" in keys else graph
    except FormatError:
        return None


def _batches(path: Path) -> Iterable[Batch]:
    try:
        yield from read_batches(path)
    except FormatError as error:
        if path.parent == BUNDLE:
            raise
        path.unlink(missing_ok=True)
        raise FormatError(f"{error}; it was a cache and is now deleted, so run the build again") from error


def cached(folder: Path, make: Callable[[], None], load: Callable[[Path], T]) -> T:
    """Load a stage's folder, making it first if it is absent or damaged."""
    with locked(folder):
        try:
            return load(folder)
        except FormatError:
            shutil.rmtree(folder, ignore_errors=True)
        make()
        return load(folder)
