"""The words that a user adds to a scorer, or scores with alone."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.lexicons.readers import SHORTEST_STEM
from lexigraph.linguistics.spelling import Normaliser

Words = Mapping[str, float] | str | os.PathLike[str]


def read_words(words: Words, encoding: str) -> dict[str, float]:
    """Word -> score from a mapping, a pandas series or a file."""
    if isinstance(words, str | os.PathLike):
        from lexigraph.lexicons.reading import read_lexicon

        return read_lexicon(Path(words).expanduser(), encoding, wildcards=True)
    if not hasattr(words, "items"):
        raise InputError(f"expected a mapping from words to scores, or a file, not {type(words).__name__}")
    for word, score in words.items():
        if not isinstance(word, str) or not word.strip() or not isinstance(score, Real) or not -1 <= float(score) <= 1:
            raise InputError(f"expected a word and a score from -1 to 1, not {word!r:.60} and {score!r:.60}")
    return {word: float(score) for word, score in words.items()}


def by_key(words: Mapping[str, float], spelling: Normaliser, known: Callable[[], Iterable[str]]) -> dict[str, float]:
    """Scores under the words' keys. "billig*" stands for every `known` word that starts so; the closest fit wins."""
    plain = dict(zip(spelling.keys(words), words.values(), strict=True))
    stems = {key[:-1]: plain.pop(key) for key in list(plain) if _is_stem(key)}
    keys, forms = sorted(spelling.keys(known())) if stems else [], dict[str, float]()
    for stem in sorted(stems, key=len):
        found = keys[bisect_left(keys, stem) : bisect_left(keys, stem + "\U0010ffff")]
        forms |= dict.fromkeys([stem, *(key for key in found if " " not in key[len(stem) :])], stems[stem])
    return forms | plain


def _is_stem(key: str) -> bool:
    """Anything else with a star is an emoticon or a masked swear word."""
    return key.find("*") == len(key) - 1 >= SHORTEST_STEM and key[0].isalpha()
