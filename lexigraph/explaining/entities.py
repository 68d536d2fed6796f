"""Sentiment towards named entities: each scored word is credited to the name that it most likely bears on."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex

from lexigraph.errors import InputError
from lexigraph.lexicons.rows import Kind, of_kinds
from lexigraph.lexicons.store import Folder, Store
from lexigraph.linguistics.spelling import Normaliser, normaliser
from lexigraph.scoring import columns, mixed
from lexigraph.scoring.results import Match, score_of
from lexigraph.scoring.rules import RULES
from lexigraph.scoring.scorer import Scorer

Names = str | Iterable[str] | Mapping[str, str | Iterable[str]]
Span = tuple[int, int]
Mention = tuple[int, int, str]
_UNSPACED = r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
_WORD = regex.compile(rf"(?V1){_LETTER}+|[{_UNSPACED}&&\p{{L}}]{{1,2}}")
_SPACES = regex.compile(r"\s{2,}")
_ENDING = regex.compile(f"(?V1){_LETTER}*")
# Korean writes a particle straight after a name.
_INSIDE_A_WORD = regex.compile(rf"(?V1)(?<=[{_LETTER}--\p{{Hangul}}]){_LETTER}")
# A sentence takes along the emoji after its stop. A title or an initial before a name (Dr. _) ends none.
_SENTENCE_END = regex.compile(
    r"(?:(?!(?<=\b\p{Lu}\p{Ll}{0,3})\. ?_)(?:\.(?!\w)|[\p{STerm}--\.])|\n)\W*+",
    regex.V1,
)
_PAUSE = regex.compile(r"(?<!\d)[,:]|[,:](?!\d)|[;—–，、；：،؛]")


class Towards(NamedTuple):
    """A name's score, the spans that mention it, and the words credited to it. With no mention, the score is NaN."""

    score: float
    mentions: list[Span]
    matches: list[Match]


class _Group(NamedTuple):
    """Names that stand together, as in "Ann and Bo", and share what is said of them."""

    start: int
    end: int
    names: set[str]


def towards(text: str | None, names: Names, lang: str | Scorer, *, lexicons: Folder = None) -> dict[str, Towards]:
    """Score what a text says about each name. A mapping gives other spellings; a final * matches any ending."""
    text = columns.as_text(text)
    scorer, spellings = mixed.scorer_for(text, lang, lexicons), _spellings(names)
    folded = _Folded(text, normaliser(scorer.vocabulary))
    mentions = folded.find({form: name for name, forms in spellings.items() for form in forms})
    contrasts = folded.find(dict.fromkeys(_contrast_words(scorer.store, scorer.vocabulary), ""))
    outline = _masked(text, mentions, "_")
    sentences = [0, *(found.end() for found in _SENTENCE_END.finditer(outline)), len(text) + 1]
    # "Ann is kind but Bo is rude" takes nothing from Ann, so that "but" is read as a comma.
    neutral = _masked(text, [it for it in contrasts if _turns_to_another(it[0], mentions, sentences)], ",")
    # A name is no opinion, though it may be spelled like one: Best Buy, Hope.
    matches = [it for it in scorer.matches(_masked(neutral, mentions, " ")) if it.word]
    layout = _Layout(outline, sentences, [start for start, _, _ in contrasts], matches, mentions)
    credited, spans = defaultdict(list), defaultdict(list)
    for match in matches:
        for name in layout.subject(match):
            credited[name].append(match._replace(word=text[match.start : match.end]))
    for start, end, name in mentions:
        spans[name].append((start, end))
    return {name: Towards(_score(credited[name], spans[name]), spans[name], credited[name]) for name in spellings}


def _turns_to_another(place: int, mentions: Sequence[Mention], sentences: Sequence[int]) -> bool:
    at, (opens, closes) = bisect_left(mentions, (place,)), _around(sentences, place)
    return len({name for start, _, name in mentions[max(0, at - 1) : at + 1] if opens <= start < closes}) == 2


def _score(matches: Sequence[Match], mentions: Sequence[Span]) -> float:
    return score_of([match.contribution for match in matches]) if mentions else float("nan")


def _spellings(names: Names) -> dict[str, list[str]]:
    given = names if isinstance(names, Mapping) else dict.fromkeys([names] if isinstance(names, str) else names, ())
    found = {name: [name, *([others] if isinstance(others, str) else others)] for name, others in given.items()}
    for form in (form for forms in found.values() for form in forms):
        if not isinstance(form, str) or not form.strip(" *\t\n"):
            raise InputError(f"a name must be a string with something in it, not {form!r:.60}")
    return found


@lru_cache(maxsize=64)
def _contrast_words(store: Store, vocabulary: str) -> list[str]:
    if vocabulary not in store.records:
        return []
    return list(of_kinds(store.rows(vocabulary, ("word", "kind")), [Kind.BUT])["word"].to_pylist())


def _masked(text: str, mentions: Iterable[Mention], filler: str) -> str:
    parts, done = list[str](), 0
    for start, end, _ in mentions:
        parts += text[done:start], filler * (end - max(start, done))
        done = end
    return "".join([*parts, text[done:]])


class _Folded:
    """A text as it is compared, with the way back to its own characters."""

    def __init__(self, text: str, spelling: Normaliser) -> None:
        self._fold = cache(lambda character: " " if character.isspace() else spelling.fold(character))
        parts = list(map(self._fold, text))
        for run in _SPACES.finditer(text):
            parts[run.start() : run.end()] = [" ", *[""] * (len(run[0]) - 1)]
        self._text, self._ends = "".join(parts), list(accumulate(map(len, parts)))

    def find(self, names: Mapping[str, str]) -> list[Mention]:
        """Where these spellings occur, and whose they are. The longest wins."""
        forms = {" ".join("".join(map(self._fold, form)).split()): name for form, name in names.items()}
        # Look-ups by length take the same time for any number of names, which one pattern of them all would not.
        sizes = defaultdict(set)
        for stem in filter(None, (form.rstrip("*") for form in forms)):
            sizes[stem[0]].add(len(stem))
        longest_first = {first: sorted(found, reverse=True) for first, found in sizes.items()}
        mentions, done = [], 0
        for first in _word_starts("".join(sorted(sizes))).finditer(self._text) if sizes else ():
            if (start := first.start()) >= done and (found := self._name_at(start, longest_first[first[0]], forms)):
                done, name = found
                mentions.append((bisect_right(self._ends, start), bisect_left(self._ends, done) + 1, name))
        return mentions

    def _name_at(self, start: int, sizes: Iterable[int], forms: Mapping[str, str]) -> tuple[int, str] | None:
        for size in sizes:
            stem = self._text[start : start + size]
            if stem in forms and not _INSIDE_A_WORD.match(self._text, end := start + len(stem)):
                return end, forms[stem]
            if stem + "*" in forms and (ending := _ENDING.match(self._text, start + len(stem))):
                return ending.end(), forms[stem + "*"]
        return None


@lru_cache(maxsize=64)
def _word_starts(characters: str) -> "regex.Pattern[str]":
    listed = "".join(f"\\U{ord(character):08x}" for character in characters)
    return regex.compile(f"(?V1)[{listed}](?<!{_LETTER}{_LETTER})")


class _Layout:
    """Where a text's sentences, clauses, words, opinions and names lie."""

    def __init__(
        self,
        text: str,
        sentences: list[int],
        contrasts: list[int],
        matches: Sequence[Match],
        mentions: Sequence[Mention],
    ) -> None:
        self._sentences = sentences
        self._breaks = sorted({*self._sentences, *contrasts})
        self._clauses = sorted({*self._breaks, *(found.end() for found in _PAUSE.finditer(text))})
        self._words = [found.start() for found in _WORD.finditer(text)]
        self._opinions = [match.start for match in matches if abs(match.contribution) >= RULES.polar]
        self._groups: list[_Group] = []
        for start, end, name in mentions:
            if self._groups and self._stand_together(self._groups[-1], start, end):
                self._groups[-1].names.add(name)
                self._groups[-1] = self._groups[-1]._replace(end=end)
            else:
                self._groups.append(_Group(start, end, {name}))
        self._starts = [group.start for group in self._groups]

    def _stand_together(self, left: _Group, start: int, end: int) -> bool:
        if _count(self._words, left.end, start) > 1 or _count(self._opinions, left.end, start):
            return False
        if _count(self._breaks, left.end, start + 1):
            return False
        # "I love Ann and Bo is rude": each has an opinion of its own.
        opens, closes = _around(self._clauses, left.start)[0], _around(self._clauses, start)[1]
        return not (_count(self._opinions, opens, left.start) and _count(self._opinions, end, closes))

    def subject(self, match: Match) -> set[str]:
        """The names that a word bears on: some of its clause, or else of its sentence."""
        for bounds in (self._clauses, self._sentences):
            opens, closes = _around(bounds, match.start)
            at = bisect_right(self._starts, match.start)
            before = self._groups[at - 1] if at and self._groups[at - 1].end > opens else None
            after = self._groups[at] if at < len(self._groups) and self._groups[at].start < closes else None
            if before and after and bounds is self._clauses:
                return (before if self._looks_back(match, before, after, opens, closes) else after).names
            if group := before or after:
                return group.names
        return set()

    def _looks_back(self, match: Match, before: _Group, after: _Group, opens: int, closes: int) -> bool:
        # In "Ann is kind and Bo is rude" opinions follow their names; in "I love Ann and hate Bo" they lead.
        first = self._groups[bisect_left(self._starts, opens)]
        last = self._groups[bisect_left(self._starts, closes) - 1]
        leads, follows = _count(self._opinions, opens, first.start) > 0, _count(self._opinions, last.end, closes) > 0
        if leads != follows:
            return follows
        # A tie goes to the later name, which in "Ann hates Bo" is the object.
        return _count(self._words, before.end, match.start) < _count(self._words, match.end, after.start)


def _count(places: Sequence[int], start: int, end: int) -> int:
    return max(0, bisect_left(places, end) - bisect_left(places, start))


def _around(bounds: Sequence[int], place: int) -> Span:
    at = bisect_right(bounds, place)
    return bounds[at - 1], bounds[at]
