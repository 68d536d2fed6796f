"""Which phrases a lexicon is better without."""

import numpy as np
import pyarrow as pa

from lexigraph.lexicons.rows import Kind, of_kinds
from lexigraph.pipeline.assembly.words import Mask, Words, has, top

_MOST_PARTS = 100_000
_POLAR, _SURE = 0.1, 0.7


def needless_phrases(words: Words, kept: Mask, grammar: pa.Table) -> Mask:
    """Grammar words, phrases that would hide one or a stronger word, and neutral phrases that hide nothing."""
    marks = words.normaliser.keys(grammar["word"].to_pylist())
    before, after = (
        words.normaliser.keys(of_kinds(grammar, [kind])["word"].to_pylist()) for kind in (Kind.BEFORE, Kind.AFTER)
    )

    def any_of(keys: list[str], shortest: int) -> str:
        return "(?:" + "|".join([rf"\Q{key}\E" for key in keys if len(key) >= shortest] or ["$^"]) + ")"

    inside = has(words.keys, f"^{any_of(marks, 2)}.|.{any_of(marks, 2)}$|.{any_of(before, 1)}$")
    inside |= ~words.defined & has(words.keys, f"^{any_of(marks, 1)}.")  # frequency lists take 很差 for one word
    ruled = np.where(words.unspaced, inside, has(words.keys, f"(?:^| ){any_of(marks, 1)}(?: |$)"))
    phrases, entries = kept & (words.is_phrase | (words.unspaced & ruled)), words.entries()
    needless = has(words.keys, f"^{any_of(marks, 1)}$")
    # In text without spaces, these would be a negator and its ending.
    needless |= words.unspaced & ~words.defined & has(words.keys, f"^{any_of(after, 2)}")
    needless |= words.unspaced & has(words.keys, f"^{any_of(after, 3)}|^{any_of(after, 2)}.$")
    if phrases.any():
        parts = top(kept & ~phrases & (entries | words.unspaced), words.zipf, _MOST_PARTS)
        read, score = words.read(phrases, parts, grammar), words.scores[phrases]
        alike = (read * score > 0) & (np.abs(read) > np.abs(score) / 2)
        # A definition that happens to be neutral is weak evidence against a polar word inside the phrase.
        hides_nothing = (np.abs(read) < _POLAR) | (words.confidence[phrases] < _SURE)
        # "Eine Katastrophe" must not water down "Katastrophe".
        weaker = (read * score > 0) & (np.abs(read) > 1.5 * np.abs(score))
        doubtful = (read * score < 0) & (np.abs(read) > 2 * np.abs(score)) & (words.confidence[phrases] < _SURE)
        needless[phrases] |= weaker | doubtful
        needless[phrases] |= np.where(entries[phrases], ruled[phrases] & alike, ruled[phrases] | hides_nothing)
    return needless
