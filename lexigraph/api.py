"""The functions that most users need."""

from typing import Any

from lexigraph.errors import UnknownLanguageError
from lexigraph.lexicons.lexicon import Lexicon
from lexigraph.lexicons.store import Folder, Language, open_store
from lexigraph.scoring import columns, mixed, results
from lexigraph.scoring.results import Match
from lexigraph.scoring.scorer import read_any, shared_engine


def score(texts: Any, lang: Any, *, lexicons: Folder = None) -> Any:
    """Score a text, or many, from -1 (negative) to 1 (positive).

    A string gives a float; a list or other iterable a NumPy array; a pandas, Polars or Arrow column
    one of its own kind. `lang` is a code or a name, a column of them, or "auto". A missing text
    gives a missing score, and a text with no evidence 0.0. `lexicons` is a folder from `lexigraph build`.
    """
    return _read(texts, lang, lexicons, False)


def analyze(texts: Any, lang: Any, *, lexicons: Folder = None) -> Any:
    """As `score`, with every field of `Analysis`.

    A list gives a NumPy record array; pandas and Polars columns a data frame; an Arrow column a table.
    """
    return _read(texts, lang, lexicons, True)


def matches(text: str | None, lang: str, *, lexicons: Folder = None) -> list[Match]:
    """The words behind one text's score, with their spans and contributions."""
    return mixed.scorer_for(text, lang, lexicons).matches(text)


def load(lang: str, *, lexicons: Folder = None) -> Lexicon:
    """A language's lexicon, as a read-only mapping from words to scores."""
    store = open_store(lexicons)
    return store.lexicon(store.resolve(lang))


def languages(*, lexicons: Folder = None) -> dict[str, Language]:
    """Each language's code, with its name, size and quality."""
    return open_store(lexicons).languages()


def _read(texts: Any, lang: Any, lexicons: Folder, in_full: bool) -> Any:
    store = open_store(lexicons)
    if isinstance(lang, str):
        if lang != mixed.AUTO:
            return read_any(shared_engine(store, store.vocabulary(lang)), texts, in_full)
    elif columns.is_one(texts) or columns.is_missing(lang):
        raise UnknownLanguageError(f"a language is a code or a name, not {lang!r:.60}")
    found, unknown = mixed.read_mixed(store, texts, lang)
    mixed.warn_of(unknown)
    return results.shaped(texts, found, in_full=in_full)
