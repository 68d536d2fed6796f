"""What emoji mean: CLDR's keywords in many languages, and the Emoji Sentiment Ranking."""

import csv
from collections.abc import Iterator
from pathlib import Path

import regex
from defusedxml import ElementTree

from lexigraph.linguistics.codes import from_tag
from lexigraph.links import EMOJI, Batch, Collector, Relation
from lexigraph.sources.readers import lines

_EMOJI = regex.compile(r"\p{Extended_Pictographic}")
_INHERITED = "↑↑↑"


def cldr(files: list[Path]) -> Iterator[Batch]:
    links = Collector()
    for path in files:
        if language := from_tag(path.stem):
            for annotation in ElementTree.parse(path).iter("annotation"):
                symbol, text = annotation.get("cp", ""), annotation.text or _INHERITED
                if _EMOJI.fullmatch(symbol) and text != _INHERITED and "type" not in annotation.attrib:
                    for keyword in text.split("|"):
                        links.add(Relation.KEYWORD, EMOJI, symbol, language, keyword.strip())
            yield from links.drain()


def ranking(files: list[Path]) -> dict[str, tuple[int, int]]:
    """For each emoji, its positive less its negative tweets, and all its tweets."""
    rows = (row for row in csv.DictReader(lines(files[0])) if _EMOJI.fullmatch(row["Emoji"]))
    return {row["Emoji"]: (int(row["Positive"]) - int(row["Negative"]), int(row["Occurrences"])) for row in rows}
