"""Dictionaries with a word and its translations on each line."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import WIKIPEDIA, from_tag
from lexigraph.links import Batch, Relation
from lexigraph.sources.entries import Entries, items
from lexigraph.sources.readers import lines


def _edition(code: str) -> str | None:
    return from_tag(WIKIPEDIA.get(code, code))


def wiktionary_bli(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    for path in files:
        code = path.name.removesuffix("-en.all")
        # These repeat another edition's pairs, and English has words from definitions, not translations.
        if code in ("en", "bs", "hr", "sr", "azb", "pnb") or not (language := _edition(code)):
            continue
        for line in lines(path):
            word, _, english = line.partition("\t")
            entries.add(Relation.WIKTIONARY_PAIR, language, word, "en", english)
        yield from entries.drain()


def pavlick(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    for path in files:
        if language := _edition(path.suffix[1:]):
            for line in lines(path):
                word, *answers = line.split("\t")
                # Workers who did not know a word copied it.
                for answer in (answer for answer in answers if answer.lower() != word.lower()):
                    entries.translate(Relation.CROWD, language, word, "en", answer)
            yield from entries.drain()


def gatitos(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    for path in files:
        code = path.stem.removeprefix("en_")
        # These two are copies of the Tswana and Jamaican files under other codes.
        if code in ("ts", "cpf") or not (language := from_tag(code)):
            continue
        for line in lines(path):
            english, _, translations = line.partition("\t")
            for word in items(re.sub(r"\s*/\s*", ",", translations)):
                entries.add(Relation.GLOSSARY, language, word, "en", english)
        yield from entries.drain()


def swadesh(files: list[Path]) -> Iterator[Batch]:
    """PanLex's lists, where line N of every file in a folder is the same concept."""
    entries = Entries()
    for path in files:
        if language := from_tag(path.name[:3]):
            if language == "en":
                continue
            english = lines(path.with_name("eng-000.txt"))
            for words, concept in zip(lines(path), english, strict=False):
                for word in filter(None, words.split("\t")):
                    entries.add(Relation.GLOSSARY, language, word, "en", concept.split("\t")[0])
    yield from entries.drain()
