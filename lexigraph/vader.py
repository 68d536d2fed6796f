"""A drop-in for vaderSentiment's analyzer that takes a language."""

from collections.abc import Iterator, MutableMapping

from lexigraph.api import load
from lexigraph.lexicons.store import Folder
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.own_words import read_words
from lexigraph.scoring.scorer import Scorer

_SCALE = 4


class _Words(MutableMapping[str, float]):
    """VADER's editable `lexicon`, on its scale of -4 to 4. Edits reach only their own analyzer."""

    def __init__(self, lang: str, lexicons: Folder) -> None:
        self._lang, self._lexicons = lang, lexicons
        self._scorer: Scorer | None = Scorer(lang, lexicons=lexicons)
        self._vocabulary = self._scorer.vocabulary
        self._edits: dict[str, tuple[str, float]] = {}  # under their keys, as look-ups ignore case

    def scorer(self) -> Scorer:
        if self._scorer is None:
            self._scorer = Scorer(self._lang, add=dict(self._edits.values()), lexicons=self._lexicons)
        return self._scorer

    def __getitem__(self, word: str) -> float:
        edit = self._edits.get(normaliser(self._vocabulary).key(word)) if isinstance(word, str) else None
        if not (score := edit[1] if edit else load(self._lang, lexicons=self._lexicons)[word]):
            raise KeyError(word)
        return _SCALE * score

    def __setitem__(self, word: str, valence: float) -> None:
        # In this order a NaN stays one, and is refused.
        (edit,) = read_words({word: max(min(valence / _SCALE, 1.0), -1.0)}, "utf-8").items()
        self._edits[normaliser(self._vocabulary).key(word)], self._scorer = edit, None

    def __delitem__(self, word: str) -> None:
        self[word] = 0 * self[word]

    def __iter__(self) -> Iterator[str]:
        words = list(load(self._lang, lexicons=self._lexicons))
        found = {key: (word, 1.0) for key, word in zip(normaliser(self._vocabulary).keys(words), words, strict=True)}
        return (word for word, score in (found | self._edits).values() if score)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class SentimentIntensityAnalyzer:
    """`compound` is Lexigraph's score, to which VADER's usual cut-offs of ±0.05 apply."""

    def __init__(self, lang: str = "en", *, lexicons: Folder = None) -> None:
        self.lexicon = _Words(lang, lexicons)

    def polarity_scores(self, text: str) -> dict[str, float]:
        """`neg`, `neu` and `pos` are shares of the text, in which a token with no evidence counts one."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {type(text).__name__}")
        score, _, positive, negative, _, tokens = self.lexicon.scorer().analyze(text)
        neutral = max(0.0, tokens - positive - negative)
        total = _SCALE * (positive + negative) + neutral or 1.0
        shares = {"neg": _SCALE * negative, "neu": neutral, "pos": _SCALE * positive}
        return {name: round(share / total, 3) for name, share in shares.items()} | {"compound": round(score, 4)}
