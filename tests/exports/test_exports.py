import csv
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexigraph
from lexigraph.errors import InputError
from lexigraph.lexicons.exports import FORMATS, Filters, entry_table, export
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import SYMBOLS, new_store, open_store

WORDS = {"value": 0.3, "no": -0.4, "gut": 0.75, "übel": -1.0, "na ja": -0.05, "o'wei, o'wei": -0.5, "טוב": 0.6}
# How far a score may move; None where only its sign is kept.
TOLERANCE = dict.fromkeys(["tsv", "vader", "tidytext", "json", "parquet"], 1e-4) | {"afinn": 0.2}


def store_of(folder, words, kinds=Kind.BASE, **columns):
    with new_store(folder, {"lexigraph": "1", "licence": "CC0"}) as writer:
        writer.add("de", make_rows(list(words), list(words.values()), kinds, **columns), 1)
        writer.add(SYMBOLS, make_rows([], [], Kind.SYMBOL), 1)
    return open_store(folder)


def exported(folder, words, form):
    export(store_of(folder / "build", words), ["de"], form, folder / "out")
    return next((folder / "out").glob("de*"))


def assert_same(found, words, form):
    if form in TOLERANCE:
        assert found == pytest.approx(words, abs=TOLERANCE[form])
    assert {word: np.sign(score) for word, score in found.items()} == {w: np.sign(s) for w, s in words.items()}


@pytest.mark.parametrize("form", FORMATS)
@settings(max_examples=15)
@given(
    st.dictionaries(
        st.sampled_from(["word", "score", "positive", "null", "good", "on", "n", "1st"])
        | st.from_regex(r"[a-zñяあ'][a-z,;|'\"\\:# -]{0,6}[a-zß]", fullmatch=True).filter(
            lambda word: "  " not in word and not word.startswith(("'-", "' -"))
        ),
        st.sampled_from([-1, -0.31, 0.07, 0.5]),
    )
)
def test_every_format_makes_a_round_trip(form, more):
    with tempfile.TemporaryDirectory() as folder:
        assert_same(read_lexicon(exported(Path(folder), WORDS | more, form)), WORDS | more, form)


@pytest.mark.parametrize("form", FORMATS)
def test_a_released_lexicon_makes_a_round_trip(tmp_path, form):
    export(open_store(), ["sw"], form, tmp_path)
    found, words = read_lexicon(tmp_path), dict(lexigraph.load("sw"))
    assert len(found) > 0.99 * np.count_nonzero(list(words.values()))
    assert_same(found, {word: words[word] for word in found}, form)


@pytest.mark.parametrize("form", FORMATS)
def test_a_score_of_zero_gets_no_sign(tmp_path, form):
    assert read_lexicon(exported(tmp_path, WORDS | {"egal": 0.0}, form)).get("egal", 0) == 0


def test_the_table_holds_the_lexicons_own_entries():
    assert entry_table(open_store(), "sw").to_pylist() == [it._asdict() for it in lexigraph.load("sw").entries()]


def test_afinn_reads_its_format(tmp_path):
    afinn = pytest.importorskip("afinn").Afinn()
    afinn.setup_from_file(exported(tmp_path, WORDS, "afinn"))
    assert afinn.scores("Gut, na ja, übel") == [4, -1, -5]


def test_vader_reads_its_format(tmp_path):
    vader = pytest.importorskip("vaderSentiment.vaderSentiment")
    analyzer = vader.SentimentIntensityAnalyzer(str(exported(tmp_path, WORDS, "vader")))
    assert analyzer.lexicon == pytest.approx({word: 4 * score for word, score in WORDS.items()})
    assert analyzer.polarity_scores("so übel")["compound"] < -0.5


def test_nltk_reads_both_of_its_formats(tmp_path, monkeypatch):
    nltk = pytest.importorskip("nltk")
    from nltk.corpus.reader import OpinionLexiconCorpusReader
    from nltk.sentiment.vader import SentimentIntensityAnalyzer

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    lists = OpinionLexiconCorpusReader(str(exported(tmp_path, WORDS, "liu")), r".*\.txt", encoding="utf-8")
    assert set(lists.positive()) == {"value", "gut", "טוב"}
    assert set(lists.words()) == set(WORDS)
    export(open_store(tmp_path / "build"), ["de"], "vader", tmp_path / "out")
    assert SentimentIntensityAnalyzer("out/de.vader.txt").lexicon["gut"] == 3


@pytest.mark.parametrize(("form", "delimiter"), [("tsv", "\t"), ("tidytext", ",")])
def test_a_word_is_never_a_formula(tmp_path, form, delimiter):
    words = {"=1+1": 0.5, "@x": 0.5, "-ish": -0.5, '"so"\t=2': 0.5}
    path = exported(tmp_path, words, form)
    cells = [row[0] for row in csv.reader(path.read_text("utf-8").splitlines(), delimiter=delimiter)]
    assert cells == ["word", '"so"\t=2', "'-ish", "'=1+1", "'@x"]


def test_a_format_leaves_out_what_it_would_misread_and_says_so(tmp_path, caplog):
    misread = {"sch*": -1, "=1+1": 1, "platz 2": 0.5}  # quanteda would file "platz" under category 2
    assert set(read_lexicon(exported(tmp_path, WORDS | misread, "liwc"))) == set(WORDS)
    assert "Left out 3 entries" in caplog.text


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters(), "abc"),
        (Filters(min_confidence=0.7), "ab"),
        (Filters(min_zipf=3.3), "bc"),
        (Filters(min_score=0.5), "ac"),
        (Filters(base_forms=True), "a"),
    ],
)
def test_filters(tmp_path, filters, expected):
    words, kinds = {"a": 0.5, "b": 0.2, "c": -0.9, "d": 0.1}, [Kind.BASE, Kind.FORM, Kind.GUESS, Kind.NEUTRAL]
    store = store_of(tmp_path / "build", words, kinds, confidence=[0.9, 0.7, 0.2, 1], zipf=[0, 3.3, 5, 5])
    assert "".join(entry_table(store, "de", filters)["word"].to_pylist()) == expected


def test_an_export_never_replaces_a_build_or_earlier_credits(tmp_path):
    store = store_of(tmp_path / "build", WORDS)
    with pytest.raises(InputError, match="holds a build"):
        export(store, ["de"], "parquet", store.folder)
    assert read_lexicon(store.folder / "de.parquet") == pytest.approx(WORDS)
    (tmp_path / "CREDITS.txt").write_text("Mine\n")
    for _ in range(2):
        export(store, ["de"], "json", tmp_path)
    text = (tmp_path / "CREDITS.txt").read_text()
    assert text.startswith("Mine\n")
    assert text.count("Licence: CC0") == 1


def test_the_commands_export_and_evaluate(run, tmp_path):
    run("export", "Swahili", "--format", "AFINN", "--min-score", "0.5", "--out", tmp_path / "out")
    text = (tmp_path / "out" / "CREDITS.txt").read_text("utf-8")
    assert all(part in text for part in ("CC BY-SA 4.0", "Bing Liu", "Copyright 2006 by Princeton"))
    assert run("evaluate", "--lang", "sw", tmp_path / "out").splitlines()[1].split("\t")[1:4:2] == ["1.000", "1.000"]
    (tmp_path / "mine.tsv").write_text("Nzuri\t1\nmbaya\t1\nsafi\t1\ntamu\t1\n")
    (tmp_path / "gold.tsv").write_text("nzuri\t1\nmbaya\t-1\n")
    (tmp_path / "texts.tsv").write_text("pos\tsafi\nneg\tkitu\n")
    own = ("--lexicon", tmp_path / "mine.tsv", "--texts", tmp_path / "texts.tsv")
    lines = run("evaluate", "--lang", "sw", tmp_path / "gold.tsv", *own).splitlines()
    assert lines[1::2] == ["gold.tsv\t0.500\t0.500\t1.000\t2", "texts.tsv\t0.500\t0.750\t1.000\t2"]
