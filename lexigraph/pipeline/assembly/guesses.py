"""Guesses for the words that no dictionary has."""

import numpy as np
import pyarrow as pa

from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.linguistics.romanise import as_typed
from lexigraph.pipeline.assembly import pieces
from lexigraph.pipeline.assembly.words import KNOWN, Words, top

MOST_TAUGHT, FEWEST_TAUGHT = 50_000, 300
# How much the scorer's own guess weighs against the confidence of the embeddings' guess.
GUESS_WEIGHT = 0.4
_BY_FREQUENCY = 0.1


def learn(words: Words, *, typed_too: bool) -> pa.Table:
    """Affixes and n-grams, from the best known words."""
    sure = (words.confidence > 2 * KNOWN) & ~words.is_phrase & ~words.unspaced & ~words.loan
    if sure.sum() < FEWEST_TAUGHT:
        return make_rows([], 0.0, Kind.NGRAM)
    # Rare forms are kept only when polar, so they would teach that all words are.
    taught = top(
        sure & (words.defined | (words.zipf > 0)), words.zipf + 2 * words.confidence + words.defined, MOST_TAUGHT
    )
    keys, at = words.keys.filter(taught).to_pylist(), np.flatnonzero(taught)
    if typed_too:
        sample = slice(None, None, len(keys) // (MOST_TAUGHT // 2) + 1)
        typed = as_typed(keys[sample])[0]
        differs = np.array([spelling not in ("", key) for spelling, key in zip(typed, keys[sample], strict=True)], bool)
        keys, at = keys + np.array(typed, object)[differs].tolist(), np.concatenate([at, at[sample][differs]])
    # An unknown word is as likely good as bad, though a dictionary lists many rare bad ones.
    centred = words.scores[at] - np.average(words.scores[at], weights=10 ** (_BY_FREQUENCY * words.zipf[at]))
    paired = top(sure & words.linked, words.zipf + 10 * np.abs(words.scores), 2 * MOST_TAUGHT)
    affixes = pieces.affixes(words.keys.filter(paired).to_pylist(), words.scores[paired])
    return pa.concat_tables([pieces.ngrams(keys, centred, words.confidence[at]), affixes])


def guess(words: Words, learned: pa.Table) -> None:
    """Add the scorer's own guess to what is known of the words that the graph is unsure of."""
    unknown = (
        (~words.linked | (words.confidence <= 2 * KNOWN))
        & ~words.loan
        & ~words.is_phrase
        & ~words.unspaced
        & (words.confidence < 1)
    )
    if len(learned) and unknown.any():
        stems = top(words.linked & ~unknown & ~words.is_phrase, words.zipf + words.defined, 2 * MOST_TAUGHT)
        guesses, sure = words.read(unknown, stems, learned), words.confidence[unknown]
        words.scores[unknown] = np.clip(
            (sure * words.scores[unknown] + GUESS_WEIGHT * guesses) / (sure + GUESS_WEIGHT), -1, 1
        )
        words.confidence[unknown] = np.maximum(sure, GUESS_WEIGHT / 2)
