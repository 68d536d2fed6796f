"""The little of wikitext that a dictionary needs. Every pattern takes time in proportion to its input."""

import html
import re
from collections.abc import Iterable

_DEEPEST = 4
_HIDDEN = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(ref|nowiki)\b[^<>]*+(?<!/)>(?:[^<]++|<(?!/?(?:ref|nowiki)))*+</\1>)", re.DOTALL
)
LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_TAG = re.compile(r"<[^<>]*+>|''+")
_ENTITY = re.compile(r"&#?\w{1,10};")


def _nested(depth: int) -> str:
    inner = rf"|\{{\{{{_nested(depth - 1)}\}}\}}" if depth else ""
    return rf"(?:[^{{}}]++{inner}|\{{(?!\{{)|\}}(?!\}}))*+"


# What stands between a template's braces.
INSIDE = _nested(_DEEPEST)
TEMPLATE = re.compile(rf"\{{\{{([^|{{}}]*+)({INSIDE})\}}\}}")
_ARGUMENT = re.compile(rf"\|((?:[^|{{\[]++|\{{\{{{INSIDE}\}}\}}|\[\[[^\[\]]*+\]\]|[{{\[])*+)")
_NAMED = re.compile(r"([^=<{\[]*+)=(.*)", re.DOTALL)


def any_of(names: Iterable[str]) -> str:
    """A pattern for these exact names, which matches nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


def templates(names: Iterable[str]) -> re.Pattern[str]:
    """Finds these templates, inside others too. Its groups are the name and the arguments."""
    return re.compile(rf"\{{\{{ *+({any_of(names)})\s*+(?=[|}}])({INSIDE})\}}\}}")


def visible(text: str) -> str:
    """Without comments, footnotes and quoted markup."""
    return _HIDDEN.sub("", text)


def arguments(text: str) -> tuple[list[str], dict[str, str]]:
    """The unnamed and the named arguments in `|a|b|name=c`."""
    unnamed, named = [], {}
    for part in _ARGUMENT.findall(text) if "[" in text or "{" in text else text.split("|")[1:]:
        if "=" in part and (found := _NAMED.match(part)):
            named[found[1].strip()] = found[2].strip()
        else:
            unnamed.append(part.strip())
    while str(len(unnamed) + 1) in named:
        unnamed.append(named.pop(str(len(unnamed) + 1)))
    return unnamed, named


def _shown(link: re.Match[str]) -> str:
    return link[2] or ("" if ":" in link[1] else link[1].partition("#")[0])


def plain(text: str) -> str:
    """Text as a reader sees it, less its templates and a term's `<q:modifiers>`."""
    if "{{" in text:
        text = TEMPLATE.sub("", text)
    if "[[" in text:
        text = LINK.sub(_shown, text)
    if "<" in text or "''" in text:
        text = _TAG.sub("", _TAG.sub("", text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(text.split())
