"""A second opinion from a multilingual encoder's word-piece embeddings, which know informal and inflected words.

Only the input embeddings are used, never the network. A linear probe learns the graph's own scores
from them, so it follows whatever the seeds were, and each language trusts it as far as it fits there.
"""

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

WEIGHT, GAIN = 0.6, 1.3
_SURE = 0.6
_RIDGE = 15.0
_MOST_TAUGHT = 400_000
_MOST_PIECES = 4
_BATCH = 50_000


class Probe(NamedTuple):
    """Vertices and their word pieces, the rows that teach the probe, and the inverse of those rows' Gram matrix."""

    vertices: NDArray[np.int64]
    pieces: sparse.csr_matrix
    taught: NDArray[np.int64]
    inverse: Scores
    table: Scores


def _table(model: Path) -> Scores:
    from safetensors import safe_open

    with safe_open(model, "np") as file:
        table: Scores = file.get_tensor("embeddings.word_embeddings.weight")
    table -= table.mean(axis=0)
    return table


def _pieces(words: list[str], common: NDArray[np.bool_], tokenizer: Any, lengths: Scores) -> sparse.csr_matrix:
    """Each word as a mix of its pieces, by their lengths."""
    ids = [found.ids for found in tokenizer.encode_batch(words, add_special_tokens=False)]
    # The vocabulary has letter case, and German nouns are in it with their capitals.
    split = [at for at in np.flatnonzero(common).tolist() if len(ids[at]) > 1]
    for at, found in zip(
        split, tokenizer.encode_batch([words[at].capitalize() for at in split], add_special_tokens=False), strict=True
    ):
        ids[at] = min(ids[at], found.ids, key=len)
    counts = np.array([len(found) if len(found) <= _MOST_PIECES + 2 else 0 for found in ids])
    columns = np.fromiter(
        chain.from_iterable(found for found, count in zip(ids, counts, strict=True) if count), np.int32
    )
    rows = np.repeat(np.arange(len(ids)), counts)
    shares = lengths[columns] / np.bincount(rows, lengths[columns])[rows] * counts[rows] ** 0.25
    return sparse.csr_matrix((shares.astype(np.float32), columns, np.cumsum([0, *counts])), (len(ids), len(lengths)))


def _prepare(graph: Graph, vocabulary: Path, table: Scores, folder: Path) -> None:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.padding = None
    lengths = np.ones(len(table), np.float32)
    for piece, at in json.loads(vocabulary.read_bytes())["model"]["vocab"].items():
        lengths[at] = max(1, len(piece.removeprefix("##")))
    relations = graph.relations()
    translated = relations & (TRANSLATIONS | Relation.SENSE).value > 0
    wanted = translated | (graph.zipf > 0)
    for code in graph.languages:
        if code in (SENSES, EMOJI) or translated[graph.span(code)].sum() < 500:  # too few to tell whether it fits
            wanted[graph.span(code)] = False
    wanted[graph.span("en")] &= graph.zipf[graph.span("en")] > 0
    vertices, compiled = np.flatnonzero(wanted), tokenizer.compile()
    parts = counted(np.array_split(vertices, len(vertices) // _BATCH + 1), "splitting words into pieces")
    pieces = sparse.vstack(
        [_pieces(graph.words.take(part).to_pylist(), graph.zipf[part] > 2, compiled, lengths) for part in parts], "csr"
    )
    counts = np.diff(pieces.indptr)
    taught = np.flatnonzero(translated[vertices] & (graph.zipf[vertices] > 2.5) & (counts > 0) & (counts <= 2))
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    gram = _RIDGE * np.eye(table.shape[1])
    for part in np.array_split(taught, len(taught) // _BATCH + 1):
        vectors = pieces[part] @ table
        gram += vectors.T @ vectors
    with new_folder(folder) as draft:
        sparse.save_npz(draft / "pieces.npz", pieces, compressed=False)
        np.savez(draft / "probe.npz", vertices=vertices, taught=taught, inverse=np.linalg.inv(gram).astype(np.float32))


def cached_probe(graph: Graph, graph_folder: Path, encoder: Input) -> Probe:
    """All of the probe that does not depend on the seeds."""
    model, vocabulary = encoder.found.files
    folder = graph_folder.with_name(
        f"{graph_folder.name}-{stage_key(['pipeline/embeddings.py'], encoder.found.sha256)}"
    )

    def load(folder: Path) -> Probe:
        with reading(folder), np.load(folder / "probe.npz") as saved:
            return Probe(
                saved["vertices"], sparse.load_npz(folder / "pieces.npz"), saved["taught"], saved["inverse"], table
            )

    try:
        table = _table(model)
        return cached(folder, lambda: _prepare(graph, vocabulary, table, folder), load)
    except ImportError as error:
        raise MissingExtraError(f"the source {encoder.source.name}", "sources") from error


def second_opinion(probe: Probe, graph: Graph, scores: Scores, confidence: Scores) -> None:
    """Move scores towards the probe's, and raise confidences, in place."""
    known, sure = scores[probe.vertices], confidence[probe.vertices]
    targets = known[probe.taught]
    usual = max(float(np.abs(targets).sum()) / max(len(targets), 1), 1e-6)
    # One output for the sign and one for the strength: their product tells a mild word from a topic.
    moments = probe.table.T @ (
        probe.pieces[probe.taught].T @ np.column_stack([targets, np.abs(targets) - np.float32(usual)])
    )
    lean, strength = (probe.pieces @ (probe.table @ (probe.inverse @ moments))).T
    guess = lean * np.sqrt(np.clip(1 + strength / usual, 0.15, None))
    language = np.searchsorted([span.stop for span in graph.languages.values()], probe.vertices, side="right")
    groups = language * (_MOST_PIECES + 1) + np.minimum(np.diff(probe.pieces.indptr), _MOST_PIECES)
    both, guesses, knowns = (
        np.bincount(groups, product * (sure > _SURE)) for product in (guess * known, guess**2, known**2)
    )
    slope = np.maximum(both, 0) / (guesses + 0.2)
    fit = np.minimum(slope * both / (knowns + 0.5), 0.9)[groups]
    evidence = WEIGHT * fit / (1 - fit)
    share = evidence / (evidence + sure + 1e-6)
    scores[probe.vertices] = np.clip((1 - share) * known + share * GAIN * slope[groups] * guess, -1, 1)
    confidence[probe.vertices] = sure + (1 - sure) * np.sqrt(fit)
