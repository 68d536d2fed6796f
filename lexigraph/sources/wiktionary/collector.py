"""What Wiktionary says of a word, turned into links in the same way for its dumps and for kaikki's extracts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lexigraph.links import NAME, SENSES, Links, Relation
from lexigraph.sources.entries import Entries
from lexigraph.sources.wiktionary.editions import language_of

# The catalogue's translation tables use these, so a sense that is in both is one vertex.
_SHORT = {"noun": "n", "verb": "v"}
LONGEST_GLOSS = 300


class Articles(Entries):
    """Collects translation tables too.

    The translations of proper names are left out unless `names` is set: letter case tells no vertices apart,
    so every word for Turkey would take the polarity of "turkey".
    """

    def __init__(self, names: bool = False) -> None:
        super().__init__()
        self.names = names
        self.in_english = False  # whether glosses are
        # Tables are most of a dump's links, so their rows are only sorted by code here and finished in bulk.
        self._rows: dict[tuple[str, bool, str | None], dict[str, list[str]]] = {}

    def table(self, language: str, word: str, part: str, gloss: str, translations: list[tuple[str, str]]) -> None:
        """Link one sense's translations, each a Wiktionary code and a word. With no gloss, the sense is unknown."""
        if not translations:
            return
        word_class, sense = self.classify(language, word, part), ""
        if gloss and word_class != NAME:
            kind = _SHORT.get(part, part) if self.in_english else f"{language} {part}".strip()
            sense = f"{word} ({kind}): {gloss[:LONGEST_GLOSS]}"
            self.add(Relation.SENSE, language, word, SENSES, sense)
            if self.in_english:
                self.translate(Relation.GLOSS, SENSES, sense, "en", gloss[:LONGEST_GLOSS])
        rows = self._rows.setdefault((language, bool(sense), word_class), defaultdict(list))
        for code, term in translations:
            rows[code] += term, word, sense

    def relate(self, relation: Relation, language: str, word: str, others: Iterable[str]) -> None:
        """Link a word to others of its language. Titles with a colon are a thesaurus or an appendix."""
        for other in others:
            if other != word and ":" not in other and any(map(str.isalpha, other)):
                self.add(relation, language, word, language, other)

    def romanise(self, code: str, word: str, romanisations: str) -> None:
        if language := language_of(code):
            for reading in romanisations.replace(";", ",").split(","):
                reading = reading.strip()
                if reading.lstrip("'-")[:1].isalpha() and reading != word and ":" not in reading:
                    self.add(Relation.TRANSLITERATION, language, reading, language, word)

    def drain(self) -> Iterator[Links]:
        groups, self._rows = self._rows, {}
        for (language, has_sense, word_class), by_code in groups.items():
            for code, rows in by_code.items():
                if other := language_of(code):
                    terms = rows[::3]
                    if self.names or word_class != NAME:
                        yield Links(Relation.WIKTIONARY, other, language, terms, rows[1::3])
                    if has_sense:
                        yield Links(Relation.SENSE, other, SENSES, terms, rows[2::3])
                    if word_class:
                        yield Links(Relation.WORD_CLASS, other, SENSES, terms, [word_class] * len(terms))
        yield from super().drain()
