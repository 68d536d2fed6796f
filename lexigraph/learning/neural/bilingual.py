"""What ELSA and BRAE share: a network for the source language and one for each target, and translation between them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor, nn

from lexigraph.learning.bridge import Ints
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.neural import training
from lexigraph.learning.neural.training import Rows, Words
from lexigraph.learning.saving import Arrays
from lexigraph.scoring.engine import Floats

Lists = list[list[str]]


class Network(nn.Module):
    """One language's classifier."""

    words: Words

    @abstractmethod
    def margins(self, rows: Rows, batch: Ints) -> Tensor: ...


@dataclass(eq=False)
class Bilingual(Model):
    """The first set's language is the source. The other sets' languages are targets, beside those in `targets`."""

    targets: Sequence[str] = ()

    @abstractmethod
    def _network(self, words: list[str]) -> Network: ...

    def _languages(self, sets: list[Examples], more: Sequence[str] = ()) -> list[str]:
        targets = [self.targets] if isinstance(self.targets, str) else self.targets
        return list(dict.fromkeys([*(it.lang for it in sets), *map(self.resources.code, [*targets, *more])]))

    def _lists(self, texts: list[str], lang: str, target: str) -> Lists:
        """The words of texts in `target`, by the user's translator or else word by word through the graph."""
        bridge = self.resources.bridge
        if self.resources.translator and lang != target:
            texts, lang = self.resources.translator(texts, lang, target), target
        words = bridge.split(texts, lang)
        keys = [key.split() for key in bridge.translate(words.keys, lang, target)]
        return [[word for at in row[: training.MOST_WORDS].tolist() for word in keys[at]] for row in words.lists()]

    def _all_in(self, sets: list[Examples], target: str) -> Lists:
        return [words for it in sets for words in self._lists(it.texts, it.lang, target)]

    def _margins(self, texts: list[str], lang: str, target: str) -> Floats:
        network = self._networks[target]
        rows = network.words.rows(self._lists(texts, lang, target))
        return training.margins(lambda batch: network.margins(rows, batch), rows)

    @property
    def _source(self) -> str:
        return next(iter(self._networks))

    def state(self) -> tuple[State, Arrays]:
        arrays = {
            name: it for lang, net in self._networks.items() for name, it in training.to_arrays(net, lang).items()
        }
        return {"words": {lang: network.words.words for lang, network in self._networks.items()}}, arrays

    def _restore(self, state: State, arrays: Arrays) -> None:
        self._networks: dict[str, Network] = {lang: self._network(words) for lang, words in state["words"].items()}
        for lang, network in self._networks.items():
            training.from_arrays(network, lang, arrays)
