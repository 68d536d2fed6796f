"""The parts of a dictionary entry, turned into links in the same way for every reader."""

import re
from collections.abc import Iterable

from lexigraph.linguistics.grammar import is_negated_form
from lexigraph.links import FUNCTION_WORD, NAME, SENSES, Collector, Relation

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）")
_ITEMS = re.compile(r"[,;:،؛、，；]|\. ")
_LEAD = re.compile(r"^(?:(?:to|an?|the|be|become|get|being|or|and|also)\s+)+(?=\S)", re.IGNORECASE)
_POINTER = re.compile(
    r"^(?P<kind>[\w /-]*\b(?:forms?|spelling|plural|singular|participle|tense|inflection|aspect|gerund|feminine|"
    r"synonym|antonym|clipping|contraction|misspelling|comparative|superlative|degree|verbal noun|abstract noun))"
    r" of (?P<word>[^,;:.]+)",
    re.IGNORECASE,
)
_NO_MEANING = re.compile(r"\b(?:reading|transcription|romanization|hanja form|script form|letter) of\b", re.IGNORECASE)
_TONE = re.compile(r"[(\[][^()\[\]]*\b(derogatory|pejorative|offensive)\b")
_CLASSES = {
    **dict.fromkeys(("name", "prop", "pn", "proper noun"), NAME),
    **dict.fromkeys(
        ("pron", "prep", "postp", "conj", "det", "determiner", "article", "art", "particle", "num", "classifier"),
        FUNCTION_WORD,
    ),
}
_LONGEST_TRANSLATION = 3
_LONGEST_GLOSS = 10


def without_asides(text: str) -> str:
    """Drop labels and notes in brackets, nested ones too."""
    for _ in range(3):
        text, found = _ASIDE.subn(" ", text)
        if not found:
            break
    return text


def items(text: str) -> list[str]:
    """The words of a list such as `bon {m}, bonne (rare); bien!`."""
    found = (item.strip(' \t.!?¡¿。！？"“”«»…*') for item in _ITEMS.split(without_asides(text)))
    return [item for item in found if item]


class Entries(Collector):
    """A collector that knows about glosses, inflections and word classes."""

    def add(self, relation: Relation, language: str, word: str, other_language: str, other: str) -> None:
        if word and other:
            super().add(relation, language, word, other_language, other)

    def translate(self, relation: Relation, language: str, word: str, other_language: str, text: str) -> None:
        """Link a word to each item of a list. English items may be free text."""
        for item in items(text):
            if other_language == "en":
                item = _LEAD.sub("", item)
            length = len(item.split())
            if length <= _LONGEST_TRANSLATION:
                self.add(relation, language, word, other_language, item)
            elif length <= _LONGEST_GLOSS and other_language == "en":
                self.add(Relation.GLOSS, language, word, "en", item)

    def define(self, language: str, word: str, part_of_speech: str, glosses: Iterable[str]) -> None:
        """Link a word to its English glosses, the main sense first."""
        if self.classify(language, word, part_of_speech) == NAME:
            return
        relation = Relation.DEFINITION
        for gloss in glosses:
            if _NO_MEANING.search(gloss):
                continue
            pointer = _POINTER.match(without_asides(gloss).strip()) if " of " in gloss else None
            if pointer and not pointer["kind"].lower().startswith(("a ", "an ", "the ")):
                kind, other = pointer["kind"].lower(), pointer["word"].strip()
                if "negative" in kind or "antonym" in kind:
                    self.add(Relation.NEGATED, language, word, language, other)
                else:
                    self.inflect(language, other, [word])
                continue
            self.translate(relation, language, word, "en", gloss)
            if relation == Relation.DEFINITION and (tone := _TONE.search(gloss)):
                self.add(Relation.GLOSS, language, word, "en", tone[1])
            relation = Relation.LATER_DEFINITION

    def classify(self, language: str, word: str, part_of_speech: str) -> str | None:
        """Record that a word is a name or a function word, and return which."""
        found = _CLASSES.get(part_of_speech)
        if found:
            self.add(Relation.WORD_CLASS, language, word, SENSES, found)
        return found

    def inflect(self, language: str, lemma: str, forms: Iterable[str]) -> None:
        """Link forms to their lemma. Tables list negated forms among the rest, so those are told apart here."""
        spaces = lemma.count(" ")
        for form in forms:
            if form != lemma and form.count(" ") == spaces:
                negated = is_negated_form(language, lemma, form)
                self.add(Relation.NEGATED if negated else Relation.INFLECTION, language, form, language, lemma)
