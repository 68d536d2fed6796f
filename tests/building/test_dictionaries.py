import pytest

import lexigraph
from lexigraph.pipeline import stages

BUILD = "build --seeds seeds.csv --out out --dictionary"
ROWS = [("zuba", "good"), ("krak", "bad"), ("lilo", "happy, cheerful"), ("tamba", "a table")]


def table(line, rows=ROWS):
    return "".join(line.format(*row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        table("{}\t{}"),
        table('"{}","{}"'),
        table("{1};{0}"),
        table("\t{}\t{}\t"),
        "\ufeffMy word list\r\n\r\nWord;Translation\r\n" + table(" {} ; {} \r").title(),
        "English\tZubanese\n" + table("{1}\t{0}"),
        "id\tTranslation\tpos\tWord\n" + table("7\t{1}\tadj\t{0}"),
        table('{{"meaning": "{1}", "word": "{0}"}}'),
    ],
)
def test_a_new_language_from_a_file_as_people_save_it(call, here, text):
    (here / "own").write_text(text)
    call(f"{BUILD} qaa own")
    lexicon, graph = lexigraph.load("qaa", lexicons="out"), stages.graph_of("out")
    assert {word: score > 0 for word, score in lexicon.items()} == {"zuba": True, "krak": False, "lilo": True}
    assert graph.words[graph.span("qaa")].to_pylist() == ["krak", "lilo", "tamba", "zuba"]
    assert lexigraph.score("Tamba krak!", "qaa", lexicons="out") < 0


def test_a_dictionary_extends_the_cached_graph_and_leaves_it_as_it_was(call, here, contents):
    call("build --seeds seeds.csv --out plain")
    before = contents(here.parent / "cache" / "graphs")
    (here / "own.csv").write_text("leiwand,bueno\noasch,malo\n")
    assert "joining" not in call(f"{BUILD} German:es own.csv")
    german = lexigraph.load("de", lexicons="out")
    assert german["leiwand"] > 0 > german["oasch"]
    assert german["gut"] > 0
    assert contents(here.parent / "cache" / "graphs") == before


def test_half_rows_are_counted(call, here):
    (here / "own.csv").write_text("zuba,good\nmoko,\nkrak,bad\n,sad\n")
    assert "line 2 lacks a word or its translation; 2 such rows" in call(f"{BUILD} qaa own.csv")


def test_a_language_that_gets_no_lexicon_is_named(call, here):
    (here / "own.csv").write_text("tamba,table\nwai,water\n")
    assert "too few words of qaa" in call(f"{BUILD} qaa own.csv")


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("qaa", "", "needs two columns"),
        ("qaa", "zuba\nkrak\n", "needs two columns"),
        ("qaa", "word,translation\n", "no word with a translation"),
        ("qaa", "zuba,good\nlilo,happy,glad\nkrak,bad\n", "line 2 has more than two columns"),
        ("qaa", "zuba,bueno\nkrak,malo\n", "name the language of its translations"),
        ("Zubanese", "zuba,good\n", "qaa to qtz"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(call, here, language, text, cause):
    (here / "own.csv").write_text(text)
    assert cause in call(f"{BUILD} {language} own.csv", fails=True).splitlines()[-1]
    assert not (here / "out").exists()


def test_aligned_texts_become_links_of_a_build(call, here):
    lines = [
        (f"{noun} {word}", f"{english} {meaning}")
        for noun, english in (("wai", "water"), ("tamba", "table"))
        for word, meaning in ROWS[:2]
    ]
    for side, name in enumerate(("own.txt", "en.txt")):
        (here / name).write_text("".join(pair[side] + "\n" for pair in lines * 3))
    assert "would be lost" in call("align own.txt en.txt --lang qaa --out en.txt", fails=True)
    call("align own.txt en.txt --lang qaa --out own.parquet")
    call("build --seeds seeds.csv --links own.parquet --out out")
    assert {word: score > 0 for word, score in lexigraph.load("qaa", lexicons="out").items()} == {
        "zuba": True,
        "krak": False,
    }
