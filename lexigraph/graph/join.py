"""Batches of links in, one graph out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexigraph.graph.cognates import Cognates
from lexigraph.graph.edges import Edges
from lexigraph.graph.graph import Graph, spans
from lexigraph.graph.phrases import phrase_links, stem_links
from lexigraph.graph.vocabulary import Vocabulary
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
        found = {code: np.zeros(len(words.numbers), np.int64) for code, words in self.vocabularies.items()}
        for links in (links for links in self.links if links.relation.value & relations):
            np.add.at(found[links.language], links.words, 1)
            np.add.at(found[links.other_language], links.others, 1)
        return found

    def derive(self) -> None:
        if "en" in self.vocabularies:
            self.add(phrase_links(list(self.vocabularies["en"].numbers)))
        translated = self.uses(TRANSLATIONS | Relation.SENSE)
        for language, rules in stem_rules().items():
            if language in self.vocabularies:
                words = zip(self.vocabularies[language].numbers, translated[language], strict=True)
                self.add(stem_links(language, [word for word, uses in words if uses], rules))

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
        keys, spellings = (
            pa.concat_arrays([pa.array([], pa.large_string())] + [found[column] for found in vertices.values()])
            for column in (0, 1)
        )
        return Graph(languages, keys, spellings, zipf[:-1], *edges.to_csr(), {})


def join(batches: Iterable[Batch]) -> Graph:
    """Join links and frequencies, and add the links that follow from them: phrases, stems and cognates."""
    joiner = _Joiner()
    joiner.add(batches)
    joiner.derive()
    graph = joiner.graph()
    cognates = Cognates(graph)
    relatives = cognates.relatives()
    pairs = list(cognates.links(relatives))
    del cognates
    edges = Edges(len(graph), sum(len(words) for words, _ in pairs))
    for words, namesakes in pairs:
        edges.add(Relation.TRANSLITERATION, words, namesakes)
    return replace(_with_edges(graph, *edges.to_csr()), relatives=relatives)


def _with_edges(
    graph: Graph, indptr: NDArray[np.int64], indices: NDArray[np.int32], masks: NDArray[np.uint32]
) -> Graph:
    def matrix(*arrays: NDArray[Any]) -> sparse.csr_matrix:
        return sparse.csr_matrix(arrays, shape=(len(graph), len(graph)))

    old, new = matrix(graph.masks, graph.indices, graph.indptr), matrix(masks, indices, indptr)
    both = old + new  # no reader sets the new bit, so the sum is the union
    return replace(
        graph, indptr=both.indptr.astype(np.int64), indices=both.indices.astype(np.int32, copy=False), masks=both.data
    )
