"""A lexicon for the user's domain, from a few labels. What it saves is an ordinary folder of lexicons."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from lexigraph import __version__
from lexigraph.errors import InputError, UnknownLanguageError
from lexigraph.learning import saving
from lexigraph.learning.corrections import corrected
from lexigraph.learning.model import Examples, Model, State
from lexigraph.learning.weights import flatten
from lexigraph.lexicons.store import SYMBOLS, new_store
from lexigraph.linguistics import codes
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, Floats, Layer, encode_all
from lexigraph.scoring.kernel import reader

_COMPRESSION = 3  # the release's level takes ten times as long, to save a tenth


class Adapt(Model):
    """Each language is adapted on its own sets, and only those languages are kept."""

    name = "adapt"

    def _fit(self, sets: list[Examples]) -> None:
        self._rows: dict[str, pa.Table] = {}
        self._engines: dict[str, Engine] = {}
        self._labels: dict[str, int] = {}
        for lang in dict.fromkeys(it.lang for it in sets):
            texts = [text for it in sets if it.lang == lang for text in it.texts]
            labels = np.concatenate([it.labels for it in sets if it.lang == lang])
            if labels.max() < 1 or labels.min() > -1:
                raise InputError(f"adapting {codes.name_of(lang)} needs both positive and negative texts in it")
            self._rows[lang] = corrected(flatten(self.resources.store, lang), texts, labels, lang)
            self._labels[lang] = len(labels)

    def _restore(self, state: State, arrays: saving.Arrays) -> None:
        store = self.resources.store
        self._rows, self._engines = {lang: store.rows(lang) for lang in store.records}, {}
        self._labels = store.manifest["adapted"]["labels"]

    def _record(self, lang: str) -> State:
        """What still holds of the prior's record. Its measured quality does not, and nothing is borrowed any more."""
        record = self.resources.store.records.get(lang, {})
        return {key: record[key] for key in ("endonym", "weights") if key in record}

    def _scores(self, texts: list[str], lang: str) -> Floats:
        if lang not in self._rows:
            names = ", ".join(map(codes.name_of, self._rows))
            raise UnknownLanguageError(f"this lexicon was adapted for {names}, not for {codes.name_of(lang)}")
        if lang not in self._engines:
            sides = self._record(lang).get("weights", (1.0, 1.0))
            self._engines[lang] = Engine([Layer(self._rows[lang], sides)], normaliser(lang))
        return self._engines[lang].read(encode_all(texts))[:, reader.RESULT]

    def _write(self, folder: Path) -> None:
        saving.check_free(folder, for_lexicons=True)
        prior = self.resources.store
        about: State = {
            name: prior.manifest[name] for name in ("licence", "seeds", "sources") if name in prior.manifest
        }
        with new_store(folder, {"lexigraph": __version__, **about, "adapted": {"labels": self._labels}}) as writer:
            writer.add(SYMBOLS, prior.rows(SYMBOLS), _COMPRESSION)
            for lang, rows in self._rows.items():
                writer.add(lang, rows, _COMPRESSION, **self._record(lang))
