"""A recipe as the TOML file that users write and manifests record."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexigraph.errors import InputError
from lexigraph.files.cells import number
from lexigraph.files.limits import DEEPEST, LARGEST_RECIPE, Size, too_deep
from lexigraph.files.manifests import MANIFEST, reading
from lexigraph.files.tables import read_text
from lexigraph.pipeline.recipe import Dictionary, Recipe

VERSION = 1
# The parser's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")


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
            text, folder = str(json.loads((path / MANIFEST).read_bytes())["recipe"]), Path()
    else:
        text, folder = read_text(path, "utf-8", Size(LARGEST_RECIPE, LARGEST_RECIPE)), path.parent
    if _DEEP_KEY.search(text):
        raise too_deep(path)
    try:
        settings = _parsed(text)
        if (version := settings.pop("version", VERSION)) != VERSION:
            raise ValueError(f"it has version {version}, and this Lexigraph reads {VERSION}")
        recipe = replace(defaults or Recipe(), **dict(_setting(name, value) for name, value in settings.items()))
        "".encode(recipe.encoding)
    except RecursionError as error:
        raise too_deep(path) from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{path} is not a recipe: {error}") from error
    return recipe.with_files(lambda file: str(folder / Path(file).expanduser()))


def _parsed(text: str) -> dict[str, Any]:
    lines = re.split(r"\r\n?|\n", text)
    try:
        return _lowered(tomllib.loads("\n".join(lines)))
    except tomllib.TOMLDecodeError as error:
        line = lines[int(found[1]) - 1] if (found := re.search(r"at line (\d+)", str(error))) else ""
        hint = "; put a path with backslashes in 'single' quotation marks" if "\\" in line else ""
        raise ValueError(f"{error}: {line!r:.80}{hint}" if line else str(error)) from error


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    found = {re.sub("[- ]", "_", name.lower()): value for name, value in table.items()}
    if len(found) < len(table):
        raise ValueError(f"one of {', '.join(table):.200} is given twice")
    return found


def _setting(name: str, value: Any) -> tuple[str, Any]:
    known = vars(Recipe())
    if name not in known:
        raise ValueError(f"{name!r} is not one of the settings {', '.join(known)}")
    if name == "weights":
        if not isinstance(value, dict):
            raise ValueError("weights must be a table of names and numbers")
        return name, {relation: _weight(weight) for relation, weight in _lowered(value).items()}
    if isinstance(known[name], str):
        return name, _text(name, value)
    if isinstance(value, str) and name != "links":  # as on the command line
        value = [item.strip() for item in value.split(",") if item.strip()]
    items = value if isinstance(value, list) else [value]
    return name, tuple(_dictionary(item) if name == "dictionaries" else _text(name, item) for item in items)


def _weight(value: Any) -> Any:
    found = number(value) if isinstance(value, str) else None
    return value if found is None else found


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} takes text in quotation marks, not {value!r:.40}")
    return value


def _dictionary(table: Any) -> Dictionary:
    table = _lowered(table) if isinstance(table, dict) else {}
    if set(table) - {"into"} != {"language", "file"}:
        raise ValueError("each of the dictionaries needs `language` and `file`, and may have `into`")
    return Dictionary(**{name: _text(name, value) for name, value in table.items()})
