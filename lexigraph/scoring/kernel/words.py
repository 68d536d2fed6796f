"""Finding words and phrases in a hash table, and guessing at those that it lacks."""

import math

from lexigraph.scoring.kernel import Buffer
from lexigraph.scoring.kernel.characters import CLASS, DASH, EMOJI, MARK, POINT, SPACE

MULTIPLIER = 0x100000001B3
_MIXER = 0x1E3779B97F4A7C15
MASK = (1 << 63) - 1
# A cell holds a fingerprint, whether a longer entry starts this way, a role, and a score in thousandths.
PRINT_SHIFT, CONTINUES, ROLE_SHIFT, ZERO = 18, 1 << 17, 12, 2048
PAYLOAD = CONTINUES - 1
# Roles. Grammar words keep the numbers of their kinds.
WORD, BORROWED = 1, 2
# Hashes of pieces start from these, which keeps the three kinds apart in one table.
PREFIX_START, SUFFIX_START, NGRAM_START = 1, 2, 3
LONGEST_PREFIX, LONGEST_SUFFIX, SHORTEST_STEM = 4, 8, 3
SHORTEST_NGRAM, LONGEST_NGRAM = 3, 5
SHORTEST_GUESS, LONGEST_GUESS = 4, 48
# How a word was found.
RESPELLED, STEMMED, GUESSED = 1, 2, 4


def wrapped(number: int, factor: int, extra: int) -> int:
    """Compiled as unsigned arithmetic, because LLVM assumes that signed products never overflow."""
    return (number * factor + extra) & MASK


def fingerprint(hashed: int) -> int:
    """Also takes an array of hashes."""
    return wrapped(hashed, _MIXER, 0) >> PRINT_SHIFT


def _step(hashed: int, unit: int) -> int:
    return wrapped(hashed, MULTIPLIER, unit & POINT)


def _hash(hashed: int, text: Buffer, start: int, end: int) -> int:
    for at in range(start, end):
        hashed = _step(hashed, text[at])
    return hashed


def _probe(table: Buffer, hashed: int) -> int:
    """The cell for a hash, or 0. `table[0]` is the shift from a fingerprint to its slot; cells are in order."""
    wanted = fingerprint(hashed)
    slot = (wanted >> table[0]) + 1
    cell: int = table[slot]
    while 0 < cell >> PRINT_SHIFT < wanted:
        slot += 1
        cell = table[slot]
    return cell if cell >> PRINT_SHIFT == wanted else 0


def score_of(cell: int) -> float:
    return ((cell & (1 << ROLE_SHIFT) - 1) - ZERO) / 1000


def role_of(cell: int) -> int:
    return (cell & PAYLOAD) >> ROLE_SHIFT


def _unit(text: Buffer, at: int, hashed: int) -> tuple[int, int]:
    """Take in a word, or else one character with its marks. Returns its end and the longer hash."""
    spaced = text[at] & CLASS <= MARK
    hashed = _step(hashed, text[at])
    at += 1
    while text[at] & CLASS <= MARK if spaced else text[at] & CLASS == MARK:
        hashed = _step(hashed, text[at])
        at += 1
    return at, hashed


def longest(table: Buffer, text: Buffer, start: int, size: int) -> tuple[int, int]:
    """The payload and end of the longest entry at `start`; with none, 0 and the end of the unit there."""
    at, hashed = _unit(text, start, 0)
    found, end = 0, at
    while True:
        cell = _probe(table, hashed)
        # The ":(" of "note:(see below)" is no emoticon.
        if cell & PAYLOAD and not (text[at - 1] & CLASS > EMOJI and text[at] & CLASS <= MARK):
            found, end = cell & PAYLOAD, at
        if not cell & CONTINUES:
            return found, end
        if text[at] & CLASS in (SPACE, DASH):
            hashed = _step(hashed, text[at])
            at += 1
        if at >= size:
            return found, end
        at, hashed = _unit(text, at, hashed)


def respelled(table: Buffer, text: Buffer, start: int, end: int) -> int:
    """The payload of a word once its stretched letters are shortened, or its marks dropped; or 0."""
    stretched = end - start > 3 and text[end - 1] == text[end - 2]
    marked = False
    for at in range(start + 1, end):
        stretched |= text[at] == text[at - 1] == text[at + 1]
        marked |= 0x300 <= text[at] & POINT < 0x370
    found = 0
    if stretched:
        found = _probe(table, _shortened(text, start, end, 2, 1, True)) & PAYLOAD
        found = found or _probe(table, _shortened(text, start, end, 1, 1, True)) & PAYLOAD
        found = found or _probe(table, _shortened(text, start, end, 2, 2, True)) & PAYLOAD
    if marked and not found:
        found = _probe(table, _shortened(text, start, end, 1, 1, False)) & PAYLOAD
    return found


def _shortened(text: Buffer, at: int, end: int, inner: int, last: int, marks: bool) -> int:
    """The hash of a word with runs of three or more cut to `inner` letters, and its last run to `last`."""
    hashed = 0
    while at < end:
        run = 1
        while at + run < end and text[at + run] == text[at]:
            run += 1
        kept = run
        if at + run == end:
            kept = min(run, last)
        elif run > 2:
            kept = inner
        if marks or not 0x300 <= text[at] & POINT < 0x370:
            hashed = _hash(hashed, text, at, at + kept)
        at += run
    return hashed


def stemmed(table: Buffer, pieces: Buffer, text: Buffer, start: int, end: int) -> tuple[bool, float]:
    """Whether a word is a known one with an affix or two, and its score. The longest stem wins."""
    longest_stem, score = 0, 0.0
    for first in range(start, min(start + LONGEST_PREFIX, end - SHORTEST_STEM) + 1):
        prefix = _probe(pieces, _hash(PREFIX_START, text, start, first)) if first > start else ZERO + 1000
        if not prefix:
            continue
        shortest = max(first + SHORTEST_STEM, end - LONGEST_SUFFIX)
        hashed = _hash(0, text, first, shortest)
        for last in range(shortest, end + 1):
            if longest_stem < last - first < end - start:
                suffix = _probe(pieces, _hash(SUFFIX_START, text, last, end)) if last < end else ZERO + 1000
                stem = _probe(table, hashed) if suffix else 0
                if role_of(stem) == WORD:
                    longest_stem, score = last - first, score_of(stem) * score_of(prefix) * score_of(suffix)
            hashed = _step(hashed, text[last])
    return longest_stem > 0, score


def guessed(pieces: Buffer, text: Buffer, start: int, end: int) -> float:
    """The scores of a word's n-grams, summed and scaled by its length."""
    total = 0.0
    for first in range(start - 1, end + 2 - SHORTEST_NGRAM):
        hashed = NGRAM_START
        for at in range(first, min(first + LONGEST_NGRAM, end + 1)):
            unit = text[at] if start <= at < end else 32
            hashed = _step(hashed, unit)
            if at - first + 1 >= SHORTEST_NGRAM:
                cell = _probe(pieces, hashed)
                total += (cell != 0) * score_of(cell)
    return max(-1.0, min(1.0, total / math.sqrt(end - start)))
