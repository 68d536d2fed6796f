"""The graph's words as pieces of a multilingual encoder's vocabulary: all of the probe that seeds do not change."""

import json
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.errors import MissingExtraError
from lexigraph.files.atomic import new_folder
from lexigraph.files.manifests import reading
from lexigraph.graph.graph import Graph
from lexigraph.links import EMOJI, SENSES, TRANSLATIONS, Relation
from lexigraph.pipeline.stages import Input, cached, stage_key
from lexigraph.progress import counted
from lexigraph.propagation.seeds import Scores

_RIDGE = 15.0
_MOST_TAUGHT = 400_000
_MOST_PIECES = 6
_BATCH = 50_000
_UNKNOWN = "[UNK]"
_UNCOUNTED_ZIPF = 3.5
# A word with none of these has no dictionary entry of its own.
_SPECIFIC = Relation.SENSE | Relation.RARE_SENSE | Relation.DEFINITION | Relation.WIKTIONARY_PAIR | Relation.INFLECTION
_CAPITAL_NOUNS = ("de", "lb")


class Probe(NamedTuple):
    """Words as mixes of the rows of an embedding table."""

    table: Scores
    pieces: sparse.csr_matrix
    vertices: NDArray[np.int64]
    languages: NDArray[np.int64]  # of each word, as places in `support`
    support: Scores  # how well the encoder knows each language, from 0 to 1
    owned: Scores  # how much of its pieces' use is in the word's own language
    names: NDArray[np.bool_]
    taught: NDArray[np.int64]  # the words that teach the probe
    inverse: Scores  # of their Gram matrix


class _Splitter:
    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(path))
        tokenizer.padding = None
        self._tokenizer: Any = tokenizer.compile()
        vocabulary = json.loads(path.read_bytes())["model"]["vocab"]
        self._unknown, self._lengths = vocabulary[_UNKNOWN], np.ones(max(vocabulary.values()) + 1, np.float32)
        for piece, at in vocabulary.items():
            self._lengths[at] = max(1, len(piece.removeprefix("##")))

    def _ids(self, words: list[str]) -> list[list[int]]:
        """Each word's pieces; none if it has too many, or a character that the encoder lacks."""
        found = (encoding.ids for encoding in self._tokenizer.encode_batch(words, add_special_tokens=False))
        return [[] if self._unknown in ids or len(ids) > _MOST_PIECES else ids for ids in found]

    def support(self, graph: Graph, span: slice) -> float:
        """An encoder that was trained on a language has its commonest long words whole."""
        common = np.argsort(-graph.zipf[span], kind="stable")[:2000]
        words = graph.words[span].take(common[graph.zipf[span][common] > 0]).to_pylist()
        found = self._ids([word for word in words if len(word.encode()) > 4])
        return float(np.clip(5 * (sum(len(ids) == 1 for ids in found) / max(len(found), 1000) - 0.2), 0, 1))

    def pieces(
        self, words: list[str], common: NDArray[np.bool_], vague: NDArray[np.bool_]
    ) -> tuple[sparse.csr_matrix, NDArray[np.bool_]]:
        """Each word as a mix of its pieces, by their lengths; and whether it is usually written with a capital."""
        capital, ids = np.zeros(len(words), bool), self._ids(words)
        # The vocabulary has letter case, and German nouns are in it with their capitals.
        cased = [
            at for at in np.flatnonzero(common).tolist() if words[at][:1].islower() and (len(ids[at]) > 1 or vague[at])
        ]
        for at, found in zip(cased, self._ids([words[at].capitalize() for at in cased]), strict=True):
            # Commoner pieces have lower numbers.
            capital[at] = len(found) == 1 and (len(ids[at]) > 1 or found < ids[at])
            ids[at] = min(ids[at], found or ids[at], key=len)
        counts, columns = np.array([len(found) for found in ids], int), np.fromiter(chain.from_iterable(ids), np.int32)
        rows, lengths = np.repeat(np.arange(len(ids)), counts), self._lengths[columns]
        shares = lengths / np.bincount(rows, lengths)[rows] * counts[rows] ** 0.25
        shape = (len(ids), len(self._lengths))
        return sparse.csr_matrix((shares.astype(np.float32), columns, np.cumsum([0, *counts])), shape), capital


def ownership(pieces: sparse.csr_matrix, languages: NDArray[np.int64], uses: NDArray[Any]) -> Scores:
    """For each word, its language's share of the uses of its pieces. The piece "gut" is mostly English."""
    rows = np.repeat(np.arange(pieces.shape[0]), np.diff(pieces.indptr))
    pairs = np.unique(languages[rows] * pieces.shape[1] + pieces.indices, return_inverse=True)[1]
    own = np.bincount(pairs, uses[rows])[pairs]
    others = np.bincount(pieces.indices, uses[rows])[pieces.indices] - own
    own = np.maximum(own, 10**_UNCOUNTED_ZIPF)
    total, weight = (np.bincount(rows, pieces.data * it, pieces.shape[0]) for it in (own / (own + others), 1))
    return np.asarray(total / np.maximum(weight, 1e-9), np.float32)


def _prepare(graph: Graph, splitter: _Splitter, table: Scores, folder: Path) -> None:
    relations, english = graph.relations(), graph.span("en")
    translated = relations & (TRANSLATIONS | Relation.SENSE).value > 0
    # Only in English are the dictionaries full enough for this: elsewhere it would take "Super" for a name.
    vague = np.zeros(len(graph), bool)
    vague[english] = relations[english] & _SPECIFIC.value == 0
    support = np.array([splitter.support(graph, graph.span(code)) for code in graph.languages], np.float32)
    wanted = translated | (graph.zipf > 0)
    for code, supported in zip(graph.languages, support, strict=True):
        if code in (SENSES, EMOJI) or (translated[graph.span(code)].sum() < 500 and supported < 0.5):
            wanted[graph.span(code)] = False
    wanted[english] &= graph.zipf[english] > 0
    vertices = np.flatnonzero(wanted)
    parts = counted(np.array_split(vertices, len(vertices) // _BATCH + 1), "splitting words into pieces")
    found = [splitter.pieces(graph.words.take(part).to_pylist(), graph.zipf[part] > 2, vague[part]) for part in parts]
    pieces = sparse.vstack([matrix for matrix, _ in found], "csr")
    names = np.concatenate([capital for _, capital in found])
    for span in map(graph.span, _CAPITAL_NOUNS):
        nouns = slice(*np.searchsorted(vertices, [span.start, span.stop]))
        names[nouns] &= relations[vertices[nouns]] & ~np.uint32(Relation.WORD_CLASS) == 0
    counts, zipf = np.diff(pieces.indptr), graph.zipf[vertices]
    languages = np.searchsorted([span.stop for span in graph.languages.values()], vertices, side="right")
    owned = ownership(pieces, languages, (zipf > 0) * 10.0**zipf * support[languages])
    taught = np.flatnonzero(translated[vertices] & (zipf > 2.5) & (counts > 0) & (counts <= 2))
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    gram = _RIDGE * np.eye(table.shape[1])
    for part in np.array_split(taught, len(taught) // _BATCH + 1):
        vectors = pieces[part] @ table
        gram += vectors.T @ vectors
    arrays = (vertices, languages, support, owned, names, taught, np.linalg.inv(gram).astype(np.float32))
    with new_folder(folder) as draft:
        sparse.save_npz(draft / "pieces.npz", pieces, compressed=False)
        np.savez(draft / "probe.npz", *arrays)


def cached_probe(graph: Graph, graph_folder: Path, encoder: Input) -> Probe:
    files = {path.name: path for path in encoder.found.files}
    key = stage_key(["pipeline/wordpieces.py"], encoder.found.sha256)
    folder = graph_folder.with_name(f"{graph_folder.name}-{key}")

    def load(folder: Path) -> Probe:
        with reading(folder), np.load(folder / "probe.npz") as saved:
            return Probe(table, sparse.load_npz(folder / "pieces.npz"), *saved.values())

    try:
        from safetensors import safe_open

        with safe_open(files["model.safetensors"], "np") as file:
            table: Scores = file.get_tensor("embeddings.word_embeddings.weight")
        table -= table.mean(axis=0)
        return cached(folder, lambda: _prepare(graph, _Splitter(files["tokenizer.json"]), table, folder), load)
    except ImportError as error:
        raise MissingExtraError(f"the source {encoder.source.name}", "sources") from error
