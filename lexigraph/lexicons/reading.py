"""Reads other people's lexicons as they are shipped. Seeds, gold lists and a user's own words all come through here."""

import re
from collections import defaultdict
from pathlib import Path

from lexigraph.errors import InputError
from lexigraph.files.tables import COMPRESSIONS, open_table
from lexigraph.lexicons.polarity import sign_in_name
from lexigraph.lexicons.readers import SCORE_HEADINGS, WORD_HEADINGS, Scored, grammars, tabular, trees
from lexigraph.lexicons.rows import ENTRIES, SCHEMA, Kind

__all__ = ["SCALES", "SCORE_HEADINGS", "WORD_HEADINGS", "read_lexicon"]
# The ends of the scales that a file's name can show.
SCALES = {"afinn": 5, "vader": 4}
_COMMENTS = ("# ", "#\n", "#\r", "##", "; ", ";\n", ";\r", ";;;")


def read_lexicon(path: str | Path, encoding: str = "utf-8") -> dict[str, float]:
    """Word -> score from a file, or from all the files of a folder.

    A word that is listed twice gets its mean. Scores beyond [-1, 1] are all divided by the largest,
    or by the end of the scale if the name says AFINN or VADER.
    """
    path = Path(path)
    files, scores = _files(path), defaultdict(list)
    for file in files:
        found = list(_read(file, encoding))
        # A list of negative words may give only how strong each is.
        is_unsigned = sign_in_name(file.name) == -1 and all(score >= 0 for _, score in found)
        for word, score in found:
            scores[word].append(-score if is_unsigned else score)
    scores.pop("", None)
    if not scores:
        raise InputError(f"{path} holds no scored words")
    means = {word: sum(found) / len(found) for word, found in scores.items()}
    largest = max(1.0, *map(abs, means.values()))
    named = next((end for name, end in SCALES.items() if all(name in it.name.lower() for it in files)), None)
    if largest > 1 and named:
        largest = max(largest, named)
    elif largest > 1 and min(means.values()) >= 0 and sign_in_name(path.name) is None:
        raise InputError(
            f"{path} has scores from {min(means.values()):g} to {largest:g}, so its neutral point is unclear; "
            "rescale them to run from -1 to 1"
        )
    return {word: score / largest for word, score in means.items()}


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / "symbols.parquet").exists():
        raise InputError(f"{path} holds the lexicons of many languages; name one of its files, or use --lexicons")
    notes = re.compile(r"\.|readme|licen[cs]e|credits|manifest", re.IGNORECASE)
    inside = sorted(entry for entry in path.iterdir() if not notes.match(entry.name))
    if len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink():  # as archives unpack
        return _files(inside[0])
    return [entry for entry in inside if entry.is_file()]


def _read(path: Path, encoding: str) -> Scored:
    suffix = next((it for it in map(str.lower, reversed(path.suffixes)) if it not in COMPRESSIONS), "")
    if suffix == ".xml":
        return trees.from_pattern_xml(path)
    if suffix in (".yml", ".yaml"):
        return trees.from_yaml(path, encoding)
    if suffix == ".json" and (found := trees.from_json(path, encoding)):
        return found
    with open_table(path, (*WORD_HEADINGS, *SCORE_HEADINGS), encoding=encoding, comments=_COMMENTS) as table:
        batches = list(table.batches)
    table.batches = iter(batches)
    if table.schema is not None and table.schema.equals(SCHEMA):  # a file of a build, which also holds word pieces
        return ((word, score) for _, (word, score, kind, *_) in table.rows() if Kind(kind) in ENTRIES)
    numbered = [row[:2] for row in table.above] + [
        row for batch in batches for row in zip(batch.lines, batch.raw, strict=False)
    ]
    lines = {at: line for at, raw in numbered if (line := raw.strip())} if table.format != "jsonl" else {}
    return grammars.by_grammar(path, list(lines.items())) or tabular.from_table(path, table, lines)
