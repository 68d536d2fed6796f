"""Why a text has its score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lexigraph import display
from lexigraph.lexicons.store import Folder
from lexigraph.scoring import columns, mixed
from lexigraph.scoring.results import Analysis, Match
from lexigraph.scoring.scorer import Scorer

# Most words lean a little. Those that add less than this share one row.
FAINT = 0.02
OWN = "(your word)"
_NAMES = ("word", "weight", "adds", "rules", "seed")


@dataclass(frozen=True, repr=False)
class Explanation:
    """A text with its score and the words behind it. It prints as a table, and shows in colour in a notebook."""

    text: str
    language: str
    analysis: Analysis
    matches: list[Match]
    seeds: Mapping[str, str]

    def _shown(self) -> list[Match]:
        return [it for it in self.matches if abs(it.contribution) >= FAINT]

    def _summary(self) -> str:
        found = self.analysis
        if not self.matches:
            return f"no evidence ({self.language})"
        evidence = f"{found.positive:.2f} for, {found.negative:.2f} against"
        return f"{found.score:+.2f} {found.label} ({self.language}): {evidence}"

    def _rows(self) -> Iterator[tuple[tuple[str, ...], float]]:
        for it in self._shown():
            cells = it.word, f"{it.weight:+.2f}", f"{it.contribution:+.2f}", ", ".join(it.rules)
            yield (*cells, self.seeds.get(it.word, "")), it.contribution
        if faint := [it.contribution for it in self.matches if abs(it.contribution) < FAINT]:
            yield (f"({len(faint)} faint)", "", f"{sum(faint):+.2f}", "", ""), 0.0

    def _pieces(self) -> Iterator[tuple[str, Match | None]]:
        done = 0
        for it in self._shown():
            yield self.text[done : it.start], None
            yield self.text[max(done, it.start) : it.end], it
            done = max(done, it.end)
        yield self.text[done:], None

    def render(self, colour: bool = False) -> str:
        """For a terminal."""
        text = "".join(
            display.coloured(display.printable(piece), it.contribution if it else 0, colour)
            for piece, it in self._pieces()
        )
        cells, values = zip((_NAMES, 0.0), *self._rows(), strict=True)
        table = ["", *display.text_table(cells, values, colour)] if self.matches else []
        return "\n".join([text.rstrip(), self._summary(), *table])

    def html(self) -> str:
        """A fragment with no scripts and no outside styles."""
        text = "".join(
            display.shaded(piece, it.contribution, " ".join([f"{it.contribution:+.2f}", *it.rules]))
            if it
            else display.escaped(piece)
            for piece, it in self._pieces()
        )
        rows = [(display.shaded(cells[0], value), *map(display.escaped, cells[1:])) for cells, value in self._rows()]
        return (
            f'<div><p dir="auto" style="white-space:pre-wrap;font-size:1.15em">{text}</p>'
            f"<p><b>{display.escaped(self._summary())}</b></p>{display.html_table(_NAMES, rows) if rows else ''}</div>"
        )

    def to_dict(self) -> dict[str, Any]:
        words = [it._asdict() | {"seed": self.seeds.get(it.word)} for it in self.matches]
        return {"text": self.text, "language": self.language, **self.analysis._asdict(), "matches": words}

    __repr__ = render
    _repr_html_ = html


def explain(text: str | None, lang: str | Scorer, *, lexicons: Folder = None) -> Explanation:
    """Each word's contribution to a text's score, the rules that changed it, and the seed that its score came from.

    `lang` may be a `Scorer` with words of your own.
    """
    text = columns.as_text(text)
    scorer = mixed.scorer_for(text, lang, lexicons)
    found, seeds = scorer.matches(text), {}
    lexicon = scorer.store.lexicon(scorer.language) if scorer.vocabulary in scorer.store.records else None
    for word in {it.word for it in found if it.word and it.weight and "borrowed" not in it.rules}:
        if scorer.is_own(word):
            seeds[word] = OWN
        elif lexicon and (seed := lexicon.seed(word)):
            seeds[word] = seed
    return Explanation(text, scorer.language, scorer.analyze(text), found, seeds)
