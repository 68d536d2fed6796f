"""One language's words as columns, and which of them become rows."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexigraph.graph.graph import Graph
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.linguistics.spelling import UNSPACED_SCRIPTS, normaliser
from lexigraph.links import TRANSLATIONS, Relation
from lexigraph.pipeline.assembly.frequency import is_counted, zipf_of
from lexigraph.pipeline.scores import Scored
from lexigraph.scoring.engine import Engine, Layer, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.rules import UNWEIGHTED

Mask = NDArray[np.bool_]
# The least score of an entry: for most words, and for the commonest, whose errors would be felt most.
LEAST_SCORE, LEAST_COMMON_SCORE = 0.068, 0.18
_COMMON_ZIPF = (4.3, 6.1)
# Rows kept per language, which hold the release to its size.
MOST_RARE_FORMS, MOST_NEUTRAL = 27_000, 24_000
# The confidence from which a word counts as known.
KNOWN = 0.15
_WRITTEN_ZIPF = 6.0
_FUNCTION_ZIPF = (6.3, 7.0)
_DEFINED = TRANSLATIONS | Relation.SENSE | Relation.RARE_SENSE | Relation.GLOSS | Relation.DESCRIBES
_HEADWORD = Relation.SENSE | Relation.RARE_SENSE | Relation.WIKTIONARY
_UNSPACED = f"[{UNSPACED_SCRIPTS}]"


def top(wanted: Mask, merit: NDArray[Any], most: int) -> Mask:
    """The best of the wanted."""
    at = np.flatnonzero(wanted)
    kept = np.zeros_like(wanted)
    kept[at[np.argsort(-merit[at], kind="stable")[:most]]] = True
    return kept


def has(strings: pa.Array, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(strings, pattern))


class CommonEnglish:
    """The English words that turn up in other languages' texts and frequency lists."""

    def __init__(self, graph: Graph) -> None:
        span = graph.span("en")
        common = np.flatnonzero(graph.zipf[span] > 3) + span.start
        self._keys, self._zipf = graph.keys.take(common), np.append(graph.zipf[common], 0)

    def zipf(self, keys: pa.Array) -> NDArray[Any]:
        return np.asarray(self._zipf[pc.index_in(keys, self._keys).fill_null(-1).to_numpy()])


class Words:
    """A language's words, less the inflected forms that are neither attested nor strong."""

    def __init__(
        self, graph: Graph, scored: Scored, relations: NDArray[np.uint32], english: CommonEnglish, language: str
    ) -> None:
        span = graph.span(language)
        scores, confidence, origin = scored.scores[span], scored.confidence[span], scored.origin[span]
        relations, zipf = relations[span], zipf_of(graph, language)
        defined = relations & _DEFINED.value > 0
        if language == "en":  # most English phrases in the graph are only other words' definitions
            defined = relations & _HEADWORD.value > 0
            relations = np.where(has(graph.keys[span], " ") & ~defined, 0, relations)
        rare = ~defined & (zipf == 0) & (relations > 0) & (np.abs(scores) > LEAST_SCORE)
        merit = np.abs(scores) * confidence / pc.binary_length(graph.keys[span]).to_numpy()
        is_seed = origin == np.arange(span.start, span.stop)
        wanted = defined | (zipf > 0) | is_seed | top(rare, merit, MOST_RARE_FORMS)
        self.is_counted, self.has_seeds = is_counted(graph, language), bool(is_seed.any())
        at = np.flatnonzero(wanted)
        # Dictionaries give the Han characters in which Vietnamese and Korean were once written.
        if self.is_counted and normaliser(language).profile != "chinese":
            han = has(graph.keys[span].take(at), r"\p{Han}")
            if not (zipf[at[han]] > _WRITTEN_ZIPF).any():
                at = at[~han | is_seed[at]]
        self.language, self.normaliser, self.english = language, normaliser(language), english
        self.keys, self.spellings = graph.keys[span].take(at), graph.words[span].take(at).cast(pa.string())
        self.scores, self.confidence, self.zipf = scores[at], confidence[at], zipf[at]
        self.seeds = graph.words.take(pa.array(origin[at], mask=origin[at] < 0)).cast(pa.string())
        self.defined, self.linked = (defined | is_seed)[at], (relations[at] > 0) | is_seed[at]
        inflected = relations[at] & (Relation.INFLECTION | Relation.NEGATED).value > 0
        self.kinds = np.where(self.defined, Kind.BASE, np.where(inflected, Kind.FORM, Kind.GUESS)).astype(np.uint8)
        # A dictionary's romanisation is not the language's own spelling.
        self.kinds[(relations[at] == Relation.TRANSLITERATION.value) & (self.zipf == 0)] = Kind.TYPED
        self.is_phrase, self.unspaced = has(self.keys, " "), has(self.keys, _UNSPACED)
        # No language uses a polar word as often as an article; such a score comes from a namesake.
        self.scores *= np.where(is_seed[at], 1, np.interp(self.zipf, _FUNCTION_ZIPF, [1, 0]))
        # These are left to the English lexicon.
        self.loan = (self.kinds == Kind.GUESS) & (english.zipf(self.keys) > self.zipf) & (language != "en")

    def entries(self) -> Mask:
        least = np.interp(self.zipf, _COMMON_ZIPF, [LEAST_SCORE, LEAST_COMMON_SCORE])
        return np.asarray((np.abs(self.scores) >= least) & ~self.loan)

    def worth_keeping(self) -> Mask:
        """The entries, and the neutral words that are common or needed to split text without spaces."""
        entries = self.entries()
        use = np.where(self.zipf > 0, self.zipf, 2.5 * (self.confidence > KNOWN) * self.defined) + 3 * self.unspaced
        use[~self.linked & (self.zipf < 3) & ~self.unspaced] = 0
        most = MOST_NEUTRAL * (3 if 2 * self.unspaced.sum() > len(use) else 1)
        return entries | top(~entries & ~self.loan & (use > 0), use, most)

    def read(self, wanted: Mask, known: Mask, rows: pa.Table) -> NDArray[np.float64]:
        """What the scorer would make of some of the words, given only the `known` ones and these other rows."""
        rows = pa.concat_tables([make_rows(self.spellings.filter(known), self.scores[known], Kind.BASE), rows])
        engine = Engine([Layer(rows)], self.normaliser, UNWEIGHTED._replace(bare_not=0))
        results = engine.read(encode_all(self.spellings.filter(wanted).to_pylist()))
        return results[:, reader.POSITIVE] - results[:, reader.NEGATIVE]

    def rows(self, kept: Mask) -> pa.Table:
        found = (column[kept] for column in (self.scores, self.confidence, self.zipf, self.entries(), self.kinds))
        return rounded_rows(self.spellings.filter(kept), self.seeds.filter(kept), Kind.NEUTRAL, *found)


def rounded_rows(spellings: pa.Array, seeds: pa.Array, otherwise: Kind, *columns: NDArray[Any]) -> pa.Table:
    """Rows from scores, confidences, frequencies, which are entries, and their kinds. Coarse numbers compress well."""
    scores, confidence, zipf, entry, kinds = columns
    return make_rows(
        spellings,
        np.where(entry, np.round(scores, 2), np.round(scores * 50) / 50) + 0.0,
        np.where(entry, kinds, otherwise).astype(np.uint8),
        confidence=np.maximum(np.round(confidence, 1), 0.1) * entry,
        seed=pc.if_else(entry, seeds, None),
        zipf=np.round(zipf * 2) / 2,
    )
