"""BRAE: a recursive auto-encoder for each language, tied to the source's by phrase pairs, then supervised."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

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
from lexigraph.scoring.engine import Floats

_SIZE, _PHRASE = 32, 3
_MOST_PAIRS = 15_000
_RECONSTRUCTION = 0.1  # its share of the loss
_MARGIN = 0.05


class _Network(Network):
    def __init__(self, words: list[str]) -> None:
        super().__init__()
        self.words = Words(words, _SIZE)
        self.encode, self.decode = nn.Linear(2 * _SIZE, _SIZE), nn.Linear(_SIZE, 2 * _SIZE)
        # A parent starts as the sum of its children, so that two languages' trees start out comparable.
        self.encode.weight.data = torch.eye(_SIZE).repeat(1, 2)
        self.encode.bias.data.zero_()
        self.out = nn.Linear(_SIZE, 1)

    def _trees(self, nodes: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
        """Each phrase's root and the error, from merging the best reconstructed neighbours until one node is left."""
        error = nodes.new_zeros(())
        while nodes.shape[1] > 1:
            children = torch.cat([nodes[:, :-1], nodes[:, 1:]], 2)
            parents = self.encode(children).tanh()
            errors = (self.decode(parents) - children.detach()).square().sum(2)
            places = torch.arange(parents.shape[1], device=nodes.device)
            best = errors.masked_fill(places >= sizes[:, None] - 1, torch.inf).argmin(1, keepdim=True)
            merged = (places == best) & (sizes[:, None] > 1)
            rest = torch.where((places > best)[..., None], nodes[:, 1:], nodes[:, :-1])
            nodes, sizes = torch.where(merged[..., None], parents, rest), sizes - 1
            error = error + (errors * merged).sum(1).mean()
        return nodes[:, 0], error

    def forward(self, rows: Rows, batch: Ints) -> tuple[Tensor, Tensor]:
        """Each text's vector, from the roots of its phrases, and the reconstruction error."""
        phrases = padded(rows, batch, _PHRASE).view(len(batch), -1, _PHRASE)
        sizes = (phrases != PAD).sum(2)
        filled = sizes > 0
        roots, error = self._trees(self.words(phrases[filled]), sizes[filled])
        sums = roots.new_zeros((len(batch), _SIZE)).index_add(0, filled.nonzero()[:, 0], roots)
        return sums / filled.sum(1, keepdim=True).sqrt(), error

    def margins(self, rows: Rows, batch: Ints) -> Tensor:
        found: Tensor = self.out(self(rows, batch)[0])[:, 0]
        return found


def _tie(source: _Network, target: _Network, pairs: tuple[Lists, Lists], *, both: bool) -> None:
    """Bring each phrase near its translation, and nearer than to another phrase. Unless `both`, the source stays."""
    left, right = source.words.rows(pairs[0]), target.words.rows(pairs[1])

    def loss(batch: Ints) -> Tensor:
        with torch.set_grad_enabled(both):
            wanted, source_error = source(left, batch)
        found, target_error = target(right, batch)
        near, far = ((found - other).square().sum(1) for other in (wanted, wanted.roll(1, 0)))
        apart = F.relu(_MARGIN + near - far)
        total: Tensor = (apart if both else apart + near).mean() + _RECONSTRUCTION * (source_error + target_error)
        return total

    training.train(nn.ModuleList([source, target]) if both else target, loss, right, 1 if both else 4, 256, 0.01)


def _supervise(network: _Network, lists: Lists, sets: list[Examples], epochs: int, rate: float) -> None:
    rows, label_loss = network.words.rows(lists), training.label_loss(sets)

    def loss(batch: Ints) -> Tensor:
        vectors, error = network(rows, batch)
        total: Tensor = label_loss(network.out(vectors)[:, 0], batch) + _RECONSTRUCTION * error
        return total

    training.train(network, loss, rows, epochs, 64, rate)


@dataclass(eq=False)
class Brae(Bilingual):
    """`parallel` maps a target language to pairs of a source text and its translation, in place of the graph's."""

    name = "brae"
    parallel: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict, repr=False)

    def _network(self, words: list[str]) -> _Network:
        return _Network(words)

    def _graph_pairs(self, source: str, target: str, labelled: Lists) -> tuple[Lists, Lists]:
        """The target's commonest words and phrases, and the labelled texts' words, with their translations."""
        bridge = self.resources.bridge
        span = bridge.graph.span(target)
        links = np.diff(bridge.graph.indptr[span.start : span.stop + 1])
        common = np.lexsort((-links, -bridge.graph.zipf[span]))[:_MOST_PAIRS] + span.start
        back = bridge.reach(common, source, 2)
        forth = bridge.reach(own := bridge.vertices(training.vocabulary(labelled), source), target, 2)
        sides = (np.concatenate([back.vertices, own[forth.rows]]), np.concatenate([common[back.rows], forth.vertices]))
        left, right = ([key.split() for key in bridge.names(side)] for side in sides)
        return left, right

    def _fit(self, sets: list[Examples]) -> None:
        parallel: dict[str, list[tuple[str, str]]] = {}
        for lang, found in self.parallel.items():
            parallel.setdefault(self.resources.code(lang), []).extend(found)
        source, *targets = self._languages(sets, list(parallel))
        labelled, pairs = self._all_in(sets, source), {}
        for lang in targets:
            if given := parallel.get(lang):
                left, right = map(list, zip(*given, strict=True))
                pairs[lang] = self._lists(left, source, source), self._lists(right, lang, lang)
            else:
                pairs[lang] = self._graph_pairs(source, lang, labelled)
            if not pairs[lang][0]:
                raise InputError(f"the graph links no word of {lang!r} to {source!r}; give a parallel corpus")
        own = {lang: [it for it in sets if it.lang == lang] for lang in targets}
        texts = {lang: self._all_in(own[lang], lang) for lang in targets}
        known = partial(training.vocabulary, least=1)
        with training.seeded(self.seed):
            first = self._network(training.vocabulary(labelled)).to(device())
            others = {lang: self._network(known([*pairs[lang][1], *texts[lang]])).to(device()) for lang in targets}
            for lang, network in others.items():
                _tie(first, network, pairs[lang], both=True)
            _supervise(first, labelled, sets, 2, 0.005)
            for lang, network in others.items():
                _tie(first, network, pairs[lang], both=False)
                network.out.load_state_dict(first.out.state_dict())
                if own[lang]:
                    _supervise(network, texts[lang], own[lang], 1, 0.002)
        self._networks = {source: first, **others}

    def _scores(self, texts: list[str], lang: str) -> Floats:
        return np.tanh(self._margins(texts, lang, lang if lang in self._networks else self._source) / 2)
