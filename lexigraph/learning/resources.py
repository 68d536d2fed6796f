"""The lexicons, graph and encoder that models draw on. Each is opened on first use, and models can share them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import UnknownLanguageError
from lexigraph.lexicons.store import Folder, Store, open_store
from lexigraph.linguistics import codes

if TYPE_CHECKING:
    from lexigraph.learning.bridge import Bridge
    from lexigraph.learning.neural.bert import Bert

ENCODER = "sentence-transformers/LaBSE"
# Texts, their language and the wanted one, to translated texts.
Translator = Callable[[list[str], str, str], list[str]]


@dataclass(eq=False)
class Resources:
    """`graph` is a saved graph's folder; without one it is built from `sources`, as `lexigraph build` does."""

    lexicons: Folder = None
    graph: Folder = None
    sources: Sequence[str] = ()
    mirror: Folder = None
    encoder: str = ENCODER
    translator: Translator | None = None
    # A dictionary here keeps each text's encoding, for texts that several models will read.
    encodings: dict[str, NDArray[np.float32]] | None = field(default=None, repr=False)

    def describe(self) -> dict[str, Any]:
        """What a saved model keeps, to find the same resources from any working folder."""
        folders = {name: getattr(self, name) for name in ("lexicons", "graph", "mirror")}
        found = {name: folder and str(Path(folder).expanduser().resolve()) for name, folder in folders.items()}
        encoder = str(Path(self.encoder).resolve()) if Path(self.encoder).is_dir() else self.encoder
        return {**found, "sources": list(self.sources), "encoder": encoder}

    @cached_property
    def store(self) -> Store:
        return open_store(self.lexicons)

    def code(self, lang: str) -> str:
        """The code under which lexicons and the graph keep a language. It need not have a lexicon."""
        if not isinstance(lang, str):
            raise UnknownLanguageError(f"a language is a code or a name, not {lang!r:.60}")
        return self.store.serves(lang) or codes.identify(lang) or self.store.vocabulary(lang)

    @cached_property
    def bridge(self) -> "Bridge":
        from lexigraph.graph.graph import Graph
        from lexigraph.learning.bridge import Bridge
        from lexigraph.pipeline.stages import cached_graph, chosen_sources, gather

        if self.graph:
            return Bridge(Graph.open(Path(self.graph).expanduser()))
        mirror = Path(self.mirror).expanduser() if self.mirror else None
        return Bridge(cached_graph(gather(chosen_sources(self.sources, mirror), mirror)))

    @cached_property
    def _bert(self) -> "Bert":
        from lexigraph.learning.neural.bert import Bert

        return Bert(self.encoder)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The pretrained encoder's vector for each text."""
        known = {} if self.encodings is None else self.encodings
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, self._bert.embed(new), strict=True))
        return np.array([known[text] for text in texts], np.float32)
