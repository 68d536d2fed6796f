"""A spaCy component: `nlp.add_pipe("lexigraph")` gives documents, spans and tokens a `._.sentiment_score`."""

from bisect import bisect_left
from sys import maxsize

from lexigraph.errors import MissingExtraError
from lexigraph.scoring.results import score_of
from lexigraph.scoring.scorer import Scorer

try:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token
except ImportError as error:
    raise MissingExtraError("lexigraph.spacy", "spacy") from error

# Plain numbers in user_data survive DocBin and several processes.
_MATCHES = "lexigraph.matches"


def _contributions(doc: Doc, start: int, end: int) -> list[float]:
    starts, values = doc.user_data.get(_MATCHES, ((), ()))
    return list(values[bisect_left(starts, start) : bisect_left(starts, end)])


def _span_score(span: Span) -> float:
    return score_of(_contributions(span.doc, span.start_char, span.end_char))


class Component:
    """A token's score is what the words that start in it add to the text; a span's is that of those words alone."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer

    def __call__(self, doc: Doc) -> Doc:
        matches = self.scorer.matches(doc.text)
        doc.user_data[_MATCHES] = [match.start for match in matches], [match.contribution for match in matches]
        return doc


@Language.factory("lexigraph", default_config={"lang": None, "add": None, "lexicons": None})
def make_component(
    nlp: Language, name: str, lang: str | None, add: dict[str, float] | None, lexicons: str | None
) -> Component:
    """`lang` defaults to the pipeline's language."""
    return Component(Scorer(lang or str(nlp.lang), add=add, lexicons=lexicons))


Doc.set_extension("sentiment_score", getter=lambda doc: score_of(_contributions(doc, 0, maxsize)), force=True)
Span.set_extension("sentiment_score", getter=_span_score, force=True)
Token.set_extension(
    "sentiment_score", getter=lambda it: float(sum(_contributions(it.doc, it.idx, it.idx + len(it)))), force=True
)
