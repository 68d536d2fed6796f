"""The model-labelled grammar words and patterns of grammar.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _facts() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def listed_words(role: str) -> dict[str, list[str]]:
    """The words with a role, for each language that lists any."""
    return {
        language: [word.strip() for word in facts[role].split(",")]
        for language, facts in _facts().items()
        if role in facts
    }


@cache
def _negation(language: str) -> re.Pattern[str] | None:
    pattern = _facts().get(language, {}).get("negated")
    return re.compile(pattern) if pattern else None


def is_negated_form(language: str, lemma: str, form: str) -> bool:
    pattern = _negation(language)
    return pattern is not None and len(pattern.findall(form.lower())) > len(pattern.findall(lemma.lower()))


def stem_rules() -> dict[str, list[tuple[re.Pattern[str], str]]]:
    """Rewrites of a lemma that give forms which the inflection tables lack, by language."""
    return {
        language: [(re.compile(pattern), replacement) for pattern, replacement in facts["stems"]]
        for language, facts in _facts().items()
        if "stems" in facts
    }
