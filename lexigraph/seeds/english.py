"""Graded English seeds: the lists' consensus, what it implies for other words, and how words are used in reviews."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from lexigraph.lexicons.rows import GRAMMAR, entry_rows, make_rows
from lexigraph.linguistics.grammar import listed_words
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.rules import UNWEIGHTED
from lexigraph.seeds.connotation import connotations
from lexigraph.seeds.lists import Topic

# How much of its score a word that one list has keeps against its neighbours; each further list closes the gap as much.
HOLD, UNLISTED_HOLD = 0.65, 0.6
LISTED = 0.55  # the lists' own share of a listed word's score; the rest is what they imply for it
# How much of what the lists imply goes to a word that they leave out.
IMPLIED = {Topic.OTHER: 1.15, Topic.THING: 0.7, Topic.PERSON: 0.6}
_UNSHRINK, _NOISE = 1.25, 0.025
# How far text may move a word, by its main part of speech. Nouns in reviews are mostly topics.
FREEDOM = {"a": 1.0, "r": 0.7, "v": 0.6, "n": 0.35}
OBJECTIVE, LISTED_FREEDOM = 0.25, 0.6
SHARED, OWN = 0.24, 0.3  # the standard deviations of what holds in all corpora, and in one alone
_COMMON = 2.5  # the Zipf frequency from which text can score a word
_FUNCTION = 5.9  # nearly every unlisted word this common is a function word


class Lists(NamedTuple):
    liu: Mapping[str, float]
    vader: Mapping[str, float]
    afinn: Mapping[str, float]
    sentiwordnet: Mapping[str, float]


def consensus(lists: Lists) -> dict[str, tuple[float, float]]:
    """Each listed word's score, and the weight of the lists that have it. A list's silence is a faint vote for zero."""
    import simplemma

    voters = ((lists.liu, 0.6, 1.0), (lists.vader, 1.15, 1.0), (lists.afinn, 1.15, 0.7))
    found = {}
    for word in sorted({word for words, _, _ in voters for word in words}):
        if len(word) < 2 or not word.islower() or not word.replace("-", "").replace(" ", "").isalpha():
            continue
        lemma = simplemma.lemmatize(word, "en")
        votes = [(words.get(word, words.get(lemma, 0.0)) * scale, weight) for words, scale, weight in voters]
        weight = sum(weight for score, weight in votes if score)
        total = sum(score * weight for score, weight in votes) + 0.3 * lists.sentiwordnet.get(lemma, 0.0)
        found[word] = total / (weight + 0.3 + 0.15 * sum(not score for score, _ in votes)), weight
    return found


def freedoms(senses: Iterable[tuple[str, str, int, float, float]]) -> dict[str, float]:
    """How far text may move each word: by its main part of speech, and little if no sense of it is subjective."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    subjective = set()
    for word, part, _, positive, negative in senses:
        counts[word][part] += 2 if part == "a" else 1
        if positive + negative:
            subjective.add(word)
    return {
        word: FREEDOM[parts.most_common(1)[0][0]] * (1 if word in subjective else OBJECTIVE)
        for word, parts in counts.items()
    }


def _uses(texts: Sequence[str], words: Sequence[str]) -> sparse.csr_matrix:
    """How much each word counts in each text, once the scorer's rules have been applied."""
    grammar = [make_rows(listed_words(kind.name.lower()).get("en", []), 0.0, kind) for kind in GRAMMAR]
    rules = normaliser("en")
    rows = pa.concat_tables([entry_rows(dict.fromkeys(words, 0.1)), *grammar])
    engine = Engine([Layer(rows)], rules, UNWEIGHTED._replace(bare_not=0, not_good=0.7))
    columns = {key: at for at, key in enumerate(rules.keys(words))}
    cells = []
    for row, text in enumerate(texts):
        matches = engine.matches(text)
        keys = rules.keys(text[int(match[reader.START]) : int(match[reader.STOP_AT])] for match in matches)
        # A long review says more than a sentence, but not in proportion.
        values = matches[:, reader.VALUE] / 0.1 / max(1, len(matches) / 20) ** 0.5
        cells += [(row, columns[key], value) for key, value in zip(keys, values, strict=True) if key in columns]
    at_rows, at_columns, data = zip(*cells, strict=True)
    return sparse.csr_matrix((data, (at_rows, at_columns)), shape=(len(texts), len(words)))


def _corrections(
    uses: Sequence[sparse.csr_matrix], labels: Sequence[Floats], prior: Floats, basis: sparse.csr_matrix
) -> Floats:
    """Fit logistic models, one per corpus, that share a correction to the prior; returns the shared part."""
    corpora, size = len(uses), basis.shape[1]

    def loss(flat: Floats) -> tuple[float, Floats]:
        biases, parts = flat[:corpora], flat[corpora:].reshape(corpora + 1, size)
        total, slopes = 0.5 * float((parts**2).sum()), np.concatenate([np.zeros(corpora), parts.ravel()])
        by_part = slopes[corpora:].reshape(parts.shape)
        for at, (matrix, signs) in enumerate(zip(uses, labels, strict=True)):
            margins = signs * (2 * (matrix @ (prior + basis @ (SHARED * parts[-1] + OWN * parts[at]))) + biases[at])
            weight = min(1.0, 15_000 / len(signs))  # no one corpus may drown the others
            total -= weight * float(special.log_expit(margins).sum())
            errors = -weight * signs * special.expit(-margins)
            pull = 2 * (basis.T @ (matrix.T @ errors))
            slopes[at] = errors.sum()
            by_part[at] += OWN * pull
            by_part[-1] += SHARED * pull
        return total, slopes

    fitted = optimize.minimize(loss, np.zeros(corpora + (corpora + 1) * size), jac=True, method="L-BFGS-B").x
    return np.asarray(basis @ (SHARED * fitted[-size:]))


def _unlisted(implied: Floats, topics: Sequence[Topic | None], zipf: Floats) -> Floats:
    """Scores for words in no list. Names, function words and faint leanings get none."""
    shrunk = implied * [IMPLIED.get(topic, 0.0) if topic else 0.0 for topic in topics]
    faded = np.interp(zipf, [_FUNCTION - 0.6, _FUNCTION], [1, 0])
    return np.asarray(np.sign(shrunk) * np.maximum(np.abs(shrunk) - _NOISE, 0) * faded)


def english_seeds(
    lists: Lists,
    free: Mapping[str, float],
    topics: Mapping[str, Topic],
    corpora: Sequence[Sequence[tuple[str, bool]]],
    encode: Callable[[list[str]], Sequence[NDArray[np.float32]]],
) -> dict[str, tuple[float, float, float]]:
    """Each word's score, how firmly it is held, and the correction that usage suggests."""
    import simplemma
    import wordfreq

    listed = consensus(lists)
    known = {word: 9 + np.log10(share) for word, share in wordfreq.get_frequency_dict("en").items()}
    words = sorted({*listed, *(word for word in known if known[word] >= _COMMON and word.isalpha() and word.isascii())})
    pairs = [(word, simplemma.lemmatize(word, "en").lower()) for word in words]
    zipf = np.array([known.get(word, 0.0) for word in words])
    scores, votes = np.array([listed.get(word, listed.get(lemma, (0.0, 0.0))) for word, lemma in pairs]).T
    topic = [topics.get(word, topics.get(lemma)) for word, lemma in pairs]
    hold = 1 - (1 - HOLD) ** votes
    implied = connotations(encode(words), scores, hold, zipf)
    prior = np.where(votes > 0, LISTED * scores + (1 - LISTED) * _UNSHRINK * implied, _unlisted(implied, topic, zipf))
    hold[(votes == 0) & [it in IMPLIED for it in topic]] = UNLISTED_HOLD

    freedom = np.array([free.get(word, free.get(lemma, 0.0)) for word, lemma in pairs]) * (zipf < _FUNCTION)
    freedom[votes > 0] = np.maximum(freedom[votes > 0], LISTED_FREEDOM)
    freedom[(votes == 0) & [it == Topic.THING for it in topic]] = 0
    # A word moves with the other forms of its lemma, and by itself.
    families = np.unique([lemma for _, lemma in pairs], return_inverse=True)[1]
    shared = sparse.csr_matrix((freedom * 0.8, (np.arange(len(words)), families)))
    basis = sparse.hstack([shared, sparse.diags(freedom * 0.6)]).tocsr()
    uses = [_uses([text for text, _ in corpus], words) for corpus in corpora]
    labels = [np.array([1.0 if good else -1.0 for _, good in corpus]) for corpus in corpora]
    usage = _corrections(uses, labels, prior, basis)
    return dict(zip(words, zip(prior.clip(-1, 1).tolist(), hold.tolist(), usage.tolist(), strict=True), strict=True))
