"""The one training loop, and what the networks share besides."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from lexigraph.learning.bridge import Ints
from lexigraph.learning.logistic import balanced
from lexigraph.learning.model import Examples
from lexigraph.learning.neural import device
from lexigraph.learning.saving import Arrays
from lexigraph.progress import counted
from lexigraph.scoring.engine import Floats

PAD, UNKNOWN = 0, 1
MOST_WORDS = 100  # of a text
_MOST_KNOWN = 50_000
_FEWEST_STEPS = 60
_BATCHES_SORTED_TOGETHER = 16
_PREDICTED_TOGETHER = 256
Rows = Sequence[Ints]


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed PyTorch for a block, and leave the caller's random state as it was."""
    with torch.random.fork_rng([torch.cuda.current_device()] if torch.cuda.is_available() else []):
        torch.manual_seed(seed)
        yield


def train(network: nn.Module, loss: Callable[[Ints], Tensor], rows: Rows, epochs: int, size: int, rate: float) -> None:
    """Lower `loss` over batches of the numbers of `rows`, with Adam. A small set gets more epochs."""
    if not rows:
        return
    lengths, batches = np.array(list(map(len, rows))), list[Ints]()
    while epochs > 0 or len(batches) < _FEWEST_STEPS:
        # Texts of like length share a batch, which saves most of the padding.
        pools = np.split(torch.randperm(len(rows)).numpy(), range(0, len(rows), size * _BATCHES_SORTED_TOGETHER))
        order = np.concatenate([pool[np.argsort(lengths[pool], kind="stable")] for pool in pools])
        batches += [order[at * size : (at + 1) * size] for at in torch.randperm(-(-len(rows) // size)).tolist()]
        epochs -= 1
    optimiser = torch.optim.Adam(network.train().parameters(), rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.1, len(batches))
    for batch in counted(batches, "training, batches"):
        optimiser.zero_grad()
        loss(batch).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    network.eval()


@torch.inference_mode()
def margins(forward: Callable[[Ints], Tensor], rows: Rows) -> Floats:
    """What `forward` gives for every row, in batches of like length."""
    found, order = np.zeros(len(rows)), np.argsort(list(map(len, rows)), kind="stable")
    for start in range(0, len(rows), _PREDICTED_TOGETHER):
        batch = order[start : start + _PREDICTED_TOGETHER]
        found[batch] = forward(batch).cpu().numpy()
    return found


def tensor(array: NDArray[Any]) -> Tensor:
    return torch.as_tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else None, device=device())


def padded(rows: Rows, batch: Ints, multiple: int = 1) -> Tensor:
    """Some rows side by side. An empty one holds an unknown word."""
    chosen = [rows[at][:MOST_WORDS] for at in batch]
    table = np.full((len(batch), -(-max(1, *map(len, chosen)) // multiple) * multiple), PAD)
    table[:, 0] = UNKNOWN
    for at, row in enumerate(chosen):
        table[at, : len(row)] = row
    return tensor(table)


def label_loss(sets: Sequence[Examples]) -> Callable[[Tensor, Ints], Tensor]:
    """The loss of margins for some of the sets' texts, with each set balanced."""
    targets = tensor((np.concatenate([it.labels for it in sets]) + 1) / 2)
    weights = tensor(np.concatenate([balanced(it.labels) for it in sets]))
    return lambda found, batch: F.binary_cross_entropy_with_logits(found, targets[batch], weights[batch])


def vocabulary(lists: Iterable[Iterable[str]], least: int = 2) -> list[str]:
    """The words that enough texts use."""
    counts = Counter(word for words in lists for word in dict.fromkeys(words))
    return [word for word, count in counts.most_common(_MOST_KNOWN) if count >= least]


class Words(nn.Module):
    """A vocabulary and its embeddings, which start at random."""

    def __init__(self, words: list[str], size: int) -> None:
        super().__init__()
        self.words = words
        self._places = {word: at for at, word in enumerate(words, UNKNOWN + 1)}
        self.table = nn.Embedding(len(words) + UNKNOWN + 1, size, PAD)
        self.table.weight.data *= 0.1

    def rows(self, lists: Iterable[Sequence[str]]) -> list[Ints]:
        return [np.array([self._places.get(word, UNKNOWN) for word in words], np.int64) for words in lists]

    def forward(self, numbers: Tensor) -> Tensor:
        if self.training:  # so that the network learns what an unknown word is
            numbers = numbers.masked_fill((torch.rand_like(numbers.float()) < 0.1) & (numbers != PAD), UNKNOWN)
        vectors: Tensor = self.table(numbers)
        return vectors


def to_arrays(network: nn.Module, prefix: str) -> Arrays:
    return {f"{prefix}.{name}": values.cpu().numpy() for name, values in network.state_dict().items()}


def from_arrays(network: nn.Module, prefix: str, arrays: Arrays) -> None:
    try:
        network.load_state_dict({name: torch.from_numpy(arrays[f"{prefix}.{name}"]) for name in network.state_dict()})
    except RuntimeError as error:
        raise ValueError("its words and its weights do not fit together") from error
    network.to(device()).eval()
