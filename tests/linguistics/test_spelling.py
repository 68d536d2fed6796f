import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.linguistics.codes import identify
from lexigraph.linguistics.grammar import is_negated_form
from lexigraph.linguistics.romanise import as_typed
from lexigraph.linguistics.spelling import normaliser


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("de", "GROSS", "groß"),
        ("tr", "İYİ", "iyi"),
        ("tr", "KIRIK", "kırık"),
        ("el", "ΚΑΛΟΣ", "καλός"),
        ("ar", "مُمْتَاز", "ممتـــاز"),
        ("he", "טוֹב", "טוב"),
        ("fa", "عالی", "عالي"),
        ("fa", "می\u200cخواهم", "می خواهم"),
        ("hi", "ख़राब", "खराब"),
        ("zh", "精彩電影", "精彩电影"),
        ("sh", "ЉУБАВ", "ljubav"),
        ("ru", "тёплый", "те\u0301плый"),
        ("ja", "ﾊｯﾋﾟｰ", "ハッピー"),
        ("ro", "ruşine", "rușine"),
        ("en", "isn’t", "isn´t"),
        ("en", "well-known", " Well  known "),
    ],
)
def test_spellings_of_one_word_share_a_key(language, one, other):
    assert normaliser(language).key(one) == normaliser(language).key(other)


@pytest.mark.parametrize(
    ("language", "one", "other"), [("tr", "sınır", "sinir"), ("de", "schön", "schon"), ("ru", "мой", "мои")]
)
def test_different_words_keep_different_keys(language, one, other):
    assert normaliser(language).key(one) != normaliser(language).key(other)


@given(st.text(), st.sampled_from(["en", "tr", "sh", "zh", "el", "fa", "ru"]))
def test_a_key_ignores_the_unicode_form(text, language):
    key = normaliser(language).key
    assert key(unicodedata.normalize("NFC", text)) == key(unicodedata.normalize("NFD", text))


@given(st.lists(st.text()))
def test_words_normalise_alike_alone_and_together(words):
    assert normaliser("tr").keys(words) == [normaliser("tr").key(word) for word in words]


def test_spellings_lose_only_the_marks_that_dictionaries_add():
    assert normaliser("sh").spellings(["Ćùd", "ùzvīšen"]) == ["ćud", "uzvišen"]
    assert normaliser("de").spellings(["Größe"]) == ["größe"]


@pytest.mark.parametrize(
    ("name", "code"),
    [("deu", "de"), ("zh_Hant", "zh"), ("cmn", "zh"), ("nb-NO", "no"), ("iw", "he"), ("Deutsch", "de"), ("xx", None)],
)
def test_codes(name, code):
    assert identify(name) == code


def test_text_that_only_starts_with_a_name_is_no_language():
    assert identify("English muffin") is None


def test_negated_forms_are_told_from_lemmas_that_look_negated():
    assert is_negated_form("tr", "sevmek", "sevmiyorum")
    assert not is_negated_form("tr", "sevmek", "seviyorum")
    assert not is_negated_form("cs", "nenávidět", "nenávidím")


@pytest.mark.parametrize(("word", "typed"), [("बहुत", "bahut"), ("अच्छा", "acha"), ("படம்", "padam"), ("tệ", "te")])
def test_romanising(word, typed):
    assert [typed] in as_typed([normaliser("en").key(word)])


def test_ethiopic_forms_of_a_root_share_their_consonants():
    one, other = normaliser("am").keys(["ሰበረ", "ሲሰብር"])
    assert set("ስብር") <= set(one) & set(other)
    assert ["selam"] in as_typed(normaliser("am").keys(["ሠላም"]))


@given(st.text(st.characters(min_codepoint=0x1200, max_codepoint=0x135A)), st.sampled_from(["am", "ti", "en"]))
def test_an_ethiopic_key_is_its_own_key(text, language):
    key = normaliser(language).key
    assert key(key(text)) == key(text)
