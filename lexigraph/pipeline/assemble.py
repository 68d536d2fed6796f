"""Turns the scored graph into the rows of each language's lexicon."""

from typing import Any

import numpy as np
import pyarrow as pa

from lexigraph.graph.graph import Graph
from lexigraph.lexicons.rows import ENTRIES, Kind, make_rows, of_kinds
from lexigraph.pipeline.assembly.grammar_words import GrammarWords
from lexigraph.pipeline.assembly.guesses import guess, learn
from lexigraph.pipeline.assembly.phrases import needless_phrases
from lexigraph.pipeline.assembly.scale import Scale, seed_gain, strengthened
from lexigraph.pipeline.assembly.variants import grammar_variants, variants
from lexigraph.pipeline.assembly.words import LEAST_COMMON_SCORE, CommonEnglish, Words
from lexigraph.pipeline.recipe import WEIGHTS, Recipe
from lexigraph.pipeline.scores import Scored

_FEWEST_COUNTED = 500


class Assembler:
    """What all languages share while their rows are made."""

    def __init__(self, graph: Graph, scored: Scored, recipe: Recipe) -> None:
        self.graph, self.scored, self.recipe = graph, scored, recipe
        self._relations, self._english = graph.relations(), CommonEnglish(graph)
        self._grammar, self._scale = GrammarWords(graph, WEIGHTS), Scale(graph, scored)

    def uses(self, part: str) -> bool:
        return not self.recipe.is_paper and part not in self.recipe.without

    def size(self, language: str) -> int:
        """How many of a language's words are clearly polar."""
        return int(np.count_nonzero(np.abs(self.scored.scores[self.graph.span(language)]) >= LEAST_COMMON_SCORE))

    def rows(self, language: str) -> tuple[pa.Table, dict[str, Any]]:
        """A language's rows, and what its manifest record says of the evidence behind them."""
        words = Words(self.graph, self.scored, self._relations, self._english, language)
        if self.recipe.is_paper:
            words.loan[:] = False
            return words.rows(words.scores != 0), {}
        nothing = make_rows([], 0.0, Kind.PLAIN)
        record = _evidence(words)
        if self.uses("scale") and self.recipe.seeds == "english":
            gain, record["weights"] = self._scale.measure(language, record.get("coverage"))
            words.scores = strengthened(words.scores, gain)
        elif self.uses("scale") and not words.has_seeds:  # seeds keep their scores
            words.scores = strengthened(words.scores, seed_gain(self.scored, self.graph.span(language)))
        grammar = self._grammar.rows(language) if self.uses("grammar") else nothing
        learned = learn(words, typed_too=self.uses("variants")) if self.uses("guesses") else nothing
        typed = nothing
        if self.uses("variants"):
            grammar, typed = pa.concat_tables([grammar, grammar_variants(words, grammar)]), variants(words)
        guess(words, learned)
        kept = words.worth_keeping()
        kept &= ~needless_phrases(words, kept, grammar)
        return pa.concat_tables([words.rows(kept), grammar, typed, learned]), record


def _evidence(words: Words) -> dict[str, Any]:
    """How many words have a definition and, given frequencies, how well running text is known."""
    evidence: dict[str, Any] = {"defined": int(words.defined.sum())}
    shares = np.where(words.zipf > 0, 10.0**words.zipf, 0) * ~words.loan
    if words.is_counted and np.count_nonzero(shares) > _FEWEST_COUNTED:
        evidence["coverage"] = round(float((shares * words.confidence).sum() / shares.sum()), 3)
    return evidence


def has_entries(rows: pa.Table, fewest: int) -> bool:
    return len(of_kinds(rows, ENTRIES)) >= fewest
