import gzip
import json

import openpyxl
import pytest

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.lexicons.polarity import polarity
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.pipeline.dimensions import read_columns

SIGNS = {"snazzy": 1, "naff": -1}
GRADED = {"snazzy": 0.5, "naff": -0.25}


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_lexicon(tmp_path / name, encoding)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.tsv", "snazzy\t0.5\nnaff\t-0.25\n", GRADED),
        ("a.csv", "\ufeffMy list\r\n\r\nWord;Score\r\nsnazzy;0,5\r\n;\r\nnaff;−0,25\r\n", GRADED),
        ("a.csv", "score,word\n0.5,snazzy\n-0.25,naff\n", GRADED),
        ("a.csv", "Ausdruck,Wertung\nsnazzy,0.5\nnaff,-0.25\n", GRADED),
        ("a.csv", "1,snazzy,0.5\n2,naff,-0.25\n", GRADED),
        ("a.txt", "0.5\tsnazzy\n-0.25\tnaff\n", GRADED),
        ("a.txt", "word score\nsnazzy 0.5\nnaff   -0,25\n", GRADED),
        ("a.txt", "snazzy: 0.5\nnaff = -.25\n", GRADED),
        ("a.tsv", "snazzy\t0.5\n# slang\nnaff\t-0.25\n", GRADED),
        ("a.tsv", "snazzy\t1\nsnazzy\t0\nnaff\t-0.25\n", GRADED),
        ("a.tsv", "snazzy\t0.5\nnaff\t-0.25\nTotal\t0.25\n", GRADED),
        ("a.tsv", "snazzy\t0.5\nnaff\t-0.25\ntotal\t0.1\n", GRADED | {"total": 0.1}),
        ("a.tsv", "snazzy\t50 %\nnaff\t(0.25)\n", GRADED),
        ("a.tsv", "snazzy\t０．５\nnaff\t0,25-\n", GRADED),
        ("a.csv", "```csv\nsnazzy,0.5\nnaff,–0.25\n```\n", GRADED),
        ("a.csv", "# note\n" * 150 + "score,word\n0.5,snazzy\n-0.25,naff\n", GRADED),
        ("a.csv", "word,score\nnull,0.5\nnan,-0.5\nNA,1\n007,1\n", {"null": 0.5, "nan": -0.5, "NA": 1, "007": 1}),
        ("a.tsv", "My list\nsnazzy\t0.5\nnaff\t-0.25\n", GRADED),
        ("a.tsv", "value\t0.5\nnaff\t-0.25\n", {"value": 0.5, "naff": -0.25}),
        ("a.tsv", "good\tpositive\nbad\tnegative\n", {"good": 1, "bad": -1}),
        ("a.tsv", "top notch\t4\nnaff\t-2\n", {"top notch": 1, "naff": -0.5}),
        ("AFINN-x.txt", "top notch\t4\nsnazzy\t2\n", {"top notch": 0.8, "snazzy": 0.4}),
        ("vader_lexicon.txt", ";)\t1\t0.5\t[1, 2]\r\nnaff\t-2\t0.4\t[-2, -2]", {";)": 0.25, "naff": -0.5}),
        ("positive-words.txt", ";;;\n; a note\n\nsnazzy\nvalue\na*\n", {"snazzy": 1, "value": 1, "a*": 1}),
        ("negative.txt", "naff\nno, thanks\noh, no\nbad\n", dict.fromkeys(["naff", "no, thanks", "oh, no", "bad"], -1)),
        ("positive.txt", "snazzy, neat, top notch", dict.fromkeys(["snazzy", "neat", "top notch"], 1)),
        (
            "positive.txt",
            "snazzy\n;)\n; a note\n;D\nneat\nace\nfab\n",
            dict.fromkeys(["snazzy", ";)", ";D", "neat", "ace", "fab"], 1),
        ),
        ("negative.tsv", "naff\t0.25\n", {"naff": -0.25}),
        ("positive.tsv", "snazzy\t2\nace\t4\n", {"snazzy": 0.5, "ace": 1}),
        ("negative.csv", "Word\nnaff\n", {"naff": -1}),
        ("负面.txt", "词语\t2\n\n糟 \n差 \n", {"糟": -1, "差": -1}),
        ("a.csv", "Positive,Negative\nsnazzy,naff\nneat,\n", SIGNS | {"neat": 1}),
        ("a.csv", "word,joy,negative,positive\nsnazzy,1,0,1\nnaff,0,1,0\n", SIGNS),
        ("a.txt", "snazzy\tjoy\t1\nsnazzy\tnegative\t0\nsnazzy\tpositive\t1\nnaff\tnegative\t1\n", SIGNS),
        ("a.csv", "Term,Polarity,Slang\nsnazzy,positive,1\nnaff,negative,0\n", SIGNS),
        ("a.csv", "word,emotion,value\nsnazzy,positive,1\nnaff,negative,1\nnaff,positive,0\n", SIGNS),
        ("a.csv", "word,sentiment\nsnazzy,joy\nsnazzy,Positive\nnaff,negative\nmaybe,uncertainty\n", SIGNS),
        ("a.dic", "%\n1\taffect\n2\tposemo (Nice)\n3\tnegemo\n%\nsnazzy\t1\t2\nnaff\t1\t3\nword\t1\n", SIGNS),
        ("a.yml", "tone:\n  positive: [snazzy, yes]\n  negative:\n    mild: naff\nanimal: [cat]", SIGNS | {"yes": 1}),
        ("a.yml", "negative: [naff]\npositive: [snazzy]\nneg_positive: [not snazzy]", SIGNS),
        ("a.json", json.dumps(GRADED | {"good": 0.1, "word": 0.0}, indent=1), GRADED | {"good": 0.1, "word": 0}),
        ("a.json", '{"positive": ["snazzy"], "negative": ["naff"]}', SIGNS),
        ("a.json", '[{"Word": "snazzy", "score": 0.5}, {"Word": "naff", "score": -0.25}]', GRADED),
        ("a.json", '[["snazzy", 0.5], ["naff", -0.25]]', GRADED),
        ("a.json", '{"word": "snazzy", "score": 0.5}\n{"word": "naff", "score": -0.25}\n', GRADED),
        (
            "S_Positive.txt",
            "knorke|ADJX\t0.5\tknorker,knorkes\r\n",
            dict.fromkeys(["knorke", "knorker", "knorkes"], 0.5),
        ),
        ("a.txt", '# note\na\t09999999\t0.5\t0\tsnazzy#1\tx\nn\t09999998\t0\t0.25\tnaff#2\t"y" z\n\t\t\t\t#\n', GRADED),
        ("sentix", "snazzy\ta\t09999999\t0.5\t0\t1\t1\nnaff\ta\t09999998\t0\t0.25\t1\t1\n", GRADED),
        ("a.tff", "type=weaksubj len=1 word1=snazzy pos1=adj stemmed1=n priorpolarity=positive\n", {"snazzy": 0.5}),
        ("a.txt", "snazzy.PoS=Adj;TG=HUM:N0;POL:N0=1;ANOT=X\nnaff.PoS=Adj;TG=HUM:N0;POL:N0=-7;ANOT=X\n", SIGNS),
        ("a.pn", "ポジ（評価）\tいかし た\nネガ（経験）\tへこむ\n", {"いかした": 1, "へこむ": -1}),
        ("a.xml", '<s><word form="naff" polarity="-0.5"/><word form="naff" polarity="0"/></s>', {"naff": -0.25}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_layouts(tmp_path, name, text, expected):
    assert read(tmp_path, name, text) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", json.dumps(GRADED)), ("a.json", json.dumps(GRADED, indent=1)), ("a.yml", "snazzy: 0.5\nnaff: -0.25")],
)
def test_a_nested_lexicon_is_not_taken_for_columns_of_seeds(tmp_path, name, text):
    assert read(tmp_path, name, text) == GRADED
    assert read_columns(tmp_path / name, "utf-8") == {}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "", "no scored words"),
        ("a.txt", "snazzy\nnaff\n", "bare list"),
        ("a.tsv", "snazzy\t8\nnaff\t2\n", "neutral point"),
        ("a.tsv", "snazzy\t8\nnaff\t0\n", "neutral point"),
        ("a.csv", "snazzy,0,5\nnaff,-0,25\n", "commas both"),
        ("a.csv", "word,score\nsnazzy,0,5\n", "line 2 has 3 cells"),
        ("a.csv", "word,score\nsnazzy,0.5\nnaff,nan\n", "line 3"),
        ("a.tsv", "neat\t#DIV/0!\nsnazzy\t1\nnaff\t-1\n", "line 1"),
        ("a.tsv", "neat\t\nsnazzy\t1\nnaff\t-1\n", "line 1"),
        ("a.csv", "word,mean,spread\nsnazzy,0.5,0.1\n", "which column"),
        ("a.csv", "Begriff,Freude,Angst\nsnazzy,0.5,0.1\nnaff,0,0.2\n", "which column"),
        ("a.csv", "snazzy,1,5\nnaff,-1\nace,2\n", "commas both"),
        ("a.csv", "Top words,2024\nsnazzy,1\nnaff,-1\n", "line 1 looks like a title"),
        ("positive.csv", "snazzy,adj\nace,noun\n", "several cells"),
        ("a.xml", "<s>" * 50, "levels deep"),
        ("a.txt", "snazzy 1\nneat 1\nnaff\n", "line 3"),
        ("a.dic", "%\n1\tposemo\nsnazzy\t1\n", "second %"),
        ("a.json", '{"snazzy": null}', "'snazzy' and None"),
        ("a.json", '{"snazzy": 1', "not JSON"),
        ("a.json", "[" * 50 + "]" * 50, "levels deep"),
        ("a.yml", "[" * 50 + "]" * 50, "levels deep"),
        ("a.yml", "positive: [*ful]", "quotation marks"),
        ("a.yml", "positive: [a", "not YAML"),
        ("a.xml", "<s><word form='a'/></s>", "not a Pattern lexicon"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, text)


def test_wildcards_are_reported(tmp_path):
    with pytest.warns(LexigraphWarning, match="1 entries have the wildcard"):
        assert read(tmp_path, "a.dic", "%\n1\tposemo\n%\nsnazz*\t1\n") == {"snazz": 1}
    assert read_lexicon(tmp_path / "a.dic", wildcards=True) == {"snazz*": 1}


def test_a_named_encoding_is_used_and_a_wrong_one_reported(tmp_path):
    assert read(tmp_path, "positive.txt", "很棒\r\n", "utf-16") == {"很棒": 1}
    with pytest.raises(InputError, match="--encoding"):
        read_lexicon(tmp_path / "positive.txt")


def test_a_folder_is_one_lexicon(tmp_path):
    (tmp_path / "README.txt").write_text("Two lists.")
    (tmp_path / "positive.txt.gz").write_bytes(gzip.compress(b"snazzy\n"))
    (tmp_path / "negative.txt").write_text("naff\n")
    assert read_lexicon(tmp_path) == SIGNS


def test_a_workbook_with_a_note_above_its_header(tmp_path):
    book = openpyxl.Workbook()
    for row in (["For research"], [], ["Term", "Polarity", "Slang"], ["snazzy", "pos", 1], ["naff", "compound_neg", 0]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_lexicon(tmp_path / "a.xlsx") == SIGNS


def test_a_denied_label_has_no_sign():
    assert [polarity(it) for it in ("very positive", "not positive", "non_negative", " NEG ")] == [1, None, None, -1]
