import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.sources.readers.kaikki import jsonl

GUT = {"word": "gut", "lang_code": "de", "pos": "adj", "senses": [{"glosses": ["good"]}]}


def lines(*entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


@pytest.fixture
def read(write, rows):
    return lambda *entries: rows(jsonl([write("k.jsonl.gz", gzip.compress(lines(*entries)))]))


def test_links_on_the_entry_and_on_its_senses(read):
    sense = {
        "glosses": ["Pleasant."],
        "antonyms": [{"word": "nasty"}],
        "translations": [{"code": "ru", "word": "милый", "roman": "milyj", "sense": "kind"}, {"code": "fr"}],
    }
    entry = {"word": "nice", "lang_code": "en", "pos": "adj", "senses": [sense], "synonyms": [{"word": "kind"}]}
    assert read({**entry, "translations": [{"lang_code": "de", "word": "nett"}]}, {"title": "a", "redirect": "b"}) == {
        "antonym en:nice en:nasty",
        "synonym en:nice en:kind",
        "wiktionary de:nett en:nice",
        "wiktionary ru:милый en:nice",
        "transliteration ru:milyj ru:милый",
        "sense ru:милый @sense:nice (adj): kind",
        "sense en:nice @sense:nice (adj): kind",
        "gloss @sense:nice (adj): kind en:kind",
    }


def test_only_english_glosses_are_definitions(read):
    assert read(GUT) == {"definition de:gut en:good"}
    assert read({**GUT, "pos_title": "Adjektiv", "senses": [{"glosses": ["brav"]}]}) == set()
    assert read({**GUT, "senses": [{"glosses": ["хороший"]}]}) == set()


def test_a_pointer_to_nothing_links_nothing(read):
    """Found by fuzzing: the empty word became a lemma."""
    assert read({**GUT, "senses": [{"glosses": ["synonym of (brav) (rare)."]}]}) == set()


def test_forms(read):
    forms = {
        "iyiler": "plural",
        "iyisiz": "negative",
        "iyicik": "diminutive",
        "tr-decl": "inflection-template",
        "-": "",
    }
    entry = {"word": "iyi", "lang_code": "tr", "pos": "adj"}
    assert read({**entry, "forms": [{"form": form, "tags": [tag]} for form, tag in forms.items()]}) == {
        "inflection tr:iyiler tr:iyi",
        "negated tr:iyisiz tr:iyi",
    }
    form_of = {"glosses": ["comparative of gut"], "form_of": [{"word": "gut"}]}
    assert read({**GUT, "word": "besser", "senses": [form_of]}) == {"inflection de:besser de:gut"}
    assert read({**GUT, "word": "gutchen", "senses": [{**form_of, "tags": ["diminutive"]}]}) == set()


@pytest.mark.parametrize(
    "line",
    [
        b'{"word": ',
        b"[1]",
        b'{"word": "a", "lang_code": "de."}',
        b"\xff",
        b"[" * 100_000,
        lines({**GUT, "word": "\ud800"}).strip(),
    ],
    ids=range(6),
)
def test_a_malformed_line_is_counted_and_skipped(write, rows, line):
    with pytest.warns(LexigraphWarning, match="skipped 1 malformed line"):
        assert rows(jsonl([write("k.jsonl", line + b"\n" + lines(GUT))])) == {"definition de:gut en:good"}


def test_truncated_and_foreign_files_are_errors(write):
    for name, data, message in [
        ("k.jsonl", lines(GUT, GUT)[:-9], "truncated"),
        ("k.jsonl.gz", gzip.compress(lines(GUT))[:-9], "truncated"),
        ("k.jsonl", json.dumps(GUT, indent=1), "not kaikki JSON Lines"),
        ("k.jsonl", "", "not kaikki JSON Lines"),
    ]:
        with pytest.raises(InputError, match=message):
            list(jsonl([write(name, data)]))


def test_a_file_saved_on_windows(write, run):
    path = write("k.jsonl", b"\xef\xbb\xbf" + lines({**GUT, "word": "g\tut"}).replace(b"\n", b"\r\n\r\n"))
    assert run("links", "--reader", "kaikki", path) == "de\ten\tg ut\tgood\tdefinition\n"


KEYS = st.sampled_from(
    ["word", "forms", "form", "tags", "translations", "synonyms", "code", "sense", "roman", "form_of"]
)
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "de"]),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(st.dictionaries(KEYS.filter(lambda key: key != "word"), VALUES))
def test_fields_of_the_wrong_type_spoil_nothing_else(rows, tmp_path_factory, fields):
    path = tmp_path_factory.getbasetemp() / "odd.jsonl"
    path.write_bytes(lines(GUT | fields))
    assert "definition de:gut en:good" in rows(jsonl([path]))
