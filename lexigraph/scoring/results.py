"""What scoring returns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigraph.scoring import columns
from lexigraph.scoring.engine import Floats
from lexigraph.scoring.kernel import reader, words
from lexigraph.scoring.rules import NEUTRAL_BAND, RULES

_LABELS = np.array(["neutral", "positive", "negative", None], object)
_RULES = {
    words.RESPELLED: "respelled",
    words.STEMMED: "stemmed",
    words.GUESSED: "guessed",
    reader.LOANED: "borrowed",
    reader.NEGATED: "negated",
    reader.INTENSIFIED: "intensified",
    reader.DIMINISHED: "diminished",
    reader.CONTRASTED: "contrast",
    reader.ASKED: "question",
    reader.BARE: "negator",
}


class Analysis(NamedTuple):
    """A text's score and label, the sums of its positive and negative evidence, and how many of its tokens gave any."""

    score: float
    label: str | None
    positive: float
    negative: float
    matched: int
    tokens: int


class Match(NamedTuple):
    """`text[start:end]`, its weight on its own, what it adds to the text, and the rules that made the difference."""

    word: str
    start: int
    end: int
    weight: float
    contribution: float
    rules: tuple[str, ...]


def _match(text: str, record: list[float]) -> Match:
    start, end, flags = int(record[reader.START]), int(record[reader.STOP_AT]), int(record[reader.FLAGS])
    end = max(end, start + 1)  # one character may fold to several words
    rules = tuple(name for flag, name in _RULES.items() if flags & flag)
    return Match(text[start:end], start, end, record[reader.SCORE], record[reader.VALUE], rules)


def matches(text: str, records: Floats, baseline: float) -> list[Match]:
    """The kernel's records. A baseline belongs to no word, so it is an empty match at the text's end."""
    found = [_match(text, record) for record in records.tolist()]
    if found and baseline:
        found.append(Match("", len(text), len(text), baseline, baseline, ("baseline",)))
    return found


def score_of(contributions: Sequence[float]) -> float:
    """The score of a text that had only these matches."""
    return reader.net_score(sum(contributions), sum(map(abs, contributions)), RULES.damping)


def missing_results(count: int) -> Floats:
    results = np.zeros((count, reader.RESULT_SIZE))
    results[:, : reader.MATCHED] = np.nan
    return results


def _label(score: Any) -> Any:
    return _LABELS[(score >= NEUTRAL_BAND) + 2 * (score <= -NEUTRAL_BAND) + 3 * (score != score)]


def analysis(result: Any) -> Analysis:
    """The kernel's record for one text."""
    score, positive, negative, matched, tokens = map(float, result)
    return Analysis(score, _label(score), positive, negative, int(matched), int(tokens))


def fields(results: Floats, *, in_full: bool) -> dict[str, NDArray[Any]]:
    """The kernel's records as a column of scores, or one for every field of `Analysis`."""
    score = results[:, reader.RESULT].copy()
    values = [score]
    if in_full:
        counts = results[:, reader.MATCHED :].astype(np.int64)
        values += [_label(score), results[:, reader.POSITIVE], results[:, reader.NEGATIVE], *counts.T]
    return dict(zip(Analysis._fields, values, strict=False))


def shaped(texts: Any, results: Floats, *, in_full: bool) -> Any:
    """Those columns, in the kind that the texts came in."""
    if columns.is_one(texts):
        return analysis(results[0]) if in_full else float(results[0, reader.RESULT])
    return columns.like(texts, fields(results, in_full=in_full), np.isnan(results[:, reader.RESULT]))
