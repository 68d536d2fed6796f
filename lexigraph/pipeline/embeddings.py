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
_SUPPORTED = 0.3
# A word with none of these has no dictionary entry of its own.
_SPECIFIC = Relation.SENSE | Relation.RARE_SENSE | Relation.DEFINITION | Relation.WIKTIONARY_PAIR | Relation.INFLECTION
_CAPITAL_NOUNS = ("de", "lb")
# Where a language has few known words, this many of the average language's stand in.
_PRIOR_WORDS = 150


class Probe(NamedTuple):
    """Vertices and their word pieces, the rows that teach the probe, their inverse Gram matrix, and which are names."""

    vertices: NDArray[np.int64]
    pieces: sparse.csr_matrix
    taught: NDArray[np.int64]
    inverse: Scores
    names: NDArray[np.bool_]
    table: Scores


def _table(model: Path) -> Scores:
    from safetensors import safe_open

    with safe_open(model, "np") as file:
        table: Scores = file.get_tensor("embeddings.word_embeddings.weight")
    table -= table.mean(axis=0)
    return table


def _pieces(
    words: list[str], common: NDArray[np.bool_], vague: NDArray[np.bool_], tokenizer: Any, lengths: Scores
) -> tuple[sparse.csr_matrix, NDArray[np.bool_]]:
    """Each word as a mix of its pieces, by their lengths; and whether it is usually written with a capital."""
    capital = np.zeros(len(words), bool)
    ids = [found.ids for found in tokenizer.encode_batch(words, add_special_tokens=False)]
    # The vocabulary has letter case, and German nouns are in it with their capitals.
    cased = [
        at for at in np.flatnonzero(common).tolist() if words[at][:1].islower() and (len(ids[at]) > 1 or vague[at])
    ]
    capitals = tokenizer.encode_batch([words[at].capitalize() for at in cased], add_special_tokens=False)
    for at, found in zip(cased, capitals, strict=True):
        # Commoner pieces have lower numbers.
        capital[at] = len(found.ids) == 1 and (len(ids[at]) > 1 or found.ids < ids[at])
        ids[at] = min(ids[at], found.ids, key=len)
    counts = np.array([len(found) if len(found) <= _MOST_PIECES + 2 else 0 for found in ids])
    columns = np.fromiter(
        chain.from_iterable(found for found, count in zip(ids, counts, strict=True) if count), np.int32
    )
    rows = np.repeat(np.arange(len(ids)), counts)
    shares = lengths[columns] / np.bincount(rows, lengths[columns])[rows] * counts[rows] ** 0.25
    return sparse.csr_matrix(
        (shares.astype(np.float32), columns, np.cumsum([0, *counts])), (len(ids), len(lengths))
    ), capital


def _support(graph: Graph, span: slice, tokenizer: Any) -> float:
    """The share of a language's commonest long words that are one piece: high if the encoder was trained on it."""
    common = np.argsort(-graph.zipf[span], kind="stable")[:2000]
    words = [word for word in graph.words[span].take(common[graph.zipf[span][common] > 0]).to_pylist() if len(word) > 4]
    return sum(len(it.ids) == 1 for it in tokenizer.encode_batch(words, add_special_tokens=False)) / max(
        len(words), 500
    )


def _prepare(graph: Graph, vocabulary: Path, table: Scores, folder: Path) -> None:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.padding = None
    compiled = tokenizer.compile()
    lengths = np.ones(len(table), np.float32)
    for piece, at in json.loads(vocabulary.read_bytes())["model"]["vocab"].items():
        lengths[at] = max(1, len(piece.removeprefix("##")))
    relations = graph.relations()
    translated = relations & (TRANSLATIONS | Relation.SENSE).value > 0
    # Only in English are the dictionaries full enough for this: elsewhere it would take "Super" for a name.
    vague = np.zeros(len(graph), bool)
    vague[graph.span("en")] = relations[graph.span("en")] & _SPECIFIC.value == 0
    wanted = translated | (graph.zipf > 0)
    for code in graph.languages:
        span = graph.span(code)
        if code in (SENSES, EMOJI) or (translated[span].sum() < 500 and _support(graph, span, compiled) < _SUPPORTED):
            wanted[span] = False
    wanted[graph.span("en")] &= graph.zipf[graph.span("en")] > 0
    vertices = np.flatnonzero(wanted)
    parts = counted(np.array_split(vertices, len(vertices) // _BATCH + 1), "splitting words into pieces")
    found = [
        _pieces(graph.words.take(part).to_pylist(), graph.zipf[part] > 2, vague[part], compiled, lengths)
        for part in parts
    ]
    pieces = sparse.vstack([matrix for matrix, _ in found], "csr")
    names = np.concatenate([capital for _, capital in found])
    for code in _CAPITAL_NOUNS:
        nouns = slice(*np.searchsorted(vertices, [graph.span(code).start, graph.span(code).stop]))
        names[nouns] &= relations[vertices[nouns]] & ~np.uint32(Relation.WORD_CLASS) == 0
    counts = np.diff(pieces.indptr)
    taught = np.flatnonzero(translated[vertices] & (graph.zipf[vertices] > 2.5) & (counts > 0) & (counts <= 2))
    taught = taught[:: len(taught) // _MOST_TAUGHT + 1]
    gram = _RIDGE * np.eye(table.shape[1])
    for part in np.array_split(taught, len(taught) // _BATCH + 1):
        vectors = pieces[part] @ table
        gram += vectors.T @ vectors
    with new_folder(folder) as draft:
        sparse.save_npz(draft / "pieces.npz", pieces, compressed=False)
        np.savez(
            draft / "probe.npz",
            vertices=vertices,
            taught=taught,
            names=names,
            inverse=np.linalg.inv(gram).astype(np.float32),
        )


def cached_probe(graph: Graph, graph_folder: Path, encoder: Input) -> Probe:
    """All of the probe that does not depend on the seeds."""
    model, vocabulary = encoder.found.files
    folder = graph_folder.with_name(
        f"{graph_folder.name}-{stage_key(['pipeline/embeddings.py'], encoder.found.sha256)}"
    )

    def load(folder: Path) -> Probe:
        with reading(folder), np.load(folder / "probe.npz") as saved:
            return Probe(
                saved["vertices"],
                sparse.load_npz(folder / "pieces.npz"),
                saved["taught"],
                saved["inverse"],
                saved["names"],
                table,
            )

    try:
        table = _table(model)
        return cached(folder, lambda: _prepare(graph, vocabulary, table, folder), load)
    except ImportError as error:
        raise MissingExtraError(f"the source {encoder.source.name}", "sources") from error


def _guesses(probe: Probe, known: Scores) -> Scores:
    """Fit the probe to the known scores, and apply it to all its words."""
    targets = known[probe.taught]
    usual = np.float32(max(float(np.abs(targets).sum()) / max(len(targets), 1), 1e-6))
    # One output for the sign and one for the strength: their product tells a mild word from a topic.
    moments = probe.table.T @ (probe.pieces[probe.taught].T @ np.column_stack([targets, np.abs(targets) - usual]))
    lean, strength = (probe.pieces @ (probe.table @ (probe.inverse @ moments))).T
    return np.asarray(lean * np.sqrt(np.clip(1 + strength / usual, 0.15, None)))


def _calibrate(
    probe: Probe, graph: Graph, guess: Scores, known: Scores, sure: NDArray[np.bool_]
) -> tuple[Scores, Scores]:
    """The slope and the fit (r squared) of known scores on guesses, for each word's language and number of pieces."""
    language = np.searchsorted([span.stop for span in graph.languages.values()], probe.vertices, side="right")
    pieces, shape = np.minimum(np.diff(probe.pieces.indptr), _MOST_PIECES), (len(graph.languages), _MOST_PIECES + 1)
    groups = language * shape[1] + pieces

    def summed(values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(groups, values, shape[0] * shape[1]).reshape(shape)

    # The encoder knows a language as far as it has the language's common words whole.
    common = summed(graph.zipf[probe.vertices] > 4)
    stand_ins = _PRIOR_WORDS * np.clip(5 * (common[:, 1] / (common.sum(axis=1) + 500) - 0.15), 0, 1)[:, None]
    stand_ins = stand_ins / (summed(sure).sum(axis=0) + 1)
    sums = (summed(product * sure) for product in (guess * known, guess**2, known**2))
    both, guesses, knowns = (found + stand_ins * found.sum(axis=0) for found in sums)
    slope = np.maximum(both, 0) / (guesses + 0.2)
    fit = np.minimum(slope * both / (knowns + 0.5), 0.9)
    return slope.astype(np.float32).ravel()[groups], fit.astype(np.float32).ravel()[groups]


def second_opinion(probe: Probe, graph: Graph, scores: Scores, confidence: Scores) -> None:
    """Move scores towards the probe's, and raise confidences, in place."""
    known, sure = scores[probe.vertices], confidence[probe.vertices]
    guess = _guesses(probe, known)
    slope, fit = _calibrate(probe, graph, guess, known, sure > _SURE)
    evidence = WEIGHT * fit / (1 - fit)
    share = evidence / (evidence + sure + 1e-6)
    scores[probe.vertices] = np.clip((1 - share) * known + share * GAIN * slope * guess, -1, 1)
    confidence[probe.vertices] = sure + (1 - sure) * np.sqrt(fit)
    # A name takes nothing from the probe, and is certainly neutral unless the graph is sure that it is a word too.
    names, known, sure = probe.vertices[probe.names], known[probe.names], sure[probe.names]
    polar = (sure > _SURE) & (np.abs(known) > 0.2)
    scores[names], confidence[names] = known * polar, np.where(polar, sure, 1)
