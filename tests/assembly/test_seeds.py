import numpy as np
import pytest

from lexigraph.seeds import english, lists
from lexigraph.seeds.connotation import connotations
from lexigraph.seeds.lists import Topic


def test_an_unlisted_word_leans_as_the_listed_ones_near_it():
    random = np.random.default_rng(0)
    truth = np.tile([0.6, -0.6, 0.0], 400)
    vectors = (random.normal(size=(1200, 8)) / 8 + np.outer(truth, np.eye(8)[0])).astype(np.float32)
    trust = (np.arange(1200) < 900) * (truth != 0) * 1.0
    found = connotations([vectors], truth * trust, trust, np.full(1200, 2.9))[900:]
    assert found[0::3].mean() > 0.4 and found[1::3].mean() < -0.4 and abs(found[2::3].mean()) < 0.05


def test_wordnet_tells_things_people_and_names(tmp_path):
    senses = {"table": 6, "doctor": 18, "Syrian": 18, "holiday": 28, "luck": 26}
    files = {
        "data.noun": [f"{at:08} {file:02} n 01 {word} 0 000 | x" for at, (word, file) in enumerate(senses.items())],
        "index.noun": [f"{word.lower()} n 1 0 1 0 {at:08}" for at, word in enumerate(senses)],
        "data.verb": ["00000000 42 v 02 table 0 thrive 0 000 | x"],
        "index.verb": [f"{word} v 1 0 1 0 00000000" for word in ("table", "thrive")],
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("  1 licence\n" + "\n".join(lines) + "\n")
    assert lists.topics(list(tmp_path.iterdir())) == {
        **dict.fromkeys(("table", "holiday"), Topic.THING),
        **dict.fromkeys(("luck", "thrive"), Topic.OTHER),
        "doctor": Topic.PERSON,
        "syrian": Topic.NAME,
    }


def test_names_and_function_words_take_nothing_from_their_neighbours():
    pytest.importorskip("simplemma")
    wordfreq = pytest.importorskip("wordfreq")
    common = [word for word in wordfreq.top_n_list("en", 4000)[1000:] if word.isalpha() and len(word) > 6]
    liu = dict.fromkeys(common[::2], 1.0) | dict.fromkeys(common[1::2], -1.0)
    topics = {"thrive": Topic.OTHER, "muffin": Topic.THING, "syrian": Topic.NAME, "the": Topic.OTHER}

    def encode(words):
        return [np.array([[liu.get(word, word in topics), 1] for word in words], np.float32)]

    reviews = [[(common[0], True), (common[1], False)]]
    seeds = english.english_seeds(english.Lists(liu, {}, {}, {}), {}, topics, reviews, encode)
    assert seeds["thrive"][0] > seeds["muffin"][0] > seeds["syrian"][0] == seeds["the"][0] == 0
