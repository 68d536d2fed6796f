"""Princeton WordNet 3.0, and the wordnets that share its synsets."""

import re
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import from_tag
from lexigraph.links import NAME, SENSES, Batch, Relation
from lexigraph.sources.entries import Entries
from lexigraph.sources.readers import lines

# Similar to, derived from, pertains to, participle of.
_RELATED = ("&", "+", "\\", "<")
_INSTANCE_OF = "@i"


def _synset(offset: str, part: str) -> str:
    return f"{offset}-{'a' if part == 's' else part}"


def _lemma(text: str) -> str:
    return re.sub(r"\(\w+\)$", "", text).replace("_", " ")


def princeton(files: list[Path]) -> Iterator[Batch]:
    entries = Entries()
    members: dict[str, list[str]] = {}
    pointers: list[tuple[str, str, str, str]] = []
    for path in (path for path in files if path.stem == "data"):
        for line in (line for line in lines(path) if not line.startswith(" ")):
            head, _, gloss = line.partition(" | ")
            offset, _, part, count, *rest = head.split()
            synset, size = _synset(offset, part), 2 * int(count, 16)
            members[synset] = [_lemma(word) for word in rest[:size:2]]
            for at in range(size + 1, size + 1 + 4 * int(rest[size]), 4):
                pointers.append((synset, rest[at], _synset(rest[at + 1], rest[at + 2]), rest[at + 3]))
            entries.translate(Relation.GLOSS, SENSES, synset, "en", gloss.partition('"')[0])
    for words in members.values():
        for at, word in enumerate(words):
            for other in words[:at]:
                entries.add(Relation.SYNONYM, "en", word, "en", other)
    for synset, symbol, target, positions in pointers:
        if symbol == "!":
            word, other = members[synset][int(positions[:2], 16) - 1], members[target][int(positions[2:], 16) - 1]
            entries.add(Relation.ANTONYM, "en", word, "en", other)
            entries.add(Relation.ANTONYM, SENSES, synset, SENSES, target)
        elif symbol in _RELATED:
            entries.add(Relation.RELATED, SENSES, synset, SENSES, target)
        elif symbol == _INSTANCE_OF:
            entries.add(Relation.WORD_CLASS, SENSES, synset, SENSES, NAME)
    for path in (path for path in files if path.stem == "index"):
        for line in (line for line in lines(path) if not line.startswith(" ")):
            word, part, count, *rest = line.split()
            for rank, offset in enumerate(rest[-int(count) :]):
                relation = Relation.RARE_SENSE if rank else Relation.SENSE
                entries.add(relation, "en", _lemma(word), SENSES, _synset(offset, part))
    yield from entries.drain()


def open_multilingual(files: list[Path]) -> Iterator[Batch]:
    """`offset-pos<TAB>type<TAB>lemma` rows of the Open Multilingual Wordnet and its extension."""
    entries = Entries()
    for path in files:
        code = path.stem.rpartition("-")[2]
        if (language := from_tag(code)) in (None, "en"):
            continue
        for line in lines(path):
            synset, kind, word = [*line.split("\t"), "", ""][:3]
            if kind.rpartition(":")[2] == "lemma" and word not in ("GAP", "GAP!", "PSEUDOGAP!"):
                # Chinese marks the boundary before a particle with a plus: 快乐+的.
                word = word.lstrip("!").replace("_", " ").partition("+")[0]
                entries.add(Relation.SENSE, str(language), word, SENSES, _synset(synset[:8], synset[9:]))
        yield from entries.drain()
