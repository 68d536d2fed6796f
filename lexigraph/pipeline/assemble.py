"""Turns one language's part of the scored graph into the rows of its lexicon."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexigraph.graph.graph import Graph
from lexigraph.lexicons.rows import ENTRIES, Kind, make_rows, of_kinds
from lexigraph.linguistics.romanise import as_typed
from lexigraph.linguistics.spelling import normaliser
from lexigraph.links import TRANSLATIONS, Relation
from lexigraph.pipeline import pieces
from lexigraph.pipeline.grammar_words import GrammarWords
from lexigraph.pipeline.recipe import WEIGHTS, Recipe
from lexigraph.pipeline.scores import Scored
from lexigraph.scoring.engine import Engine, Layer, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.rules import UNWEIGHTED

Mask = NDArray[np.bool_]
# The least score of an entry: for a rare word, and for the commonest, whose errors would be felt most.
LEAST_SCORE, LEAST_COMMON_SCORE, LEAST_GUESS = 0.05, 0.2, 0.1
# Rows kept per language, which hold the release to its size.
MOST_RARE_FORMS, MOST_NEUTRAL, MOST_VARIANTS, MOST_TAUGHT = 30_000, 45_000, 12_000, 50_000
KNOWN, GUESS_CONFIDENCE = 0.15, 0.4
_FEWEST_TAUGHT = 300
_DEFINED = TRANSLATIONS | Relation.SENSE | Relation.RARE_SENSE | Relation.GLOSS
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


def _top(wanted: Mask, merit: NDArray[Any], most: int) -> Mask:
    at = np.flatnonzero(wanted)
    kept = np.zeros_like(wanted)
    kept[at[np.argsort(-merit[at], kind="stable")[:most]]] = True
    return kept


def _has(strings: pa.Array, pattern: str) -> Mask:
    found: Mask = pc.match_substring_regex(strings, pattern).to_numpy(zero_copy_only=False)
    return found


class Assembler:
    """What all languages share while their rows are made."""

    def __init__(self, graph: Graph, scored: Scored, recipe: Recipe) -> None:
        self.graph, self.scored, self.recipe = graph, scored, recipe
        self.relations = graph.relations()
        self.grammar = GrammarWords(graph, WEIGHTS)
        english = graph.span("en")
        common = np.flatnonzero(graph.zipf[english] > 3) + english.start
        self.english_keys, self.english_zipf = graph.keys.take(common), np.append(graph.zipf[common], 0)

    def uses(self, part: str) -> bool:
        return not self.recipe.is_paper and part not in self.recipe.without

    def size(self, language: str) -> int:
        """How many of a language's words have a meaning and a score."""
        span = self.graph.span(language)
        return int(
            np.count_nonzero((self.relations[span] > 0) & (np.abs(self.scored.scores[span]) >= LEAST_COMMON_SCORE))
        )

    def rows(self, language: str) -> tuple[pa.Table, dict[str, Any]]:
        """A language's rows, and what its manifest record says of the evidence behind them."""
        words = _Language(self, language)
        if self.recipe.is_paper:
            return words.table(words.scores != 0), {}
        grammar = self.grammar.rows(language) if self.uses("grammar") else make_rows([], 0.0, Kind.PLAIN)
        learned = words.learn() if self.uses("guesses") else grammar.slice(0, 0)
        words.guess(learned)
        kept = words.choose()
        kept &= ~words.needless_phrases(kept, grammar)
        rows = words.table(kept)
        variants = words.variants(kept) if self.uses("variants") else rows.slice(0, 0)
        return pa.concat_tables([rows, grammar, variants, learned]), words.evidence()


class _Language:
    """One language's words, less the inflected forms that are neither attested nor strong."""

    def __init__(self, shared: Assembler, language: str) -> None:
        graph, span = shared.graph, shared.graph.span(language)
        scores, confidence = shared.scored.scores[span], shared.scored.confidence[span]
        origin = shared.scored.origin[span]
        relations, zipf = shared.relations[span], graph.zipf[span]
        defined = relations & _DEFINED.value > 0
        if language == "en":  # most English phrases in the graph are only other words' definitions
            defined = relations & (Relation.SENSE | Relation.RARE_SENSE | Relation.WIKTIONARY).value > 0
            relations = np.where(_has(graph.keys[span], " "), 0, relations)
        rare = ~defined & (zipf == 0) & (relations > 0)
        strength = np.abs(scores) * confidence
        lengths = pc.binary_length(graph.keys[span]).to_numpy()
        wanted = defined | (zipf > 0) | (origin == np.arange(span.start, span.stop))
        wanted |= _top(rare & (np.abs(scores) > LEAST_SCORE), strength / lengths, MOST_RARE_FORMS)
        at = np.flatnonzero(wanted)
        self.shared, self.normaliser = shared, normaliser(language)
        self.keys, self.words = graph.keys[span].take(at), graph.words[span].take(at)
        self.scores, self.confidence, self.origin, self.zipf = scores[at], confidence[at], origin[at], zipf[at]
        self.defined, self.linked = defined[at], relations[at] > 0
        self.inflected = relations[at] & (Relation.INFLECTION | Relation.NEGATED).value > 0
        self.is_phrase, self.unspaced = _has(self.keys, " "), _has(self.keys, _UNSPACED)
        # Frequency lists are full of English. Those words are left to the English lexicon.
        in_english = shared.english_zipf[pc.index_in(self.keys, shared.english_keys).fill_null(-1).to_numpy()]
        self.loan = ~self.defined & ~self.inflected & (in_english > self.zipf) & (language != "en")
        least = np.interp(self.zipf, [3.5, 6], [LEAST_SCORE, LEAST_COMMON_SCORE])
        self.least = np.where(self.linked, least, np.maximum(least, LEAST_GUESS))

    def learn(self) -> pa.Table:
        """Affixes and n-grams, from the best known words."""
        sure = self.linked & (self.confidence > 2 * KNOWN) & ~self.is_phrase & ~self.unspaced & ~self.loan
        if sure.sum() < _FEWEST_TAUGHT:
            return make_rows([], 0.0, Kind.NGRAM)
        # Rare forms are kept only when polar, so they would teach that all words are.
        taught = _top(
            sure & (self.defined | (self.zipf > 0)), self.zipf + 2 * self.confidence + self.defined, MOST_TAUGHT
        )
        keys, scores, weights = self.keys.filter(taught).to_pylist(), self.scores[taught], self.confidence[taught]
        typed = as_typed(keys[::2]) if self.shared.uses("variants") else keys[::2]
        other = np.flatnonzero([spelling not in ("", key) for spelling, key in zip(typed, keys[::2], strict=True)])
        ngrams = pieces.ngrams(
            keys + [typed[at] for at in other], *(np.concatenate([it, it[::2][other]]) for it in (scores, weights))
        )
        paired = _top(sure, self.zipf + 10 * np.abs(self.scores), 2 * MOST_TAUGHT)
        return pa.concat_tables([ngrams, pieces.affixes(self.keys.filter(paired).to_pylist(), self.scores[paired])])

    def _read(self, rows: list[pa.Table], wanted: Mask) -> NDArray[np.float64]:
        """What the scorer would make of some of the words, given only these rows."""
        engine = Engine([Layer(pa.concat_tables(rows))], self.normaliser, UNWEIGHTED._replace(bare_not=0))
        results = engine.read(encode_all(self.words.filter(wanted).to_pylist()))
        return results[:, reader.POSITIVE] - results[:, reader.NEGATIVE]

    def _bare(self, wanted: Mask) -> pa.Table:
        return make_rows(self.words.filter(wanted).cast(pa.string()), self.scores[wanted], Kind.BASE)

    def guess(self, learned: pa.Table) -> None:
        """Add the scorer's own guess to what is known of frequent words that no dictionary has."""
        unknown = ~self.linked & ~self.loan & ~self.is_phrase & ~self.unspaced
        if len(learned) and unknown.any():
            stems = _top(
                self.linked & (self.confidence > KNOWN) & ~self.is_phrase, self.zipf + self.defined, 2 * MOST_TAUGHT
            )
            guesses, sure = self._read([self._bare(stems), learned], unknown), self.confidence[unknown]
            self.scores[unknown] = (sure * self.scores[unknown] + GUESS_CONFIDENCE * guesses) / (
                sure + GUESS_CONFIDENCE
            )
            self.confidence[unknown] = np.maximum(sure, GUESS_CONFIDENCE / 2)

    def _is_entry(self) -> Mask:
        return np.asarray((np.abs(self.scores) >= self.least) & ~self.loan)

    def choose(self) -> Mask:
        """The entries, and the neutral words that are common or needed to split text without spaces."""
        entries = self._is_entry()
        known = np.where(self.zipf > 0, self.zipf, 2.5 * (self.confidence > KNOWN) * self.defined) + 3 * self.unspaced
        known[~self.linked & (self.zipf < 3) & ~self.unspaced] = 0
        most = MOST_NEUTRAL * (3 if self.unspaced.mean() > 0.5 else 1)
        return entries | _top(~entries & ~self.loan & (known > 0), known, most)

    def needless_phrases(self, kept: Mask, grammar: pa.Table) -> Mask:
        """Phrases that the scorer reads as well word by word, and those that would hide a grammar word from it."""
        marks = [
            key
            for key in self.normaliser.keys(grammar["word"].to_pylist())
            if key.replace(" ", "").isalnum() or not key.isascii()
        ]
        spaced = "|".join(marks) or "$^"
        glued = "|".join(key for key in marks if len(key) > 1) or "$^"
        ruled = np.where(
            self.unspaced,
            _has(self.keys, f"^(?:{glued}).|.(?:{glued})$"),
            _has(self.keys, f"(?:^| )(?:{spaced})(?: |$)"),
        )
        phrases, entries = kept & (self.is_phrase | (self.unspaced & ruled)), self._is_entry()
        needless = np.zeros_like(kept)
        if phrases.any():
            parts = _top(kept & ~phrases & (entries | self.unspaced), self.zipf, 2 * MOST_TAUGHT)
            read, score = self._read([self._bare(parts), grammar], phrases), self.scores[phrases]
            alike = (read * score > 0) & (np.abs(read) > np.abs(score) / 2)
            # A definition that happens to be neutral is weak evidence against a polar word inside it.
            hides_nothing = (np.abs(read) < 2 * LEAST_SCORE) | (self.confidence[phrases] < 0.7)
            needless[phrases] = np.where(entries[phrases], ruled[phrases] & alike, ruled[phrases] | hides_nothing)
        is_mark = np.asarray(pc.is_in(self.keys, pa.array(marks, pa.large_string())))
        return np.asarray(needless | is_mark)

    def table(self, kept: Mask) -> pa.Table:
        entry = self._is_entry()[kept] | self.shared.recipe.is_paper
        kinds = np.where(self.defined, Kind.BASE, np.where(self.inflected, Kind.FORM, Kind.GUESS))[kept]
        origin, scores = np.where(entry, self.origin[kept], -1), self.scores[kept]
        return make_rows(
            self.words.filter(kept).cast(pa.string()),
            np.where(entry, np.round(scores, 2), np.round(scores * 50) / 50) + 0.0,
            np.where(entry, kinds, Kind.NEUTRAL).astype(np.uint8),
            confidence=np.maximum(np.round(self.confidence[kept], 1), 0.1) * entry,
            seed=self.shared.graph.words.take(pa.array(origin, mask=origin < 0)).cast(pa.string()),
            zipf=np.round(self.zipf[kept] * 2) / 2,
        )

    def variants(self, kept: Mask) -> pa.Table:
        """Common words as typed without diacritics or in Latin letters, unless that makes another word."""
        wanted = kept & ~self.unspaced & ~pc.string_is_ascii(self.keys).to_numpy(zero_copy_only=False)
        wanted = _top(wanted, self.zipf + 4 * np.abs(self.scores) + self.defined, MOST_VARIANTS)
        shares = 10.0 ** np.maximum(self.zipf[wanted], 2)
        typed = pa.table({"word": pa.array(as_typed(self.keys.filter(wanted).to_pylist()), pa.large_string())})
        typed = pa.table({"word": typed["word"], "share": shares, "sum": shares * self.scores[wanted]})
        # Words that differ only in their marks are averaged by frequency.
        merged = typed.group_by("word", use_threads=False).aggregate([("share", "sum"), ("sum", "sum")])
        words, shares = merged["word"].combine_chunks(), merged["share_sum"].to_numpy()
        scores = np.round(merged["sum_sum"].to_numpy() / shares * 50) / 50 + 0.0
        zipf = np.round(2 * np.log10(shares)) / 2
        in_english = self.shared.english_zipf[pc.index_in(words, self.shared.english_keys).fill_null(-1).to_numpy()]
        new = pc.invert(pc.is_in(words, self.keys.filter(kept & self.linked))).to_numpy(zero_copy_only=False)
        new &= (pc.utf8_length(words).to_numpy() > 2) & (in_english < zipf - 0.5)
        return make_rows(words.filter(new).cast(pa.string()), scores[new], Kind.VARIANT, zipf=zipf[new])

    def evidence(self) -> dict[str, Any]:
        """How many words have a definition and, given frequencies, the share of running text that is known."""
        shares = np.where(self.zipf > 0, 10.0**self.zipf, 0) * ~self.loan
        covered = (
            {"coverage": round(float(shares @ self.confidence / shares.sum()), 3)}
            if np.count_nonzero(shares) > 500
            else {}
        )
        return {"defined": int(self.defined.sum()), **covered}


def has_entries(rows: pa.Table, fewest: int) -> bool:
    return len(of_kinds(rows, ENTRIES)) >= fewest
