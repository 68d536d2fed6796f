"""Words in Latin letters without diacritics: for comparing languages, and as people type them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from anyascii import anyascii

_SEPARATOR = "\0"
_VOWEL, _NO_VOWEL = "\1", "\2"
_ABUGIDAS = (
    "DEVANAGARI",
    "BENGALI",
    "GURMUKHI",
    "GUJARATI",
    "ORIYA",
    "TAMIL",
    "TELUGU",
    "KANNADA",
    "MALAYALAM",
    "SINHALA",
)
# These drop a word's last inherent vowel in speech, and so in typing.
_SILENT_END = re.compile("[\u0900-\u0aff]")
_SOUTHERN = dict(zip("கடதசழறടതഴ", ["K", "T", "th", "s", "zh", "r", "T", "th", "zh"], strict=True))
_ETHIOPIC_E = "ኧ"  # the vowel that keys give to the first syllable of each row
_HAN = re.compile("[\u3400-\u9fff]")


class _Table(dict[int, str]):
    """A table for str.translate that fills itself."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        super().__init__({ord(_SEPARATOR): _SEPARATOR})
        self._spell = spell

    def __missing__(self, point: int) -> str:
        self[point] = self._spell(chr(point))
        return self[point]


def _letters(character: str) -> str:
    return "e" if character == _ETHIOPIC_E else re.sub("[^a-z0-9 ]", "", anyascii(character).lower())


def _typed(character: str) -> str:
    name = unicodedata.name(character, "")
    letters = _letters(character)
    if not name.startswith(_ABUGIDAS):
        return letters
    if "VOWEL SIGN" in name or "VIRAMA" in name or "AL-LAKUNA" in name:
        return _NO_VOWEL + letters
    if "ANUSVARA" in name or "CANDRABINDU" in name:
        return "n" if _SILENT_END.match(character) else "m"
    if "LETTER" in name and letters[:1] not in "aeiou":
        letters = _SOUTHERN.get(character) or re.sub("^c", "ch", letters)
        return letters + (_VOWEL if _SILENT_END.match(character) else "a" + _VOWEL * 2)
    return letters


# Romanised Chinese characters would make homophones of unrelated words.
_SKELETON = _Table(lambda character: character if _HAN.match(character) else _letters(character))
_TYPED = _Table(_typed)


def skeletons(keys: Sequence[str], shortest: int) -> list[str | None]:
    """What is left of each key in plain Latin letters, or None if that is too short to compare."""
    found = _SEPARATOR.join(keys).translate(_SKELETON).split(_SEPARATOR) if keys else []
    return [word if len(word) >= shortest or not word.isascii() else None for word in found]


def as_typed(keys: Sequence[str]) -> list[list[str]]:
    """The ways that each key is typed on an English keyboard: a list of spellings for each habit."""
    text = "".join(key + _SEPARATOR for key in keys).translate(_TYPED)
    ways = [text]
    if _VOWEL in text:
        text = re.sub(f"(?:a{_VOWEL}{_VOWEL}|{_VOWEL})?{_NO_VOWEL}", "", text).replace(_VOWEL * 2, "")
        text = re.sub(f"{_VOWEL}(?=[ {_SEPARATOR}])", "", text)
        # Between two sounded syllables it is silent too: kar(a)na.
        text = re.sub(f"(?<=[aeiou{_VOWEL}])([^aeiou {_SEPARATOR}{_VOWEL}]h?){_VOWEL}(?=[a-z]h?[aeiou])", r"\1", text)
        text = text.replace(_VOWEL, "a").replace("chchh", "cch").replace("chch", "ch")
        # Capitals stand for the southern letters that are voiced between vowels.
        voiced = re.sub("(?<=[aeioun])[KT](?=[aeiou])", lambda found: {"K": "g", "T": "d"}[found[0]], text).lower()
        ways = [voiced, re.sub(r"([a-z])\1", r"\1", voiced), text.lower()]
    return [way.split(_SEPARATOR)[:-1] for way in ways]
