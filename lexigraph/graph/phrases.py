"""Links that follow from how a word or phrase is built."""

import re
from collections.abc import Iterable, Iterator

from lexigraph.linguistics.grammar import listed_words
from lexigraph.links import Collector, Links, Relation

# Model-labelled: words that only hold a definition together.
_FILLER_WORDS = """
a an the to of in on at by for with from as into onto up out over about or and is are be being been was were has
have having had do does doing it its it's that which who whom whose what this these those one one's oneself someone
someone's somebody something sth sb person people thing things way manner state quality act action condition kind
sort type form used use usually especially often typically etc e g i you he she we they his her their your my our
him them me us make makes making made cause causes causing become becoming feel feeling full showing characterized
marked given such like so very much more most too some any other another can will would relating pertaining related
expressing expression express get give take go well s
"""
_FILLER = frozenset(_FILLER_WORDS.split())
_TAKES_AWAY = frozenset({"lack", "lacking", "lacks", "devoid", "absence", "free", "unable", "deprive", "deprived"})
_TOKEN = re.compile(r"[\w']+")


def phrase_links(phrases: Iterable[str]) -> Iterator[Links]:
    """Link each English phrase to the words in it that carry meaning: "not kind" is the opposite of "kind"."""
    negators, links = _TAKES_AWAY | set(listed_words("before")["en"]), Collector()
    for phrase in (phrase for phrase in phrases if " " in phrase):
        tokens = _TOKEN.findall(phrase.lower())
        # A filler at the end is the point of the phrase: "not kind", "do well".
        meant = [token for token in tokens if token not in _FILLER]
        if not set(meant) - negators or tokens[-1] in ("well", "kind", "like"):
            meant += tokens[-1:]
        relation = Relation.GLOSS
        for at, token in enumerate(meant):
            if token in negators and at + 1 < len(meant) and (token != "free" or {"of", "from"} & set(tokens)):
                relation = Relation.NEGATED
            else:
                links.add(relation, "en", phrase, "en", token)
    return links.drain()


def stem_links(language: str, lemmas: Iterable[str], rules: list[tuple[re.Pattern[str], str]]) -> Iterator[Links]:
    """Link the forms that a language's rules make to their lemmas."""
    links = Collector()
    for lemma in lemmas:
        for pattern, replacement in rules:
            form, found = pattern.subn(replacement, lemma)
            if found and len(form) > 1:
                links.add(Relation.INFLECTION, language, form, language, lemma)
    return links.drain()
