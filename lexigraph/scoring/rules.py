"""The scorer's few settings, the same for every language."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexigraph.lexicons.rows import Kind, as_numpy, numbers

NEUTRAL_BAND = 0.05
_USUAL_LENGTH = 6


class Rules(NamedTuple):
    """The kernel reads these by position, down to `negative`."""

    scope: float = 3  # tokens that a negator reaches forwards
    reach: float = 2  # and backwards
    not_good: float = 1.2  # a negated positive word counts this much the other way
    not_bad: float = 0.25
    bare_not: float = 0.36  # a negator with nothing polar to negate is a hint of a complaint
    plain_not: float = 0.22  # what is left of that hint, and of a negated word, where no word is polar
    used_not: float = 0.0  # what is left of the hint once the negator has turned a positive word
    stronger: float = 2.0
    weaker: float = 0.7
    before_but: float = 0.4
    after_but: float = 1.2
    asked_good: float = 0.3  # a question seldom praises
    asked_bad: float = 0.9  # but often complains
    polar: float = 0.15  # a weaker word does not use up a negator
    repeats: float = 1  # or 0: a run of one emoji or mark counts once
    guess: float = 1.5  # the weight of a guess from n-grams
    damping: float = 2.5  # keeps a text with little evidence near zero
    baseline: float = 0.0  # added once to a text with any evidence
    negative: float = 1.28  # people use fewer negative words than positive ones, and mean them more
    convexity: float = 0.4  # a mild word says less than its score suggests
    commonness: float = 0.4  # and so does a very common one, which has many uses
    length: float = 0.0  # this power of a word's length scales it, as short words have more meanings
    symbols: float = 1.0  # and this scales emoji and emoticons

    def weigh(self, scores: NDArray[np.float32], zipf: NDArray[np.float32]) -> NDArray[np.float32]:
        """What words with these scores and frequencies add to a text, before any other rule."""
        weights = scores * (2 * np.abs(scores)) ** self.convexity * (1 - self.commonness * np.clip(zipf / 2 - 2, 0, 1))
        return np.asarray(np.where(weights < 0, weights * self.negative, weights))

    def trust(self, rows: pa.Table) -> NDArray[np.float32]:
        """The factor that each row gets for its length, or for being a symbol."""
        factors = np.ones(len(rows), np.float32)
        if self.length:
            import pyarrow.compute as pc

            factors[:] = (as_numpy(pc.utf8_length(rows["word"]), np.float32) / _USUAL_LENGTH) ** self.length
        factors[numbers(rows, "kind") == Kind.SYMBOL] = self.symbols
        return factors


RULES = Rules()
# For reading words as the lexicon scores them.
UNWEIGHTED = Rules(negative=1, convexity=0, commonness=0, guess=1, not_good=1, not_bad=1)
