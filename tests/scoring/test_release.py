"""The shipped lexicons, through the public functions."""

import pytest

import lexigraph
from lexigraph.files.places import DATA, RELEASE

POSITIVE = [
    ("de", "Ein wunderschöner Tag!"),
    ("sr", "Филм је одличан"),
    ("zh-TW", "這家餐廳很棒"),
    ("el", "ΥΠΕΡΟΧΟΣ"),
    ("vi", "phim rat tuyet voi"),
    ("hi", "bahut accha hai"),
    ("sw", "Chakula kizuri sana"),
    ("tl", "Sobrang amazing"),
    ("ja", "悪くない、とても美しい"),
    ("en", "Not bad at all"),
    ("fi", "🥰"),
    ("de", "Das ist gut."),
    ("es", "No, es bueno."),
]
NEGATIVE = [
    ("tr", "Filmi hiç beğenmedim."),
    ("tr", "Bu film güzel değil."),
    ("tr", "İĞRENÇ"),
    ("de", "So eine Katastrophe"),
    ("ko", "이 영화는 좋지 않아요."),
    ("ja", "おいしくなかった"),
    ("hi", "खाना अच्छा नहीं था।"),
    ("fr", "Je n'aime pas ce film."),
    ("it", "un'esperienza orribile"),
    ("cs", "Nelíbí se mi to"),
    ("th", "อาหารไม่อร่อย"),
    ("fa", "این فیلم خوب نیست"),
    ("jv", "ora apik"),
    ("es", "Otra vez 😢"),
]
NEUTRAL = [
    ("en", "The meeting is on Tuesday in room 4."),
    ("en", "The shop does not open on Monday."),
    ("en", "A black Muslim woman and a gay Jewish man"),
    ("fr", "Le livre est sur la table de la cuisine."),
    ("ru", "Поезд отправляется в девять часов."),
    ("ja", "会議は火曜日の午後です。"),
]


@pytest.mark.parametrize(
    ("lang", "text", "label"),
    [
        (*case, label)
        for label, cases in (("positive", POSITIVE), ("negative", NEGATIVE), ("neutral", NEUTRAL))
        for case in cases
    ],
)
def test_labels(lang, text, label):
    assert lexigraph.analyze(text, lang).label == label


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "the of and table window paris kumar"), ("de", "die oder nicht tisch berlin"), ("es", "el de mesa juan")],
)
def test_function_words_names_and_things_are_unscored(lang, words):
    assert [word for word in words.split() if word in lexigraph.load(lang)] == []


def test_a_lexicon_is_a_read_only_mapping_with_normalised_keys():
    lexicon = lexigraph.load("Portuguese")
    assert lexicon["Péssimas"] == lexicon.get("PE\u0301SSIMAS") < -0.3
    assert lexicon.get("😀", 0.0) == lexicon.get(3, 0.0) == 0.0
    assert len(dict(lexicon)) == len(lexicon) == lexigraph.languages()["pt"].size
    with pytest.raises(TypeError):
        lexicon["bom"] = 0


def test_an_entry_says_how_sure_it_is_and_where_it_came_from():
    entry = lexigraph.load("de").entry("wunderbar")
    assert (entry.kind, entry.confidence > 0.7) == ("base", True)
    assert lexigraph.load("en")[entry.seed] > 0.3


@pytest.mark.parametrize(
    ("name", "code"),
    [("PT_br", "pt"), ("por", "pt"), ("français", "fr"), ("sr-Latn", "sr"), ("nb", "no"), ("prs", "fa"), ("arq", "ar")],
)
def test_names_and_tags(name, code):
    assert lexigraph.load(name).language == code


def test_an_unknown_language_suggests_near_ones():
    with pytest.raises(LookupError, match=r"Portuguese \(pt\)"):
        lexigraph.score("bom", "portgueze")


def test_the_release_is_wide_rated_and_small():
    languages = lexigraph.languages().values()
    assert sum(it.size >= 100 for it in languages) >= 350
    assert sum(it.size >= 1000 for it in languages) >= 200
    assert all(0.5 <= it.quality < 1 for it in languages)
    megabytes = [sum(path.stat().st_size for path in folder.rglob("*.*")) / 1e6 for folder in (RELEASE, DATA)]
    assert megabytes[0] <= 60 and megabytes[1] <= 25
