import json
import math
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexigraph
from lexigraph.errors import InputError
from lexigraph.lexicons.rows import entry_rows
from lexigraph.lexicons.store import new_store
from lexigraph.scoring.mixed import detect
from lexigraph.vader import SentimentIntensityAnalyzer

TEXTS = ["A lovely day", None, "An awful day", ""]


@pytest.fixture(scope="module")
def expected():
    return [lexigraph.score(text, "en") for text in TEXTS]


def test_one_text(expected):
    assert expected[0] > 0.05 and math.isnan(expected[1]) and expected[2] < -0.05 and expected[3] == 0.0
    assert lexigraph.analyze("123 456", "en") == (0.0, "neutral", 0.0, 0.0, 0, 2)
    assert lexigraph.analyze(None, "en").label is None


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (list, np.ndarray),
        (iter, np.ndarray),
        (lambda texts: np.array(texts, object), np.ndarray),
        (pd.Series, pd.Series),
        (lambda texts: pd.Series(texts, dtype=object), pd.Series),
        (lambda texts: pd.Series(texts, dtype="category"), pd.Series),
        (lambda texts: pd.Series(texts, dtype="string"), pd.Series),
        (pl.Series, pl.Series),
        (lambda texts: pl.Series(texts, dtype=pl.Categorical), pl.Series),
        (pa.array, pa.Array),
        (lambda texts: pa.array(["skipped", *texts], pa.large_string())[1:], pa.Array),
        (lambda texts: pa.chunked_array([texts[:1], texts[1:]]), pa.ChunkedArray),
    ],
)
@pytest.mark.parametrize("lang", ["en", ["en", "EN", "English", "eng"]])
def test_a_column_gives_its_own_kind(make, kind, lang, expected):
    scores = lexigraph.score(make(TEXTS), lang)
    assert isinstance(scores, kind)
    np.testing.assert_array_equal(np.asarray(scores, float), expected)


def test_missing_scores_are_nulls_where_a_library_has_them():
    assert (
        lexigraph.score(pl.Series(TEXTS), "en").null_count() == lexigraph.score(pa.array(TEXTS), "en").null_count == 1
    )


@pytest.mark.parametrize("make", [list, pd.Series, pl.Series, pa.array])
def test_analyze_and_empty_columns(make):
    labels = lexigraph.analyze(make(TEXTS), "en")["label"]
    assert [label if isinstance(label, str) else None for label in np.asarray(labels, object)] == [
        "positive",
        None,
        "negative",
        "neutral",
    ]
    assert len(lexigraph.score(make([]), "en")) == len(lexigraph.analyze(make([]), "en")) == 0


def test_a_column_of_languages_keeps_the_index_and_warns_once():
    frame = pd.DataFrame(
        {"text": ["gut", "malo", "bon", "ok"], "lang": ["de", "es", None, "klingonese"]}, index=list("dcba")
    )
    with pytest.warns(lexigraph.LexigraphWarning, match="2 of the texts") as warned:
        scores = lexigraph.score(frame["text"], frame["lang"])
    assert len(warned) == 1
    assert scores["d"] > 0 > scores["c"] and scores[["b", "a"]].isna().all()


@pytest.mark.parametrize(
    ("texts", "lang"),
    [
        (b"good", "en"),
        ([b"good"], "en"),
        ([["good"]], "en"),
        (pd.DataFrame({"text": ["good"]}), "en"),
        ({"a": "good"}, "en"),
        (["good"], ["en", "de"]),
        (pd.Series(["gut", "good"], [1, 2]), pd.Series(["en", "de"], [2, 1])),
    ],
)
def test_input_that_would_be_misread_is_refused(texts, lang):
    with pytest.raises(InputError):
        lexigraph.score(texts, lang)


def test_own_words_change_only_their_scorer(tmp_path):
    before = lexigraph.score("sick", "en")
    scorer = lexigraph.Scorer("en", add={"Sick": 0.8, "blorptastic day": 0.6}, remove=["awful"])
    assert scorer.score("sick") > 0 > scorer.score("not sick")
    assert scorer.score("blorptastic day") > 0.05 and scorer.score("awful") == 0
    assert lexigraph.score("sick", "en") == before < 0
    assert pickle.loads(pickle.dumps(scorer)).score(["sick", "awful"]).tolist() == [scorer.score("sick"), 0]
    (path := tmp_path / "mine.csv").write_text("Word;Score\nbullish;0,8\n", "utf-8")
    alone = lexigraph.Scorer("en", lexicon=path)
    assert alone.score("bullish") > 0 > alone.score("not bullish")
    assert alone.analyze("not wonderful 😀").matched == 0


def test_a_final_star_reaches_a_words_forms_and_the_closest_fit_wins(tmp_path):
    (path := tmp_path / "fixes.csv").write_text("word,score\nBillig*,0.9\nbilligst*,-0.9\nbilliger,0\n", "utf-8")
    scorer = lexigraph.Scorer("de", add=path)
    good, bad = lexigraph.Scorer("de", add={"x": 0.9, "y": -0.9}).score(["x", "y"])
    assert scorer.score(["billig", "billigen", "billigste", "billiger"]).tolist() == [good, good, bad, 0]
    assert lexigraph.Scorer("en", remove="hate*").score("hated hateful") == 0
    assert lexigraph.Scorer("en", lexicon={"profit*": 1}).analyze("profits, profitable and good").matched == 2
    assert lexigraph.Scorer("en", add={"f*": -1, ":-*": 1}).score("fine") == lexigraph.score("fine", "en")


@given(st.sampled_from(["tr", "sr", "el", "ar", "zh", "ko"]), st.text("İIıiЉљđΐςأةبَ愛한é", min_size=1, max_size=5))
@settings(max_examples=25)
def test_an_own_word_is_found_in_any_script(lang, word):
    word = "qx" + word
    assert lexigraph.Scorer(lang, lexicon={word: 1}).score(word) > 0


def test_own_words_may_be_a_series_but_not_a_list():
    assert lexigraph.Scorer("en", add=pd.Series({"blorp": 1.0, "blurp": -1.0})).score("blorp") > 0
    with pytest.raises(InputError, match="mapping"):
        lexigraph.Scorer("en", add=["blorp"])


@pytest.mark.parametrize("words", [{"good": 3}, {"good": math.nan}, {"": 0.5}, {"good": "1"}])
def test_bad_words_are_refused(words):
    with pytest.raises(InputError, match="from -1 to 1"):
        lexigraph.Scorer("en", add=words)


def test_threads_share_a_scorer():
    scorer, texts = lexigraph.Scorer("en"), [f"{'not ' * (n % 2)}good {'bad ' * (n % 7)}" * 20 for n in range(2000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scorer.score, texts)) == scorer.score(texts).tolist()


@settings(max_examples=4)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["nicht ", "gut", "schlecht ", "😡", "sehr ", '"', ",", "\n"]) | st.text(max_size=2),
            min_size=1,
        ).map("".join),
        min_size=20,
        max_size=30,
    )
)
def test_a_text_scores_the_same_alone_in_a_batch_and_through_the_command(run, texts):
    alone = [lexigraph.score(text, "de") for text in texts]
    assert lexigraph.score(texts, "de").tolist() == alone
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    output = run("score", "--lang", "de", stdin=lines).split("\n")[:-1]
    assert [json.loads(line)["score"] for line in output] == pytest.approx(alone, abs=1e-6)


def test_detecting_the_language():
    pytest.importorskip("py3langid")
    texts = ["Das ist toll", "Esta película es maravillosa.", "😡", "ok"]
    assert lexigraph.score(texts, "auto").tolist() == lexigraph.score(texts, ["de", "es", "en", "en"]).tolist()
    assert detect(["Awful", "Horrible", "good", "Schlecht", "Perfecto"]) == ["en", "en", "en", "de", "es"]
    assert lexigraph.score("Das ist toll", "auto") == lexigraph.score("Das ist toll", "de")


def test_a_warning_says_that_it_names_only_some_languages():
    with pytest.warns(lexigraph.LexigraphWarning, match="7 of the texts .* and 2 more"):
        lexigraph.score(["good"] * 7, list("1234567"))


@pytest.mark.parametrize(("code", "meant"), [("jp", "ja"), ("CN", "zh"), ("gr", "el"), ("kr", "ko"), ("dk", "da")])
def test_a_countrys_code_is_refused_with_its_language(code, meant, tmp_path):
    with new_store(tmp_path / "few", {}) as writer:
        writer.add(meant, entry_rows({"a": 1}))
    with pytest.raises(lexigraph.UnknownLanguageError, match=rf"few; did you mean \w+ \({meant}\)\?"):
        lexigraph.load(code, lexicons=tmp_path / "few")


def test_vader_drop_in():
    from vaderSentiment import vaderSentiment

    theirs, ours = vaderSentiment.SentimentIntensityAnalyzer(), SentimentIntensityAnalyzer()
    assert ours.polarity_scores("") == theirs.polarity_scores("")
    scores = ours.polarity_scores("The food was great but the service was horrible")
    assert list(scores) == list(theirs.polarity_scores("good"))
    assert scores["neg"] + scores["neu"] + scores["pos"] == pytest.approx(1, abs=0.002)
    assert scores["neg"] > scores["pos"] > 0 > scores["compound"]
    ours.lexicon.update({"blorp": -3.0})
    ours.lexicon.pop("great")
    assert ours.polarity_scores("blorp great")["compound"] == ours.polarity_scores("blorp")["compound"] < -0.05
    assert SentimentIntensityAnalyzer("de").polarity_scores("nicht gut")["compound"] < -0.05


def test_vaders_edits_ignore_case_as_its_look_ups_do():
    words = SentimentIntensityAnalyzer("sw").lexicon
    size, _ = len(words), words.pop("NZURI")
    words["Blorp"] = 2
    assert ("nzuri" in words, words["blorp"], len(words)) == (False, 2, size)
    with pytest.raises(InputError):
        words["blarp"] = math.nan


@pytest.mark.parametrize("name", ["Auto", "xx"])
def test_no_language_is_suggested_at_random(name):
    with pytest.raises(lexigraph.UnknownLanguageError) as raised:
        lexigraph.load(name)
    assert not {"(en)?", "(aut)"} & set(str(raised.value).split())


def test_scikit_learn_transformer():
    pytest.importorskip("sklearn")
    from sklearn.base import clone
    from sklearn.compose import make_column_transformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    from lexigraph.sklearn import SentimentTransformer

    features = make_column_transformer((SentimentTransformer("es"), "text"), (SentimentTransformer("es"), ["text"]))
    model = clone(make_pipeline(features, LogisticRegression(C=100)))
    model.fit(pd.DataFrame({"text": ["excelente", "horrible", "feliz", "triste"]}), [1, 0, 1, 0])
    assert pickle.loads(pickle.dumps(model)).predict(pd.DataFrame({"text": ["terrible", "maravilloso"]})).tolist() == [
        0,
        1,
    ]
    assert model[0].get_feature_names_out()[0].endswith("score")


def test_spacy_component():
    spacy = pytest.importorskip("spacy")
    import lexigraph.spacy

    nlp = spacy.blank("de")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("lexigraph")
    doc = nlp("Das war nicht gut. Ein wunderbarer Tag!")
    assert doc._.sentiment_score == pytest.approx(lexigraph.score(doc.text, "de"))
    assert [it._.sentiment_score for it in doc.sents] == pytest.approx(
        [lexigraph.score(it.text, "de") for it in doc.sents]
    )
    assert doc[3]._.sentiment_score < 0


def test_a_library_that_another_thread_is_importing_is_no_obstacle(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", ModuleType("pandas"))
    assert lexigraph.score(["wonderful"], "en")[0] == lexigraph.score("wonderful", "en") > 0
