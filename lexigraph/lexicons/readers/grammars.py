"""Lexicons whose lines have a grammar of their own."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files.cells import number
from lexigraph.lexicons.polarity import polarity
from lexigraph.lexicons.readers import Scored, from_patterns

Lines = Sequence[tuple[int, str]]
_SAMPLE = 200
_SPACED = re.compile(r"(?P<word>[^\t,;|]*[^\s,;|:=])(?: *[:=] *| +)(?P<score>[-+−]?(?:\d+[.,]?\d*|\.\d+))$")


def _mpqa(line: str) -> Scored:
    fields = dict(re.findall(r"\b(\w+)=(\S+)", line))
    label = fields.get("priorpolarity", fields.get("polarity", ""))
    sign = 1 if label.endswith(("positive", "pos")) else -1 if label.endswith(("negative", "neg")) else 0
    yield fields["word1"], sign * (1.0 if fields["type"] == "strongsubj" else 0.5)


def _sentiws(line: str) -> Scored:
    head, score, *forms = line.split("\t")
    for word in filter(None, [head.partition("|")[0], *",".join(forms).split(",")]):
        yield word.strip(), _number(score)


def _sentilex(line: str) -> Scored:
    # Its scale is -1, 0 and 1, but a few entries have other digits, which must not set the scale.
    value = float(re.findall(r"POL:N\d=(-?\d)", line)[0])
    yield line.partition(".PoS=")[0].partition(",")[0], max(-1.0, min(1.0, value))


def _sentix(line: str) -> Scored:
    word, _, _, positive, negative, *_ = line.split("\t")
    yield word.replace("_", " "), _number(positive) - _number(negative)


def _sentiwordnet(line: str) -> Scored:
    if not line.startswith("#"):  # its last line is a row of empty cells and a #
        _, _, positive, negative, terms, *_ = line.split("\t")
        for term in terms.split():
            yield term.rpartition("#")[0].replace("_", " "), _number(positive) - _number(negative)


def _tohoku(line: str) -> Scored:
    label, _, morphemes = line.partition("\t")
    if morphemes:  # running Japanese has no spaces between them
        yield morphemes.replace(" ", ""), 1.0 if label.startswith("ポジ") else -1.0


def _spaced(line: str) -> Scored:
    if not (found := _SPACED.match(line)):
        raise ValueError(line)
    yield found["word"], _number(found["score"])


def _number(cell: str) -> float:
    if (value := number(cell)) is None:
        raise ValueError(cell)
    return value


# How a line of each starts, and what it says.
_GRAMMARS: tuple[tuple[re.Pattern[str], Callable[[str], Scored]], ...] = (
    (re.compile(r"type=\w+ .*word1="), _mpqa),
    (re.compile(r"[^\t|]+\|[A-Z]+\t[-+−]?\d"), _sentiws),
    (re.compile(r".{1,300}\.PoS=.{0,300}POL:N"), _sentilex),
    (re.compile(r"[^\t]+\t[anrv]\t\d{8}\t"), _sentix),
    (re.compile(r"[anrv]\t\d{8}\t"), _sentiwordnet),
    (re.compile(r"(?:ネガ|ポジ)（\w+）\t"), _tohoku),
    (_SPACED, _spaced),
)


def by_grammar(path: Path, lines: Iterator[tuple[int, str]], wildcards: bool) -> Scored | None:
    """The words of numbered, non-empty lines, if most of them follow a known grammar."""
    top = list(islice(lines, _SAMPLE))
    if top and top[0][1] == "%":
        return from_patterns(path, _liwc(path, [*top[1:], *lines]), wildcards)
    for pattern, parse in _GRAMMARS:
        fits = [bool(pattern.match(line[:1000])) for _, line in top]
        if 2 * sum(fits) > len(fits):
            return _parsed(path, [*top[fits.index(True) :], *lines], parse)  # above that is a title
    return None


def _parsed(path: Path, lines: Lines, parse: Callable[[str], Scored]) -> Scored:
    for at, line in lines:
        try:
            yield from () if line.startswith("# ") else parse(line)
        except (ValueError, LookupError) as error:
            raise InputError(f"{path}, line {at} is not like the lines before it") from error


def _liwc(path: Path, lines: Lines) -> Scored:
    end = next((at for at, (_, line) in enumerate(lines) if line == "%"), None)
    if end is None:
        raise InputError(f"{path} lacks the second % line, which ends the categories of a LIWC dictionary")
    categories = (line.split() for _, line in lines[:end])
    signs = {cells[0]: polarity(cells[1]) for cells in categories if cells[1:] and number(cells[1]) is None}
    if not any(signs.values()):
        raise InputError(f"{path} has no category named positive, negative, posemo, negemo or the like")
    for _, line in lines[end + 1 :]:
        word, *ids = line.split("\t" if "\t" in line else None)
        yield from ((word, sign) for sign in {signs.get(one) for cell in ids for one in cell.split()} if sign)
