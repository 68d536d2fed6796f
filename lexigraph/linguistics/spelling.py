"""The one normaliser, for building, looking up and scoring.

A word has a *spelling*, which is what a lexicon shows, and a *key*, which is what gets compared.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from unicodedata import normalize

_HERE = Path(__file__).parent
_RULES = tomllib.loads((_HERE / "spelling.toml").read_text("utf-8"))
_PROFILES = {code: name for name, rules in _RULES.items() for code in rules.get("languages", ())}
# Many words are normalised as one string, which is several times faster than one by one.
SEPARATOR = "\0"
JOINER = "\u200d"
# Scripts with no spaces between words, for a pattern's character class.
UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_SPACES = re.compile(r"[^\S ]\s*| \s+")


def _pairs(text: str) -> dict[int, str]:
    return {ord(pair[0]): pair[2:].replace("_", " ") for pair in text.split()}


def _marks(text: str) -> dict[int, str]:
    return {point: "" for span in text.split() for point in range(ord(span[0]), ord(span[-1]) + 1)}


def _syllables(consonants: str, vowels: list[str]) -> dict[int, str]:
    return {
        ord(consonant) - vowels.index("") + order: consonant + vowel
        for consonant in consonants
        for order, vowel in enumerate(vowels)
        if vowel
    }


class Normaliser:
    """The rules of one section of spelling.toml, on top of those for all languages."""

    def __init__(self, profile: str) -> None:
        common, own = _RULES["all"], _RULES[profile]
        table = (_HERE / own["table"]).read_text("utf-8").partition("\n")[2] if "table" in own else ""
        convert = _pairs(own.get("convert", "") + table)
        capitals = {ord(up): to for point, to in convert.items() if len(up := chr(point).upper()) == 1}
        same = _pairs(common["same"]) | _pairs(own.get("same", ""))
        syllables = _syllables(common["consonants"], common["vowels"])
        same = {point: to.translate(syllables).translate(same) for point, to in (syllables | same).items()}
        silent = _marks(common["silent"]) | _marks(own.get("silent", ""))
        self.profile = profile
        self._convert = capitals | convert
        self._fold = {chr(point): to for point, to in (silent | same).items()}
        self._folded = re.compile(f"[{re.escape(''.join(self._fold))}]")  # several times faster than str.translate
        # A non-joiner is part of the right spelling, though it tells no words apart.
        self._silent = {point: "" for point in silent if point != 0x200C}
        self._printed = re.compile(own["printed"]) if "printed" in own else None

    def fold(self, text: str) -> str:
        """Map each character on its own to what it is compared as."""
        text = normalize("NFKD", text.replace("´", "'"))  # NFKD would make this apostrophe a mark
        if self._convert:
            text = text.translate(self._convert)
        text = self._folded.sub(lambda found: self._fold[found[0]], normalize("NFKD", text.casefold()))
        return normalize("NFD", text)  # mapping can put marks out of their order

    def keys(self, words: Iterable[str]) -> list[str]:
        """The key of each word."""
        return _split(self.fold(_join(words)).replace(JOINER, ""))

    def key(self, word: str) -> str:
        return self.keys([word])[0]

    def spellings(self, words: Iterable[str]) -> list[str]:
        """Words from a dictionary, as they are written in running text and in lower case."""
        text = _join(words)
        if self._convert:
            text = normalize("NFC", text).translate(self._convert)
        text = normalize("NFD", text.lower()).translate(self._silent)
        return _split(normalize("NFC", self._printed.sub("", text) if self._printed else text))


def _join(words: Iterable[str]) -> str:
    text = SEPARATOR.join(words := [*words, ""])
    return (
        text if text.count(SEPARATOR) < len(words) else SEPARATOR.join(word.replace(SEPARATOR, " ") for word in words)
    )


def _split(text: str) -> list[str]:
    text = _SPACES.sub(" ", text).replace(" " + SEPARATOR, SEPARATOR).replace(SEPARATOR + " ", SEPARATOR)
    return text.lstrip(" ").split(SEPARATOR)[:-1]


_normaliser = cache(Normaliser)


def normaliser(language: str) -> Normaliser:
    """The normaliser for a language's code."""
    return _normaliser(_PROFILES.get(language, "all"))
