"""Two published extracts of the English Wiktionary."""

import gzip
import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import from_name, from_tag
from lexigraph.links import NAME, SENSES, Batch, Relation
from lexigraph.sources.entries import Entries, items
from lexigraph.sources.readers import lines

_PART = re.compile(r"<i>([^<]*)</i><br><ol>(.*?)</ol>")
_GLOSS = re.compile(r"<li>(.*?)</li>")
_NOT_WORDS = ("romanization", "character", "syllable", "suffix", "prefix", "affix", "root", "symbol", "punct")
# A "form" listed under more entries than this is an auxiliary, a classifier or a table heading.
_MOST_LEMMAS = 6


def _script(word: str) -> str:
    letter = next(filter(str.isalpha, word), " ")
    return unicodedata.name(letter, "").partition(" ")[0]


def vuizur(files: list[Path]) -> Iterator[Batch]:
    """`headword|form|form<TAB>senses as HTML`, in files named after the language."""
    entries = Entries()
    for path in files:
        name = path.name.partition("-English ")[0]
        if name.startswith("Proto-") or not (language := from_name(name)):
            continue
        paradigms = []
        for line in lines(path):
            head, _, body = line.partition("\t")
            word, *forms = head.split("|")
            parts = [(part, senses) for part, senses in _PART.findall(body) if part not in _NOT_WORDS]
            for part, senses in parts:
                entries.define(language, word, part, map(html.unescape, _GLOSS.findall(senses)))
            if any(part != "name" for part, _ in parts):
                paradigms.append((word, forms))
        lemmas = Counter(form for _, forms in paradigms for form in forms)
        for word, forms in paradigms:
            script = _script(word)  # romanisations are listed among the forms
            entries.inflect(language, word, (f for f in forms if lemmas[f] <= _MOST_LEMMAS and _script(f) == script))
        yield from entries.drain()


_LINE = re.compile(r"(?P<word>[^{#][^{]*) \{(?P<part>[^}]*)\}(?P<sense>.*?):: *(?P<body>.*)")
_DSL_ENTRY = re.compile(r"^(\S.*)\n\t.*?\[p\]<([^>]*)>\[/p\](.*)\n\t\[m1\](.*)\[/m\]", re.MULTILINE)
_DSL_TAG = re.compile(r"\[/?[a-z]\w?(?: \w+)?\]|\\")
_ROMANISATION = re.compile(r"/[^/]*/")


def _buchmeier_rows(path: Path) -> Iterator[tuple[str, ...]]:
    if path.suffix == ".txt":
        yield from (found.groups() for found in map(_LINE.match, lines(path)) if found)
        return
    text = gzip.decompress(path.read_bytes()).decode("utf-16-le").replace("\r", "")
    for found in _DSL_ENTRY.finditer(text):
        yield tuple(_DSL_TAG.sub("", re.sub(r"\[p\].*?\[/p\]", "", field)) for field in found.groups())


def buchmeier(files: list[Path]) -> Iterator[Batch]:
    """Translation tables from English, a sense per line, and a few dictionaries into English."""
    entries = Entries()
    for path in files:
        language, other = (from_tag(code) or code for code in path.name.split("-")[:2])
        senses: dict[tuple[str, str], list[str]] = {}
        for word, part, sense, body in _buchmeier_rows(path):
            if language != "en":
                senses.setdefault((word, part.rstrip("mf") if part.startswith("prop") else part), []).append(
                    sense + body
                )
            elif translations := items(_ROMANISATION.sub("", body)):
                _table(entries, word, part, sense.strip(" ()"), other, translations)
        for (word, part), glosses in senses.items():
            entries.define(language, word, part, glosses)
        yield from entries.drain()


def _table(entries: Entries, english: str, part: str, gloss: str, language: str, words: list[str]) -> None:
    for word in words:
        if entries.classify(language, word, part) == NAME:
            continue
        entries.add(Relation.WIKTIONARY, language, word, "en", english)
        if gloss:
            entries.add(Relation.SENSE, language, word, SENSES, f"{english} ({part}): {gloss}")
    if gloss and part != "prop":
        sense = f"{english} ({part}): {gloss}"
        entries.add(Relation.SENSE, "en", english, SENSES, sense)
        entries.translate(Relation.GLOSS, SENSES, sense, "en", gloss)
