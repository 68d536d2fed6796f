"""The functions that most users need."""

from functools import lru_cache
from typing import Any

from lexigraph.errors import UnknownLanguageError
from lexigraph.lexicons.lexicon import Lexicon
from lexigraph.lexicons.store import Folder, Language, Store, open_store
from lexigraph.scoring import mixed, results
from lexigraph.scoring.columns import is_missing
from lexigraph.scoring.results import Match
from lexigraph.scoring.scorer import Scorer, is_one


def score(texts: Any, lang: Any, *, lexicons: Folder = None) -> Any:
    """Score a text, or many, from -1 (negative) to 1 (positive).

    A string gives a float; a list or other iterable a NumPy array; a pandas, Polars or Arrow column
    one of its own kind. `lang` is a code or a name, a column of them, or "auto". A missing text
    gives a missing score, and a text with no evidence 0.0. `lexicons` is a folder from `lexigraph build`.
    """
    scorer = _scorer(texts, lang, lexicons)
    return scorer.score(texts) if scorer else _mixed(texts, lang, lexicons, in_full=False)


def analyze(texts: Any, lang: Any, *, lexicons: Folder = None) -> Any:
    """As `score`, with every field of `Analysis`.

    A list gives a NumPy record array; pandas and Polars columns a data frame; an Arrow column a table.
    """
    scorer = _scorer(texts, lang, lexicons)
    return scorer.analyze(texts) if scorer else _mixed(texts, lang, lexicons, in_full=True)


def matches(text: str | None, lang: str, *, lexicons: Folder = None) -> list[Match]:
    """The words behind one text's score, with their spans and contributions."""
    return _plain_scorer(open_store(lexicons), mixed.detect([text])[0] if lang == mixed.AUTO else lang).matches(text)


def load(lang: str, *, lexicons: Folder = None) -> Lexicon:
    """A language's lexicon, as a read-only mapping from words to scores."""
    store = open_store(lexicons)
    return store.lexicon(store.resolve(lang))


def languages(*, lexicons: Folder = None) -> dict[str, Language]:
    """Each language's code, with its name, size and quality."""
    return open_store(lexicons).languages()


@lru_cache(maxsize=24)
def _plain_scorer(store: Store, lang: str) -> Scorer:
    return Scorer(lang, lexicons=store)


def _scorer(texts: Any, lang: Any, lexicons: Folder) -> Scorer | None:
    if isinstance(lang, str):
        return None if lang == mixed.AUTO else _plain_scorer(open_store(lexicons), lang)
    if is_one(texts) or is_missing(lang):
        raise UnknownLanguageError(f"a language is a code or a name, not {lang!r:.60}")
    return None


def _mixed(texts: Any, lang: Any, lexicons: Folder, *, in_full: bool) -> Any:
    found, unknown = mixed.read_mixed(open_store(lexicons), [texts] if is_one(texts) else texts, lang)
    mixed.warn_of(unknown)
    if is_one(texts):
        return results.analysis(found[0]) if in_full else float(found[0, 0])
    return results.shaped(texts, found, in_full=in_full)
