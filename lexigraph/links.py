"""What readers yield: batches of links and of word frequencies, and the files that hold them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntFlag, auto
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from lexigraph.errors import FormatError
from lexigraph.files.atomic import new_file
from lexigraph.files.manifests import reading

# Vertices that are not words of a language live in these two.
SENSES = "@sense"
EMOJI = "@emoji"
# Two senses that stand for word classes, which never carry polarity.
NAME = "class:name"
FUNCTION_WORD = "class:function"


class Relation(IntFlag):
    """Why one vertex takes its polarity from another. Stored graphs hold these bits: only append."""

    WIKTIONARY = auto()  # a translation table
    DEFINITION = auto()  # the first sense of the word's own Wiktionary entry
    LATER_DEFINITION = auto()
    DEFINES = auto()  # the reverse of both
    WIKTIONARY_PAIR = auto()  # from an entry whose order of senses is lost
    DICTIONARY = auto()
    GLOSSARY = auto()  # a fixed list of common words, translated
    CROWD = auto()
    MACHINE = auto()
    ALIGNMENT = auto()
    TRANSLITERATION = auto()  # a romanisation and its word, or a word and its namesake in a related language
    SYNONYM = auto()
    ANTONYM = auto()
    SENSE = auto()  # a word and a sense of it
    RARE_SENSE = auto()
    MEMBER = auto()  # the reverse of each
    RARE_MEMBER = auto()
    RELATED = auto()  # similar or derived senses
    INFLECTION = auto()  # a form and its lemma
    INFLECTS = auto()
    GLOSS = auto()  # a word inside a definition
    NEGATED = auto()  # a one-way antonym: a negated form, or a word after "not" in a definition
    KEYWORD = auto()  # an emoji and a word that describes it
    WORD_CLASS = auto()
    DESCRIBES = auto()  # the reverse of KEYWORD


R = Relation
NEGATIVE = R.ANTONYM | R.NEGATED
TRANSLATIONS = (R.WIKTIONARY | R.DEFINITION | R.LATER_DEFINITION | R.DEFINES | R.WIKTIONARY_PAIR) | (
    R.DICTIONARY | R.GLOSSARY | R.CROWD | R.MACHINE | R.ALIGNMENT
)
_REVERSE = {
    R.DEFINITION: R.DEFINES,
    R.LATER_DEFINITION: R.DEFINES,
    R.SENSE: R.MEMBER,
    R.RARE_SENSE: R.RARE_MEMBER,
    R.INFLECTION: R.INFLECTS,
    R.KEYWORD: R.DESCRIBES,
    **dict.fromkeys((R.GLOSS, R.NEGATED, R.WORD_CLASS, R.TRANSLITERATION), R(0)),
}


def reverse(relation: Relation) -> Relation:
    """The relation of the edge that a link adds in the other direction; 0 if it adds none."""
    return _REVERSE.get(relation, relation)


class Links(NamedTuple):
    """Each of `words` takes polarity from the one of `others` at the same place."""

    relation: Relation
    language: str
    other_language: str
    words: list[str]
    others: list[str]


class Frequencies(NamedTuple):
    """How common words are, in Zipf units: log10 of their occurrences in a billion words."""

    language: str
    words: list[str]
    zipf: list[float]


Batch = Links | Frequencies


class Collector:
    """Gathers single links into batches."""

    def __init__(self) -> None:
        self._groups: dict[tuple[Relation, str, str], list[str]] = defaultdict(list)

    def add(self, relation: Relation, language: str, word: str, other_language: str, other: str) -> None:
        self._groups[relation, language, other_language] += word, other

    def drain(self) -> Iterator[Links]:
        """Yield what was added since the last call."""
        groups, self._groups = self._groups, defaultdict(list)
        for (relation, language, other_language), pairs in groups.items():
            yield Links(relation, language, other_language, pairs[::2], pairs[1::2])


_VERSION = {b"lexigraph-links": b"1"}
_WORDS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    {
        "relation": pa.uint32(),
        "language": pa.string(),
        "other_language": pa.string(),
        "words": _WORDS,
        "others": _WORDS,
        "zipf": pa.list_(pa.float32()),
    },
    metadata=_VERSION,
)
_WORDS_PER_GROUP = 500_000


def write_batches(batches: Iterable[Batch], path: Path, level: int = 1) -> int:
    """Store batches, a row each, at a zstd level. Returns how many links and frequencies they held."""
    total = written = 0
    rows = []
    options = {"compression": "zstd", "compression_level": level, "use_dictionary": False}
    with new_file(path) as draft, pq.ParquetWriter(draft, _SCHEMA, data_page_size=1 << 24, **options) as writer:
        for batch in batches:
            rows.append(batch._asdict())
            total += len(batch.words)
            if total - written >= _WORDS_PER_GROUP:
                writer.write_table(pa.Table.from_pylist(rows, _SCHEMA))
                rows, written = [], total
        writer.write_table(pa.Table.from_pylist(rows, _SCHEMA))
    return total


def read_batches(path: Path) -> Iterator[Batch]:
    with reading(path), pq.ParquetFile(path) as file:
        if file.schema_arrow.metadata != _VERSION:
            raise FormatError(f"{path} is not a link file of a version that this Lexigraph reads")
        for group in range(file.num_row_groups):
            table = file.read_row_group(group)
            for relation, language, other_language, words, others, zipf in zip(*table.columns, strict=True):
                if relation.is_valid:
                    names = R(relation.as_py()), language.as_py(), other_language.as_py()
                    yield Links(*names, _values(words), _values(others))
                else:
                    yield Frequencies(language.as_py(), _values(words), _values(zipf))


def _values(cell: pa.ListScalar) -> list[Any]:
    return list(cell.values.to_numpy(zero_copy_only=False).tolist())
