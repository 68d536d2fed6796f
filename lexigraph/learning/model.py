"""What all methods share: `fit`, `predict` and `save`."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexigraph.errors import InputError
from lexigraph.evaluation.labelled import signs
from lexigraph.learning import saving
from lexigraph.learning.resources import Resources
from lexigraph.learning.saving import Arrays
from lexigraph.scoring import columns
from lexigraph.scoring.engine import Floats

State = dict[str, Any]
_TEXTS_PER_STEP = 20_000


class Examples(NamedTuple):
    """Labelled texts of one language and domain. Labels are 1, -1 and 0, or as a file may write them."""

    texts: Any
    labels: Any
    lang: str

    def take(self, rows: Sequence[int] | NDArray[np.int64]) -> "Examples":
        return Examples([self.texts[at] for at in rows], self.labels[rows], self.lang)


def _values(column: Any) -> list[Any]:
    found = columns.as_sequence([column] if columns.is_one(column) else column)
    return list(found.to_pylist() if columns.library(found) else found)


def checked(sets: Sequence[Examples], resources: Resources) -> list[Examples]:
    """The sets with lists of texts, arrays of signs and language codes, and without their blank texts."""
    found = []
    for texts, labels, lang in sets:
        texts, labels = list(map(columns.as_text, _values(texts))), _values(labels)
        if len(texts) != len(labels):
            raise InputError(f"there are {len(texts)} texts and {len(labels)} labels")
        if kept := [at for at, text in enumerate(texts) if text.strip()]:
            found.append(Examples(texts, signs(labels, "the labels"), resources.code(lang)).take(kept))
    for sign, name in ((1, "positive"), (-1, "negative")):
        if not any((it.labels == sign).any() for it in found):
            raise InputError(f"there is no {name} text to learn from; give some of each kind")
    return found


@dataclass(eq=False)
class Model(ABC):
    """A method. Its fields are its options."""

    name: ClassVar[str]
    resources: Resources
    seed: int = 0

    def __post_init__(self) -> None:
        self._fitted = False

    def fit(self, *sets: Examples) -> Self:
        """Learn from one or more sets, which may differ in language."""
        self._fit(checked(sets, self.resources))
        self._fitted = True
        return self

    def predict(self, texts: Any, lang: str) -> Any:
        """Scores from -1 to 1, in the shapes that `lexigraph.score` takes and gives."""
        self._require_fit()
        values, code = _values(texts), self.resources.code(lang)
        missing = np.array(list(map(columns.is_missing, values)), bool)
        scores = np.where(missing, np.nan, 0.0)
        values = list(map(columns.as_text, values))
        filled = [at for at, text in enumerate(values) if text.strip()]
        for start in range(0, len(filled), _TEXTS_PER_STEP):
            part = filled[start : start + _TEXTS_PER_STEP]
            scores[part] = self._scores([values[at] for at in part], code)
        return float(scores[0]) if columns.is_one(texts) else columns.like(texts, {"score": scores}, missing)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the model to a folder, which `lexigraph.learning.load` reads."""
        self._require_fit()
        self._write(Path(folder).expanduser())

    def restore(self, state: State, arrays: Arrays) -> Self:
        """Take up what `state` gave."""
        self._restore(state, arrays)
        self._fitted = True
        return self

    def _require_fit(self) -> None:
        if not self._fitted:
            raise InputError("this model has not been fitted")

    def _write(self, folder: Path) -> None:
        state, arrays = self.state()
        saving.write(folder, {"method": self.name, "resources": self.resources.describe(), "state": state}, arrays)

    def state(self) -> tuple[State, Arrays]:
        """All that was learnt, as JSON and arrays."""
        return {}, {}

    def _restore(self, state: State, arrays: Arrays) -> None:  # noqa: B027 - not every method has a state
        pass

    @abstractmethod
    def _fit(self, sets: list[Examples]) -> None: ...

    @abstractmethod
    def _scores(self, texts: list[str], lang: str) -> Floats: ...
