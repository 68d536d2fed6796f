"""The editions that editions.toml describes, as patterns."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lexigraph.errors import InputError
from lexigraph.linguistics.codes import from_name, from_tag
from lexigraph.links import Relation
from lexigraph.sources.wiktionary.markup import INSIDE, any_of, templates

EDITIONS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_RELATIONS = {str(relation.name).lower(): relation for relation in Relation} | {"translation": Relation.WIKTIONARY}
_OLD_CODES = {"zh-min-nan": "nan", "zh-yue": "yue", "zh-classical": "lzh", "roa-rup": "rup", "bat-smg": "sgs"}
# Wiktionary's own codes start with a family's (roa-opt), or mark a reconstruction (gem-pro).
_UNREGISTERED = re.compile(r"-[a-z]{3}(?:-|$)")


@lru_cache(maxsize=16384)
def language_of(code: str) -> str | None:
    """Our code for one of Wiktionary's."""
    code = _OLD_CODES.get(code, code)
    return None if _UNREGISTERED.search(code) else from_tag(code)


class Style(NamedTuple):
    """How a translation template is filled in."""

    terms: str = "second"
    roman: str = ""
    doubtful: bool = False


class Heading(NamedTuple):
    """What a heading opens: a language (None if it is unknown), a part of speech, or a list with some relation."""

    is_language: bool = False
    language: str | None = None
    part: str | None = None
    relation: Relation | None = None


def _by_name(groups: dict[str, list[str]]) -> dict[str, str]:
    return {name: kind for kind, names in groups.items() for name in names}


class Edition:
    """One section of editions.toml, whose header explains the fields."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self._language = re.compile(facts["language"])
        self._topic = re.compile(facts.get("topic", "(.+)"))
        self._sections = _by_name(facts["sections"])
        self._parts = _by_name(facts.get("parts", {}))
        self._pointers = {_RELATIONS[kind]: re.compile(names) for kind, names in facts.get("pointers", {}).items()}
        self.headings = re.compile(rf"\n(=[^\n]{{1,200}}=|{facts.get('label', '(?!)')})[ \t]*+(?=\n)")
        self.subpage: str = facts.get("subpage", "")
        self.gloss: str = facts.get("gloss", "1")
        self.table_starts = frozenset(facts.get("tables", ()))
        # A table's template may wrap its rows, so only the first line is taken.
        edges = any_of([*self.table_starts, *facts.get("table_ends", ())])
        self.table_edges = re.compile(rf"\{{\{{({edges})\s*+(?=[|}}])(?=([^\n]{{0,500}}))")
        self.styles = {
            name: Style(**{key: value for key, value in group.items() if key != "names"})
            for group in facts.get("translations", ())
            for name in group["names"]
        }
        # Nine in ten translations are a code, a bare word and a gender, and the first two groups take those.
        simple = any_of(
            name for name, style in self.styles.items() if style == Style(roman=style.roman) and style.roman != "3"
        )
        self.translations = re.compile(
            rf"\{{\{{(?:(?:{simple})\|([a-z-]++)\|([^\s|{{}}\[<&='][^|{{}}\[<&='\n\t]*+)(?<! )"
            rf"(?:\|(?!tr *=)[^|{{}}]*+)*+\}}\}}| *+({any_of(self.styles)})\s*+(?=\|)({INSIDE})\}}\}})"
        )
        self.blocks = templates(facts["blocks"]) if "blocks" in facts else None
        self.words: dict[str, int] = facts.get("words", {})
        self.lists = frozenset(facts.get("lists", ()))
        self.labels = frozenset(facts.get("labels", ()))
        self.inline = {name: _RELATIONS[kind] for name, kind in _by_name(facts.get("inline", {})).items()}
        self.fields = {name: _RELATIONS[kind] for name, kind in facts.get("fields", {}).items()}
        self.under_senses = templates([*self.inline, *facts.get("senses", ())])
        self.has_definitions = bool(self._pointers)
        self.heading = lru_cache(maxsize=16384)(self._heading)
        self.pointer = lru_cache(maxsize=4096)(self._pointer)

    def _heading(self, line: str) -> Heading:
        if found := self._language.search(line):
            name = found[1].strip()
            return Heading(True, language_of(name) if name.islower() else from_name(name) if name else None)
        found = self._topic.match(line.strip("= \t"))
        topic = found[1].strip().lower() if found else ""
        return Heading(part=self._parts.get(topic), relation=_RELATIONS.get(self._sections.get(topic, "")))

    def _pointer(self, template: str) -> Relation | None:
        """The relation, if this template defines a word by pointing to another."""
        return next((relation for relation, names in self._pointers.items() if names.fullmatch(template[:80])), None)


@cache
def edition(code: str) -> Edition:
    if code not in EDITIONS:
        raise InputError(
            f"the {code!r} edition of Wiktionary is not described; those that are: {', '.join(EDITIONS)}. "
            "kaikki's extracts cover more"
        )
    return Edition(EDITIONS[code])
