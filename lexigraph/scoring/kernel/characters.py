"""UTF-8 in, folded characters out."""

from lexigraph.scoring.kernel import Buffer

# A folded character is its code point, its class and, for a mark, its place in the canonical order.
POINT = (1 << 21) - 1
CLASS = 15 << 21
ORDER_SHIFT = 25
CAPITAL = 1 << 40
# Set in the table on what the quick path of `fold` cannot take: ordered marks, dashes, the joiner, a newline and "#".
SPECIAL = 1 << 41
LETTER, DIGIT, MARK, UNSPACED, EMOJI, SYMBOL, PAUSE, STOP, SPACE, DASH, JOINER, END = (n << 21 for n in range(12))
BLANK, NEWLINE = SPACE | 32, STOP | 10
# Code points past the table are rare Han characters, or else count for nothing.
TABLE_SIZE = 0x20000
_HAN_END = 0x40000
# A text is folded a piece at a time. A piece ends at a sentence if it can, and else at a space.
PIECE = 16384
_ROOM = 64


def fold(
    data: Buffer, at: int, stop: int, seen: int, table: Buffer, text: Buffer, origins: Buffer
) -> tuple[int, int, int]:
    """Fold a piece of `data[at:stop]` into `text`, and note the character that each came from in `origins`.

    `seen` characters came before it. Returns the piece's length, and `at` and `seen` for the next one.
    """
    size = 0
    previous = BLANK
    in_hashtag = joined = careful = False
    while at < stop:
        if size >= PIECE // 2 and _may_end(text, size):
            break
        point = data[at]
        at += 1
        if point >= 0x80:
            more = 1 if point < 0xE0 else 2 if point < 0xF0 else 3
            point &= 0x3F >> more
            for _ in range(min(more, stop - at)):
                point = point << 6 | data[at] & 0x3F
                at += 1
        seen += 1
        found = table[point] if point < TABLE_SIZE else UNSPACED | point if point < _HAN_END else -1
        # No branch here asks what the character is: guessing wrong at every word would cost more than the work.
        if 0 <= found < SPECIAL and not careful:
            text[size] = found & CAPITAL - 1
            origins[size] = seen - 1
            size += (found != BLANK) | (previous != BLANK)
            previous = found
            continue
        # A character that folds to several, or to none, points to them.
        first, count = (0, 1) if found >= 0 else (~found >> 5, ~found & 31)
        for k in range(count):
            unit = found if found >= 0 else table[first + k]
            kind = unit & CLASS
            if unit <= POINT and not careful:
                text[size] = previous = unit
                origins[size] = seen - 1
                size += 1
                continue
            if kind == JOINER:
                joined = previous & CLASS == EMOJI
                continue
            if joined:  # a sequence of emoji counts as its first
                joined = False
                if kind == EMOJI:
                    continue
            if kind in (SPACE, DASH) and previous & CLASS in (SPACE, DASH):
                if kind == SPACE and size:
                    text[size - 1] = previous = BLANK
                    in_hashtag = False
                continue
            if previous == NEWLINE and unit <= POINT:  # a small letter after it: the line was only wrapped
                text[size - 1] = BLANK
            if in_hashtag and unit & CAPITAL and previous & CLASS <= MARK and not previous & CAPITAL:
                text[size] = DASH | 32
                origins[size] = seen - 1
                size += 1
            in_hashtag = unit & POINT == 0x23 or (in_hashtag and (kind <= MARK or kind == DASH))
            previous = unit & SPECIAL - 1
            unit &= CAPITAL - 1
            place = size
            while place and 0 < unit >> ORDER_SHIFT < text[place - 1] >> ORDER_SHIFT and size - place < _ROOM:
                text[place] = text[place - 1]
                place -= 1
            text[place] = unit
            origins[size] = seen - 1
            size += 1
        careful = joined or in_hashtag or previous & CLASS == DASH or previous == NEWLINE
    for k in range(6):  # so that looking ahead needs no bounds
        text[size + k] = END
    origins[size] = seen
    return size, at, seen


def _may_end(text: Buffer, size: int) -> bool:
    last = text[size - 1]
    if last == BLANK:
        return bool(text[size - 2] & CLASS == STOP or size >= PIECE * 3 // 4)
    # An ASCII stop may be inside a URL or a number.
    return bool((last & CLASS == STOP and not 0x20 < last & POINT < 0x80) or size >= PIECE - _ROOM)
