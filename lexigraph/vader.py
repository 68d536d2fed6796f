"""A drop-in for vaderSentiment's analyzer that takes a language."""

from collections.abc import Iterator, MutableMapping

from lexigraph.api import load
from lexigraph.lexicons.store import Folder
from lexigraph.scoring.scorer import Scorer

_SCALE = 4


class _Words(MutableMapping[str, float]):
    """VADER's editable `lexicon`, on its scale of -4 to 4. Edits reach only their own analyzer."""

    def __init__(self, lang: str, lexicons: Folder) -> None:
        self._lang, self._lexicons = lang, lexicons
        self._edits: dict[str, float] = {}
        self._scorer: Scorer | None = Scorer(lang, lexicons=lexicons)

    def scorer(self) -> Scorer:
        if self._scorer is None:
            self._scorer = Scorer(self._lang, add=self._edits, lexicons=self._lexicons)
        return self._scorer

    def __getitem__(self, word: str) -> float:
        score = self._edits[word] if word in self._edits else load(self._lang, lexicons=self._lexicons)[word]
        if not score:
            raise KeyError(word)
        return _SCALE * score

    def __setitem__(self, word: str, valence: float) -> None:
        self._edits[word], self._scorer = max(-1.0, min(1.0, valence / _SCALE)), None

    def __delitem__(self, word: str) -> None:
        self[word] = 0 * self[word]

    def __iter__(self) -> Iterator[str]:
        words = dict.fromkeys(load(self._lang, lexicons=self._lexicons), 1.0) | self._edits
        return (word for word, score in words.items() if score)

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
