"""Why a word has its score."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexigraph import display
from lexigraph.errors import InputError, MissingExtraError
from lexigraph.explaining.paths import SeedPath, strongest_paths
from lexigraph.lexicons.lexicon import Entry
from lexigraph.lexicons.store import Folder, Store, open_store
from lexigraph.links import SENSES, Relation

if TYPE_CHECKING:
    from lexigraph.graph.graph import Graph

_KINDS = {
    "base": "a dictionary word",
    "form": "an inflected form",
    "guess": "a frequent word in no dictionary",
    "variant": "a word without its diacritics",
}
_NAMES = ("strength", "seed", "path")
Node = tuple[str, str]


def label(node: Node) -> str:
    language, word = node
    return f"[{word}]" if language == SENSES else f"{word} ({language.lstrip('@')})"


@dataclass(frozen=True, repr=False)
class WordExplanation:
    """A word's entry, if it has one, and its strongest paths to seeds, if a graph was given."""

    word: str
    language: str
    entry: Entry | None
    seed_language: str
    paths: list[SeedPath] | None

    def _facts(self) -> list[str]:
        if not (entry := self.entry):
            return ["not an entry: it is neutral, too doubtful or unknown"]
        frequency = f", Zipf frequency {entry.zipf:g}" if entry.zipf else ""
        if self.language == self.seed_language and entry.seed == entry.word:
            origin = "It is a seed."
        elif entry.seed:
            origin = f"Most of its score comes from the seed {label((self.seed_language, entry.seed))}."
        else:
            origin = "No single seed accounts for its score."
        kind = _KINDS.get(entry.kind, entry.kind)
        return [f"{entry.score:+.2f}, confidence {entry.confidence:.2f}; {kind}{frequency}", origin]

    def _ending(self) -> list[str]:
        return ["No path of the graph leads from it to a seed."] if self.paths == [] else []

    def _rows(self) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
        for path in self.paths or ():
            links = [(", ".join(step.sources), label(step[:2])) for step in path.steps]
            yield f"{path.strength:+.2g}", f"{path.steps[-1].word} {path.seed_score:+.2f}", links

    def render(self, colour: bool = False) -> str:
        """For a terminal."""
        name = display.printable(label((self.language, self.word)))
        facts = display.printable("\n".join(self._facts() + self._ending()))
        lines = [f"{display.coloured(name, self.entry.score if self.entry else 0, colour)}: {facts}"]
        if self.paths:
            rows = [(*cells, " ".join(f"--{how}--> {to}" for how, to in links)) for *cells, links in self._rows()]
            lines += ["", *display.text_table([_NAMES, *rows], [0, *(it.strength for it in self.paths)], colour)]
        return "\n".join(lines)

    def html(self) -> str:
        """A fragment with no scripts and no outside styles."""
        rows = [
            (
                strength,
                display.shaded(seed, path.seed_score),
                " ".join(f"<small>{how}</small> → <b><bdi>{display.escaped(to)}</bdi></b>" for how, to in links),
            )
            for path, (strength, seed, links) in zip(self.paths or (), self._rows(), strict=True)
        ]
        name = display.shaded(self.word, self.entry.score if self.entry else 0)
        facts = "<br>".join(map(display.escaped, self._facts() + self._ending()))
        table = display.html_table(_NAMES, rows) if rows else ""
        return f"<div><p><b><bdi>{name}</bdi></b> ({display.escaped(self.language)}): {facts}</p>{table}</div>"

    def to_dict(self) -> dict[str, Any]:
        paths = [it._asdict() | {"steps": [step._asdict() for step in it.steps]} for it in self.paths or ()]
        entry = self.entry._asdict() if self.entry else None
        return {"word": self.word, "language": self.language, "entry": entry, "paths": paths}

    def neighbourhood(self) -> tuple[dict[Node, float | None], dict[tuple[Node, Node], dict[str, Any]]]:
        """The words on the paths, with the scores of this word and the seeds; and the links, which point seedwards."""
        if self.paths is None:
            raise InputError("paths need a graph: use a build of your own, or its folder from `build --save-graph`")
        start = self.language, self.word
        nodes: dict[Node, float | None] = {start: self.entry.score if self.entry else None}
        links = {}
        for path in self.paths:
            before = start
            for step in path.steps:
                nodes.setdefault(step[:2], path.seed_score if step is path.steps[-1] else None)
                links[before, step[:2]] = {"weight": step.share, "sources": ", ".join(step.sources)}
                before = step[:2]
        return nodes, links

    def to_networkx(self) -> Any:
        """A DiGraph of the paths. Nodes are named "de:gut"; edges have a signed `weight` and their `sources`."""
        try:
            import networkx
        except ImportError as error:
            raise MissingExtraError("to_networkx", "plot") from error
        (nodes, links), graph = self.neighbourhood(), networkx.DiGraph()
        for at, (node, score) in enumerate(nodes.items()):
            scored = {} if score is None else {"score": score}
            graph.add_node(":".join(node), language=node[0], word=node[1], seed=bool(at and scored), **scored)
        graph.add_edges_from((":".join(one), ":".join(other), facts) for (one, other), facts in links.items())
        return graph

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Save a picture of the paths, as PNG, SVG or PDF."""
        from lexigraph.explaining.picture import draw_tree

        nodes, links = self.neighbourhood()
        draw_tree(path, {node: (label(node), score) for node, score in nodes.items()}, links)

    __repr__ = render
    _repr_html_ = html


def explain_word(
    word: str, lang: str, *, graph: Folder = None, paths: int = 8, lexicons: Folder = None
) -> WordExplanation:
    """A word's score and main seed and, with the build's graph, its strongest `paths` to seeds.

    `graph` is a folder from `build --save-graph`. Without one, that of `lexicons` is used while it is in the cache.
    """
    if not isinstance(word, str):
        raise InputError(f"a word must be a string, not {type(word).__name__}")
    store = open_store(lexicons)
    lexicon = store.lexicon(lang)
    entry = lexicon.entry(word) if word in lexicon else None
    seed_language = store.manifest.get("settings", {}).get("seed_language", "en")
    seed_language = store.serves(seed_language) or seed_language
    opened = _graph(store, graph, seed_language)
    found = None if opened is None else _paths(store, opened, store.vocabulary(lang), word, seed_language, paths)
    return WordExplanation(entry.word if entry else word, lexicon.language, entry, seed_language, found)


def _graph(store: Store, folder: Folder, seed_language: str) -> "Graph | None":
    if folder is not None:
        from lexigraph.graph.graph import Graph

        return Graph.open(Path(folder).expanduser())
    # Few have the release's graph, and looking for it would double the time of an answer.
    if store is open_store() or not store.serves(seed_language):
        return None
    from lexigraph.pipeline.stages import graph_of

    return graph_of(store)


def _paths(store: Store, graph: "Graph", language: str, word: str, seed_language: str, most: int) -> list[SeedPath]:
    from lexigraph.graph.weights import weigh
    from lexigraph.pipeline.scores import agreement

    settings = store.manifest.get("settings", {})
    if "relation_weights" not in settings:
        raise InputError(f"{store.folder} does not record the weights of a build, which paths need")
    if (start := int(graph.find(language, [word])[0])) < 0:
        return []
    weights = {Relation[name.upper()]: weight for name, weight in settings["relation_weights"].items()}
    further = agreement(settings["preset"], settings["method"])
    seeds = store.lexicon(seed_language).seeds()
    theirs = graph.languages.get(seed_language, range(0))
    return strongest_paths(
        graph,
        start,
        lambda masks: weigh(masks, weights, further),
        lambda vertex: seeds.get(graph.words[vertex].as_py(), 0.0) if vertex in theirs else 0.0,
        most,
    )
