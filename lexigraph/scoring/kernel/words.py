"""Finding words and phrases in a hash table, and guessing at those that it lacks."""

import math

from lexigraph.scoring.kernel import Buffer
from lexigraph.scoring.kernel.characters import CLASS, EMOJI, MARK, POINT, SPACE

MULTIPLIER = 0x100000001B3
_MIXER = 0x1E3779B97F4A7C15
MASK = (1 << 63) - 1
# A cell holds a fingerprint, whether a longer entry starts this way, a role, and a score in thousandths.
PRINT_SHIFT, CONTINUES, ROLE_SHIFT, ZERO = 18, 1 << 17, 12, 2048
PAYLOAD = CONTINUES - 1
_NO_AFFIX = ZERO + 1000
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
    slot += (table[slot] != 0) & (table[slot] >> PRINT_SHIFT < wanted)  # a first step without a branch
    cell: int = table[slot]
    while 0 < cell >> PRINT_SHIFT < wanted:
        slot += 1
        cell = table[slot]
    return cell if cell >> PRINT_SHIFT == wanted else 0


def _thousandths(cell: int) -> int:
    return ((cell & (1 << ROLE_SHIFT) - 1) - ZERO) * (cell != 0)


def score_of(cell: int) -> float:
    return _thousandths(cell) / 1000


def role_of(cell: int) -> int:
    return (cell & PAYLOAD) >> ROLE_SHIFT


def _glance(table: Buffer, hashed: int) -> int:
    """`_probe` without branches, for a table so sparse that hardly a cell is more than two slots from its own."""
    wanted = fingerprint(hashed)
    slot, found = (wanted >> table[0]) + 1, 0
    for near in range(3):
        found += table[slot + near] * (table[slot + near] >> PRINT_SHIFT == wanted)
    return found


def split(text: Buffer, size: int, starts: Buffer, ends: Buffer, sums: Buffer) -> int:
    """Find the units: words, and single characters with their marks. Unit k is `text[starts[k]:ends[k + 1]]`.

    Also hashes every start of the text into `sums`, from which `stretch` gets the hash of any part in one step.
    """
    count = end = hashed = sums[0] = 0
    in_word = False
    after_space = True
    for at in range(size):  # without branches, as in `fold`
        hashed = sums[at + 1] = _step(hashed, text[at])
        kind = text[at] & CLASS
        is_space, is_mark, is_letter = kind >= SPACE, kind == MARK, kind < MARK
        starts[count] = at
        count += (not is_space) & (after_space | (not (is_mark | (is_letter & in_word))))
        end += (at + 1 - end) * (not is_space)
        ends[count] = end
        in_word, after_space = is_letter | (is_mark & (in_word | after_space)), is_space
    return count


def stretch(first: int, sums: Buffer, powers: Buffer, start: int, end: int) -> int:
    """The hash of `text[start:end]`, going on from the hash `first`."""
    return wrapped(first - sums[start], powers[end - start], sums[end])


def look_up(
    table: Buffer, sums: Buffer, powers: Buffer, starts: Buffer, ends: Buffer, count: int, alone: Buffer, paired: Buffer
) -> None:
    """Each unit's cell, alone and with the next. The processor overlaps these reads, and not those of `longest`."""
    for unit in range(count):
        alone[unit] = _probe(table, stretch(0, sums, powers, starts[unit], ends[unit + 1]))
    # `paired` first lists the units that start a longer entry, and is then filled from the back.
    pairs = 0
    for unit in range(count):
        paired[unit], paired[pairs] = 0, unit
        pairs += (alone[unit] & CONTINUES != 0) & (unit + 1 < count)
    paired[pairs] = 0
    for place in range(pairs - 1, -1, -1):
        unit, paired[place] = paired[place], 0
        paired[unit] = _probe(table, stretch(0, sums, powers, starts[unit], ends[unit + 2]))


def _entry(cell: int, text: Buffer, end: int) -> int:
    """A cell's payload, if its entry may end here: the ":(" of "note:(see below)" is no emoticon."""
    return (cell & PAYLOAD) * int((text[end - 1] & CLASS <= EMOJI) | (text[end] & CLASS > MARK))


def longest(
    table: Buffer,
    text: Buffer,
    sums: Buffer,
    powers: Buffer,
    ends: Buffer,
    start: int,
    unit: int,
    count: int,
    alone: int,
    cell: int,
) -> tuple[int, int]:
    """The payload of the longest entry at a unit, or 0; and the unit after it. `cell` is the unit's with the next."""
    found, after = _entry(alone, text, ends[unit + 1]), unit + 1
    unit += 2
    while cell:
        payload = _entry(cell, text, ends[unit])
        if payload:
            found, after = payload, unit
        if not cell & CONTINUES or unit == count:
            break
        unit += 1
        cell = _probe(table, stretch(0, sums, powers, start, ends[unit]))
    return found, after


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


def stemmed(table: Buffer, pieces: Buffer, sums: Buffer, powers: Buffer, start: int, end: int) -> tuple[bool, float]:
    """Whether a word is a known one with an affix or two, and its score. The longest stem wins."""
    longest_stem, score = 0, 0.0
    for first in range(start, min(start + LONGEST_PREFIX, end - SHORTEST_STEM) + 1):
        prefix = _glance(pieces, stretch(PREFIX_START, sums, powers, start, first)) if first > start else _NO_AFFIX
        last = end - (first == start)
        while prefix and last >= max(first + SHORTEST_STEM, end - LONGEST_SUFFIX) and last - first > longest_stem:
            suffix = _glance(pieces, stretch(SUFFIX_START, sums, powers, last, end)) if last < end else _NO_AFFIX
            stem = _probe(table, stretch(0, sums, powers, first, last)) if suffix else 0
            if role_of(stem) == WORD:
                longest_stem, score = last - first, score_of(stem) * score_of(prefix) * score_of(suffix)
            last -= 1
    return longest_stem > 0, score


def guessed(pieces: Buffer, sums: Buffer, powers: Buffer, start: int, end: int) -> float:
    """The scores of a word's n-grams, with a space at either end, summed and scaled by its length."""
    total = 0
    for size in range(SHORTEST_NGRAM, LONGEST_NGRAM + 1):
        total += _thousandths(_glance(pieces, stretch(_step(NGRAM_START, 32), sums, powers, start, start + size - 1)))
        total += _thousandths(_glance(pieces, _step(stretch(NGRAM_START, sums, powers, end + 1 - size, end), 32)))
        for first in range(start, end + 1 - size):
            total += _thousandths(_glance(pieces, stretch(NGRAM_START, sums, powers, first, first + size)))
    return max(-1.0, min(1.0, total / 1000 / math.sqrt(end - start)))
