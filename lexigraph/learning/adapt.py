"""A lexicon for the user's domain, from a few labels. What it saves is an ordinary folder of lexicons."""

from pathlib import Path

import numpy as np

from lexigraph import __version__
from lexigraph.errors import InputError, UnknownLanguageError
from lexigraph.learning import saving
from lexigraph.learning.corrections import Corrected, corrected
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.weights import flatten
from lexigraph.lexicons.store import SYMBOLS, new_store
from lexigraph.linguistics import codes
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.scorer import rules_for

_COMPRESSION = 3  # the release's level takes ten times as long, to save a tenth


class Adapt(Model):
    """Each language is adapted on its own sets, and only those languages are kept."""

    name = "adapt"

    def _fit(self, sets: list[Examples]) -> None:
        self._found: dict[str, Corrected] = {}
        self._engines: dict[str, Engine] = {}
        self._labels: dict[str, int] = {}
        store = self.resources.store
        for lang in dict.fromkeys(it.lang for it in sets):
            texts = [text for it in sets if it.lang == lang for text in it.texts]
            labels = np.concatenate([it.labels for it in sets if it.lang == lang])
            if labels.max() < 1 or labels.min() > -1:
                raise InputError(f"adapting {codes.name_of(lang)} needs both positive and negative texts in it")
            self._found[lang] = corrected(flatten(store, lang), rules_for(store, lang), texts, labels, lang)
            self._labels[lang] = len(labels)

    def _restore(self, state: State, arrays: saving.Arrays) -> None:
        store = self.resources.store
        self._found = {
            lang: Corrected(store.rows(lang), record.get("weights", (1.0, 1.0)), record.get("rules", {}))
            for lang, record in store.records.items()
        }
        self._engines, self._labels = {}, store.manifest["adapted"]["labels"]

    def _scores(self, texts: list[str], lang: str) -> Floats:
        if lang not in self._found:
            names = ", ".join(map(codes.name_of, self._found))
            raise UnknownLanguageError(f"this lexicon was adapted for {names}, not for {codes.name_of(lang)}")
        if lang not in self._engines:
            rows, sides, changes = self._found[lang]
            rules = rules_for(self.resources.store, lang)._replace(**changes)
            self._engines[lang] = Engine([Layer(rows, sides)], normaliser(lang), rules)
        return self._engines[lang].read(encode_all(texts))[:, reader.RESULT]

    def _write(self, folder: Path) -> None:
        saving.check_free(folder, for_lexicons=True)
        prior = self.resources.store
        about: State = {
            name: prior.manifest[name] for name in ("licence", "seeds", "sources") if name in prior.manifest
        }
        with new_store(folder, {"lexigraph": __version__, **about, "adapted": {"labels": self._labels}}) as writer:
            writer.add(SYMBOLS, prior.rows(SYMBOLS), _COMPRESSION)
            for lang, (rows, sides, rules) in self._found.items():
                # The prior's measured quality no longer holds, and nothing is borrowed any more.
                kept = {key: value for key, value in prior.records.get(lang, {}).items() if key == "endonym"}
                writer.add(lang, rows, _COMPRESSION, **kept, weights=sides, rules=rules)
