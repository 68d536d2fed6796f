"""ELSA: each language's encoder first learns to predict emoji; the classifier reads a text and its translation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lexigraph.errors import InputError
from lexigraph.learning.bridge import Ints
from lexigraph.learning.model import Examples
from lexigraph.learning.neural import device, training
from lexigraph.learning.neural.bilingual import Bilingual, Lists, Network
from lexigraph.learning.neural.training import PAD, Rows, Words, padded
from lexigraph.learning.tokens import EMOJI
from lexigraph.scoring.engine import Floats

_SIZE, _HIDDEN, _MOST_EMOJI = 48, 32, 64
_WIDTH = _SIZE + 2 * _HIDDEN


class _Network(Network):
    def __init__(self, words: list[str]) -> None:
        super().__init__()
        self.words = Words(words, _SIZE)
        self.forwards, self.backwards = (nn.LSTM(_SIZE, _HIDDEN, batch_first=True) for _ in range(2))
        self.attention = nn.Linear(_WIDTH, 1)
        self.emoji, self.out = nn.Linear(_WIDTH, _MOST_EMOJI), nn.Linear(_WIDTH, 1)

    def forward(self, numbers: Tensor) -> Tensor:
        present, words = numbers != PAD, self.words(numbers)
        # Mirroring each text in place keeps padding out of the backward pass, and is faster than packing.
        steps = torch.arange(numbers.shape[1], device=numbers.device)
        mirror = torch.where(present, present.sum(1, keepdim=True) - 1 - steps, steps)[..., None]
        backwards = self.backwards(words.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        states = torch.cat([words, self.forwards(words)[0], backwards], 2)
        attention = self.attention(states).masked_fill(~present[..., None], -torch.inf).softmax(1)
        return F.dropout((attention * states).sum(1), 0.3, self.training)

    def margins(self, rows: Rows, batch: Ints) -> Tensor:
        found: Tensor = self.out(self(padded(rows, batch)))[:, 0]
        return found


def emoji_examples(lists: Lists) -> tuple[Lists, Ints]:
    """Each text without its emoji, once for each common emoji in it, and that emoji's number."""
    used = [list(dict.fromkeys(filter(EMOJI.match, words))) for words in lists]
    common = Counter(emoji for found in used for emoji in found).most_common(_MOST_EMOJI)
    places = {emoji: at for at, (emoji, _) in enumerate(common)}
    plain = ([word for word in words if word not in found] for words, found in zip(lists, used, strict=True))
    pairs = [
        (words, places[it]) for words, found in zip(plain, used, strict=True) for it in found if words and it in places
    ]
    return [words for words, _ in pairs], np.array([place for _, place in pairs], np.int64)


@dataclass(eq=False)
class Elsa(Bilingual):
    """`emoji` maps languages to unlabelled texts with emoji. Its languages are targets too."""

    name = "elsa"
    emoji: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)

    def _network(self, words: list[str]) -> _Network:
        return _Network(words)

    def _fit(self, sets: list[Examples]) -> None:
        corpora: dict[str, list[str]] = {}
        for lang, texts in self.emoji.items():
            corpora.setdefault(self.resources.code(lang), []).extend(texts)
        with training.seeded(self.seed):
            self._networks = {
                lang: self._trained(sets, lang, corpora.get(lang, [])) for lang in self._languages(sets, list(corpora))
            }

    def _trained(self, sets: list[Examples], lang: str, corpus: list[str]) -> _Network:
        plain, emoji = emoji_examples(self._lists(corpus, lang, lang))
        if corpus and not plain:
            raise InputError(f"none of the unlabelled texts in {lang!r} has both words and an emoji")
        labelled = self._all_in(sets, lang)
        network = self._network(training.vocabulary([*plain, *labelled])).to(device())
        unlabelled, targets = network.words.rows(plain), training.tensor(emoji)

        def emoji_loss(batch: Ints) -> Tensor:
            return F.cross_entropy(network.emoji(network(padded(unlabelled, batch))), targets[batch])

        training.train(network, emoji_loss, unlabelled, 3, 128, 0.01)
        rows, loss = network.words.rows(labelled), training.label_loss(sets)
        training.train(network, lambda batch: loss(network.margins(rows, batch), batch), rows, 2, 64, 0.005)
        return network

    def _scores(self, texts: list[str], lang: str) -> Floats:
        readers = dict.fromkeys([self._source, lang if lang in self._networks else self._source])
        return np.asarray(np.tanh(np.mean([self._margins(texts, lang, reader) for reader in readers], 0) / 2))
