"""Texts as lists of keys, for the methods that do not read with the scorer."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.linguistics.spelling import UNSPACED_SCRIPTS, normaliser

_UNSPACED = rf"[[{UNSPACED_SCRIPTS}ー]&&\p{{L}}]"
CHARACTER = regex.compile(rf"(?V1){_UNSPACED}\p{{M}}*")
EMOJI = regex.compile(r"\p{Extended_Pictographic}")
_TOKEN = regex.compile(
    r"(?V1)(?:https?://|www\.)[!-~]*|@\w+"
    rf"|((?:{CHARACTER.pattern[5:]})+|[\p{{L}}--{_UNSPACED}][[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]*|{EMOJI.pattern})"
)
_LONGEST_UNSPACED = 8


def _cut(run: str, known: Container[str]) -> Iterator[str]:
    """The words of a script without spaces, the longest known one first."""
    characters, at = CHARACTER.findall(run), 0
    while at < len(characters):
        sizes = range(min(_LONGEST_UNSPACED, len(characters) - at), 1, -1)
        size = next((size for size in sizes if "".join(characters[at : at + size]) in known), 1)
        yield "".join(characters[at : at + size])
        at += size


def split(texts: Iterable[str], lang: str, known: Container[str] = ()) -> list[list[str]]:
    """Each text's words and emoji, without URLs and handles. `known` holds the words of a script without spaces."""
    found = [list(filter(None, _TOKEN.findall(text))) for text in map(normaliser(lang).fold, texts)]
    runs = {key: list(_cut(key, known)) for key in set(chain.from_iterable(found)) if CHARACTER.match(key)}
    return [[word for key in keys for word in runs.get(key, (key,))] for keys in found] if runs else found


class Numbered(NamedTuple):
    """Lists of keys as numbers: the distinct keys, their numbers back to back, and where each list starts."""

    keys: list[str]
    numbers: NDArray[np.int64]
    starts: NDArray[np.int64]

    def counts(self) -> sparse.csr_matrix:
        """A row for each list and a column for each key, with repeats damped."""
        data = (np.ones(len(self.numbers), np.float32), self.numbers.copy(), self.starts.copy())
        matrix = sparse.csr_matrix(data, (len(self.starts) - 1, len(self.keys)))
        matrix.sum_duplicates()
        return matrix.sqrt()

    def lists(self, values: NDArray[np.int64] | None = None) -> list[NDArray[np.int64]]:
        """Each list's numbers, or what `values` has for them."""
        return np.split(self.numbers if values is None else values[self.numbers], self.starts[1:-1])


def numbered(lists: Sequence[Sequence[str]]) -> Numbered:
    flat = list(chain.from_iterable(lists))
    places = {key: at for at, key in enumerate(dict.fromkeys(flat))}
    numbers = np.fromiter(map(places.__getitem__, flat), np.int64, len(flat))
    return Numbered(list(places), numbers, np.cumsum([0, *map(len, lists)]))
