"""The methods that need PyTorch. Nothing outside this folder imports it."""

from lexigraph.errors import MissingExtraError

try:
    import torch
except ImportError as error:
    raise MissingExtraError("This method", "neural") from error


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
