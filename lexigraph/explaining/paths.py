"""The strongest paths through a built graph from a word to the seeds."""

import heapq
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexigraph.links import Relation as R

if TYPE_CHECKING:
    from lexigraph.graph.graph import Graph

MOST_LINKS = 6  # as many as propagation has rounds
_MOST_VISITS = 4000
_FAINTEST = 0.01  # beside the strongest path
_SOURCES = {
    R.WIKTIONARY: "Wiktionary translation",
    R.DEFINITION | R.LATER_DEFINITION | R.DEFINES: "Wiktionary definition",
    R.WIKTIONARY_PAIR: "Wiktionary entry",
    R.CROWD: "crowdsourced dictionary",
    R.MACHINE: "machine translation",
    R.ALIGNMENT: "aligned text",
    R.SENSE | R.RARE_SENSE | R.MEMBER | R.RARE_MEMBER: "wordnet sense",
    R.RELATED: "wordnet relation",
    R.INFLECTION | R.INFLECTS: "inflection",
    R.GLOSS: "word in a definition",
    R.NEGATED: "negation",
    R.KEYWORD: "emoji keyword",
}


class Step(NamedTuple):
    """A link and the word that it leads to. `share` is its signed part of all the weight at the word before."""

    language: str
    word: str
    share: float
    sources: tuple[str, ...]


class SeedPath(NamedTuple):
    """Links that end at a seed. `strength` is the seed's score times each link's share."""

    strength: float
    seed_score: float
    steps: tuple[Step, ...]


def sources_of(mask: int) -> tuple[str, ...]:
    """The kinds of source that attest a link."""
    names = (
        next((name for kinds, name in _SOURCES.items() if relation & kinds), str(relation.name).lower())
        for relation in R(mask)
    )
    return tuple(dict.fromkeys(name.replace("_", " ") for name in names))


def strongest_paths(
    graph: "Graph",
    start: int,
    weigh: Callable[[NDArray[np.uint32]], NDArray[np.float32]],
    seed_score: Callable[[int], float],
    most: int,
) -> list[SeedPath]:
    """The best path to each of the `most` strongest seeds. A best-first search, which reads only the rows it visits."""
    order, seen, found = count(), set[int](), list[SeedPath]()
    # A trail is the edge and share of each link so far. A score marks a finished path.
    queue: list[tuple[float, int, int, tuple[tuple[int, float], ...], float]] = [(-1.0, next(order), start, (), 0.0)]
    while queue and len(found) < most:
        rank, _, vertex, trail, score = heapq.heappop(queue)
        if found and -rank < _FAINTEST * abs(found[0].strength):
            break
        if score:
            steps = tuple(
                Step(*graph.name(graph.indices[edge]), share, sources_of(int(graph.masks[edge])))
                for edge, share in trail
            )
            found.append(SeedPath(score * float(np.prod([step.share for step in steps])), score, steps))
        elif vertex not in seen and len(seen) < _MOST_VISITS:
            seen.add(vertex)
            if trail and (score := seed_score(vertex)):
                heapq.heappush(queue, (rank * abs(score), next(order), vertex, trail, score))
            elif len(trail) < MOST_LINKS:
                first, last = graph.indptr[vertex : vertex + 2].tolist()
                weights = weigh(graph.masks[first:last])
                shares = (weights / (np.abs(weights).sum() or 1)).tolist()
                for edge, other, share in zip(
                    range(first, last), graph.indices[first:last].tolist(), shares, strict=True
                ):
                    if share and other not in seen:
                        heapq.heappush(queue, (rank * abs(share), next(order), other, (*trail, (edge, share)), 0.0))
    return found
