"""A recipe as the TOML file that users write and manifests record."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexigraph.errors import InputError
from lexigraph.files.manifests import MANIFEST, reading
from lexigraph.pipeline.recipe import Dictionary, Recipe

VERSION = 1


def to_toml(recipe: Recipe) -> str:
    """The settings that are not empty, a line each."""
    settings = {"version": VERSION, **vars(recipe)}
    return "".join(f"{name} = {_value(value)}\n" for name, value in settings.items() if value)


def _value(value: Any) -> str:
    if isinstance(value, Dictionary):
        value = value._asdict()
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{name} = {_value(item)}" for name, item in value.items()) + " }"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)  # JSON's strings and numbers are also TOML's


def read_recipe(path: Path, defaults: Recipe | None = None) -> Recipe:
    """The recipe in a TOML file, whose paths start at its own folder, or the one that a build's folder records."""
    if path.is_dir():
        with reading(path / MANIFEST):
            text, folder = str(json.loads((path / MANIFEST).read_bytes())["recipe"]).encode(), Path()
    else:
        text, folder = path.read_bytes(), path.parent
    try:
        settings = tomllib.loads(text.decode("utf-8-sig"))
        if (version := settings.pop("version", VERSION)) != VERSION:
            raise ValueError(f"it has version {version}, and this Lexigraph reads {VERSION}")
        recipe = replace(defaults or Recipe(), **dict(_setting(name, value) for name, value in settings.items()))
        "".encode(recipe.encoding)
    except (ValueError, LookupError, RecursionError) as error:
        raise InputError(f"{path} is not a recipe: {error}") from error
    return recipe.with_files(lambda file: str(folder / Path(file).expanduser()))


def _setting(name: str, value: Any) -> tuple[str, Any]:
    known = vars(Recipe())
    name = name.lower().replace("-", "_")
    if name not in known:
        raise ValueError(f"{name!r} is not one of the settings {', '.join(known)}")
    if name == "weights":
        if not isinstance(value, dict):
            raise ValueError("weights must be a table of names and numbers")
        return name, {relation.lower(): weight for relation, weight in value.items()}
    if isinstance(known[name], str):
        return name, _text(name, value)
    items = value if isinstance(value, list) else [value]
    return name, tuple(_dictionary(item) if name == "dictionaries" else _text(name, item) for item in items)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} takes text in quotation marks, not {value!r:.40}")
    return value


def _dictionary(table: Any) -> Dictionary:
    if not isinstance(table, dict) or set(table) - {"into"} != {"language", "file"}:
        raise ValueError("each of the dictionaries needs `language` and `file`, and may have `into`")
    return Dictionary(**{name: _text(name, value) for name, value in table.items()})
