"""One code per language, from whatever a source or a user calls it."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from lexigraph.errors import UnknownLanguageError

_FACTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MERGED: dict[str, str] = _FACTS["merged"]
LISTED: dict[str, list[str]] = _FACTS["listed"]
WIKIPEDIA: dict[str, str] = _FACTS["wikipedia"]
_NAMES: dict[str, str] = _FACTS["names"]
_TAG = re.compile(r"([a-z]{2,3})(?:[-_.@][\w.@-]+)?")
_NO_LANGUAGE = {"und", "mul", "mis", "zxx"}


@lru_cache(maxsize=16384)
def from_tag(tag: str) -> str | None:
    """The code for an ISO 639 code, BCP 47 tag or locale; None if it is none of these."""
    import langcodes

    found = _TAG.fullmatch(tag.strip().lower())
    if not found or found[1] in _NO_LANGUAGE:
        return None
    if found[1] in MERGED:
        return MERGED[found[1]]
    if found[1] in MERGED.values():
        return found[1]
    language = langcodes.Language.get(found[1])
    if not language.is_valid():
        return None
    code = str(language.prefer_macrolanguage().language)
    return MERGED.get(code, code)


@lru_cache(maxsize=4096)
def from_name(name: str) -> str | None:
    """The code for a language's name, in English or any other language."""
    from language_data.names import name_to_code, normalize_name

    for known, code in _NAMES.items():
        if known.casefold() == name.strip().casefold():
            return code
    found = name_to_code("language", name, "en") or name_to_code("language", name)
    # Wiktionary's own codes for unregistered lects (gmq-osw) start with a family's code.
    if not found or re.search(r"-[a-z]{3}$", found):
        return None
    # The look-up also accepts any text that merely starts with a name.
    head, _, rest = name.strip().rpartition(" ")
    if head and "(" not in name and rest.lower() != "language" and name_to_code("language", head) == found:
        return from_tag(found) if normalize_name(name) == normalize_name(name_of(found)) else None
    return from_tag(found)


def identify(language: str) -> str | None:
    """The code for a tag or a name."""
    return from_tag(language) or from_name(language)


def require(language: str) -> str:
    """As `identify`, for a language that a user named."""
    if code := identify(language):
        return code
    raise UnknownLanguageError(
        f"unknown language {language!r}; give an ISO 639 code, or one from qaa to qtz for a language that has none"
    )


def name_of(code: str) -> str:
    """A language's English name."""
    import langcodes

    names = {known: name for name, known in _NAMES.items()}
    return names.get(code) or str(langcodes.Language.get(code, normalize=False).display_name("en"))


def macrolanguage(code: str) -> str | None:
    """The language that ISO 639 files this one under: Arabic for Algerian Arabic."""
    from langcodes.data_dicts import MACROLANGUAGES

    return from_tag(MACROLANGUAGES[code]) if code in MACROLANGUAGES else None
