"""The engine's rules, on a few words whose scores the tests fix."""

import unicodedata

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.lexicons.rows import GRAMMAR, Kind, entry_rows, make_rows
from lexigraph.linguistics.spelling import normaliser
from lexigraph.scoring import results
from lexigraph.scoring.engine import Engine, Layer, encode_all
from lexigraph.scoring.kernel import reader
from lexigraph.scoring.rules import UNWEIGHTED, Rules

WORDS = {"good": 0.5, "bad": -0.5, "fed up": -0.6, "fed": 0.1, "happy": 0.7, "tệ": -0.4, ":(": -0.3, "🤦": -0.2}
WORDS |= {"好": 0.5, "好像": 0, "面白く": 0.6, "ดี": 0.5, "❤": 0.8, "🔥": 0.3}
ROWS = pa.concat_tables(
    [
        entry_rows(WORDS),
        make_rows(["not", "isn't", "ne", "不"], 0.0, Kind.BEFORE),
        make_rows(["değil", "ない"], 0.0, Kind.AFTER),
        make_rows(["pas", "nicht"], 0.0, Kind.EITHER),
        make_rows(["very", "slightly", "but", "not only"], 0.0, [Kind.MORE, Kind.LESS, Kind.BUT, Kind.PLAIN]),
        make_rows(["un", "ly", "zzq"], [-1.0, 1.0, 0.6], [Kind.PREFIX, Kind.SUFFIX, Kind.NGRAM]),
    ]
)
RULES = UNWEIGHTED._replace(bare_not=0, stronger=2, weaker=0.5, before_but=0.5, after_but=2)
ENGINE = Engine([Layer(ROWS)], normaliser("en"), RULES)
PIECES = [
    *WORDS,
    "not",
    "pas",
    "değil",
    "very",
    "but",
    "ungood",
    "goood",
    "#",
    "@",
    "http://",
    ".com",
    "\u200d",
    "\u0323",
]
TEXTS = st.lists(st.sampled_from([*PIECES, *"  .,?\n-'"]) | st.text(max_size=3), max_size=30).map("".join)


def found(text, engine=ENGINE):
    return [
        (it.word, round(it.contribution, 3))
        for it in results.matches(text, engine.matches(text), engine.rules.baseline)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not good", [("good", -0.5)]),
        ("It isn’t all that good", [("good", -0.5)]),
        ("it was not\r\ngood", [("good", -0.5)]),
        ("it was not\nGood", [("Good", 0.5)]),
        ("not here, good", [("good", 0.5)]),
        ("not here but good", [("good", 1.0)]),
        ("not one two three good", [("good", 0.5)]),
        ("not 3.5 good", [("good", -0.5)]),
        ("not only good", [("good", 0.5)]),
        ("good değil", [("good", -0.5)]),
        ("good, değil", [("good", 0.5)]),
        ("面白くない", [("面白く", -0.6)]),
        ("ne good pas", [("good", -0.5)]),
        ("ne est pas good", [("good", -0.5)]),
        ("good mir nicht", [("good", -0.5)]),
        ("good und nicht bad", [("good", 0.5), ("bad", 0.5)]),
        ("good? bad? good", [("good", 0.15), ("bad", -0.45), ("good", 0.5)]),
        ("not 🤦", [("🤦", -0.2)]),
        ("very good", [("good", 1.0)]),
        ("good very", [("good", 1.0)]),
        ("slightly bad", [("bad", -0.25)]),
        ("not very good", [("good", -0.5)]),
        ("good but bad. good", [("good", 0.25), ("bad", -1.0), ("good", 0.5)]),
        ("Fed  up", [("Fed  up", -0.6)]),
        ("fed. up", [("fed", 0.1)]),
        ("他好像很好", [("好", 0.5)]),
        ("ดี่", []),
        ("good:(", [("good", 0.5), (":(", -0.3)]),
        ("note:(see)", []),
        ("x🤦🏽‍♀️x", [("🤦🏽‍♀️", -0.2)]),
        ("❤️‍🔥", [("❤️‍🔥", 0.8)]),
        ("#NotHappy, #very_bad", [("Happy", -0.7), ("bad", -1.0)]),
        ("goooood haaappyyy", [("goooood", 0.5), ("haaappyyy", 0.7)]),
        ("gòod", [("gòod", 0.5)]),
        ("tê\u0323", [("tê\u0323", -0.4)]),
        ("unhappy badly unhappyly", [("unhappy", -0.7), ("badly", -0.5), ("unhappyly", -0.7)]),
        ("azzq", [("azzq", 0.3)]),
        ("https://bad.org/bad-bad?bad=好 www.bad.de bad.com/bad bit.ly/bad good", [("good", 0.5)]),
        ("@bad_bad bad.bad@bad.org good@bad", [("good", 0.5)]),
        ("http://t.cn/x很好", [("好", 0.5)]),
        ("good.bad", [("good", 0.5), ("bad", -0.5)]),
        ("\ud83d good\0bad", [("good", 0.5), ("bad", -0.5)]),
    ],
)
def test_reading(text, expected):
    assert found(text) == expected


def test_a_lone_negator_tips_an_opinion_but_makes_none():
    engine = Engine([Layer(ROWS)], normaliser("en"), RULES._replace(bare_not=0.3))
    texts = ("good, it does not work", "Good. It does not work", "Not, it is good")
    assert [engine.read_one(text)[reader.NEGATIVE] for text in texts] == pytest.approx([0.3, 0.066, 0])


def test_a_negator_can_keep_its_hint_after_turning_praise_but_not_blame():
    engine = Engine([Layer(ROWS)], normaliser("en"), RULES._replace(bare_not=0.3, used_not=1))
    assert found("not good", engine) == [("not", -0.3), ("good", -0.5)]
    assert found("good değil", engine) == [("good", -0.5), ("değil", -0.3)]
    assert found("not bad. bad değil", engine) == [("bad", 0.5), ("bad", 0.5)]


def test_rules_can_weigh_long_words_and_symbols():
    rows = make_rows(["abc", "abcdefghijkl", "🔥"], 0.4, [Kind.BASE, Kind.BASE, Kind.SYMBOL])
    engine = Engine([Layer(rows)], normaliser("en"), RULES._replace(length=1, symbols=1.5))
    assert [value for _, value in found("abc abcdefghijkl 🔥", engine)] == [0.2, 0.8, 0.6]


MARKED = Engine([Layer(entry_rows({"!": 0.1, ",": -0.05})), Layer(ROWS)], normaliser("en"), RULES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not here! good", [("!", 0.1), ("good", 0.5)]),
        ("good! but bad", [("good", 0.5), ("!", 0.1), ("bad", -1.0)]),
        ("good, değil", [("good", 0.5), (",", -0.05)]),
        ("!!,", [("!", 0.1), ("!", 0.1), (",", -0.05)]),
        ("not 1,000 good", [("good", -0.5)]),
    ],
)
def test_a_mark_with_a_score_still_ends_its_clause(text, expected):
    assert found(text, MARKED) == expected


@given(st.lists(TEXTS | st.sampled_from(["! ", ", "])).map("".join))
def test_marks_with_scores_leave_the_words_as_they_were(text):
    assert [it for it in found(text, MARKED) if it[0][0] not in "!,"] == [
        it for it in found(text) if it[0][0] not in "!,"
    ]
    assert MARKED.read_one(text)[reader.TOKENS] == ENGINE.read(encode_all([text]))[0, reader.TOKENS]


def test_there_is_room_for_marks_that_a_rule_takes_to_nothing():
    engine = Engine([Layer(entry_rows({"?": 0.1})), Layer(ROWS)], normaliser("en"), RULES._replace(asked_good=0))
    engine._compiled = lambda size: False  # which checks every index
    assert found("? " * 50 + "good", engine) == [("good", 0.5)]


def test_a_run_of_one_symbol_can_count_once():
    engine = Engine([Layer(entry_rows({"!": 0.1})), Layer(ROWS)], normaliser("en"), RULES._replace(repeats=0))
    assert [word for word, _ in found("🔥🔥 🔥❤🔥 good good :( !!! 好好", engine)] == [
        *"🔥❤🔥",
        "good",
        "good",
        ":(",
        *"!好好",
    ]


def test_a_baseline_counts_once_and_only_beside_evidence():
    engine = Engine([Layer(ROWS)], normaliser("en"), RULES._replace(baseline=-0.2))
    assert found("Good. Good.", engine) == [("Good", 0.5), ("Good", 0.5), ("", -0.2)]
    assert list(engine.read_one("Good. Good.")) == pytest.approx([0.8 / 3.7, 1, 0.2, 2, 2])
    assert (engine.read_one("a table")[reader.RESULT], found("a table", engine)) == (0, [])


def test_an_intensifier_passes_over_a_faint_word_before_it():
    assert found("fed very good") == [("fed", 0.1), ("good", 1.0)]


def test_a_long_document_keeps_its_balance():
    score = ENGINE.read_one("good good good bad. " * 50_000)[reader.RESULT]
    assert score == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize("unit", ["It is not good. ", "好。", "🤦", "Fed up\n", "ﷺ good "])
def test_nothing_is_lost_between_the_pieces_of_a_long_text(unit):
    assert ENGINE.read_one(unit * 20_000)[reader.MATCHED] == 20_000 * len(found(unit))


def test_spans_hold_far_into_a_long_text():
    assert found("é " * 40_000 + "Good") == [("Good", 0.5)]


@given(st.lists(TEXTS, max_size=6))
def test_compiled_and_interpreted_agree(texts):
    interpreted = Engine([Layer(ROWS)], normaliser("en"), RULES)
    interpreted._compiled = lambda size: False
    ENGINE.read_one(""), ENGINE.read_one("")
    assert ENGINE._kernel is not None
    np.testing.assert_array_equal(interpreted.read(encode_all(texts)), ENGINE.read(encode_all(texts)))


@given(TEXTS)
def test_matches_add_up_to_the_result(text):
    _, positive, negative, matched, _ = ENGINE.read_one(text)
    values = ENGINE.matches(text)[:, reader.VALUE]
    assert (len(values), values.sum()) == (matched, pytest.approx(positive - negative))


@given(TEXTS)
def test_the_unicode_form_changes_nothing(text):
    assert (
        ENGINE.read_one(unicodedata.normalize("NFD", text))[0] == ENGINE.read_one(unicodedata.normalize("NFC", text))[0]
    )


@given(
    st.text(st.characters(categories=["Ll", "Lu", "Lo"], max_codepoint=0x2F7FF), min_size=1, max_size=8),
    st.sampled_from(["en", "tr", "zh", "sh"]),
)
def test_every_word_can_be_matched(word, language):
    engine = Engine([Layer(entry_rows({word: 0.5}))], normaliser(language), UNWEIGHTED)
    assert engine.read_one(word)[reader.POSITIVE] == (0.5 if normaliser(language).key(word) else 0)


def test_the_kernel_numbers_its_roles_and_rules_as_the_rest_does():
    assert [getattr(reader, kind.name) for kind in GRAMMAR[:-1]] == list(GRAMMAR[:-1])
    names = Rules._fields[: reader.DAMPING + 1]
    assert [getattr(reader, name.upper()) for name in names] == list(range(len(names)))
