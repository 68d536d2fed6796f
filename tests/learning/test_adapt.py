import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexigraph
from lexigraph.errors import InputError, UnknownLanguageError
from lexigraph.learning import Examples, Resources, create
from lexigraph.learning.weights import flatten, weights_of, with_weights
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import open_store


@pytest.fixture
def adapted(resources, tmp_path):
    def adapted(good, bad, lang="de", repeat=15, neutral=()):
        labels = ([1] * len(good) + [-1] * len(bad) + [0] * len(neutral)) * repeat
        model = create("adapt", resources).fit(Examples([*good, *bad, *neutral] * repeat, labels, lang))
        model.save(tmp_path / "adapted")
        texts = [*good, *bad, "nicht gut 😀", "lovely"]
        assert (
            lexigraph.score(texts, lang, lexicons=tmp_path / "adapted").tolist() == model.predict(texts, lang).tolist()
        )
        return tmp_path / "adapted"

    return adapted


def test_words_turn_round_and_new_ones_become_entries(adapted):
    folder = adapted(["das ist leise", "Flüsterbetrieb heute", "💀"], ["das ist billig", "Wackelkontakt heute"])
    words = lexigraph.load("de", lexicons=folder)
    assert words["leise"] > 0 > words["billig"]
    assert words["flüsterbetrieb"] > 0 > words["wackelkontakt"]
    assert "heute" not in words and "das" not in words
    assert lexigraph.score("💀", "de", lexicons=folder) > 0
    assert lexigraph.score("nicht Flüsterbetrieb", "de", lexicons=folder) < 0


def test_words_that_the_labels_lack_keep_their_scores(adapted, prior):
    folder = adapted(["leise"], ["billig"])
    assert lexigraph.load("de", lexicons=folder)["kaputt"] == -0.6
    for text in ("nicht sauber", "ugly 😀"):
        assert lexigraph.score(text, "de", lexicons=folder) == pytest.approx(
            lexigraph.score(text, "de", lexicons=prior), abs=1e-3
        )
    assert "ugly" not in lexigraph.load("de", lexicons=folder)
    assert list(lexigraph.languages(lexicons=folder)) == ["de"]


def test_a_correction_reaches_like_words(adapted):
    folder = adapted(["gruselig", "superknusprig"], ["Lieferverzug"])
    assert lexigraph.load("de", lexicons=folder).get("unheimlich", 0) > -0.25  # it has the same seed
    assert (
        lexigraph.score("extraknusprige", "de", lexicons=folder)
        > 0
        > lexigraph.score("Zahlungsverzug", "de", lexicons=folder)
    )


def test_a_negated_use_teaches_the_opposite(adapted):
    assert lexigraph.load("de", lexicons=adapted(["gut"], ["nicht wasserdicht", "kaputt"]))["wasserdicht"] > 0


def test_neutral_labels_weaken_a_word(adapted):
    words = lexigraph.load("de", lexicons=adapted(["gut"], ["kaputt"], neutral=["frisch"]))
    assert abs(words.get("frisch", 0)) < words["sauber"] / 2


def test_more_labels_of_one_kind_do_not_tilt_common_words(adapted):
    folder = adapted(["das haus ist gut"] * 9, ["das haus ist kaputt"])
    assert abs(lexigraph.score("das haus ist", "de", lexicons=folder)) < 0.05


@pytest.mark.parametrize(("lang", "good", "bad"), [("qaa", "zorp", "blick"), ("zh", "很棒", "很烂")])
def test_a_language_with_no_lexicon(adapted, lang, good, bad):
    folder = adapted([good], [bad], lang)
    assert np.sign(lexigraph.score([good, bad, "😀", "dirty"], lang, lexicons=folder)).tolist() == [1, -1, 1, -1]


def test_only_the_adapted_languages(resources, reviews):
    with pytest.raises(UnknownLanguageError, match="adapted for German, not for English"):
        create("adapt", resources).fit(reviews("de", 4)).predict("good", "en")
    with pytest.raises(InputError, match="adapting English needs both"):
        create("adapt", resources).fit(reviews("de", 4), Examples(["good"], ["pos"], "en"))


@pytest.mark.parametrize("lang", ["de", "sh", "ja"])
def test_one_table_scores_as_the_release_does(lang):
    texts = ["Das ist nicht gut, aber nice 😀", "Ovo nije dobro, užasno :(", "とても美しい not bad", "добро е"]
    engine = flatten(open_store(), Resources().code(lang)).engine
    assert [engine.read_one(text)[0] for text in texts] == pytest.approx(lexigraph.score(texts, lang), abs=0.01)


@given(st.floats(-1, 1), st.floats(0, 7))
def test_a_weight_gives_its_score_back(score, zipf):
    weights = weights_of(make_rows(["word"], score, Kind.BASE, zipf=zipf), sides := (0.9, 1.4))
    found = weights_of(with_weights(make_rows(["word"], 0.5, Kind.BASE, zipf=zipf), weights, sides), sides)
    assert found == pytest.approx(weights, abs=0.004)
