"""Numbers for words as sources spell them, and from those the graph's vertices."""

from collections.abc import Sequence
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
_BLOCK = 200_000


class Vertices(NamedTuple):
    """One language's keys in order, the usual spelling of each, and each number's place among them, or -1."""

    keys: pa.LargeStringArray
    words: pa.LargeStringArray
    places: NDArray[np.int32]


def strings(parts: Sequence[pa.LargeStringArray]) -> pa.LargeStringArray:
    """Any number of arrays, end to end."""
    return pa.concat_arrays([pa.array([], pa.large_string()), *parts])


class Vocabulary:
    """The words of one language, kept in Arrow: a dict of them would take ten times the memory."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._spellings = strings([])
        self._waiting: list[tuple[pa.LargeStringArray, NDArray[np.int32]]] = []
        self._unnumbered = 0

    def number(self, words: Sequence[str]) -> NDArray[np.int32]:
        """An array that holds the words' numbers once `spellings` has been called."""
        numbers = np.empty(len(words), np.int32)
        self._waiting.append((pa.array(words, pa.large_string()), numbers))
        self._unnumbered += len(words)
        # Numbering hashes the known words again, so it waits until there are more new ones than those.
        if self._unnumbered > max(_BLOCK, 2 * len(self._spellings)):
            self.spellings()
        return numbers

    def spellings(self) -> pa.LargeStringArray:
        """The distinct words so far, in the order of their numbers."""
        if self._waiting:
            encoded = strings([self._spellings, *(words for words, _ in self._waiting)]).dictionary_encode()
            found, start = encoded.indices.to_numpy(), len(self._spellings)
            for _, numbers in self._waiting:
                numbers[:] = found[start : (start := start + len(numbers))]
            self._spellings, self._waiting, self._unnumbered = encoded.dictionary, [], 0
        return self._spellings

    def _normalised(self) -> tuple[pa.LargeStringArray, pa.LargeStringArray]:
        found = self.spellings()
        if self.language == SENSES:
            return found, found
        rules, keys, spellings = normaliser(self.language), [], []
        for start in range(0, len(found), _BLOCK):
            block = rules.spellings(found[start : start + _BLOCK].to_numpy(zero_copy_only=False))
            spellings.append(pa.array(block, pa.large_string()))
            keys.append(pa.array(rules.keys(block), pa.large_string()))
        return strings(keys), strings(spellings)

    def vertices(self, uses: NDArray[np.int64]) -> Vertices:
        """Merge the spellings of each word. The one that most links use names the vertex."""
        keys, spellings = self._normalised()
        table = pa.table({"key": keys, "word": spellings, "uses": uses, "number": np.arange(len(keys))})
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
