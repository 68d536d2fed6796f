"""Lexicons that nest: JSON, quanteda's YAML and Pattern's XML."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexigraph.errors import InputError
from lexigraph.files.cells import heading, number
from lexigraph.files.limits import DEEPEST, WORD_LIST, too_deep
from lexigraph.files.tables import check_size, read_text
from lexigraph.lexicons.polarity import polarity
from lexigraph.lexicons.readers import SCORE_HEADINGS, WORD_HEADINGS, Scored, from_patterns


def _words(path: Path, node: Any, sign: float | None = None, depth: int = 0) -> Scored:
    """Words mapped to scores, words listed under a key such as `positive`, or records with a word and a score."""
    if depth > DEEPEST:
        raise too_deep(path)
    if isinstance(node, str) and sign is not None:
        yield node.strip(), sign
    elif isinstance(node, list):
        for item in node:
            if isinstance(item, list) and len(item) == 2 and number(item[1]) is not None:
                yield _scored(path, *item)
            else:
                yield from _record(path, item) or _words(path, item, sign, depth + 1)
    elif isinstance(node, dict):
        for key, value in node.items():
            named = polarity(key) if number(key) is None else None
            if isinstance(value, list | dict):
                yield from _words(path, value, sign if named is None else named, depth + 1)
            elif isinstance(value, str) and polarity(value) is None and (named or sign) is not None:
                yield from _words(path, value, named or sign)
            elif value != "" or named is None:
                yield _scored(path, key, value)


def _scored(path: Path, word: Any, cell: Any) -> tuple[str, float]:
    if (score := polarity(cell)) is None or not isinstance(word, str):
        raise InputError(f"{path}: expected a word and a score or label, but found {word!r:.60} and {cell!r:.60}")
    return word.strip(), score


def _record(path: Path, item: Any) -> list[tuple[str, float]]:
    fields = {heading(key): value for key, value in item.items()} if isinstance(item, dict) else {}
    words, scores = ([fields[name] for name in names if name in fields] for names in (WORD_HEADINGS, SCORE_HEADINGS))
    return [_scored(path, words[0], scores[0])] if words and scores else []


def from_json(path: Path, encoding: str) -> Scored | None:
    """None if the file holds one document on each line, which is a table."""
    text = read_text(path, encoding, WORD_LIST)
    try:
        return _words(path, json.loads(text))
    except RecursionError as error:
        raise too_deep(path) from error
    except ValueError as error:
        if str(error).startswith("Extra data"):
            return None
        raise InputError(f"{path} is not JSON: {error}") from error


def from_yaml(path: Path, encoding: str, wildcards: bool) -> Scored:
    import yaml

    def events() -> Iterator[Any]:
        # Events keep `no` and `on` as words, and never expand an alias.
        yield from yaml.parse(read_text(path, encoding, WORD_LIST), getattr(yaml, "CBaseLoader", yaml.BaseLoader))

    open_nodes: list[list[Any]] = [[]]
    try:
        for event in events():
            if isinstance(event, yaml.AliasEvent):
                raise InputError(f"{path} has an alias; put quotation marks around a pattern that starts with *")
            if isinstance(event, yaml.ScalarEvent):
                open_nodes[-1].append(event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append([])
                if len(open_nodes) > DEEPEST:
                    raise too_deep(path)
            elif isinstance(event, yaml.CollectionEndEvent):
                items = open_nodes.pop()
                is_mapping = isinstance(event, yaml.MappingEndEvent)
                open_nodes[-1].append(
                    dict(zip(map(str, items[::2]), items[1::2], strict=True)) if is_mapping else items
                )
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    return from_patterns(path, (found for document in open_nodes[0] for found in _words(path, document)), wildcards)


def from_pattern_xml(path: Path) -> Scored:
    from defusedxml import ElementTree

    check_size(path, WORD_LIST)
    found, depth = [], 0
    try:
        for event, element in ElementTree.iterparse(path, ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > DEEPEST:
                break
            if event == "end":
                found += [(element.attrib["form"], element.attrib["polarity"])] if element.tag == "word" else []
                element.clear()
    except (SyntaxError, KeyError, ValueError) as error:
        raise InputError(f"{path} is not a Pattern lexicon: {error}") from error
    if depth:
        raise too_deep(path)
    return (_scored(path, *pair) for pair in found)
