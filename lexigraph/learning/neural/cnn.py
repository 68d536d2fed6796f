"""Dong and de Melo's dual-module network: convolutions over the text, beside a module that reads sentiment vectors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from lexigraph.learning.bridge import Ints
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.neural import device, training
from lexigraph.learning.neural.training import PAD, UNKNOWN, Words, padded
from lexigraph.learning.saving import Arrays
from lexigraph.learning.vectors import Table, Vectors
from lexigraph.scoring.engine import Floats

_SIZE, _FILTERS, _WIDTHS = 48, 32, (1, 3, 5)


class _Network(nn.Module):
    def __init__(self, words: list[str], dimensions: int) -> None:
        super().__init__()
        self.words = Words(words, _SIZE)
        self.filters = nn.ModuleList(nn.Conv1d(_SIZE, _FILTERS, width, padding="same") for width in _WIDTHS)
        self.out = nn.Linear(_FILTERS * len(_WIDTHS), 1)
        self.gate = nn.Conv1d(_SIZE, 1, 5, padding="same")
        # The sentiment module starts as a plain sum of the vectors, which is of use before any label.
        self.domains = nn.Parameter(torch.full((dimensions,), 6 / max(dimensions, 1)))

    def forward(self, numbers: Tensor, vectors: Tensor) -> Tensor:
        present, words = numbers != PAD, self.words(numbers).transpose(1, 2)
        pooled = torch.cat([(F.relu(filters(words)) * present[:, None]).amax(2) for filters in self.filters], 1)
        # A word's neighbours can turn its vector up, down or over.
        opinions = (vectors @ self.domains * (1 + self.gate(words)[:, 0])).sum(1) / present.sum(1).sqrt()
        found: Tensor = self.out(F.dropout(pooled, 0.5, self.training))[:, 0] + opinions
        return found


class _Read(NamedTuple):
    """Texts as English words, and as rows of a table of sentiment vectors."""

    english: list[list[str]]
    rows: list[Ints]
    table: Tensor


@dataclass(eq=False)
class Cnn(Model):
    """`vectors` is a fitted model of that method; without one, vectors are learnt from the same sets."""

    name = "cnn"
    vectors: Vectors | None = None
    sentiment_module: bool = True

    def _read(self, sets: list[tuple[list[str], str]]) -> _Read:
        bridge, english, rows = self.resources.bridge, [], []
        tables: list[Table] = [np.zeros((UNKNOWN + 1, self._dimensions), np.float32)]
        for texts, lang in sets:
            words = bridge.split(texts, lang)
            keys = bridge.translate(words.keys, lang, "en")
            english += [[keys[at] for at in row] for row in words.lists()]
            rows += words.lists(np.arange(len(keys)) + sum(map(len, tables)))
            tables.append(
                self._vectors.vectors(words.keys, lang) if self._vectors else np.zeros((len(keys), 0), np.float32)
            )
        return _Read(english, rows, training.tensor(np.concatenate(tables)))

    @property
    def _dimensions(self) -> int:
        return self._vectors.dimensions if self._vectors else 0

    def _forward(self, numbers: list[Ints], read: _Read, batch: Ints) -> Tensor:
        found: Tensor = self._network(padded(numbers, batch), read.table[padded(read.rows, batch)])
        return found

    def _fit(self, sets: list[Examples]) -> None:
        self._vectors = (self.vectors or Vectors(self.resources).fit(*sets)) if self.sentiment_module else None
        read, loss = self._read([(it.texts, it.lang) for it in sets]), training.label_loss(sets)
        with training.seeded(self.seed):
            self._network = _Network(training.vocabulary(read.english), self._dimensions).to(device())
            numbers = self._network.words.rows(read.english)
            training.train(self._network, lambda at: loss(self._forward(numbers, read, at), at), numbers, 3, 50, 0.003)

    def _scores(self, texts: list[str], lang: str) -> Floats:
        read = self._read([(texts, lang)])
        numbers = self._network.words.rows(read.english)
        return np.tanh(training.margins(lambda at: self._forward(numbers, read, at), numbers) / 2)

    def state(self) -> tuple[State, Arrays]:
        vectors, arrays = self._vectors.state() if self._vectors else (None, {})
        return {"words": self._network.words.words, "vectors": vectors}, {
            **arrays,
            **training.to_arrays(self._network, "cnn"),
        }

    def _restore(self, state: State, arrays: Arrays) -> None:
        self._vectors = Vectors(self.resources).restore(state["vectors"], arrays) if state["vectors"] else None
        self._network = _Network(state["words"], self._dimensions)
        training.from_arrays(self._network, "cnn", arrays)
