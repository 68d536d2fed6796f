"""Words as people type them: without diacritics, or in Latin letters."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexigraph.lexicons.rows import Kind, make_rows, numbers
from lexigraph.linguistics.romanise import as_typed
from lexigraph.pipeline.assembly.words import KNOWN, Words, has, rounded_rows, top

MOST_VARIANTS = 10_000
_SHORTEST = 3
_UNCOUNTED_ZIPF = 2.5


def _typed(keys: list[str]) -> tuple[pa.Array, np.ndarray]:
    """The distinct ways to type each key, and the key that each is for."""
    pairs = [
        (spelling, at)
        for at, ways in enumerate(zip(*as_typed(keys), strict=True))
        for spelling in dict.fromkeys(ways)
        if len(spelling) >= _SHORTEST and spelling != keys[at]
    ]
    return pa.array([spelling for spelling, _ in pairs], pa.large_string()), np.array([at for _, at in pairs], int)


def variants(words: Words) -> pa.Table:
    """Rows for the typed forms of common words. One that a frequency list has already is scored in place instead."""
    wanted = words.linked & (words.confidence > KNOWN) & ~words.unspaced & ~np.asarray(pc.string_is_ascii(words.keys))
    at = np.flatnonzero(top(wanted, words.zipf + 4 * np.abs(words.scores) + words.defined, MOST_VARIANTS))
    at = at[np.argsort(words.zipf[at], kind="stable")]
    typed, owners = _typed(words.keys.take(at).to_pylist())
    at, encoded = at[owners], typed.dictionary_encode()
    keys, groups = encoded.dictionary, np.asarray(encoded.indices, int)
    # Words that differ only in their marks are averaged by frequency, and the commonest stands for them.
    shares = 10.0 ** np.maximum(words.zipf[at], _UNCOUNTED_ZIPF)
    total = np.bincount(groups, shares)
    scores, zipf, commonest = (
        np.bincount(groups, shares * words.scores[at]) / total,
        np.log10(total),
        np.zeros(len(keys), int),
    )
    np.maximum.at(commonest, groups, np.arange(len(at)))
    commonest = at[commonest]
    free = words.english.zipf(keys) < zipf - 0.5
    existing = pc.index_in(keys, words.keys).fill_null(-1).to_numpy()
    filled = free & (existing >= 0) & ~words.linked[existing]
    for column, values in (
        (words.scores, scores[filled]),
        (words.confidence, words.confidence[commonest[filled]]),
        (words.linked, True),
        (words.loan, False),
    ):
        column[existing[filled]] = values
    words.kinds[existing[filled]] = Kind.VARIANT
    # A romanised word is not the language's own spelling, so it is no entry.
    entry = (
        words.entries()[commonest]
        & has(words.keys.take(commonest), r"^\p{Latin}")
        & (np.abs(scores) > np.abs(words.scores[commonest]) / 2)
    )
    new = free & (existing < 0)
    columns = (scores, words.confidence[commonest], zipf, entry, np.full(len(keys), Kind.VARIANT))
    return rounded_rows(
        keys.filter(new).cast(pa.string()), words.seeds.take(commonest[new]), Kind.TYPED, *(it[new] for it in columns)
    )


def grammar_variants(words: Words, grammar: pa.Table) -> pa.Table:
    """The typed forms of grammar words, unless they are other words, here or in English."""
    keys = words.normaliser.keys(grammar["word"].to_pylist())
    typed, owners = _typed(keys)
    others = words.keys.filter(words.defined & (words.kinds == Kind.BASE) & (words.zipf > 4.5))
    free = (
        ~np.asarray(pc.is_in(typed, others))
        & (words.english.zipf(typed) < 4.5)
        & ~has(pa.array(keys, pa.string()), r"\p{Han}|\p{Thai}|\p{Hiragana}")[owners]
    )
    return make_rows(typed.filter(free).cast(pa.string()), 0.0, numbers(grammar, "kind")[owners[free]])
