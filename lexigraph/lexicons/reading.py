"""Reads other people's lexicons as they are shipped. Seeds, gold lists and a user's own words all come through here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files.limits import WORD_LIST
from lexigraph.files.tables import open_table, suffix_of
from lexigraph.lexicons.polarity import sign_in_name
from lexigraph.lexicons.readers import SCORE_HEADINGS, WORD_HEADINGS, Scored, grammars, tabular, trees
from lexigraph.lexicons.rows import ENTRIES, SCHEMA, Kind
from lexigraph.lexicons.store import holds_lexicons

__all__ = ["COMMENTS", "SCALES", "SCORE_HEADINGS", "WORD_HEADINGS", "read_lexicon"]
# The ends of the scales that a file's name can show.
SCALES = {"afinn": 5, "vader": 4}
COMMENTS = ("# ", "#\n", "#\r", "##", "; ", ";\n", ";\r", ";;;")


def read_lexicon(path: str | Path, encoding: str = "utf-8", wildcards: bool = False) -> dict[str, float]:
    """Word -> score from a file, or from all the files of a folder.

    A word that is listed twice gets its mean. Scores beyond [-1, 1] are all divided by the largest,
    or by the end of the scale if the name says AFINN or VADER. With `wildcards`, a stem keeps its final *.
    """
    path = Path(path)
    files, found = _files(path), []
    for file in files:
        own = list(_read(file, encoding, wildcards))
        # A list of negative words may give only how strong each is.
        is_unsigned = sign_in_name(file.name) == -1 and all(score >= 0 for _, score in own)
        found += [(word, -score) for word, score in own] if is_unsigned else own
    means = _means(found)
    means.pop("", None)
    if not means:
        raise InputError(f"{path} holds no scored words")
    largest = max(1.0, max(map(abs, means.values())))
    named = next((end for name, end in SCALES.items() if all(name in it.name.lower() for it in files)), None)
    if largest > 1 and named:
        largest = max(largest, named)
    elif largest > 1 and min(means.values()) >= 0 and sign_in_name(path.name) is None:
        raise InputError(
            f"{path} has scores from {min(means.values()):g} to {largest:g}, so its neutral point is unclear; "
            "rescale them to run from -1 to 1"
        )
    return means if largest == 1 else {word: score / largest for word, score in means.items()}


def _means(found: list[tuple[str, float]]) -> dict[str, float]:
    if len(means := dict(found)) == len(found):
        return means
    scores = defaultdict(list)
    for word, score in found:
        scores[word].append(score)
    return {word: sum(each) / len(each) for word, each in scores.items()}


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if holds_lexicons(path):
        raise InputError(f"{path} holds the lexicons of many languages; name one of its files, or use --lexicons")
    notes = re.compile(r"\.|readme|licen[cs]e|credits|manifest", re.IGNORECASE)
    inside = sorted(entry for entry in path.iterdir() if not notes.match(entry.name))
    if len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink():  # as archives unpack
        return _files(inside[0])
    return [entry for entry in inside if entry.is_file()]


def _read(path: Path, encoding: str, wildcards: bool) -> Scored:
    suffix = suffix_of(path)
    if suffix == ".xml":
        return trees.from_pattern_xml(path)
    if suffix in (".yml", ".yaml"):
        return trees.from_yaml(path, encoding, wildcards)
    if suffix == ".json" and (found := trees.from_json(path, encoding)):
        return found
    headings = (*WORD_HEADINGS, *SCORE_HEADINGS)
    with open_table(path, headings, encoding=encoding, comments=COMMENTS, limit=WORD_LIST) as table:
        batches = list(table.batches)
    table.batches = iter(batches)
    if table.schema is not None and table.schema.equals(SCHEMA):  # a file of a build, which also holds word pieces
        return ((word, score) for _, (word, score, kind, *_) in table.rows() if Kind(kind) in ENTRIES)

    def lines() -> Iterator[tuple[int, str]]:
        """The text of each row that has any."""
        if table.format in ("csv", "tsv"):
            below = (row for batch in batches for row in zip(batch.lines, batch.raw, strict=True))
            numbered = chain((row[:2] for row in table.above), below)
            yield from ((at, line) for at, raw in numbered if (line := raw.strip()))

    return grammars.by_grammar(path, lines(), wildcards) or tabular.from_table(path, table, lines())
