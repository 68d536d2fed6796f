"""Corrects a language's rows from labelled texts: logistic regression with the rows' own weights as its prior."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from lexigraph.learning import logistic
from lexigraph.learning.uses import MARK, Uses, uses_in
from lexigraph.learning.weights import FOR_LABELS, Flat, weights_of, with_column, with_weights
from lexigraph.lexicons.rows import ENTRIES, Kind, make_rows, numbers
from lexigraph.scoring.engine import Floats
from lexigraph.scoring.kernel.reader import QUESTION_MARKS
from lexigraph.scoring.kernel.words import SHORTEST_NGRAM
from lexigraph.scoring.rules import Rules
from lexigraph.scoring.tables import Ints, Keys, ngram_spans

# How far labels may move a word by itself, through its n-grams, and with the words that share its seed.
WORD, NGRAM, FAMILY = 0.3, 0.66, 0.65
BASELINE, NEGATOR, SIDES = 0.45, 0.35, 0.2  # and two rules, and the weights of all positive and all negative words
# An n-gram moves further if it is rare, one-sided in the labels, or long: two powers, and a factor for each letter.
RARE, ONE_SIDED, LONG = 1.2, 0.45, 1.13
# A word moves less if the dictionaries call it neutral, more if they lack it, and less for each Zipf unit over 5.
NEUTRAL, UNKNOWN, COMMON = 0.86, 1.32, 0.75
FADE = 1.1  # a word that most texts of a domain have says little there, whatever its score
# The regression leaves alone a word whose texts are right already. So each starts towards its side, a polar one most.
LEAN, POLAR_LEAN = 0.03, 0.27
QUESTION = 0.7  # a question mark starts as this share of a lone negator
SHARPNESS, LENGTH = 0.8, 0.45  # from a text's balance to log odds, which grow with its length, but not in proportion
_LEAST_ENTRY, _LEAST_NEW_ENTRY, _FEWEST_USES = 0.05, 0.15, 2
_SIDE_RANGE = 0.7, 1.5  # scores stop at 1, so lighter sides would leave no room for strong words
_HAN = range(0x3400, 0xA000)
_WORDS_PER_STEP = 100_000
Labels = NDArray[np.int8]


class Corrected(NamedTuple):
    """All of a language's rows, the weights of the positive and of the negative ones, and the rules that differ."""

    rows: pa.Table
    sides: Sequence[float]
    rules: dict[str, float]


class _Ngrams:
    """Every n-gram of some keys, as the scorer forms them for a guess, and every Han character."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = padded = Keys([f" {key} " for key in keys])
        han = np.flatnonzero((padded.points >= _HAN.start) & (padded.points < _HAN.stop))
        spans = zip(ngram_spans(padded), (np.searchsorted(padded.ends, han), han, han + 1), strict=True)
        self._rows, self._starts, self._ends = map(np.concatenate, spans)
        self._shares = np.maximum(padded.ends - padded.starts - 2, 1) ** -0.5
        self.hashes = padded.hashes(self._starts, self._ends)

    def texts(self, at: Ints) -> list[str]:
        return [self._keys.text[start:end] for start, end in zip(self._starts[at], self._ends[at], strict=True)]

    def matrix(self, hashes: Ints) -> sparse.csr_matrix:
        """A row for each key, and a column for each of these n-grams."""
        columns = _places(self.hashes, hashes)
        rows = self._rows[columns >= 0]
        return sparse.csr_matrix((self._shares[rows], (rows, columns[columns >= 0])), (len(self._shares), len(hashes)))


def _places(values: object, among: object, kind: pa.DataType | None = None) -> Ints:
    found = pc.index_in(pa.array(values, kind), pa.array(among, kind), skip_nulls=True).fill_null(-1)
    return np.from_dlpack(found).astype(np.int64)


def _leans(matrix: sparse.csr_matrix, labels: Labels) -> Floats:
    """The log of how much likelier each column is in a positive text than in a negative one."""
    shares = [
        np.bincount(matrix[rows].indices, minlength=matrix.shape[1]) / rows.sum() + 2 / np.count_nonzero(labels)
        for rows in (labels > 0, labels < 0)
    ]
    return np.asarray(np.log(shares[0] / shares[1]))


def _word_freedom(rows: pa.Table, known: int) -> Floats:
    freedom = COMMON ** np.clip(numbers(rows, "zipf") - 5, 0, 2, dtype=np.float64)
    freedom[:known][np.isin(numbers(rows, "kind")[:known], (Kind.NEUTRAL, Kind.TYPED))] *= NEUTRAL
    freedom[known:] *= [COMMON**2 if MARK.fullmatch(word) else UNKNOWN for word in rows["word"][known:].to_pylist()]
    return np.asarray(freedom)


def _ngram_freedom(in_texts: sparse.csr_matrix, ngrams: Sequence[str], labels: Labels) -> Floats:
    sizes = np.fromiter(map(len, ngrams), np.int64, len(ngrams))
    telling = logistic.rarity([in_texts]) ** RARE * (1 + np.abs(_leans(in_texts, labels))) ** ONE_SIDED
    return np.asarray(NGRAM * telling * LONG ** np.where(sizes > 1, sizes - 4, 0))


def _fit(
    uses: Uses, labels: Labels, prior: Floats, rarity: Floats, rules: Rules, basis: sparse.csr_matrix
) -> tuple[Floats, Rules]:
    """A coefficient for each way in which the words can move together, and the rules that go with them."""
    lengths = (uses.matrix.multiply(uses.matrix) @ rarity**2 + 1) ** LENGTH
    scale = SHARPNESS / lengths * np.sqrt(lengths.mean())
    by_rules = np.column_stack([uses.matrix.getnnz(axis=1) + uses.negators > 0, -uses.negators])
    features = sparse.diags(scale) @ sparse.hstack([uses.matrix, by_rules], "csr")
    # This takes up the labels' imbalance, and is dropped, so that both kinds count alike.
    odds = np.log(((labels > 0).sum() + (labels == 0).sum() / 2) / ((labels < 0).sum() + (labels == 0).sum() / 2))
    offset = features @ np.append(prior, (rules.baseline, rules.bare_not)) + 1.1 * odds
    product = aslinearoperator(features) @ aslinearoperator(sparse.block_diag([basis, BASELINE, NEGATOR], "csr"))
    found = logistic.fit(product, labels, np.ones(len(labels)), offset)
    return found[:-2], rules._replace(
        baseline=rules.baseline + BASELINE * found[-2], bare_not=rules.bare_not + NEGATOR * found[-1]
    )


def _with_kinds(rows: pa.Table, uses: Ints) -> pa.Table:
    """A word that labels made polar becomes an entry, and an entry that they made neutral stops being one."""
    kinds, strength = numbers(rows, "kind"), np.abs(numbers(rows, "score"))
    kinds[np.isin(kinds, ENTRIES) & (strength < _LEAST_ENTRY)] = Kind.NEUTRAL
    new = np.flatnonzero((kinds == Kind.NEUTRAL) & (strength >= _LEAST_NEW_ENTRY) & (uses >= _FEWEST_USES))
    kinds[new] = [Kind.NEUTRAL if MARK.fullmatch(word) else Kind.GUESS for word in rows["word"].take(new).to_pylist()]
    return with_column(rows, "kind", kinds)


def _with_ngrams(pieces: pa.Table, ngrams: list[str], corrections: Floats) -> pa.Table:
    is_ngram = numbers(pieces, "kind") == Kind.NGRAM
    old = pieces.filter(is_ngram)
    scores = dict(zip(old["word"].to_pylist(), old["score"].to_pylist(), strict=True))
    for ngram, correction in zip(ngrams, corrections.round(3).tolist(), strict=True):
        if correction and len(ngram) >= SHORTEST_NGRAM and " " not in ngram[1:-1]:
            scores[ngram] = max(-1.0, min(1.0, scores.get(ngram, 0.0) + correction))
    return pa.concat_tables([pieces.filter(~is_ngram), make_rows(list(scores), list(scores.values()), Kind.NGRAM)])


def corrected(flat: Flat, rules: Rules, texts: Sequence[str], labels: Labels, lang: str) -> Corrected:
    """A language with the corrections and the new words that the labels suggest."""
    uses = uses_in(flat, texts, lang)
    new = np.flatnonzero(_places(uses.keys, flat.keys, pa.string()) < 0)
    added = with_weights(make_rows([uses.spellings[at] for at in new], 0.0, Kind.NEUTRAL), uses.prior[new], flat.sides)
    rows, keys = pa.concat_tables([flat.words, added]), flat.keys + [uses.keys[at] for at in new]
    row_of = _places(uses.keys, keys, pa.string())

    rarity, leans = logistic.rarity([uses.matrix]), _leans(uses.matrix, labels)
    prior = uses.prior * rarity**FADE + leans * (LEAN * rarity + POLAR_LEAN * np.abs(uses.prior))
    prior[[at for at in new if uses.keys[at] in map(chr, QUESTION_MARKS)]] -= QUESTION * rules.bare_not
    freedom = _word_freedom(rows, len(flat.keys))

    seeds = rows["seed"].combine_chunks()
    family = _places(seeds, distinct := seeds.take(row_of).unique())
    related = np.flatnonzero(family >= 0)
    families = sparse.csr_matrix(
        (np.sign(numbers(rows, "score")[related]), (related, family[related])), (len(rows), len(distinct))
    )
    ngrams = _Ngrams(uses.keys)
    hashes, firsts = np.unique(ngrams.hashes, return_index=True)
    in_words, spelled = ngrams.matrix(hashes), ngrams.texts(firsts)
    ngram_freedom = _ngram_freedom(abs(uses.matrix) @ in_words, spelled, labels)

    parts = [WORD * sparse.identity(len(prior)), in_words @ sparse.diags(ngram_freedom), FAMILY * families[row_of]]
    halves = np.column_stack([np.maximum(prior, 0), np.minimum(prior, 0)])
    basis = sparse.hstack([SIDES * halves, sparse.diags(freedom[row_of]) @ sparse.hstack(parts, "csr")], "csr")
    found, rules = _fit(uses, labels, prior, rarity, rules, basis)
    by_side, own, by_ngram, by_family = np.split(found, np.cumsum([2, len(prior), len(hashes)]))
    by_ngram *= ngram_freedom

    sides = np.round(flat.sides * np.clip(1 + SIDES * by_side, *_SIDE_RANGE), 3).tolist()
    weights = weights_of(rows, sides)
    weights[row_of] = prior + SIDES * halves @ by_side + WORD * freedom[row_of] * own
    moves, counts = FAMILY * (families @ by_family), np.zeros(len(rows), np.int64)
    for start in range(0, len(keys), _WORDS_PER_STEP):
        part = slice(start, start + _WORDS_PER_STEP)
        moves[part] += _Ngrams(keys[part]).matrix(hashes) @ by_ngram
    counts[row_of] = uses.matrix.getnnz(axis=0)
    rows = _with_kinds(with_weights(rows, weights + freedom * moves, sides), counts)
    pieces = _with_ngrams(flat.pieces, spelled, UNKNOWN * by_ngram / rules.guess)  # which the scorer multiplies by
    learnt = {"baseline": round(float(rules.baseline), 3), "bare_not": round(float(rules.bare_not), 3)}
    return Corrected(pa.concat_tables([rows, flat.grammar, pieces]), sides, FOR_LABELS | learnt)
