"""Where the shipped data and the user's cache live."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def _shipped(name: str) -> Path:
    # A wheel holds these folders inside the package, a checkout beside it.
    inside = _PACKAGE / "_shipped" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


RELEASE = _shipped("lexicons")
DATA = _shipped("data")


def cache_folder() -> Path:
    """Downloads, build stages, machine translations and compiled code. All of it can be made again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("LEXIGRAPH_CACHE") or user_cache_path("lexigraph"))
