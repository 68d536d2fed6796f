"""Batches of links in, one graph out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.graph.cognates import Cognates
from lexigraph.graph.edges import Edges, union
from lexigraph.graph.graph import Graph, spans
from lexigraph.graph.phrases import phrase_links, stem_links
from lexigraph.graph.vocabulary import Vocabulary, strings
from lexigraph.linguistics.grammar import stem_rules
from lexigraph.links import TRANSLATIONS, Batch, Frequencies, Relation, reverse
from lexigraph.progress import counted


class _Numbered(NamedTuple):
    relation: Relation
    language: str
    other_language: str
    words: NDArray[np.int32]
    others: NDArray[np.int32]


class _Joiner:
    def __init__(self) -> None:
        self.vocabularies: dict[str, Vocabulary] = {}
        self.links: list[_Numbered] = []
        self.frequencies: list[tuple[str, NDArray[np.int32], NDArray[np.float32]]] = []

    def number(self, language: str, words: list[str]) -> NDArray[np.int32]:
        if language not in self.vocabularies:
            self.vocabularies[language] = Vocabulary(language)
        return self.vocabularies[language].number(words)

    def add(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            words = self.number(batch.language, batch.words)
            if isinstance(batch, Frequencies):
                self.frequencies.append((batch.language, words, np.array(batch.zipf, np.float32)))
            else:
                self.links.append(_Numbered(*batch[:3], words, self.number(batch.other_language, batch.others)))

    def uses(self, relations: int = -1) -> dict[str, NDArray[np.int64]]:
        """How many links with one of these relations each spelling has."""
        found = {code: np.zeros(len(words.spellings()), np.int64) for code, words in self.vocabularies.items()}
        for links in (links for links in self.links if links.relation.value & relations):
            np.add.at(found[links.language], links.words, 1)
            np.add.at(found[links.other_language], links.others, 1)
        return found

    def derive(self) -> None:
        if "en" in self.vocabularies:
            self.add(phrase_links(self.vocabularies["en"].spellings().to_pylist()))
        translated = self.uses(TRANSLATIONS | Relation.SENSE)
        for language, rules in stem_rules().items():
            if language in self.vocabularies:
                lemmas = self.vocabularies[language].spellings().filter(translated[language] > 0)
                self.add(stem_links(language, lemmas.to_pylist(), rules))

    def graph(self) -> Graph:
        uses = self.uses()
        vertices = {
            code: self.vocabularies.pop(code).vertices(uses.pop(code))
            for code in counted(sorted(self.vocabularies), "normalising languages")
        }
        languages = spans({code: len(found.keys) for code, found in vertices.items()})
        size = sum(map(len, languages.values()))

        def place(language: str, numbers: NDArray[np.int32]) -> NDArray[np.int32]:
            found = vertices[language].places[numbers]
            return np.where(found < 0, -1, found + languages[language].start)

        # The spare last cell takes whatever is said of vertex -1.
        zipf, has_meaning = np.zeros(size + 1, np.float32), np.zeros(size + 1, bool)
        for language, numbers, values in self.frequencies:
            np.maximum.at(zipf, place(language, numbers), values)
        for links in (links for links in self.links if links.relation & (TRANSLATIONS | Relation.SENSE)):
            has_meaning[place(links.language, links.words)] = True
            has_meaning[place(links.other_language, links.others)] = True
        edges = Edges(size, 2 * sum(len(links.words) for links in self.links))
        while self.links:
            links = self.links.pop()
            words, others = place(links.language, links.words), place(links.other_language, links.others)
            edges.add(links.relation, words, others)
            if links.relation == Relation.INFLECTION:
                # A form that no dictionary has could only echo its lemma.
                words = np.where(has_meaning[words], words, -1)
            if back := reverse(links.relation):
                edges.add(back, others, words)
        csr = edges.to_csr()
        del edges
        # Each column is let go once it is copied, so that the words are never all held twice.
        keys, spellings = ([found[column] for found in vertices.values()] for column in (0, 1))
        vertices.clear()
        keys = strings(keys)
        pa.default_memory_pool().release_unused()
        return Graph(languages, keys, strings(spellings), zipf[:-1], *csr, {})


def join_links(batches: Iterable[Batch]) -> Graph:
    """Join links and frequencies, with the links that follow from phrases and stems."""
    joiner = _Joiner()
    joiner.add(batches)
    joiner.derive()
    graph = joiner.graph()
    pa.default_memory_pool().release_unused()
    return graph


def with_cognates(graph: Graph, languages: Collection[str]) -> Graph:
    """The graph with the relatives of some languages, and links to their words' namesakes in those."""
    cognates = Cognates(graph)
    relatives = {code: others for code, others in cognates.relatives().items() if code in languages}
    pairs = list(cognates.links(relatives))
    del cognates
    edges = Edges(len(graph), sum(len(words) for words, _ in pairs))
    for words, namesakes in pairs:
        edges.add(Relation.TRANSLITERATION, words, namesakes)
    indptr, indices, masks = union((graph.indptr, graph.indices, graph.masks), edges.to_csr())
    return replace(graph, indptr=indptr, indices=indices, masks=masks, relatives=graph.relatives | relatives)


def join(batches: Iterable[Batch]) -> Graph:
    """Join links and frequencies, and add the links that follow from them: phrases, stems and cognates."""
    graph = join_links(batches)
    return with_cognates(graph, graph.languages)
