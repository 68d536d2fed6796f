"""Titles, documents, dictionaries, links, parallel text and recipes as people save them."""

import openpyxl
import pytest

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.links import Links, Relation
from lexigraph.pipeline.additions import Additions, read_dictionary
from lexigraph.pipeline.recipe import Dictionary, Recipe
from lexigraph.pipeline.recipe_file import read_recipe
from lexigraph.study import read_documents
from lexigraph.study.wikipedia import read_titles
from lexigraph.translation.alignment import read_parallel


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def test_a_note_below_documents_is_no_document(write):
    with pytest.warns(LexigraphWarning, match="line 3 has no language and no text"):
        assert list(read_documents(write("a.csv", "name,lang,text\nBo,en,Hi\n(1 row)\n"))) == [("Bo", "en", "Hi")]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "Born\tTitle\n1\tBo, Jr.\n"), ("a.csv", '```\ntitle,born\n"Bo, Jr.",1\n```'), ("a.txt", "Bo, Jr.")],
)
def test_titles(write, name, text):
    assert read_titles(write(name, text)) == ["Bo, Jr."]


def test_no_title_is_cut_or_lost_in_silence(write):
    with pytest.raises(InputError, match="line 2 has 3 cells"):
        read_titles(write("a.csv", "born,title\n1,Bo, Jr.\n"))
    with pytest.warns(LexigraphWarning, match="line 3 has no title"):
        assert read_titles(write("a.csv", "born,title\n1,Bo\n2,\n")) == ["Bo"]


@pytest.mark.parametrize("text", ["nzuri - good, fine\nmbaya – bad, evil\n", "nzuri = good, fine\nmbaya: bad, evil"])
def test_a_typed_dictionary(write, text):
    found = read_dictionary(Dictionary("sw", str(write("a.txt", text)))).rows
    assert found == [("nzuri", "good, fine"), ("mbaya", "bad, evil")]


def test_the_keys_of_a_json_object_are_not_taken_for_a_dictionarys_headings(write):
    with pytest.raises(InputError, match="an object for each word"):
        read_dictionary(Dictionary("sw", str(write("a.json", '{"nzuri": "good", "mbaya": "bad"}'))))


def test_a_dictionary_behind_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Collected in May"])
    book.create_sheet().append(["nzuri", "good\nfine"])
    book.save(tmp_path / "a.xlsx")
    assert read_dictionary(Dictionary("sw", str(tmp_path / "a.xlsx"))).rows == [("nzuri", "good; fine")]


@pytest.mark.parametrize(
    "text", ["sw\ten\tnzuri\tgood\tdictionary\n", "From;To;Word;Other;Relation\r\nSwahili;en;nzuri;good;Dictionary\r\n"]
)
def test_printed_links_can_be_added_to_a_build(write, text):
    added = Additions(Recipe(links=(str(write("a.txt", text)),)))
    assert added.batches(None) == [Links(Relation.DICTIONARY, "sw", "en", ["nzuri"], ["good"])]
    with pytest.raises(InputError, match="line 1 is no link"):
        Additions(Recipe(links=(str(write("a.txt", "nzuri\tgood\n")),)))


def test_a_stray_carriage_return_does_not_shift_parallel_lines(write):
    pairs = read_parallel(write("a", "\ufeffein\rHaus\r\nja\r\n"), write("b", "a house\nyes\n\n"))
    assert list(pairs) == [("ein\rHaus", "a house"), ("ja", "yes")]


def test_a_recipe_as_people_type_it(write):
    text = '```toml\nOnly = "de, fr"\n[Weights]\nLater-Definition = "0,5"\n```\n'.replace("\n", "\r")
    assert read_recipe(write("a.toml", text)) == Recipe(only=("de", "fr"), weights={"later_definition": 0.5})


@pytest.mark.parametrize(
    ("text", "cause"), [('seeds = "C:\\Users\\a.csv"', "'single' quotation"), ("only = []\nOnly = []", "given twice")]
)
def test_a_recipe_that_cannot_be_read_says_why(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_recipe(write("a.toml", text))
