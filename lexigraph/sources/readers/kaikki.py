"""kaikki.org's JSON Lines, which wiktextract makes from any of some twenty editions of Wiktionary."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from lexigraph.errors import InputError
from lexigraph.links import Batch, Relation
from lexigraph.sources.streams import BATCH_BYTES, LONGEST_RECORD, report_skipped, truncated, unpacked
from lexigraph.sources.wiktionary.collector import LONGEST_GLOSS, Articles
from lexigraph.sources.wiktionary.editions import language_of

Record = dict[str, Any]
_CODE = re.compile(r"[\w-]+", re.ASCII)
_NOT_WORDS = {"character", "syllable", "suffix", "prefix", "infix", "interfix", "affix", "root", "symbol", "punct"}
_CHANGES_TONE = {"diminutive", "augmentative", "pejorative", "endearing"}
# Lists of forms also hold notes on the table, helper words and other lexemes.
_NOT_FORMS = _CHANGES_TONE | {
    *("table-tags", "inflection-template", "class", "auxiliary", "classifier", "counter", "canonical"),
    *("abbreviation", "error-unrecognized-form", "error-unknown-tag"),
}
_ROMANISED = {"romanization", "transliteration"}
_TONES = {"derogatory", "pejorative", "offensive"}


def _text(record: Record, key: str) -> str:
    return value.strip() if isinstance(value := record.get(key), str) else ""


def _list(record: Record, key: str, kind: type = dict) -> list[Any]:
    return [item for item in value if isinstance(item, kind)] if isinstance(value := record.get(key), list) else []


def _tags(record: Record) -> set[str]:
    return set(_list(record, "tags", str))


def jsonl(files: list[Path], names: bool = False) -> Iterator[Batch]:
    for path in files:
        with unpacked(path) as file:
            yield from read_lines(file, path, names)


def read_lines(file: IO[bytes], path: Path, names: bool = False) -> Iterator[Batch]:
    links = Articles(names)
    size = malformed = entries = 0
    while line := file.readline(LONGEST_RECORD):
        if len(line) == LONGEST_RECORD:
            raise InputError(f"{path} has a line of over {LONGEST_RECORD >> 20} MB; it should have an entry a line")
        if not line.strip():
            continue
        entry = _parse(line)
        if entry is None and entries and not line.endswith(b"\n"):
            raise truncated(path)
        if entry and _text(entry, "word") and _CODE.fullmatch(_text(entry, "lang_code")):
            entries += 1
            _read_entry(links, entry)
        elif not entry or "redirect" not in entry:
            malformed += 1
        size += len(line)
        if size > BATCH_BYTES:
            size = 0
            yield from links.drain()
            if not entries:
                break
    if not entries:
        raise InputError(f"{path} is not kaikki JSON Lines in UTF-8: no line is an object with a word and a lang_code")
    yield from links.drain()
    report_skipped(path, malformed, "line")


def _parse(line: bytes) -> Record | None:
    try:
        entry = json.loads(line.decode("utf-8-sig"))
        if b"\\ud" in line or b"\\uD" in line:  # half of a surrogate pair is no text
            json.dumps(entry, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def _is_english(entry: Record, senses: list[Record]) -> bool:
    """Whether the glosses are. Lines do not name their edition, but the others have `pos_title` or another script."""
    text = "".join(gloss for sense in senses for gloss in _list(sense, "glosses", str))
    return "pos_title" not in entry and 2 * len(text.encode("ascii", "ignore")) >= len(text)


def _read_entry(links: Articles, entry: Record) -> None:
    word, part, senses = _text(entry, "word"), _text(entry, "pos"), _list(entry, "senses")
    if not (language := language_of(_text(entry, "lang_code"))):
        return
    links.in_english = _is_english(entry, senses)
    tables = defaultdict(list)
    for holder in (entry, *senses):
        for relation, key in ((Relation.SYNONYM, "synonyms"), (Relation.ANTONYM, "antonyms")):
            if key in holder:
                links.relate(relation, language, word, (_text(item, "word") for item in _list(holder, key)))
        for item in _list(holder, "translations"):
            if term := _text(item, "word"):
                code = _text(item, "lang_code") or _text(item, "code")
                tables["" if item.get("uncertain") else _text(item, "sense")].append((code, term))
                if roman := _text(item, "roman"):
                    links.romanise(code, term, roman)
    for gloss, translations in tables.items():
        links.table(language, word, part, gloss, translations)
    if part not in _NOT_WORDS:
        _read_senses(links, language, word, part, senses)
        # A form's own line repeats its lemma's table, and a pronoun's table lists the other pronouns.
        if not any("form_of" in sense for sense in senses) and not links.classify(language, word, part):
            _read_forms(links, language, word, _list(entry, "forms"))


def _read_senses(links: Articles, language: str, word: str, part: str, senses: list[Record]) -> None:
    glosses = []
    for sense in senses:
        tags = _tags(sense)
        lemmas = [lemma for item in _list(sense, "form_of") + _list(sense, "alt_of") if (lemma := _text(item, "word"))]
        if not lemmas:
            # A sub-sense repeats its parents' glosses before its own.
            tone = "".join(f"({tag}) " for tag in sorted(tags & _TONES))
            glosses += [tone + gloss[:LONGEST_GLOSS] for gloss in _list(sense, "glosses", str)[-1:]]
        elif part == "romanization":
            links.relate(Relation.TRANSLITERATION, language, word, lemmas)
        elif "negative" in tags:
            links.relate(Relation.NEGATED, language, word, lemmas[:1])
        elif part != "name" and not tags & _CHANGES_TONE:
            links.inflect(language, lemmas[0], [word])
    if glosses and links.in_english and language != "en" and part != "romanization":
        links.define(language, word, part, glosses)


def _read_forms(links: Articles, language: str, word: str, forms: list[Record]) -> None:
    kinds: dict[str, set[bool]] = defaultdict(set)
    for item in forms:
        form, tags = _text(item, "form"), _tags(item)
        if tags & _ROMANISED:
            links.romanise(language, word, form)
        elif form.strip("-–—") and tags.isdisjoint(_NOT_FORMS):
            kinds[form].add("negative" in tags)
    # A form that stands in both halves of a table is negated by some other word.
    links.inflect(language, word, (form for form, negative in kinds.items() if False in negative))
    for form, negative in kinds.items():
        if False not in negative and form.count(" ") == word.count(" "):
            links.relate(Relation.NEGATED, language, form, [word])
