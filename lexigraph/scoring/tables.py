"""The arrays that the kernel looks things up in."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from lexigraph.linguistics.spelling import JOINER, SEPARATOR, UNSPACED_SCRIPTS, Normaliser
from lexigraph.scoring.kernel import characters as ch
from lexigraph.scoring.kernel import words as kernel

Ints = NDArray[np.int64]
_UNSPACED = f"{UNSPACED_SCRIPTS}ー"
# Later patterns win.
_CLASSES = (
    (ch.LETTER, r"\p{L}+"),
    (ch.UNSPACED, rf"(?V1)[[{_UNSPACED}]&&\p{{L}}]+"),
    (ch.DIGIT, r"\p{N}+"),
    (ch.MARK, r"\p{M}+"),
    (ch.SPACE, r"[\s\p{Cc}]+"),
    (ch.EMOJI, r"\p{Extended_Pictographic}+"),
    (ch.PAUSE, r"[\p{Terminal_Punctuation}()\[\]—–|]+"),
    (ch.STOP, r"[\p{Sentence_Terminal}\n\u2029]+"),
    (ch.JOINER, JOINER),
)


def _points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _text(points: NDArray[Any]) -> str:
    return points.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _units() -> Ints:
    """Each code point with its class and order, and whether it is a capital."""
    everything = _text(units := np.arange(ch.TABLE_SIZE))
    classes = np.full(ch.TABLE_SIZE, ch.SYMBOL)
    for kind, pattern in _CLASSES:
        for found in regex.finditer(pattern, everything):
            classes[found.start() : found.end()] = kind
    marks = np.flatnonzero(classes == ch.MARK)
    classes[marks] |= np.array([unicodedata.combining(everything[mark]) for mark in marks]) << ch.ORDER_SHIFT
    units |= classes
    units[classes == ch.SPACE] = ch.BLANK
    for found in regex.finditer(r"\p{Lu}+", everything):
        units[found.start() : found.end()] |= ch.CAPITAL
    return np.asarray(units)


def _units_of(points: NDArray[Any]) -> Ints:
    inside = _units()[np.minimum(points, ch.TABLE_SIZE - 1)] & ch.CAPITAL - 1
    return np.asarray(np.where(points < ch.TABLE_SIZE, inside, points | ch.UNSPACED))


@cache
def character_table(normaliser: Normaliser) -> Ints:
    """What the normaliser makes of each code point: one unit, or the place and number of several."""
    spaced = np.zeros((ch.TABLE_SIZE - 1, 2), np.uint32)
    spaced[:, 0] = np.arange(1, ch.TABLE_SIZE)
    folded = _points(" " + SEPARATOR + normaliser.fold(_text(spaced)))
    ends = np.flatnonzero(folded == 0)
    starts = np.concatenate([[0], ends[:-1] + 1])
    units, sources = _units_of(folded), _units()
    units[starts] |= sources & ch.CAPITAL
    several = ends - starts != 1
    table = np.where(several, ~((starts + ch.TABLE_SIZE) << 5 | ends - starts), units[starts])
    # Hyphens and apostrophes compare as spaces, but a URL goes on through them.
    table[(table == ch.BLANK) & np.array(sources & ch.CLASS != ch.SPACE)] = ch.DASH | 32
    special = (
        np.isin(table & ch.CLASS, (ch.DASH, ch.JOINER))
        | np.isin(table & ch.POINT, (ord("#"), ord("\n")))
        | (table >> ch.ORDER_SHIFT & 255 > 0)
    )
    table[special & ~several] |= ch.SPECIAL
    return np.concatenate([table, units])


class Cells(NamedTuple):
    """Hashes of keys with their payloads, and the hashes of the starts of longer keys."""

    hashes: Ints
    payloads: Ints
    starts: Ints


def powers(base: int, count: int) -> NDArray[np.uint64]:
    found = np.full(count, base, np.uint64)
    found[0] = 1
    return np.cumprod(found, out=found)


def stretches(counts: Ints) -> tuple[Ints, Ints]:
    """For counts (2, 1): the owners (0, 0, 1) and the steps (0, 1, 0)."""
    counts = np.maximum(counts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


class Keys:
    """Many keys in one array, whose stretches hash to the values that the kernel reaches a character at a time."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.text = SEPARATOR.join(["", *keys, ""])
        self.points = _points(self.text)
        breaks = np.flatnonzero(self.points == 0)
        self.starts, self.ends = breaks[:-1] + 1, breaks[1:]
        # A polynomial hash of any stretch is a difference of two running sums, scaled back.
        self._sums = np.cumsum(self.points * powers(pow(kernel.MULTIPLIER, -1, 1 << 64), len(self.points)))
        self._powers = powers(kernel.MULTIPLIER, len(self.points))

    def hashes(self, starts: Ints, ends: Ints) -> Ints:
        return np.asarray((self._sums[ends - 1] - self._sums[starts - 1]) * self._powers[ends - 1]).view(np.int64)


def ngram_spans(keys: Keys) -> tuple[Ints, Ints, Ints]:
    """The owner, start and end of each n-gram that the kernel would guess from. Keys come with a space at each end."""
    sizes = np.arange(kernel.SHORTEST_NGRAM, kernel.LONGEST_NGRAM + 1)
    places, steps = stretches(((keys.ends - keys.starts)[:, None] - sizes + 1).ravel())
    owners, size = np.divmod(places, len(sizes))
    starts = keys.starts[owners] + steps
    return owners, starts, starts + sizes[size]


def cells(words: Sequence[str], roles: NDArray[Any], scores: NDArray[Any]) -> Cells:
    """The cells for keys."""
    keys = Keys(words)
    points = keys.points
    classes = (_units() & ch.CLASS).astype(np.int32).take(points, mode="clip")
    classes[points >= ch.TABLE_SIZE] = ch.UNSPACED
    this, following = classes[:-1], classes[1:]
    ends_unit = (this != ch.SPACE) & (following != ch.MARK) & ((this > ch.MARK) | (following > ch.MARK))
    inner = np.flatnonzero(ends_unit & (points[1:] != 0))
    payloads = roles.astype(np.int64) << kernel.ROLE_SHIFT | np.rint(scores * 1000).astype(np.int64) + kernel.ZERO
    starts = keys.hashes(keys.starts[np.searchsorted(keys.ends, inner)], inner + 1)
    return Cells(keys.hashes(keys.starts, keys.ends), payloads, starts)


def hash_table(layers: Sequence[Cells], slots_per_cell: int = 3) -> Ints:
    """One table of several layers. Where they share a key, the earliest wins."""
    parts = [(layer.hashes, layer.payloads) for layer in layers]
    parts += [(layer.starts, np.full(len(layer.starts), kernel.CONTINUES)) for layer in layers]
    hashes, payloads = (np.concatenate(column) for column in zip(*parts, strict=True))
    prints: Ints = np.asarray(kernel.fingerprint(hashes))  # type: ignore[arg-type]
    order = np.argsort(prints)
    firsts = np.flatnonzero(np.diff(prints[order], prepend=-1))
    earliest, latest = np.minimum.reduceat(order, firsts), np.maximum.reduceat(order, firsts)
    found = prints[earliest] << kernel.PRINT_SHIFT | payloads[earliest] | payloads[latest] & kernel.CONTINUES
    bits = max(4, (slots_per_cell * len(found)).bit_length())
    shift = 63 - kernel.PRINT_SHIFT - bits
    # Linear probing in one step: each cell takes its own slot or the one after the cell before it.
    ranks = np.arange(len(found))
    slots = np.maximum.accumulate((prints[earliest] >> shift) - ranks) + ranks
    table = np.zeros(max(1 << bits, slots.max(initial=0)) + 4, np.int64)
    table[0], table[slots + 1] = shift, found
    return table
