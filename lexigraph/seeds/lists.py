"""The published English word lists, each as word -> score in [-1, 1]."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from lexigraph.sources.readers import lines

# WordNet's files of animals, artefacts, the body, food, places, objects, plants, amounts, shapes, substances, times.
_CONCRETE = {5, 6, 8, 13, 15, 17, 20, 23, 25, 27, 28}
_PEOPLE = 18
_EMOTICON = re.compile(r">?[:;=]['-]?(?:[()\[\]/\\|*]|\){2,3}|\({2,3})|[:;=][DPp]|</?3|\^_?\^|[xX]D")


class Topic(IntEnum):
    """Where a word's parts of speech differ, the later one here wins."""

    THING = 1  # or a place, or a measure
    OTHER = 2
    PERSON = 3
    NAME = 4  # or a word made from one, such as "Syrian"


def liu(files: list[Path]) -> dict[str, float]:
    signs = defaultdict(list)
    for path in files:
        for word in (line.strip() for line in lines(path) if line.strip() and not line.startswith(";")):
            signs[word].append(1.0 if path.name.startswith("positive") else -1.0)
    return {word: found[0] for word, found in signs.items() if len(set(found)) == 1}


def rated(files: list[Path], largest: float) -> dict[str, float]:
    """VADER's and AFINN's `word<TAB>rating` files."""
    rows = (line.split("\t") for path in files for line in lines(path) if line)
    return {row[0]: float(row[1]) / largest for row in rows}


def emoticons(words: dict[str, float]) -> dict[str, float]:
    """The common emoticons of a list. The rarer ones, such as `8)` and `d:`, are more often something else."""
    return {word: score for word, score in words.items() if _EMOTICON.fullmatch(word)}


def senses(files: list[Path]) -> Iterator[tuple[str, str, int, float, float]]:
    """SentiWordNet's word, part of speech, sense rank and positive and negative scores, for each sense."""
    for line in (line for path in files for line in lines(path) if line[:1].isalpha()):
        part, _, positive, negative, terms, *_ = line.split("\t")
        for word, rank in (term.rsplit("#", 1) for term in terms.split()):
            yield word.replace("_", " "), part, int(rank), float(positive), float(negative)


def topics(files: list[Path]) -> dict[str, Topic]:
    """What each of WordNet's words is mainly about."""
    senses, by_part = {}, defaultdict[str, dict[str, Topic]](dict)
    for path in (path for path in files if path.stem == "data"):
        for offset, file, _, count, *rest in (line.split() for line in lines(path) if line[:1] != " "):
            senses[path.suffix, offset] = int(file), {word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]}
    for path in (path for path in files if path.stem == "index"):
        for word, _, count, *rest in (line.split() for line in lines(path) if line[:1] != " "):
            main = [senses[path.suffix, offset] for offset in rest[-int(count) :][:2]]
            topic = Topic.THING if all(file in _CONCRETE for file, _ in main) else Topic.OTHER
            topic = Topic.PERSON if main[0][0] == _PEOPLE else topic
            by_part[word][path.suffix] = topic if word in main[0][1] else Topic.NAME
    # Nearly any thing can be a verb too.
    return {
        word: max(topic for part, topic in parts.items() if part != ".verb" or len(parts) == 1)
        for word, parts in by_part.items()
    }


def sentiwordnet(files: list[Path]) -> dict[str, float]:
    """Each word's mean over its senses, the commoner ones counting for more."""
    sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for word, _, rank, positive, negative in senses(files):
        sums[word][0] += (positive - negative) / rank
        sums[word][1] += 1 / rank
    return {word: total / weight for word, (total, weight) in sums.items()}
