"""Reads other people's lexicons as they are shipped. Seeds, gold lists and a user's own words all come through here."""

import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files.tables import Table, is_empty, number, open_table
from lexigraph.lexicons.polarity import polarity, sign_in_name

Scored = Iterator[tuple[str, float]]
WORD_HEADINGS = ("word", "words", "term", "token", "lemma", "phrase", "entry", "seed", "wort", "mot", "palabra")
SCORE_HEADINGS = ("score", "value", "polarity", "sentiment", "valence", "rating", "weight", "label")
_COMMENTS = ("# ", "#\n", "#\r", "##", "; ", ";\n", ";\r", ";;;")
_WORDS_SAMPLED = 200


def read_lexicon(path: str | Path, encoding: str = "utf-8") -> dict[str, float]:
    """Word -> score from a file, or from all the files of a folder.

    A word that is listed twice gets its mean. Scores beyond [-1, 1] are all divided by the largest.
    """
    path = Path(path)
    files = [path] if not path.is_dir() else sorted(file for file in path.iterdir() if _is_data(file))
    scores = defaultdict(list)
    for file in files:
        for word, score in _read(file, encoding):
            scores[word].append(score)
    if not scores:
        raise InputError(f"{path} holds no scored words")
    means = {word: fmean(found) for word, found in scores.items()}
    if min(means.values()) >= 1 and max(means.values()) > 1:
        raise InputError(f"{path} has scores from {min(means.values()):g} up; shift them so that 0 is neutral")
    largest = max(1.0, *map(abs, means.values()))
    return {word: score / largest for word, score in means.items()}


def _is_data(file: Path) -> bool:
    return file.is_file() and not re.match(r"\.|readme|licen[cs]e|credits|manifest", file.name, re.IGNORECASE)


def _mpqa(line: str) -> Scored:
    fields = dict(re.findall(r"(\w+)=(\S+)", line))
    label = fields.get("priorpolarity", fields.get("polarity", ""))
    sign = 1 if label.endswith(("positive", "pos")) else -1 if label.endswith(("negative", "neg")) else 0
    yield fields["word1"], sign * (1.0 if fields["type"] == "strongsubj" else 0.5)


def _sentiws(line: str) -> Scored:
    head, score, *forms = line.split("\t")
    for word in filter(None, [head.partition("|")[0], *",".join(forms).split(",")]):
        yield word, float(score)


def _sentilex(line: str) -> Scored:
    yield re.split(r"[.,]", line)[0], float(re.findall(r"POL:N\d=(-?\d)", line)[0])


def _sentix(line: str) -> Scored:
    word, _, _, positive, negative, *_ = line.split("\t")
    yield word.replace("_", " "), float(positive) - float(negative)


def _sentiwordnet(line: str) -> Scored:
    _, _, positive, negative, terms, *_ = line.split("\t")
    for term in terms.split():
        yield term.rpartition("#")[0].replace("_", " "), float(positive) - float(negative)


def _nrc(line: str) -> Scored:
    word, category, flag = line.split("\t")
    if flag == "1" and category in ("positive", "negative"):
        yield word, 1.0 if category == "positive" else -1.0


# Formats with a grammar of their own: how a line of each starts, and what it says.
_LINE_FORMATS: tuple[tuple[re.Pattern[str], Callable[[str], Scored]], ...] = (
    (re.compile(r"type=\w+ .*word1="), _mpqa),
    (re.compile(r"[^\t|]+\|[A-Z]+\t-?\d"), _sentiws),
    (re.compile(r".+\.PoS=.*POL:N"), _sentilex),
    (re.compile(r"[^\t]+\t[anrv]\t\d{8}\t"), _sentix),
    (re.compile(r"[anrv]\t\d{8}\t"), _sentiwordnet),
    (
        re.compile(r"[^\t]+\t(?:anger|anticipation|disgust|fear|joy|negative|positive|sadness|surprise|trust)\t[01]$"),
        _nrc,
    ),
)


def _read(path: Path, encoding: str) -> Scored:
    if path.suffix.lower() == ".xml":
        yield from _pattern_xml(path)
        return
    with open_table(path, (*WORD_HEADINGS, *SCORE_HEADINGS), encoding=encoding, comments=_COMMENTS) as table:
        batches = list(table.batches)
    lines = [
        (at, raw.strip()) for rows in batches for at, raw in zip(rows.lines, rows.raw, strict=False) if raw.strip()
    ]
    for pattern, parse in _LINE_FORMATS if table.names is None else ():
        if lines and 2 * sum(bool(pattern.match(line)) for _, line in lines[:_WORDS_SAMPLED]) > len(
            lines[:_WORDS_SAMPLED]
        ):
            for at, line in (found for found in lines if not found[1].startswith("#")):
                try:
                    yield from parse(line)
                except (ValueError, LookupError) as error:
                    raise InputError(f"{path}, line {at} is not like the lines before it") from error
            return
    table.batches = iter(batches)
    rows = list(table.rows())
    sign = sign_in_name(path.name)
    scored = sum(any(polarity(cell) is not None for cell in cells[1:]) for _, cells in rows)
    if sign is not None and 2 * scored <= len(rows):
        # A bare list. A line with a count beside it is a title.
        words = (str(cells[0]).strip() for _, cells in rows if number(cells[-1]) is None)
        yield from ((word, sign) for word in words if not word.startswith(";"))
    elif rows:
        yield from _columns(table, rows)


def _columns(table: Table, rows: list[tuple[int, list[Any]]]) -> Scored:
    width = max(len(cells) for _, cells in rows)
    if table.names and table.format in ("csv", "tsv"):
        for line, cells in (row for row in rows if not is_empty(row[1][len(table.names) :])):
            raise InputError(f"{table.name}, line {line} has {len(cells)} cells under {len(table.names)} headings")
    rows = [(line, [*cells, *[None] * (width + len(table.names or ()) - len(cells))]) for line, cells in rows]
    sample = rows[:: len(rows) // _WORDS_SAMPLED + 1]
    fits = [sum(polarity(cells[at]) is not None for _, cells in sample) for at in range(width)]
    word_at, score_at = table.find(WORD_HEADINGS), table.find(SCORE_HEADINGS)
    if score_at is None:
        candidates = [at for at in range(width) if at != word_at and 2 * fits[at] >= len(sample)]
        if not candidates or width < 2 or (table.names and len(candidates) > 1):
            raise InputError(f"{table.name}: cannot tell which column holds the scores; give it the heading 'score'")
        score_at = next((at for at in candidates if at), 0)
    if word_at is None:
        word_at = next(at for at in range(width + 1) if at != score_at)
    if table.names is None:
        # Above the first scored row are a title, or headings in other words.
        rows = rows[next(at for at, (_, cells) in enumerate(rows) if polarity(cells[score_at]) is not None) :]
        if table.delimiter == "," and any(
            re.fullmatch(r"-?0,\d+", ",".join(map(str, cells[1:3]))) for _, cells in rows
        ):
            raise InputError(
                f"{table.name} uses commas both between cells and in numbers; use semicolons or decimal points"
            )
    found = [(line, cells[word_at], polarity(cells[score_at]), cells[score_at]) for line, cells in rows]
    odd = [(line, word, cell) for line, word, score, cell in found if score is None or is_empty([word])]
    if odd:
        line, word, cell = odd[0]
        problem = f"{table.name}, line {line}: expected a word and a score or label, but found {word!r} and {cell!r}"
        # Published lists have a few undecided entries, and their readers cannot be asked to edit them.
        if len(odd) > len(rows) // 100:
            raise InputError(problem)
        warnings.warn(f"{problem}; {len(odd)} such rows were left out", LexigraphWarning, stacklevel=2)
    yield from ((str(word).strip(), score) for _, word, score, _ in found if score is not None and not is_empty([word]))


def _pattern_xml(path: Path) -> Scored:
    from defusedxml import ElementTree

    try:
        for word in ElementTree.parse(path).iter("word"):
            yield word.attrib["form"], float(word.attrib["polarity"])
    except (SyntaxError, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a Pattern lexicon: {error}") from error
