"""What the other methods must beat: the lexicon without labels, and labels without the lexicon."""

import numpy as np

import lexigraph
from lexigraph.learning.bags import Bag, Bags
from lexigraph.learning.model import Examples, Model
from lexigraph.learning.resources import Resources
from lexigraph.learning.tokens import numbered
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Floats


def lexicon_scores(resources: Resources, texts: list[str], lang: str) -> Floats:
    """A language with no lexicon gives no evidence."""
    if lang not in resources.store.records:
        return np.zeros(len(texts))
    return np.asarray(lexigraph.score(texts, lang, lexicons=resources.lexicons))


class Plain(Model):
    name = "lexicon"

    def _fit(self, sets: list[Examples]) -> None:
        pass

    def _scores(self, texts: list[str], lang: str) -> Floats:
        return lexicon_scores(self.resources, texts, lang)


class Ngrams(Bags):
    """Character n-grams of each stretch between spaces."""

    name = "ngrams"
    freedom = 3.0

    def _bag(self, texts: list[str], lang: str) -> Bag:
        fold = normaliser(lang).fold
        chunks = numbered([fold(text).encode("utf-8", "ignore").decode().split() for text in texts])
        grams = numbered(
            [
                [chunk[at : at + size] for size in range(1, 6) for at in range(len(chunk) - size + 1)]
                for chunk in (f" {key} " for key in chunks.keys)
            ]
        )
        return (chunks.counts() @ grams.counts()).sqrt(), grams.keys
