"""UTF-8 in, folded characters out, with URLs and handles blanked."""

from lexigraph.scoring.kernel import Buffer

# A folded character is its code point, its class and, for a mark, its place in the canonical order.
POINT = (1 << 21) - 1
CLASS = 15 << 21
ORDER_SHIFT = 25
CAPITAL = 1 << 40
LETTER, DIGIT, MARK, UNSPACED, EMOJI, SYMBOL, PAUSE, STOP, SPACE, DASH, JOINER, END = (n << 21 for n in range(12))
BLANK = SPACE | 32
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
    in_hashtag = joined = False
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
        if 0 <= found <= POINT and not joined:  # a small letter, as most characters are
            text[size] = previous = found
            origins[size] = seen - 1
            size += 1
            continue
        # A character that folds to several, or to none, points to them.
        first, count = (0, 1) if found >= 0 else (~found >> 5, ~found & 31)
        for k in range(count):
            unit = found if found >= 0 else table[first + k]
            kind = unit & CLASS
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
            if in_hashtag and unit & CAPITAL and previous & CLASS <= MARK and not previous & CAPITAL:
                text[size] = DASH | 32
                origins[size] = seen - 1
                size += 1
            in_hashtag = unit & POINT == 0x23 or (in_hashtag and (kind <= MARK or kind == DASH))
            previous = unit
            unit &= CAPITAL - 1
            place = size
            while place and 0 < unit >> ORDER_SHIFT < text[place - 1] >> ORDER_SHIFT and size - place < _ROOM:
                text[place] = text[place - 1]
                place -= 1
            text[place] = unit
            origins[size] = seen - 1
            size += 1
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


def blank_addresses(text: Buffer, size: int) -> None:
    """Overwrite URLs, e-mail addresses and handles with spaces."""
    at = 0
    while at < size:
        point = text[at] & POINT
        start = end = at
        if point == 0x40 and text[at + 1] & CLASS in (LETTER, DIGIT, DASH):  # @
            end = _name_end(text, at + 1, False)
            domain = _name_end(text, at + 1, True)
            start = _name_start(text, at) if domain > end else at
            end = domain if start < at else end
        elif point == 0x3A and text[at + 1] & POINT == 0x2F and text[at + 2] & POINT == 0x2F:  # ://
            while start and text[start - 1] < 0x80:
                start -= 1
            end = _url_end(text, at)
        elif point == 0x2E and at and text[at - 1] & CLASS <= DIGIT and text[at + 1] < 0x80 and _is_domain(text, at):
            start, end = _name_start(text, at), _url_end(text, at)
        for k in range(start, end):
            text[k] = BLANK
        at = max(end, at + 1)


def _is_domain(text: Buffer, dot: int) -> bool:
    """Whether a dot follows "www", or comes before "com", "org", "net" or two letters and a slash."""
    if dot >= 3 and text[dot - 1] == text[dot - 2] == text[dot - 3] == 0x77:
        return bool(dot == 3 or text[dot - 4] & CLASS > MARK)
    letters = (text[dot + 1] & 0xFF) << 16 | (text[dot + 2] & 0xFF) << 8 | text[dot + 3] & 0xFF
    if text[dot + 2] >= 0x80 or text[dot + 3] & POINT >= 0x80:
        return False
    return bool(letters & 0xFF == 0x2F or (letters in (0x636F6D, 0x6F7267, 0x6E6574) and text[dot + 4] & CLASS > MARK))


def _name_start(text: Buffer, at: int) -> int:
    while (
        at
        and text[at - 1] & POINT < 0x80
        and (text[at - 1] & CLASS in (LETTER, DIGIT, DASH) or text[at - 1] & POINT == 0x2E)
    ):
        at -= 1
    return at


def _name_end(text: Buffer, at: int, dots: bool) -> int:
    while text[at] & CLASS in (LETTER, DIGIT, MARK, DASH) or (
        dots and text[at] & POINT == 0x2E and text[at + 1] < 0x80
    ):
        at += 1
    return at


def _url_end(text: Buffer, at: int) -> int:
    in_path = False
    while True:
        kind = text[at] & CLASS
        # Chinese or Thai text follows a URL with no space; it is part of it only right after a slash.
        in_path = kind in (UNSPACED, MARK) and (in_path or text[at - 1] & POINT in (0x2F, 0x3D))
        ends_clause = kind in (PAUSE, STOP) and (
            text[at] & POINT in (10, 0x3002) or text[at + 1] & CLASS in (SPACE, END, UNSPACED)
        )
        if kind in (SPACE, END, EMOJI) or ends_clause or (kind == UNSPACED and not in_path):
            return at
        at += 1
