"""Links from machine translation, as in the paper: each language's frequent words, to and from English."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow.compute as pc

from lexigraph.graph.graph import Graph
from lexigraph.linguistics.codes import require
from lexigraph.links import Links, Relation
from lexigraph.sources.entries import Entries
from lexigraph.translation.services import Service
from lexigraph.translation.translator import Confirm, Job, translate_all


def frequent_words(graph: Graph, language: str, most: int) -> list[str]:
    """A language's commonest single words. Past the end of its frequency list, those with most links come first."""
    span = graph.span(language)
    order = np.lexsort((-np.diff(graph.indptr[span.start : span.stop + 1]), -graph.zipf[span]))
    words = graph.words[span].take(order)
    return list(words.filter(pc.invert(pc.match_substring_regex(words, r"[ \d]")))[:most].to_pylist())


def machine_links(
    graph: Graph, languages: Sequence[str], service: Service, most: int, confirm: Confirm | None = None
) -> Iterator[Links]:
    """Translate the `most` frequent English words into each language, and as many of its own into English."""
    english, entries = frequent_words(graph, "en", most), Entries()
    jobs = [
        job
        for language in languages
        for job in (Job(english, "en", language), Job(frequent_words(graph, require(language), most), language, "en"))
    ]
    for job, translations in zip(jobs, translate_all(jobs, service, confirm), strict=True):
        source, target = require(job.source), require(job.target)
        for word, translation in zip(job.texts, translations, strict=True):
            # Engines copy a word that they do not know.
            if translation.casefold() != word.casefold():
                entries.translate(Relation.MACHINE, source, word, target, translation)
    return entries.drain()
