"""Whose words the scorer tries after a language's own."""

from collections.abc import Mapping

from lexigraph.graph.graph import Graph

# Someone who switches language mostly does so for a word that matters.
WEIGHT = 1.25
_MOST_RELATIVES = 2
# A country's main language fills the gaps of one that is at least this many times less well described.
_MUCH_LARGER = 4


def borrows(graph: Graph, sizes: Mapping[str, int], code: str, main_language: str | None) -> dict[str, float]:
    """Better described relatives, then the main language of the country, then English."""
    size = sizes.get(code, 0)
    others = [other for other in graph.relatives.get(code, {}) if sizes.get(other, 0) > size][:_MOST_RELATIVES]
    if main_language and main_language != "en" and sizes.get(main_language, 0) > _MUCH_LARGER * size:
        others.append(main_language)
    return {other: WEIGHT for other in [*others, "en"] if other != code}
