import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexigraph
from lexigraph.errors import FormatError, InputError, UnknownLanguageError
from lexigraph.learning import Examples, Resources, create, load
from lexigraph.learning.weights import flatten, weights_of, with_weights
from lexigraph.lexicons.credits import release_id
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import open_store
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring.engine import Engine, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.scorer import layers


@pytest.fixture
def adapted(resources, tmp_path):
    def adapted(good, bad, lang="de", repeat=15, neutral=()):
        labels = ([1] * len(good) + [-1] * len(bad) + [0] * len(neutral)) * repeat
        model = create("adapt", resources).fit(Examples([*good, *bad, *neutral] * repeat, labels, lang))
        model.save(tmp_path / "adapted")
        texts = [*good, *bad, "nicht gut 😀", "lovely", "gut, nicht heute"]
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
    assert np.sign(lexigraph.score(["nicht sauber", "ugly", "😀"], "de", lexicons=folder)).tolist() == [-1, -1, 1]
    # In a text they weigh what they did under these rules, but for the new weights of the two sides.
    flat, sides = flatten(open_store(prior), "de"), open_store(folder).records["de"]["weights"]
    for word, side in (("sauber", 0), ("ugly", 1), ("😀", 0)):
        expected = flat.engine.matches(word)[0, reader.SCORE] * sides[side] / flat.sides[side]
        assert lexigraph.matches(word, "de", lexicons=folder)[0].weight == pytest.approx(expected, abs=1e-3)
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
    assert abs(lexigraph.score("das haus ist", "de", lexicons=folder)) < 0.1


def test_a_mark_learns_a_lean_and_is_no_entry(adapted):
    folder = adapted(["das haus!", "der tisch!!!"], ["das haus", "der tisch"])
    with_mark, with_run, without = lexigraph.score(["haus!", "haus!!!!!", "haus"], "de", lexicons=folder)
    assert with_mark == with_run > 0 > without
    assert "!" not in lexigraph.load("de", lexicons=folder)


def test_a_lone_negator_means_what_the_labels_say(adapted):
    """In lexicons from a user's own seeds, as these are, it starts out meaning nothing."""
    folder = adapted(["das haus nicht", "der tisch nicht"], ["das haus", "der tisch"])
    assert lexigraph.score("nicht", "de", lexicons=folder) > 0


def test_negation_reads_as_before_in_the_adapted_release():
    model = create("adapt").fit(Examples(["Great screen!", "It broke in a day."], [1, -1], "en"))
    scores = model.predict(["not bad", "no problems", "not good", "it does nooot turn"], "en")
    assert np.sign(scores).tolist() == [1, 1, -1, -1]


@pytest.fixture
def grumbling(adapted):
    """A domain in which a text is a complaint unless it says otherwise."""
    words = [f"{first}{second}{first}" for first in "bkmpz" for second in "aeiou"]
    return adapted([f"gut {word}" for word in words[:12]], words[12:], repeat=1)


def test_the_baseline_shows_in_every_account_of_a_score(grumbling):
    text = "Anna ist nett"
    *words, last = lexigraph.matches(text, "de", lexicons=grumbling)
    assert (last.word, last.start, last.end, last.rules) == ("", len(text), len(text), ("baseline",))
    assert last.contribution < -0.1
    found = lexigraph.explain(text, "de", lexicons=grumbling)
    assert "baseline" in found.render() and "baseline" in found.html()
    assert sum(it.contribution for it in found.matches) == pytest.approx(
        found.analysis.positive - found.analysis.negative
    )
    assert lexigraph.towards(text, "Anna", "de", lexicons=grumbling)["Anna"].matches == words
    assert lexigraph.score("123", "de", lexicons=grumbling) == 0


def test_a_spacy_document_has_the_baseline_and_its_spans_do_not(grumbling):
    nlp = pytest.importorskip("spacy").blank("de")
    nlp.add_pipe("lexigraph", config={"lexicons": str(grumbling)})
    doc = nlp("Anna ist nett")
    assert doc[:]._.sentiment_score > doc._.sentiment_score
    assert doc._.sentiment_score == pytest.approx(lexigraph.score(doc.text, "de", lexicons=grumbling))


def test_an_adapted_lexicon_loads_and_adapts_again(grumbling):
    texts = ["nett", "nicht nett 😀😀", "das haus?"]
    before = lexigraph.score(texts, "de", lexicons=grumbling)
    assert load(grumbling).predict(texts, "de").tolist() == before.tolist()
    again = create("adapt", Resources(lexicons=grumbling)).fit(Examples(["lecker", "kaputt"], [1, -1], "de"))
    assert again.predict(texts, "de") == pytest.approx(before, abs=0.03)


def test_learnt_rules_are_part_of_a_lexicons_identity_and_are_checked(grumbling):
    def rewrite(rules):
        manifest = json.loads(path.read_bytes())
        manifest["languages"]["de"]["rules"] = rules
        path.with_suffix(".new").write_text(json.dumps(manifest))
        path.with_suffix(".new").replace(path)

    path, before = grumbling / "manifest.json", release_id(open_store(grumbling))
    rewrite({"baseline": 0.1})
    assert release_id(open_store(grumbling)) != before
    for rules in ({"baselin": 0.1}, {"baseline": "high"}, {"baseline": None}, 3):
        rewrite(rules)
        with pytest.raises(FormatError, match=r"manifest\.json is damaged"):
            lexigraph.score("gut", "de", lexicons=grumbling)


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
def test_one_table_scores_as_the_releases_layers_do(lang):
    texts = ["Das ist nicht gut, aber nice 😀", "Ovo nije dobro, užasno :(", "とても美しい not bad", "добро е"]
    engine = flatten(open_store(), code := Resources().code(lang)).engine
    layered = Engine(layers(open_store(), code), normaliser(code), engine.rules)
    assert engine.read(encode_all(texts))[:, 0] == pytest.approx(layered.read(encode_all(texts))[:, 0], abs=0.01)


@given(st.floats(-1, 1), st.floats(0, 7))
def test_a_weight_gives_its_score_back(score, zipf):
    weights = weights_of(make_rows(["word"], score, Kind.BASE, zipf=zipf), sides := (0.9, 1.4))
    found = weights_of(with_weights(make_rows(["word"], 0.5, Kind.BASE, zipf=zipf), weights, sides), sides)
    assert found == pytest.approx(weights, abs=0.004)
