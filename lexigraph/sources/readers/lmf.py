"""Any wordnet in WN-LMF, read with `wn` and joined on the interlingual index (ILI)."""

import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from defusedxml.ElementTree import iterparse

from lexigraph.errors import FormatError, InputError, MissingExtraError
from lexigraph.files.places import DATA
from lexigraph.linguistics.codes import from_tag
from lexigraph.links import NAME, SENSES, Batch, Links, Relation, read_batches
from lexigraph.sources.entries import Entries

Element = dict[str, Any]
_SYNSETS = 117_659
_RELATED = {"similar", "derivation", "pertainym", "participle"}
_ANTONYMS = {"antonym", "anto_gradable", "anto_simple", "anto_converse"}
_NO_WORD = ("GAP", "GAP!", "PSEUDOGAP!")


def import_wn() -> Any:
    try:
        import wn.lmf
        import wn.project
    except ImportError as error:
        raise MissingExtraError("Reading a wordnet", "wordnets") from error
    return wn


@cache
def princeton_synsets() -> dict[str, str]:
    """The vertex of each ILI that stands for a synset of WordNet 3.0.

    The index began by numbering those synsets in the order of their files: adjectives, adverbs, verbs, nouns.
    """
    path = DATA / "links" / "wordnet.parquet"
    senses = (batch for batch in read_batches(path) if isinstance(batch, Links) and batch.language == "en")
    synsets = {synset for batch in senses if batch.other_language == SENSES for synset in batch.others}
    if len(synsets) != _SYNSETS:
        raise FormatError(f"{path} does not hold all of WordNet 3.0")
    ordered = sorted(synsets, key=lambda synset: ("arvn".index(synset[-1]), synset))
    return {f"i{number}": synset for number, synset in enumerate(ordered, 1)}


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    # wn checks a file's structure with assertions.
    try:
        yield
    except (
        import_wn().Error,
        AssertionError,
        KeyError,
        ValueError,
        SyntaxError,
        EOFError,
        tarfile.TarError,
    ) as error:
        raise InputError(
            f"{path} is not a wordnet in WN-LMF, whose first two lines are an XML declaration for UTF-8 and "
            f"the format's DOCTYPE, or it is damaged: {str(error).partition(chr(10))[0] or 'a part is missing'}"
        ) from error


def _documents(path: Path) -> Iterator[Path]:
    """wn unpacks archives. It takes only its own DOCTYPE, so no entity can be declared."""
    return (package.resource_file() for package in import_wn().project.iterpackages(path))


def headers(path: Path) -> list[dict[str, str]]:
    """The attributes of each lexicon: its id, label, version and licence among them."""
    found = []
    with _readable(path):
        for document in _documents(path):
            for _, element in iterparse(document):
                if element.tag in ("Lexicon", "LexiconExtension"):
                    found.append({"id": "", **element.attrib})
                element.clear()
        if not found:
            raise ValueError("it has no lexicon")
    return found


def wordnets(files: list[Path]) -> Iterator[Batch]:
    wn, entries = import_wn(), Entries()
    for path in files:
        with _readable(path):
            for document in _documents(path):
                lexicons = wn.lmf.load(document, progress_handler=None)["lexicons"]
                vertices = {
                    synset["id"]: _vertex(lexicon, synset)
                    for lexicon in lexicons
                    for synset in lexicon.get("synsets", ())
                    if not synset.get("external")
                }
                for lexicon in lexicons:
                    if not (language := from_tag(lexicon["language"])):
                        raise ValueError(f"{lexicon['language']!r} is not a language's code")
                    _read_synsets(entries, language, lexicon, vertices)
                    _read_words(entries, language, lexicon, vertices)
                yield from entries.drain()


def _vertex(lexicon: Element, synset: Element) -> str:
    ili = synset.get("ili", "")
    if ili in ("", "in"):  # none, or one that is only proposed
        return f"{lexicon['id']}:{synset['id']}"
    return princeton_synsets().get(ili, f"ili:{ili}")


def _join_senses(entries: Entries, kind: str, sense: str | None, other: str | None) -> None:
    if sense and other and (kind in _ANTONYMS or kind in _RELATED):
        entries.add(Relation.ANTONYM if kind in _ANTONYMS else Relation.RELATED, SENSES, sense, SENSES, other)


def _read_synsets(entries: Entries, language: str, lexicon: Element, vertices: dict[str, str]) -> None:
    for synset in lexicon.get("synsets", ()):
        if not (vertex := vertices.get(synset["id"])):
            continue
        for relation in synset.get("relations", ()):
            _join_senses(entries, relation["relType"], vertex, vertices.get(relation["target"]))
            if relation["relType"] == "instance_hypernym":
                entries.add(Relation.WORD_CLASS, SENSES, vertex, SENSES, NAME)
        for definition in synset.get("definitions", ()):
            if from_tag(definition.get("language") or language) == "en":
                entries.translate(Relation.GLOSS, SENSES, vertex, "en", definition["text"].partition('"')[0])


def _read_words(entries: Entries, language: str, lexicon: Element, vertices: dict[str, str]) -> None:
    senses: dict[str, tuple[str, Element]] = {}
    for entry in lexicon.get("entries", ()):
        word = (entry.get("lemma") or {}).get("writtenForm", "").replace("_", " ").partition("+")[0].strip()
        if not word or word in _NO_WORD:
            continue
        entries.inflect(
            language, word, (form["writtenForm"] for form in entry.get("forms", ()) if "writtenForm" in form)
        )
        for rank, sense in enumerate(entry.get("senses", ())):
            senses[sense["id"]] = word, sense
            # Only the English wordnets order a word's senses by frequency.
            relation = Relation.RARE_SENSE if rank and language == "en" else Relation.SENSE
            if vertex := vertices.get(sense["synset"]):
                entries.add(relation, language, word, SENSES, vertex)
    for word, sense in senses.values():
        for link in (link for link in sense.get("relations", ()) if link["target"] in senses):
            other_word, other = senses[link["target"]]
            _join_senses(entries, link["relType"], vertices.get(sense["synset"]), vertices.get(other["synset"]))
            if link["relType"] in _ANTONYMS:
                entries.add(Relation.ANTONYM, language, word, language, other_word)
