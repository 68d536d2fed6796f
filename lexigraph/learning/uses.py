"""How the scorer uses each word of some texts: the matrix in which a text's balance is linear."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import regex
from scipy import sparse

from lexigraph.learning import tokens
from lexigraph.learning.weights import Flat, weights_of, with_column, with_weights
from lexigraph.lexicons.rows import Kind, make_rows, numbers
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer, encode_all
from lexigraph.scoring.kernel import reader

_FAINT, _FAINT_SCORE = 0.001, 0.003  # the least weight that the scorer tells from zero, and a score that reaches it
MARK = regex.compile(r"\p{Terminal_Punctuation}")


class Uses(NamedTuple):
    """How much each key counts in each text once the rules have applied, its weight so far, and the lone negators."""

    keys: list[str]
    spellings: list[str]
    matrix: sparse.csr_matrix
    prior: Floats
    negators: Floats


def _unknown(flat: Flat, texts: Sequence[str], lang: str) -> list[str]:
    """The words and marks that have no row. A grammar word in another spelling needs none, and must keep its role."""
    spelling = normaliser(lang)
    found = {*chain.from_iterable(tokens.split(texts, lang)), *MARK.findall(spelling.fold(" ".join(texts)))}
    words = sorted(found - flat.known)
    grammar = Engine([Layer(make_rows(flat.grammar["word"].combine_chunks(), 1.0, Kind.BASE))], spelling)
    matched = grammar.read(encode_all(words))[:, reader.MATCHED]
    return [word for word, count in zip(words, matched.tolist(), strict=True) if not count]


def _probe(flat: Flat, texts: Sequence[str], lang: str) -> Engine:
    """An engine with a row for every word of the texts. A word with no weight gets the faintest, so that it matches."""
    unknown = _unknown(flat, texts, lang)
    read = flat.engine.read(encode_all(unknown))
    weights = read[:, reader.POSITIVE] - read[:, reader.NEGATIVE]
    rows = pa.concat_tables([flat.words, with_weights(make_rows(unknown, 0.0, Kind.NEUTRAL), weights, flat.sides)])
    scores = numbers(rows, "score")
    scores[np.abs(weights_of(rows, flat.sides)) < _FAINT] = _FAINT_SCORE
    layer = Layer(pa.concat_tables([with_column(rows, "score", scores), flat.grammar]), flat.sides)
    return Engine([layer], normaliser(lang), flat.engine.rules._replace(bare_not=1))


def uses_in(flat: Flat, texts: Sequence[str], lang: str) -> Uses:
    texts, spelling = [text.encode("utf-8", "replace").decode().replace("\0", " ") for text in texts], normaliser(lang)
    found = list(map(_probe(flat, texts, lang).matches, texts))
    rows, matches = np.repeat(np.arange(len(texts)), list(map(len, found))), np.concatenate(found)
    bare = matches[:, reader.FLAGS].astype(int) & reader.BARE > 0
    negators = np.bincount(rows[bare], -matches[bare, reader.VALUE], len(texts)).astype(np.float64)
    rows, matches = rows[~bare], matches[~bare]
    spans = zip(rows.tolist(), *matches[:, [reader.START, reader.STOP_AT]].astype(int).T.tolist(), strict=True)
    written = tokens.numbered([[texts[row][start : max(end, start + 1)] for row, start, end in spans]])
    # A sequence of emoji counts as its first.
    spellings = spelling.spellings(word[0] if tokens.EMOJI.match(word) else word for word in written.keys)
    keyed = tokens.numbered([spelling.keys(spellings)])
    columns, prior = keyed.numbers[written.numbers], np.zeros(len(keyed.keys))
    prior[columns] = matches[:, reader.SCORE]
    prior[np.abs(prior) < 3 * _FAINT] = 0
    factors = matches[:, reader.VALUE] / matches[:, reader.SCORE]
    firsts = np.unique(keyed.numbers, return_index=True)[1]
    matrix = sparse.csr_matrix((factors, (rows, columns)), (len(texts), len(prior)))
    return Uses(keyed.keys, [spellings[at] for at in firsts], matrix, prior, negators)
