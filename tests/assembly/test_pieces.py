import numpy as np
import pyarrow as pa

from lexigraph.lexicons.rows import entry_rows
from lexigraph.linguistics.spelling import normaliser
from lexigraph.pipeline.assembly import pieces
from lexigraph.scoring.engine import Engine, Layer
from lexigraph.scoring.rules import UNWEIGHTED
from lexigraph.seeds.corpora import Exclusion

RANDOM = np.random.default_rng(0)


def made_up(count):
    return ["".join(RANDOM.choice(list("bcdfghkmpt"), 6)) for _ in range(count)]


def test_affixes_are_learned_with_their_sign():
    stems = dict(zip(made_up(40), np.tile([0.5, -0.5], 20), strict=True))
    words = {
        **stems,
        **{f"{stem}ly": score for stem, score in stems.items()},
        **{f"un{stem}": -score for stem, score in stems.items()},
    }
    words |= {f"{stem}er": RANDOM.choice([0.5, -0.5]) for stem in stems}
    found = pieces.affixes(list(words), np.array(list(words.values()), np.float32))
    assert dict(zip(found["word"].to_pylist(), found["score"].to_pylist(), strict=True)) == {"un": -1, "ly": 1}


def test_the_scorer_reads_the_ngrams_that_the_build_learns():
    words = [stem + ending for ending in ("awes", "yuri", "") for stem in made_up(200)]
    learned = pieces.ngrams(words, np.repeat(np.float32([0.6, -0.6, 0]), 200), np.ones(600, np.float32))
    engine = Engine([Layer(pa.concat_tables([entry_rows({}), learned]))], normaliser("en"), UNWEIGHTED)
    assert engine.read_one("zzzzzzawes")[1] > 0.3 < engine.read_one("zzzzzzyuri")[2]


def test_test_texts_are_recognised_however_they_are_tokenised():
    tests = Exclusion(["It isn't (very) good.", "One two three four five six seven eight nine"])
    assert "it is n't -LRB- very -RRB- good ." in tests
    assert "He said: two three four five six seven eight nine, and left" in tests
    assert "It is good" not in tests
