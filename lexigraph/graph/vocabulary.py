"""Numbers for words as sources spell them, and from those the graph's vertices."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexigraph.linguistics.spelling import normaliser
from lexigraph.links import EMOJI, SENSES

# Letters, marks, digits and spaces, with a letter among them: what the scorer can match.
_WORD = r"^[\pL\pM\pN ]*\pL[\pL\pM\pN ]*$"
_LONGEST_KEY = 80


class Vertices(NamedTuple):
    """One language's keys in order, the usual spelling of each, and each number's place among them, or -1."""

    keys: pa.LargeStringArray
    words: pa.LargeStringArray
    places: NDArray[np.int32]


class Vocabulary:
    """The words of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.numbers: dict[str, int] = defaultdict(count().__next__)

    def number(self, words: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.numbers.__getitem__, words), np.int32, len(words))

    def vertices(self, uses: NDArray[np.int64]) -> Vertices:
        """Merge the spellings of each word. The one that most links use names the vertex."""
        spellings = keys = list(self.numbers)
        if self.language != SENSES:
            rules = normaliser(self.language)
            spellings = rules.spellings(spellings)
            keys = rules.keys(spellings)
        table = pa.table(
            {"key": pa.array(keys, pa.large_string()), "word": pa.array(spellings, pa.large_string())}
            | {"uses": uses, "number": np.arange(len(keys))}
        )
        if self.language not in (SENSES, EMOJI):
            # A hyphen at either end marks an affix.
            is_word = pc.and_not(
                pc.match_substring_regex(table["key"], _WORD), pc.match_substring_regex(table["word"], "^-|-$")
            )
            table = table.filter(pc.and_(is_word, pc.less_equal(pc.utf8_length(table["key"]), _LONGEST_KEY)))
        table = table.sort_by([("key", "ascending"), ("uses", "descending"), ("word", "ascending")])
        encoded = table["key"].combine_chunks().dictionary_encode()
        place = encoded.indices.to_numpy()
        places = np.full(len(keys), -1, np.int32)
        places[table["number"].to_numpy()] = place
        firsts = np.flatnonzero(np.diff(place, prepend=-1))
        return Vertices(encoded.dictionary, table["word"].combine_chunks().take(firsts), places)
