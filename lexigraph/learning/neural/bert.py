"""Runs a pretrained BERT, XLM-R or MPNet encoder from its `safetensors` weights.

The `transformers` package cannot be installed beside `tokenizers` 1.x, which builds need, and inference is short.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from lexigraph.errors import InputError, MissingExtraError, SourceError
from lexigraph.files.manifests import reading
from lexigraph.learning.neural import device
from lexigraph.progress import counted

MOST_PIECES = 128
_MOST_CHARACTERS = 16 * MOST_PIECES
_PIECES_PER_BATCH = {"cpu": 1536, "cuda": 65536}
# Where each architecture starts to count positions.
_FIRST_POSITION = {"bert": 0, "xlm-roberta": 2, "mpnet": 2}
# MPNet's names for BERT's weights.
_RENAMED = {
    ".gamma": ".weight",
    ".beta": ".bias",
    "attn.q": "self.query",
    "attn.k": "self.key",
    "attn.v": "self.value",
    "attn.o": "output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}
_OTHER_NAME = re.compile("|".join(map(re.escape, _RENAMED)))


def _file(model: str, name: str) -> Path:
    if Path(model).is_dir():
        return Path(model) / name
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model, name))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise SourceError(
            f"{model!r} is no folder, and the model hub gave no {name} for it: {str(error).splitlines()[0]}"
        ) from error


def _number_type() -> torch.dtype:
    """Half-size floats are about three times as fast where the processor has them, and far slower where not."""
    has_them = torch.cuda.is_bf16_supported() if device().type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_them else torch.float32


class Bert:
    """An encoder, by its name on the Hugging Face hub or its folder."""

    def __init__(self, model: str, dtype: torch.dtype | None = None) -> None:
        try:
            from safetensors.torch import load_file
            from tokenizers import Tokenizer

            path = _file(model, "config.json")
        except ImportError as error:
            raise MissingExtraError("A pretrained encoder", "neural") from error
        with reading(path):
            self._config = json.loads(path.read_bytes())
        if self._config.get("model_type") not in _FIRST_POSITION or self._config.get("hidden_act") != "gelu":
            raise InputError(f"{model} is not a BERT, XLM-R or MPNet encoder")
        with reading(path := _file(model, "tokenizer.json")):
            tokenizer = Tokenizer.from_file(str(path))
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
        with reading(path := _file(model, "model.safetensors")):
            weights = {re.sub(r"^(?:bert|roberta|mpnet)\.", "", name): it for name, it in load_file(path).items()}
            # Most of the model is this table. It stays in its file, and only the rows in use are read.
            self._pieces = weights.pop("embeddings.word_embeddings.weight")
        self._dtype = dtype or _number_type()
        self._weights = {
            _OTHER_NAME.sub(lambda it: _RENAMED[it[0]], name): weight.to(device(), self._dtype)
            for name, weight in weights.items()
            if name.startswith(("embeddings.", "encoder."))
        }

    def _linear(self, name: str, states: torch.Tensor) -> torch.Tensor:
        return F.linear(states, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(states, weight.shape, weight, bias, self._config["layer_norm_eps"])

    def _attended(self, present: torch.Tensor) -> torch.Tensor:
        """Which pieces may be attended to or, for MPNet, how readily, by their distance."""
        biases = self._weights.get("encoder.relative_attention_bias.weight")
        if biases is None:
            return present[:, None, None]
        places = torch.arange(present.shape[1], device=device())
        ahead = places - places[:, None]
        # Each side has 16 buckets: one for each distance under 8, then two for each doubling.
        far = (8 + 2 * torch.log2(ahead.abs().clamp(min=8) / 8)).long().clamp(max=15)
        buckets = 16 * (ahead > 0) + torch.minimum(ahead.abs(), far)
        return torch.where(present[:, None, None], biases[buckets].permute(2, 0, 1), -torch.inf)

    def states(self, pieces: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        """The last layer's states for a padded batch."""
        first, heads = _FIRST_POSITION[self._config["model_type"]], self._config["num_attention_heads"]
        states = self._pieces[pieces].to(device(), self._dtype)
        states += self._weights["embeddings.position_embeddings.weight"][first : first + pieces.shape[1]]
        if (kinds := self._weights.get("embeddings.token_type_embeddings.weight")) is not None:
            states += kinds[0]
        states, attended = self._norm("embeddings", states), self._attended(present)
        for at in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{at}"
            query, key, value = (
                self._linear(f"{layer}.attention.self.{part}", states).view(*pieces.shape, heads, -1).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            mixed = F.scaled_dot_product_attention(query, key, value, attended).transpose(1, 2).flatten(2)
            mixed = self._linear(f"{layer}.attention.output.dense", mixed)
            states = self._norm(f"{layer}.attention.output", states + mixed)
            inner = F.gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._norm(f"{layer}.output", states + self._linear(f"{layer}.output.dense", inner))
        return states

    def _split(self, texts: Sequence[str]) -> list[list[int]]:
        clean = [text[:_MOST_CHARACTERS].encode("utf-8", "ignore").decode() for text in texts]
        found = (encoding.ids for encoding in self._tokenizer.encode_batch(clean))
        return [[*pieces[:-1][: MOST_PIECES - 1], pieces[-1]] for pieces in found]

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """For each text, its first state and its mean state side by side: encoders are trained for one or the other."""
        pieces = self._split(texts)
        order = sorted(range(len(texts)), key=lambda at: -len(pieces[at]))
        batches, start = [], 0
        while start < len(order):
            batches.append(order[start : start + _PIECES_PER_BATCH[device().type] // len(pieces[order[start]])])
            start += len(batches[-1])
        vectors = np.empty((len(texts), 2 * self._config["hidden_size"]), np.float32)
        for batch in counted(batches, "encoding batches"):
            rows = [torch.tensor(pieces[at]) for at in batch]
            padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
            present = (padded >= 0).to(device())
            states = self.states(padded.clamp(min=0), present).float()
            pooled = (states[:, 0], (states * present[..., None]).sum(1))
            vectors[batch] = torch.cat([F.normalize(part) for part in pooled], 1).cpu().numpy()
        return vectors
