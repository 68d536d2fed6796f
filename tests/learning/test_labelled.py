import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.evaluation.labelled import read_labelled, signs


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "labels.csv").write_text(text, "utf-8")
        texts, labels = read_labelled(tmp_path / "labels.csv")
        return texts, labels.tolist()

    return read


@pytest.mark.parametrize(
    "text",
    [
        'label,text\npos,"nice, very"\nneg,awful\n',
        "Survey 2024\n\nID;Review;Sentiment\n1;nice, very;Positive\n;;\n2;awful;NEGATIVE\n",
        "pos\tnice, very\nneg\tawful\n",
        "nice, very\t1\nawful\t0\n",
        "pos\tnice, very\t\nneg\tawful\t\n",
        "1\tpos\tnice, very\n2\tneg\tawful\n",
        "label\ttext\nｐｏｓ\tnice, very\n neg.\tawful\n",
        'label, text\npos, "nice, very"\nneg, awful\n',
        'label,text\nTRUE,"nice, very"\nlabel,text\nFALSE,awful\n',
        "stars;text\n5;nice, very\n2;awful\n7;Total\n",
        "rating\ttext\n4,5\tnice, very\n1\tawful\n",
    ],
)
def test_forms_of_one_file(read, text):
    assert read(text) == (["nice, very", "awful"], [1, -1])


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([0, 1], [-1, 1]),
        ([True, False], [1, -1]),
        (["+1", "0", "-1"], [1, 0, -1]),
        (["+1", "0"], [1, -1]),
        ([0, 2, 4], [-1, 0, 1]),
        ([0, 1, 2], [-1, 0, 1]),
        ([0, 1, 2, 3, 4], [-1, -1, 0, 1, 1]),
        ([1, 2, 3, 4, 5], [-1, -1, 0, 1, 1]),
        ([-0.4, 2.5], [-1, 1]),
    ],
)
def test_scales(labels, expected):
    assert signs(labels, "").tolist() == expected


def test_two_stars_are_negative_even_where_they_are_the_most(read):
    assert read("stars,text\n1,awful\n2,poor\n")[1] == [-1, -1]


def test_headings_in_other_words_are_reported(read):
    with pytest.warns(LexigraphWarning, match="line 1 was taken for headings"):
        assert read("Satz,Wertung\nnett,pos\nmies,neg\n") == (["nett", "mies"], [1, -1])


def test_rows_that_are_not_labelled_yet_are_left_out(read):
    with pytest.warns(LexigraphWarning, match="left out 2 of 4 rows"):
        assert read("label,text\npos,nice\n,later\nneg,\nneg,awful\n") == (["nice", "awful"], [1, -1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a 'label' and a 'text' column"),
        ("mood,text\npos,nice\n", "its columns are mood, text"),
        ("1\t1\tnice\n2\t0\tawful\n", "put those headings above them"),
        ("label,text\n", "no row with both"),
        ("label,text\npos,nice\nspam,awful\n", "line 3: 'spam' is not a label"),
        ("label,text\npos,nice, very\nneg,awful\n", "line 2 has 3 cells for 2 columns"),
        ("pos,nice\nneg,awful\nneg,poor\npos,nice, very\n", "line 4 has 3 cells for 2 columns"),
        ("label,text\n10,nice\n1,awful\n", "no clear middle"),
        ("label,text\npos,nice\n2,awful\n", "mix words and ratings"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.lists(st.tuples(st.sampled_from([-1, 0, 1]), st.text('ab ,;"\né', min_size=1).filter(str.strip)), min_size=1),
    st.sampled_from(",;\t"),
)
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, rows, delimiter):
    with (path := tmp_path_factory.getbasetemp() / "round.csv").open("w", encoding="utf-8", newline="") as file:
        named = [(["neu", "pos", "neg"][label], text) for label, text in rows]
        csv.writer(file, delimiter=delimiter).writerows([("label", "text"), *named])
    texts, labels = read_labelled(path)
    assert list(zip(labels.tolist(), texts, strict=True)) == rows
