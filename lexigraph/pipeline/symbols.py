"""Scores for emoji and emoticons, which all languages share."""

import numpy as np
import pyarrow as pa

from lexigraph.graph.graph import Graph
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.links import EMOJI
from lexigraph.pipeline.scores import Scored
from lexigraph.pipeline.seeding import SeedWords

# An emoji's keywords weigh as much as this many labelled tweets.
_KEYWORD_TWEETS = 30
_KEYWORD_GAIN = 1.6
_MOST_TRUST = 0.7
# Tweets with any emoji at all lean positive by about this much.
_CHEER = 0.15
_LEAST = 0.08
_GAIN = 1.2
_TYPOGRAPHIC = "©®™‼⁉ℹ"


def symbol_rows(graph: Graph, scored: Scored, seeds: SeedWords, ranking: dict[str, tuple[int, int]]) -> pa.Table:
    """Emoji from their keywords and the ranking's tweets; emoticons from the seeds."""
    span = graph.span(EMOJI)
    keywords = dict(zip(graph.words[span].to_pylist(), (_KEYWORD_GAIN * scored.scores[span]).tolist(), strict=True))
    scores = {}
    for symbol in sorted({*keywords, *ranking} - set(_TYPOGRAPHIC)):
        net, tweets = ranking.get(symbol, (0, 0))
        trust = _MOST_TRUST * tweets / (tweets + _KEYWORD_TWEETS)
        scores[symbol] = trust * (net / max(tweets, 1) - _CHEER) + (1 - trust) * keywords.get(symbol, 0.0)
    scores = {symbol: _GAIN * score for symbol, score in scores.items() if abs(score) >= _LEAST}
    scores |= {
        word: score for word, score in zip(seeds.words, seeds.scores.tolist(), strict=True) if not word[:1].isalnum()
    }
    return make_rows(list(scores), np.clip(np.round(list(scores.values()), 2), -1, 1), Kind.SYMBOL)
