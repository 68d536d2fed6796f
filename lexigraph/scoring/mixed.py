"""Columns whose texts are in several languages: named in a second column, or detected."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from lexigraph.errors import InputError, LexigraphWarning, MissingExtraError
from lexigraph.lexicons.rows import take
from lexigraph.lexicons.store import Folder, Store
from lexigraph.scoring import columns, results
from lexigraph.scoring.engine import Floats
from lexigraph.scoring.scorer import Scorer, read_column, shared_engine

AUTO = "auto"
_DETECTED_CHARACTERS = 2000
_NO_EVIDENCE = -1e30
_FEWEST_SPEAKERS = 100_000
_MOST_NAMED = 5


@cache
def _detector() -> Any:
    try:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier
    except ImportError as error:
        raise MissingExtraError("Detecting the language", "detect") from error
    from langcodes import Language

    detector = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Its languages are about equally likely, so it would take "Awful" for Yoruba and "Horrible" for Basque.
    speakers = [Language.get(code).speaking_population() for code in detector.nb_classes]
    detector.nb_pc = detector.nb_pc + np.log(np.maximum(speakers, _FEWEST_SPEAKERS), dtype=np.float32)
    return detector


def detect(texts: Iterable[Any]) -> list[str]:
    """Each text's language. One with nothing to go by, such as an emoji or "ok", is read as English."""
    classify = _detector().classify
    starts = (columns.as_text(text)[:_DETECTED_CHARACTERS].encode(errors="ignore").decode() for text in texts)
    found = (classify(start) if any(map(str.isalpha, start)) else ("", _NO_EVIDENCE) for start in starts)
    return [code if likelihood > _NO_EVIDENCE and code != "zxx" else "en" for code, likelihood in found]


def scorer_for(text: str | None, lang: str | Scorer, lexicons: Folder) -> Scorer:
    """The scorer for one text, whose language may be `AUTO`."""
    if isinstance(lang, Scorer):
        return lang
    return Scorer(detect([text])[0] if isinstance(lang, str) and lang == AUTO else lang, lexicons=lexicons)


def _listed(column: Any) -> Sequence[Any]:
    column = columns.as_sequence(column)
    return column.to_pylist() if columns.library(column) else list(column)


def read_mixed(store: Store, texts: Any, languages: Any) -> tuple[Floats, Counter[str]]:
    """The kernel's records, and how many texts each language without a lexicon had."""
    indexes = [it.index for it in (texts, languages) if columns.library(it) == "pandas" and hasattr(it, "index")]
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
        raise InputError("the texts and their languages have different indexes; take both from one frame")
    texts = columns.as_column(texts)
    texts = texts if columns.library(texts) else list(texts)
    names = detect(_listed(texts)) if isinstance(languages, str) else _listed(languages)
    if len(names) != len(texts):
        raise InputError(f"there are {len(texts)} texts but {len(names)} languages")
    by_name, by_vocabulary, unknown = defaultdict(list), defaultdict[str, list[int]](list), Counter[str]()
    for row, name in enumerate(names):
        by_name[name if isinstance(name, str) else columns.as_text(name)].append(row)
    for name, rows in by_name.items():
        if vocabulary := store.serves(name):
            by_vocabulary[vocabulary] += rows
        else:
            unknown[name.strip()] += len(rows)
    found = results.missing_results(len(texts))
    for vocabulary, rows in by_vocabulary.items():
        part = take(texts, rows) if columns.library(texts) else [texts[row] for row in rows]
        found[rows] = read_column(shared_engine(store, vocabulary), part)
    return found, unknown


def warn_of(unknown: Counter[str]) -> None:
    if unknown:
        named = unknown.most_common(_MOST_NAMED)
        shown = ", ".join(f"{name[:30]!r} ({count})" if name else f"blank ({count})" for name, count in named)
        shown += f" and {len(unknown) - len(named)} more" * (len(unknown) > len(named))
        message = f"{unknown.total()} of the texts got no score, for a blank or unknown language: {shown}"
        warnings.warn(message, LexigraphWarning, stacklevel=4)
