"""URLs, e-mail addresses and handles, which count for nothing."""

from lexigraph.scoring.kernel import Buffer
from lexigraph.scoring.kernel.characters import (
    BLANK,
    CLASS,
    DASH,
    DIGIT,
    EMOJI,
    END,
    LETTER,
    MARK,
    PAUSE,
    POINT,
    SPACE,
    STOP,
    UNSPACED,
)


def blank_addresses(text: Buffer, size: int) -> None:
    """Overwrite URLs, e-mail addresses and handles with spaces."""
    clues = 0
    for at in range(size):  # the compiler makes this one fast, and most texts end here
        point = text[at] & POINT
        clues += (point == 0x40) | (point == 0x2F) | ((point == 0x2E) & (text[at + 1] < 0x80))
    at = 0 if clues else size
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
