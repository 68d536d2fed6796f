import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexigraph
from lexigraph.errors import InputError


def signs(text, names, lang="en"):
    found = lexigraph.towards(text, names, lang).values()
    return "".join(
        "?" if math.isnan(it.score) else "+" if it.score > 0.1 else "-" if it.score < -0.1 else "0" for it in found
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann is wonderful. Bo is awful.", "+-"),
        ("Ann is wonderful but Bo is awful.", "+-"),
        ("Ann has been wonderful and Bo awful", "+-"),
        ("I adore Ann and despise the man Bo", "+-"),
        ("I adore Ann, Bo is awful", "+-"),
        ("I adore Ann and Bo is awful", "+-"),
        ("Ann and Bo are wonderful", "++"),
        ("I despise Ann, Bo and Cy", "--"),
        ("Ann despises Bo", "0-"),
        ("Ann is not wonderful", "-?"),
        ("Ann, who is wonderful, saw Bo.", "+0"),
        ("Ann came. It was an awful day.", "0?"),
        ("I despise Dr. Bo", "?-"),
        ("ANN! 😍 Bo's awful", "+-"),
        ("Anna and Bob are wonderful", "??"),
        ("", "??"),
    ],
)
def test_words_go_to_the_name_that_they_bear_on(text, expected):
    assert signs(text, ["Ann", "Bo"]) == expected


@pytest.mark.parametrize(
    ("lang", "text", "names"),
    [
        ("de", "Müllers Rede war wunderbar, aber Schmidt war schrecklich.", ["Mu\u0308ller*", "Schmidt"]),
        ("zh", "小明很优秀，但是小红很糟糕。", ["小明", "小红"]),
        ("ko", "민수는 훌륭하다. 지수는 끔찍하다.", ["민수", "지수"]),
        ("ar", "سمير رائع، لكن خالد فظيع", ["سمير", "خالد"]),
        ("tr", "İPEK harika. Can berbat.", ["ipek", "Can"]),
    ],
)
def test_other_scripts_and_endings(lang, text, names):
    assert signs(text, names, lang) == "+-"


def test_a_name_is_no_opinion_and_the_longest_spelling_wins():
    found = lexigraph.towards("Best Buy opened. BB shut.", {"Best Buy": "BB", "Buy": []}, "en")
    assert found["Best Buy"].mentions == [(0, 8), (17, 19)]
    assert "Best" not in [match.word for match in found["Best Buy"].matches]
    assert found["Buy"].mentions == []


@given(st.lists(st.sampled_from(["Ann", "Bo", " ", ", ", ". ", "but", "not", "awful", "😍", "ß", "\u0301", "½", "\n"])))
def test_spans_point_into_the_text(parts):
    text = "".join(parts)
    for name, found in lexigraph.towards(text, ["Ann", "Bo"], "en").items():
        assert all(text[start:end] == name for start, end in found.mentions)
        assert all(text[match.start : match.end] == match.word for match in found.matches)


@pytest.mark.parametrize("name", ["", "*", None])
def test_an_empty_name_is_refused(name):
    with pytest.raises(InputError, match="a name"):
        lexigraph.towards("text", [name], "en")


def test_the_command(run):
    names = ("--towards", "Ann|Ms Lee", "--towards", "Bo")
    found = json.loads(run("explain", "--lang", "en", "--format", "json", *names, "Ms Lee is wonderful"))
    assert found["Ann"]["score"] > 0.1
    assert found["Bo"]["score"] is None


def test_the_longest_of_many_names_wins_across_any_white_space():
    names = ["李*", "李明", "Bo", "Bo Lee", *(f"Name{at}" for at in range(3000))]
    found = lexigraph.towards("李明, Bo \n Lee, Name2999 and Name29990", names, "en")
    assert {name: it.mentions for name, it in found.items() if it.mentions} == {
        "李明": [(0, 2)],
        "Bo Lee": [(4, 12)],
        "Name2999": [(14, 22)],
    }
