"""A language's rows as one table that needs no other language, and the way between scores and weights in a text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.lexicons.rows import GRAMMAR, Kind, make_rows, numbers
from lexigraph.lexicons.store import Store
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer, pieces_of
from lexigraph.scoring.rules import RULES
from lexigraph.scoring.scorer import layers

# The usual rules keep plain statements near zero. Labels ask which side a text is on, so weak signs count for more.
FOR_LABELS = {
    "not_good": 0.9,
    "plain_not": 1.0,
    "used_not": 1.0,
    "polar": 0.25,
    "repeats": 0.0,
    "convexity": 0.1,
    "commonness": 0.25,
    "length": 0.27,
    "symbols": 1.7,
}
_RULES = RULES._replace(**FOR_LABELS)
_HALVINGS = 14


def _weigh(scores: NDArray[np.float32], zipf: NDArray[np.float32], sides: Sequence[float]) -> Floats:
    return np.asarray(_RULES.weigh(scores, zipf) * np.where(scores > 0, sides[0], sides[1]))


def weights_of(rows: pa.Table, sides: Sequence[float]) -> Floats:
    """What rows add to a text. `sides` are their layer's weights for positive and for negative words."""
    return _weigh(numbers(rows, "score"), numbers(rows, "zipf"), sides) * _RULES.trust(rows)


def with_column(rows: pa.Table, name: str, values: object) -> pa.Table:
    field = rows.schema.field(name)
    return rows.set_column(rows.schema.get_field_index(name), field, pa.array(values, field.type))


def with_weights(rows: pa.Table, weights: Floats, sides: Sequence[float]) -> pa.Table:
    """The rows with the scores that weigh this much in a text, or as near as a score can."""
    scores, changed = numbers(rows, "score"), np.flatnonzero(weights != weights_of(rows, sides))
    wanted, zipf = (weights / _RULES.trust(rows))[changed], numbers(rows, "zipf")[changed]
    found = np.zeros(len(changed), np.float32)
    for step in 0.5 ** np.arange(1, _HALVINGS, dtype=np.float32):
        found += step * np.sign(wanted - _weigh(found, zipf, sides), dtype=np.float32)
    scores[changed] = found.round(3)
    return with_column(rows, "score", scores)


def _bare(rows: pa.Table) -> pa.Table:
    """The rows with every column, but no seeds or confidences."""
    scores, kinds, zipf = (numbers(rows, name) for name in ("score", "kind", "zipf"))
    return make_rows(rows["word"].combine_chunks(), scores, kinds, zipf=zipf)


class Flat(NamedTuple):
    """Rows that carry a weight, with their keys; grammar words; affixes and n-grams; and an engine for them all."""

    words: pa.Table
    keys: list[str]
    grammar: pa.Table
    pieces: pa.Table
    known: set[str]
    sides: Sequence[float]
    engine: Engine


@lru_cache(maxsize=1)  # cross-validation asks for the same language again and again
def flatten(store: Store, language: str) -> Flat:
    """All that the scorer uses for a language. A borrowed word is no entry, and its score stops at 1 too."""
    found, tables, keys = layers(store, language), [], list[str]()
    sides, pieces = found[0].weights, _bare(pieces_of(found))
    for at, layer in enumerate(found):
        rows = store.rows(language) if language in store.records and not at else _bare(layer.rows)
        rows = rows.filter(layer.is_word())
        own, taken = normaliser(language).keys(rows["word"].to_pylist()), set(keys)
        rows = rows.filter(pa.array([key not in taken for key in own], pa.bool_()))
        if layer.borrowed:
            kinds = numbers(rows, "kind")
            rows = with_column(rows, "kind", np.where(np.isin(kinds, GRAMMAR), kinds, Kind.NEUTRAL).astype(np.uint8))
        tables.append(with_weights(rows, weights_of(rows, layer.weights), sides))
        keys += [key for key in own if key not in taken]
    rows = pa.concat_tables(tables)
    is_word = ~np.isin(numbers(rows, "kind"), GRAMMAR)
    word_keys = [key for key, kept in zip(keys, is_word.tolist(), strict=True) if kept]
    engine = Engine([Layer(pa.concat_tables([rows, pieces]), sides)], normaliser(language), _RULES)
    return Flat(rows.filter(is_word), word_keys, rows.filter(~is_word), pieces, set(keys), sides, engine)
