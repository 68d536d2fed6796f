"""Corrects a language's rows from labelled texts: logistic regression with the rows' own weights as its prior."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator

from lexigraph.learning import logistic, tokens
from lexigraph.learning.weights import Flat, weights_of, with_column, with_weights
from lexigraph.lexicons.rows import ENTRIES, Kind, make_rows, numbers
from lexigraph.linguistics.spelling import Normaliser, normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.kernel.words import LONGEST_NGRAM, SHORTEST_NGRAM
from lexigraph.scoring.rules import RULES
from lexigraph.scoring.tables import Ints, Keys

# How far labels may move a word by itself, through its n-grams, and with the words that share its seed.
WORD, NGRAM, FAMILY = 0.4, 0.27, 0.32
# The powers of a word's rarity and of its one-sidedness in the labels that scale this: for its n-grams, and otherwise.
BY_NGRAMS, BY_ITSELF = (1.85, 0.65), (0.6, 0.4)
PER_ZIPF = 0.82  # a word that is common in the language at large has less to do with the domain
FADE = 0.8  # a word that most texts of a domain have says little there, whatever its score
SHARPNESS = 2.85  # from a text's weight to the log odds of its label
_FAINT, _FAINT_SCORE = 0.001, 0.012  # the least weight that the scorer tells from zero, and a score that reaches it
_LEAST_ENTRY, _LEAST_NEW_ENTRY, _FEWEST_USES = 0.05, 0.15, 2
_HAN = range(0x3400, 0xA000)
_WORDS_PER_STEP = 100_000


class _Uses(NamedTuple):
    """How much each key counts in each text once the rules have applied, its weight so far, and bare negators' sums."""

    keys: list[str]
    spellings: list[str]
    matrix: sparse.csr_matrix
    prior: Floats
    rest: Floats


def _probe(flat: Flat, texts: Sequence[str], lang: str) -> Engine:
    """An engine with a row for every word of the texts. A word with no weight gets the faintest, so that it matches."""
    unknown = sorted(set(chain.from_iterable(tokens.split(texts, lang))) - flat.known)
    read = flat.engine.read(encode_all(unknown))
    new = with_weights(
        make_rows(unknown, 0.0, Kind.NEUTRAL), read[:, reader.POSITIVE] - read[:, reader.NEGATIVE], flat.sides
    )
    # A negator in another spelling must stay one.
    rows = pa.concat_tables([flat.words, new.filter(read[:, reader.NEGATIVE] != RULES.bare_not)])
    scores = numbers(rows, "score")
    scores[np.abs(weights_of(rows, flat.sides)) < _FAINT] = _FAINT_SCORE
    return Engine(
        [Layer(pa.concat_tables([with_column(rows, "score", scores), flat.grammar]), flat.sides)], normaliser(lang)
    )


def _uses(engine: Engine, texts: Sequence[str], rules: Normaliser) -> _Uses:
    found = list(map(engine.matches, texts))
    rows, matches = np.repeat(np.arange(len(texts)), list(map(len, found))), np.concatenate(found)
    bare = matches[:, reader.FLAGS].astype(int) & reader.BARE > 0
    rest = np.bincount(rows[bare], matches[bare, reader.VALUE], len(texts)).astype(np.float64)
    rows, matches = rows[~bare], matches[~bare]
    spans = zip(rows.tolist(), *matches[:, [reader.START, reader.STOP_AT]].astype(int).T.tolist(), strict=True)
    written = tokens.numbered([[texts[row][start : max(end, start + 1)] for row, start, end in spans]])
    # A sequence of emoji counts as its first.
    spellings = rules.spellings(word[0] if tokens.EMOJI.match(word) else word for word in written.keys)
    keyed = tokens.numbered([rules.keys(spellings)])
    columns, prior = keyed.numbers[written.numbers], np.zeros(len(keyed.keys))
    prior[columns] = matches[:, reader.SCORE]
    prior[np.abs(prior) < 3 * _FAINT] = 0
    factors = matches[:, reader.VALUE] / matches[:, reader.SCORE]
    firsts = np.unique(keyed.numbers, return_index=True)[1]
    matrix = sparse.csr_matrix((factors, (rows, columns)), (len(texts), len(prior)))
    return _Uses(keyed.keys, [spellings[at] for at in firsts], matrix, prior, rest)


class _Ngrams:
    """Every n-gram of some keys, as the scorer forms them for a guess, and every Han character."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = padded = Keys([f" {key} " for key in keys])
        owner = np.repeat(np.arange(len(keys)), padded.ends - padded.starts + 1)
        places = np.arange(1, len(padded.points))
        room, points = padded.ends[owner] - places, padded.points[1:]
        found = {size: places[room >= size] for size in range(SHORTEST_NGRAM, LONGEST_NGRAM + 1)}
        found[1] = places[(points >= _HAN.start) & (points < _HAN.stop)]
        self._starts = np.concatenate(list(found.values()))
        self._ends = np.concatenate([starts + size for size, starts in found.items()])
        self._rows = owner[self._starts - 1]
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


def _telling(matrix: sparse.csr_matrix, labels: NDArray[np.int8]) -> Floats:
    """From 1 up: how much likelier each word is in texts of one polarity than in those of the other."""
    shares = [
        np.bincount(matrix[rows].indices, minlength=matrix.shape[1]) / rows.sum() + 2 / np.count_nonzero(labels)
        for rows in (labels > 0, labels < 0)
    ]
    return np.asarray(1 + np.abs(np.log(shares[0] / shares[1])))


def _specific(zipf: NDArray[np.floating]) -> Floats:
    return np.asarray(PER_ZIPF ** (np.clip(zipf, 3, 7) - 4))


def _coefficients(
    uses: _Uses, labels: NDArray[np.int8], prior: Floats, rarity: Floats, basis: sparse.csr_matrix
) -> Floats:
    # A long text is surer of its label than a short one, but not in proportion.
    lengths = (uses.matrix.multiply(uses.matrix) @ rarity**2 + 1) ** 0.55
    scale = SHARPNESS / lengths * np.sqrt(lengths.mean() / 3)
    # The scorer has no intercept. This one takes up the labels' imbalance, and is dropped, so both kinds count alike.
    odds = np.log(((labels > 0).sum() + (labels == 0).sum() / 2) / ((labels < 0).sum() + (labels == 0).sum() / 2))
    offset = scale * (uses.matrix @ prior + uses.rest) + 1.1 * odds
    features = sparse.diags(scale) @ uses.matrix
    product = aslinearoperator(features) @ aslinearoperator(basis)
    return logistic.fit(product, labels, np.ones(len(labels)), offset)


def _with_kinds(rows: pa.Table, uses: Ints) -> pa.Table:
    """A word that labels made polar becomes an entry, and an entry that they made neutral stops being one."""
    kinds, strength = numbers(rows, "kind"), np.abs(numbers(rows, "score"))
    kinds[np.isin(kinds, ENTRIES) & (strength < _LEAST_ENTRY)] = Kind.NEUTRAL
    kinds[(kinds == Kind.NEUTRAL) & (strength >= _LEAST_NEW_ENTRY) & (uses >= _FEWEST_USES)] = Kind.GUESS
    return with_column(rows, "kind", kinds)


def _with_ngrams(pieces: pa.Table, ngrams: list[str], corrections: Floats) -> pa.Table:
    is_ngram = numbers(pieces, "kind") == Kind.NGRAM
    old = pieces.filter(is_ngram)
    scores = dict(zip(old["word"].to_pylist(), old["score"].to_pylist(), strict=True))
    for ngram, correction in zip(ngrams, corrections.round(3).tolist(), strict=True):
        if correction and len(ngram) >= SHORTEST_NGRAM and " " not in ngram[1:-1]:
            scores[ngram] = max(-1.0, min(1.0, scores.get(ngram, 0.0) + correction))
    return pa.concat_tables([pieces.filter(~is_ngram), make_rows(list(scores), list(scores.values()), Kind.NGRAM)])


def corrected(flat: Flat, texts: Sequence[str], labels: NDArray[np.int8], lang: str) -> pa.Table:
    """All of a language's rows, with the corrections and the new words that the labels suggest."""
    texts = [text.encode("utf-8", "replace").decode().replace("\0", " ") for text in texts]
    uses = _uses(_probe(flat, texts, lang), texts, normaliser(lang))
    new = np.flatnonzero(_places(uses.keys, flat.keys, pa.string()) < 0)
    added = with_weights(make_rows([uses.spellings[at] for at in new], 0.0, Kind.NEUTRAL), uses.prior[new], flat.sides)
    rows, keys = pa.concat_tables([flat.words, added]), flat.keys + [uses.keys[at] for at in new]
    used, row_of = _places(keys, uses.keys, pa.string()), _places(uses.keys, keys, pa.string())

    rarity = logistic.rarity([uses.matrix])
    row_rarity = np.append(rarity, 1.0)[used]
    prior = weights_of(rows, flat.sides) * row_rarity**FADE
    telling, specific = np.append(_telling(uses.matrix, labels), 1.0)[used], _specific(numbers(rows, "zipf"))
    shared, freedom = (specific * row_rarity**rare * telling**sided for rare, sided in (BY_NGRAMS, BY_ITSELF))
    seeds = rows["seed"].combine_chunks()
    family = _places(seeds, distinct := seeds.take(row_of).unique())
    related = np.flatnonzero(family >= 0)
    families = sparse.csr_matrix((np.sign(prior[related]), (related, family[related])), (len(rows), len(distinct)))
    ngrams = _Ngrams(uses.keys)
    hashes, firsts = np.unique(ngrams.hashes, return_index=True)

    alone, together = sparse.diags(freedom[row_of]), sparse.diags(shared[row_of])
    parts = [WORD * alone, NGRAM * together @ ngrams.matrix(hashes), FAMILY * alone @ families[row_of]]
    basis = sparse.hstack(parts, "csr")
    found = _coefficients(uses, labels, uses.prior * rarity**FADE, rarity, basis)
    own, by_ngram, by_family = np.split(found, [len(rarity), len(rarity) + len(hashes)])

    moves = freedom * (WORD * np.append(own, 0.0)[used] + FAMILY * (families @ by_family))
    for start in range(0, len(keys), _WORDS_PER_STEP):
        part = slice(start, start + _WORDS_PER_STEP)
        moves[part] += NGRAM * shared[part] * (_Ngrams(keys[part]).matrix(hashes) @ by_ngram)
    counts = np.append(np.bincount(uses.matrix.indices, minlength=len(rarity)), 0)[used]
    rows = _with_kinds(with_weights(rows, prior + moves, flat.sides), counts)
    for_guesses = NGRAM * _specific(np.zeros(1)) * by_ngram / RULES.guess  # which the scorer multiplies by
    return pa.concat_tables([rows, flat.grammar, _with_ngrams(flat.pieces, ngrams.texts(firsts), for_guesses)])
