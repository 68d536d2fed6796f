"""From a page's wikitext to links."""

import re

from lexigraph.links import Relation
from lexigraph.sources.entries import without_asides
from lexigraph.sources.wiktionary.collector import LONGEST_GLOSS, Articles
from lexigraph.sources.wiktionary.editions import Edition, Style, language_of
from lexigraph.sources.wiktionary.markup import LINK, TEMPLATE, arguments, plain, visible

_DEFINITION = re.compile(r"\n#++(?![:*])([^\n]*)")
_HEAD = re.compile(r"\{\{head\|([a-z-]+)\|")
_SEPARATORS = re.compile(r"[,;/\n•·，、]")
_REST_OF_LINE = re.compile(r"[^\n]{0,500}")
_NEGATIVE = {"neg", "negative"}
_CHANGES_TONE = {"dim", "diminutive", "aug", "augmentative", "pej", "pejorative", "end", "endearing"}
# Marks a linked word. XML allows no such character, so no page has one.
_LINKED = "\x01"
_LONGEST_TERM = 6


def _target(link: re.Match[str]) -> str:
    page = link[1].partition("#")[0]
    return "" if ":" in page else _LINKED + page


def _without_code(language: str, unnamed: list[str], named: dict[str, str]) -> list[str]:
    """Templates name their language first, or in an argument of its own, or not at all."""
    is_named = "lang" in named or "leng" in named
    return unnamed[1:] if len(unnamed) > 1 and not is_named and language_of(unnamed[0]) == language else unnamed


class PageReader:
    """Reads the pages of one edition into a collector."""

    def __init__(self, edition: Edition, links: Articles) -> None:
        self.edition, self.links = edition, links
        links.in_english = edition.has_definitions

    def read(self, title: str, text: str) -> None:
        edition = self.edition
        word = title.removesuffix(edition.subpage)
        pieces = edition.headings.split(f"\n{visible(text)}\n")
        language, part = None, ""
        for at in range(1, len(pieces), 2):
            heading, body = edition.heading(pieces[at]), pieces[at + 1]
            if heading.is_language:
                language, part = heading.language, ""
            elif heading.part:
                part = heading.part
                # Registries lack many of Wiktionary's names for languages, but the headword line has the code.
                if not language and (head := _HEAD.search(body)):
                    language = language_of(head[1])
            if not language:
                continue
            if heading.relation is Relation.WIKTIONARY:
                self._translations(language, word, part, body)
            elif heading.relation:
                self.links.relate(heading.relation, language, word, self._listed(body))
                self._under_senses(language, word, body)
            else:
                if heading.part and edition.has_definitions:
                    self._definitions(language, word, part, body)
                if heading.part or not edition.has_definitions:
                    self._under_senses(language, word, body)
                if "{{t" in body or not edition.has_definitions:
                    self._stray_tables(language, word, part, body)

    def _stray_tables(self, language: str, word: str, part: str, body: str) -> None:
        if found := self.edition.table_edges.search(body):
            self._translations(language, word, part, body[found.start() :])

    def _translations(self, language: str, word: str, part: str, body: str) -> None:
        edition = self.edition
        if edition.blocks:
            for _, text in edition.blocks.findall(body):
                unnamed, named = arguments(text)
                terms = [(code, term) for code, row in named.items() if row for term in self._listed(row, bare=True)]
                self.links.table(language, word, part, plain(unnamed[0]) if unnamed else "", terms)
            return
        pieces = ["", "", *edition.table_edges.split(body)]
        for name, line, rows in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if not (found := edition.translations.findall(rows)):
                continue
            sure = [(code, term) for code, term, _, _ in found if code]
            doubtful: list[tuple[str, str]] = []
            if len(sure) < len(found):
                for _, _, template, text in found:
                    if template:
                        style = edition.styles[template]
                        self._translation(style, text, doubtful if style.doubtful else sure)
            self.links.table(language, word, part, self._gloss(line) if name in edition.table_starts else "", sure)
            self.links.table(language, word, part, "", doubtful)

    def _gloss(self, line: str) -> str:
        found = TEMPLATE.match(f"{{{{{line}}}}}")
        unnamed, named = arguments(found[2] if found else "")
        gloss = named.get(self.edition.gloss) or (unnamed[0] if unnamed else "")
        return "" if gloss.isdigit() else self._rendered(gloss)

    def _translation(self, style: Style, text: str, into: list[tuple[str, str]]) -> None:
        unnamed, named = arguments(text)
        if style.terms == "second":
            roman = "".join(unnamed[2:3]) if style.roman == "3" else named.get(style.roman, "")
            terms = [(term, roman) for term in unnamed[1:2]]
        elif style.terms == "rest":
            terms = [(term, "") for term in unnamed[1:]]
        else:
            numbers = {name.removeprefix(style.terms): term for name, term in named.items()}
            terms = [(term, named.get(style.roman + at, "")) for at, term in numbers.items() if at.isdigit()]
        for term, roman in terms:
            if unnamed and (term := plain(term)):
                into.append((unnamed[0], term))
                if roman:
                    self.links.romanise(unnamed[0], term, plain(roman))

    def _template(self, template: re.Match[str]) -> str:
        """The words that a template shows, as links."""
        name = template[1].strip()
        if place := self.edition.words.get(name) or name.startswith("l/"):
            return self._linked("".join(arguments(template[2])[0][place - 1 : place]))
        if name in self.edition.lists:
            unnamed, named = arguments(template[2])
            return ", ".join(map(self._linked, unnamed["lang" not in named :]))
        if name in self.edition.labels:
            return f"({template[2]})"
        return ""

    def _linked(self, term: str) -> str:
        if "{{" in term:
            term = TEMPLATE.sub(self._template, term)
        return term if "[[" in term else f"[[{plain(term)}]]"

    def _rendered(self, text: str) -> str:
        return plain(TEMPLATE.sub(self._template, text) if "{{" in text else text)

    def _listed(self, text: str, bare: bool = False) -> list[str]:
        """The linked items of a list, or with `bare` all of them.

        An item is kept whole, since "not [[good]]" is no synonym of "good".
        """
        text = without_asides(LINK.sub(_target, TEMPLATE.sub(self._template, text)))
        terms = []
        for line in text.split("\n"):
            for item in _SEPARATORS.split(plain(line)):
                item = item.rpartition(":")[2]
                if bare or _LINKED in item:
                    term = item.replace(_LINKED, "").strip(" *#.?—–")
                    if term and term.count(" ") < _LONGEST_TERM:
                        terms.append(term)
        return terms

    def _under_senses(self, language: str, word: str, body: str) -> None:
        for found in self.edition.under_senses.finditer(body):
            unnamed, named = arguments(found[2])
            if relation := self.edition.inline.get(found[1]):
                terms = [plain(term) for term in _without_code(language, unnamed, named)]
                if not terms and (line := _REST_OF_LINE.match(body, found.end())):
                    terms = self._listed(self.edition.under_senses.split(line[0])[0])
                self.links.relate(relation, language, word, terms)
            for field, relation in self.edition.fields.items():
                self.links.relate(relation, language, word, self._listed(named.get(field, ""), bare=True))

    def _definitions(self, language: str, word: str, part: str, body: str) -> None:
        glosses = []
        for line in _DEFINITION.findall(body):
            may_point = " of|" in line or "{{alt" in line or "{{obs " in line or "{{missp" in line
            if may_point and self._point(language, word, part, line):
                continue
            if language != "en" and (gloss := self._rendered(line)):
                glosses.append(gloss[:LONGEST_GLOSS])
        if glosses and part not in ("romanization", "other"):
            self.links.define(language, word, part, glosses)

    def _point(self, language: str, word: str, part: str, line: str) -> bool:
        """Link a word that this line defines as a form of another. Returns whether it does."""
        for name, text in TEMPLATE.findall(line):
            relation = self.edition.pointer(name)
            if not relation and name != "form of":
                continue
            unnamed, named = arguments(text)
            terms = _without_code(language, unnamed, named)
            if not relation and terms:
                relation, terms = self.edition.pointer(f"{terms[0].lower()} of"), terms[1:]
            if not relation or not terms or _CHANGES_TONE.intersection(terms[2:]):
                continue
            lemma = plain(terms[0].partition("#")[0] if "[[" not in terms[0] else terms[0])
            if part == "name" or not lemma:
                pass
            elif relation is not Relation.INFLECTION:
                self.links.relate(relation, language, word, [lemma])
            elif _NEGATIVE.intersection(terms[2:]) or "negative" in name.split():
                self.links.relate(Relation.NEGATED, language, word, [lemma])
            else:
                self.links.inflect(language, lemma, [word])
            return True
        return False
