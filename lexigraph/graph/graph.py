"""A directed graph over (language, word) vertices, and its stored form."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexigraph.files.atomic import names_in, new_folder, would_delete
from lexigraph.files.manifests import MANIFEST, read_manifest, reading, write_manifest
from lexigraph.linguistics.spelling import normaliser
from lexigraph.links import SENSES, Relation

VERSION = 1
_ARRAYS = {"zipf": np.float32, "indptr": np.int64, "indices": np.int32, "masks": np.uint32}
_FILES = {MANIFEST, "vertices.arrow", *(f"{name}.npy" for name in _ARRAYS)}


@dataclass(frozen=True)
class Graph:
    """Row v of the CSR arrays lists the vertices that v takes polarity from, with a bitmask of relations each.

    A language's vertices are consecutive and sorted by key. `relatives` gives each language's
    closest ones, with the share of basic words that they spell alike.
    """

    languages: dict[str, range]
    keys: pa.LargeStringArray
    words: pa.LargeStringArray
    zipf: NDArray[np.float32]
    indptr: NDArray[np.int64]
    indices: NDArray[np.int32]
    masks: NDArray[np.uint32]
    relatives: dict[str, dict[str, float]]

    def __len__(self) -> int:
        return len(self.zipf)

    def span(self, language: str) -> slice:
        vertices = self.languages.get(language, range(0))
        return slice(vertices.start, vertices.stop)

    def find(self, language: str, words: Sequence[str]) -> NDArray[np.int64]:
        """The vertex of each word, or -1."""
        return self.find_keys(language, words if language == SENSES else normaliser(language).keys(words))

    def find_keys(self, language: str, keys: Sequence[str]) -> NDArray[np.int64]:
        """The vertex of each key, or -1. By bisection: a text has few words, and a language may have millions."""
        span, wanted = self.span(language), pa.array(keys, pa.large_string())
        places, size = np.full(len(keys), span.start), span.stop - span.start
        if not size:
            return np.full(len(keys), -1)
        while half := size // 2:
            places += half * np.asarray(pc.less_equal(self.keys.take(places + half), wanted))
            size -= half
        return np.where(np.asarray(pc.equal(self.keys.take(places), wanted)), places, -1)

    def name(self, vertex: int) -> tuple[str, str]:
        """A vertex's language and word."""
        language = next(code for code, vertices in self.languages.items() if int(vertex) in vertices)
        return language, self.words[vertex].as_py()

    def relations(self) -> NDArray[np.uint32]:
        """For each vertex, the relations of all its edges."""
        found = np.zeros(len(self), np.uint32)
        linked = np.flatnonzero(np.diff(self.indptr))
        found[linked] = np.bitwise_or.reduceat(self.masks, self.indptr[linked])
        return found

    def edges(self, relations: Relation, span: slice | None = None) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """Both ends of the edges, from all vertices or a span of them, that have one of these relations."""
        start, stop, _ = (span or slice(None)).indices(len(self))
        at = np.flatnonzero(self.masks[self.indptr[start] : self.indptr[stop]] & relations.value) + self.indptr[start]
        return np.searchsorted(self.indptr, at, side="right") - 1, self.indices[at]

    def save(self, folder: Path) -> None:
        check_graph_replaceable(folder)
        with new_folder(folder) as draft:
            for name in _ARRAYS:
                np.save(draft / f"{name}.npy", getattr(self, name))
            vertices = pa.table({"key": self.keys, "word": self.words})
            with pa.ipc.new_file(str(draft / "vertices.arrow"), vertices.schema) as file:
                file.write_batch(pa.record_batch([self.keys, self.words], schema=vertices.schema))
            contents = {
                "relations": [relation.name for relation in Relation],
                "languages": {code: len(span) for code, span in self.languages.items()},
                "relatives": self.relatives,
            }
            write_manifest(draft, "graph", VERSION, contents)

    @classmethod
    def open(cls, folder: Path) -> "Graph":
        """Map a saved graph into memory."""
        manifest = read_manifest(folder, "graph", VERSION)
        arrays: dict[str, Any] = {}
        for name, dtype in _ARRAYS.items():
            with reading(path := folder / f"{name}.npy"):
                arrays[name] = np.asarray(np.load(path, mmap_mode="r"))
                if arrays[name].dtype != dtype or arrays[name].ndim != 1:
                    raise ValueError(f"it is not a list of {dtype.__name__}")
        with reading(path := folder / "vertices.arrow"):
            keys, words = pa.ipc.open_file(pa.memory_map(str(path))).get_batch(0).columns
        with reading(folder / MANIFEST):
            graph = cls(spans(manifest["languages"]), keys, words, relatives=manifest["relatives"], **arrays)
        with reading(folder):
            graph._check()
        return graph

    def _check(self) -> None:
        # Compiled loops trust these arrays, so damage must not reach them.
        sizes = {len(self), len(self.keys), len(self.indptr) - 1, sum(map(len, self.languages.values()))}
        rows_fit = self.indptr[0] == 0 and self.indptr[-1] == len(self.indices) == len(self.masks)
        ends_fit = self.indices.min(initial=0) >= 0 and self.indices.max(initial=-1) < len(self)
        if len(sizes) > 1 or not rows_fit or not ends_fit or (np.diff(self.indptr) < 0).any():
            raise ValueError("its arrays do not fit together")


def check_graph_replaceable(folder: Path) -> None:
    """Refuse a folder whose replacement would lose anything but an earlier graph."""
    held = names_in(folder)
    if held and held != _FILES:
        raise would_delete(folder, min(held - _FILES or held), "saving a graph")


def spans(sizes: dict[str, int]) -> dict[str, range]:
    """Consecutive ranges of these sizes."""
    stops = np.cumsum(list(sizes.values())).tolist()
    return {code: range(stop - size, stop) for (code, size), stop in zip(sizes.items(), stops, strict=True)}
