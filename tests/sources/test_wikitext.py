"""What each edition's wikitext yields."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.sources.wiktionary.articles import PageReader
from lexigraph.sources.wiktionary.collector import Articles
from lexigraph.sources.wiktionary.editions import EDITIONS, edition

TABLE = "==English==\n===Adjective===\n====Translations====\n"


@pytest.fixture(scope="module")
def read(rows):
    def read(title, text, code="en", names=False):
        links = Articles(names)
        PageReader(edition(code), links).read(title, text)
        return rows(links.drain())

    return read


def test_translations_join_their_own_sense(read):
    text = TABLE + (
        "{{trans-top|id=Q1|kind}}\n* German: {{t+|de|nett}}, {{t-check|de|lieb}}\n{{trans-bottom}}\n"
        "{{trans-top|precise}}\n* French: {{t|fr|fin|m}}\n{{trans-bottom}}\n"
        "{{checktrans-top}}\n* Dutch: {{t|nl|leuk}}\n{{trans-bottom}}"
    )
    assert read("nice", text) == {
        *(f"wiktionary {word} en:nice" for word in ("de:nett", "de:lieb", "fr:fin", "nl:leuk")),
        *(f"sense {word} @sense:nice (adj): kind" for word in ("de:nett", "en:nice")),
        *(f"sense {word} @sense:nice (adj): precise" for word in ("fr:fin", "en:nice")),
        "gloss @sense:nice (adj): kind en:kind",
        "gloss @sense:nice (adj): precise en:precise",
    }


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("{{t|sc=Latn|de|gut|alt=Gutes}}", ["de:gut"]),
        ("{{ t+ | de | gut }}", ["de:gut"]),
        ("{{t|1=de|2=gut}}", ["de:gut"]),
        ("{{t|fr|[[être]] [[bon|bonne]]}}", ["fr:être bonne"]),
        ("{{t|fr|aujourd'hui}}", ["fr:aujourd'hui"]),
        ("{{t|fr|très&nbsp;bon|lit={{l|en|very}} good}}", ["fr:très bon"]),
        (
            "{{multitrans|data=\n* Chinese:\n*: Mandarin: {{tt+|cmn|好}}\n* Danish: {{tt|da|god}}\n}}",
            ["zh:好", "da:god"],
        ),
        ("{{t|nds-de|goot}} {{t|roa-opt|bõo}} {{t|gem-pro|*gōdaz}} {{t|mul|+}}", ["nds:goot"]),
        ("{{t-needed|de}} {{t|de}} {{t|de|}} {{not used|de}} {{trans-see|fine}}", []),
        ("<!-- {{t|de|böse}} --><nowiki>{{t|de|übel}}</nowiki>{{t|de|gut}}<ref>{{t|de|arg}}</ref>", ["de:gut"]),
        ("{{t|de|offen {{t|de|gut}}", ["de:gut"]),
    ],
)
def test_translation_templates(read, row, found):
    assert read("good", TABLE + row) == {f"wiktionary {word} en:good" for word in found}


def test_romanisations_and_subpages(read):
    assert read("dog/translations", TABLE + "{{t+|ja|犬|tr=いぬ, inu}}") == {
        "wiktionary ja:犬 en:dog",
        "transliteration ja:いぬ ja:犬",
        "transliteration ja:inu ja:犬",
    }


def test_a_name_lends_no_polarity_to_its_translations(read):
    text = "==English==\n===Proper noun===\n====Translations====\n{{trans-top|country}}\n{{t|de|Türkei}}"
    classes = {"word_class en:Turkey @sense:class:name", "word_class de:Türkei @sense:class:name"}
    assert read("Turkey", text) == classes
    assert read("Turkey", text, names=True) == classes | {"wiktionary de:Türkei en:Turkey"}


def test_synonyms_and_antonyms(read):
    text = (
        "==English==\n===Etymology 1===\n====Adjective====\n# Happy.\n"
        "#: {{syn|en|merry<q:dated<t:x>>|;|Thesaurus:happy|q1=rare}}\n#: {{ant|sad|lang=en}}\n"
        "=====Synonyms=====\n* {{sense|[[bright]]}} {{l|en|sunny}}, [[jolly#Adjective|jolly]] (''[[British]]'')\n"
        "* {{syn|en|blithe}}\n* not [[unhappy]]\n* See [[Thesaurus:glad]]\n"
        "=====Antonyms=====\n{{col3|en|{{l|en|glum}}|sorry<q:rare>}}\n=====Derived terms=====\n* {{l|en|gladly}}\n"
    )
    assert read("glad", text) == {
        *(f"synonym en:glad en:{word}" for word in ("merry", "sunny", "jolly", "blithe", "not unhappy")),
        *(f"antonym en:glad en:{word}" for word in ("sad", "glum", "sorry")),
    }


@pytest.mark.parametrize(
    ("line", "relation"),
    [
        ("{{plural of|es|bueno}}", "inflection"),
        ("{{infl of|es|bueno||m|p}}", "inflection"),
        ("{{inflection of|bueno||m|p|lang=es}}", "inflection"),
        ("{{lb|es|rare}} {{es-adj form of|bueno|m|pl}}", "inflection"),
        ("{{form of|es|Masculine plural|bueno}}", "inflection"),
        ("{{alt form|es|bueno#Adjective}}", "inflection"),
        ("{{infl of|es|bueno||neg}}", "negated"),
        ("{{antonym of|es|bueno}}", "antonym"),
        ("{{synonym of|es|bueno}}", "synonym"),
        ("{{endearing form of|es|bueno}}", None),
        ("{{diminutive plural of|es|bueno}}", None),
        ("{{form of|es|pejorative|bueno}}", None),
        ("{{infl of|es|bueno||pej}}", None),
    ],
)
def test_forms(read, line, relation):
    expected = {f"{relation} es:buenos es:bueno"} if relation else set()
    assert read("buenos", f"==Spanish==\n===Adjective===\n# {line}") == expected


def test_definitions_and_languages(read):
    text = (
        "==English==\n===Noun===\n# A [[present]].\n\n==German==\n===Noun===\n"
        "# {{lb|de|medicine}} [[poison]], {{l|en|toxin}} {{gloss|substance}}\n#: {{ux|de|Beispiel}}\n#* a quotation\n"
        "# [[malice]]\n==No Such Tongue==\n===Noun===\n# [[lost]]\n"
        "==A Name That No Registry Has==\n===Noun===\n{{head|fo|noun}}\n# [[venom]]\n"
    )
    assert read("Gift", text) == {
        "definition de:Gift en:poison",
        "definition de:Gift en:toxin",
        "later_definition de:Gift en:malice",
        "definition fo:Gift en:venom",
    }


PAGES = {
    "de": "== W ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Adjektiv|Deutsch}} ===\n{{Gegenwörter}}\n:[1] [[X]], [[Y]]\n"
    "{{Oberbegriffe}}\n:[1] [[Z]]\n==== {{Übersetzungen}} ====\n{{Ü-Tabelle|1|G=brav|Ü-Liste=\n"
    "*{{en}}: {{Ü|en|good}}, {{Ü|en|fine}}\n*{{it}}: {{Ü|it|}}\n*{{uk}}: {{Üt|uk|добрий|dobryj}}\n}}",
    "fr": "== {{langue|fr}} ==\n=== {{S|adjectif|fr}} ===\n==== {{S|antonymes}} ====\n* [[X#fr|X]]\n* {{lien|Y|fr}}\n"
    "==== {{S|dérivés}} ====\n* [[Z]]\n==== {{S|traductions}} ====\n{{trad-début|Gentil|1}}\n"
    "* {{T|en}} : {{trad+|en|good}}, {{trad-|en|fine|dif=finer}}\n* {{trad|uk|добрий|tr=dobryj}}\n{{trad-fin}}",
    "es": "== {{lengua|es}} ==\n==== {{adjetivo|es}} ====\n;1: Amable.\n{{antónimo|X|Y|nota1=raro}}\n"
    "==== Locuciones ====\n{{trad-arriba}}\n* [[Z]]\n==== Traducciones ====\n{{trad-arriba}}\n"
    "{{t|en|a1=1|t1=good|t2=fine|g2=m}}\n{{t|uk|t1=добрий|tl1=dobryj}}\n{{trad-abajo}}",
    "ru": "= {{-ru-}} =\n==== Значение ====\n# добрый {{семантика|синонимы=—|антонимы=частичн.: X|гиперонимы=Z}}\n"
    "==== Антонимы ====\n# [[Y]]\n# —\n=== Перевод ===\n{{перев-блок|добрый\n|en=[[good]], {{t|en|fine}}\n"
    "|it=<!-- пусто -->\n|uk=[[добрий]] {{m}} (dobryj)\n}}",
    "pt": "={{-pt-}}=\n==Adjetivo==\n# amável\n===Antônimos===\n* De '''1''': [[X]], [[Y]]\n===Expressões===\n* [[Z]]\n"
    "===Tradução===\n{{tradini|amável}}\n* {{trad|en|good|fine}}\n* {{xlatio|uk|добрий|dobryj}}\n{{tradfim}}",
    "el": "=={{-el-}}==\n==={{επίθετο|el}}===\n# [[Z]]\n#: {{αντων}} [[X]]\n===={{αντώνυμα}}====\n* [[Y]]\n"
    "===={{μεταφράσεις}}====\n{{μτφ-αρχή}}\n* {{en}} : {{τ|en|good}}, {{t|en|fine}}\n<!-- * {{τ|it|XXX}} -->\n"
    "* {{τ|uk|добрий|tr=dobryj}}\n{{μτφ-τέλος}}",
}


@pytest.mark.parametrize("code", [code for code in EDITIONS if code != "en"])
def test_other_editions(read, code):
    assert {row for row in read("W", PAGES[code], code) if not row.startswith("sense")} == {
        *(f"wiktionary {word} {code}:W" for word in ("en:good", "en:fine", "uk:добрий")),
        *(f"antonym {code}:W {code}:{word}" for word in "XY"),
        *(["transliteration uk:dobryj uk:добрий"] if code != "ru" else []),
    }


@pytest.mark.parametrize(
    "piece", ["{{t|de|", "{{", "[[", "<ref>", "<", "(", "{{trans-top|", "{{syn|en|", "=", " ", "a of "]
)
def test_unclosed_markup_does_not_hide_what_came_before(read, piece):
    """At this size, a pattern that took quadratic time would run for minutes."""
    junk = piece * (200_000 // len(piece))
    text = f"{TABLE}{{{{t|de|gut}}}}\n{junk}\n====Synonyms====\n{junk}\n==German==\n===Noun===\n# {junk}"
    assert "wiktionary de:gut en:good" in read("good", text)


PIECES = [
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "=",
    "\n",
    "\n# ",
    "t|de|",
    "syn|",
    "l|",
    "form of|",
    "tr=",
    "x",
    "<",
    ">",
    "&#0;",
]


@given(
    st.sampled_from(list(EDITIONS)), st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.integers(0, 300)
)
def test_damaged_pages_yield_no_empty_word(read, code, junk, at):
    page = PAGES.get(code, TABLE)
    assert not [row for row in read("W", page[:at] + junk + page[at:], code) if row.endswith(":") and "@" not in row]
