"""The table reader gives the same rows however the text falls into blocks."""

import csv
import io
import json
from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph.errors import InputError, LexigraphWarning
from lexigraph.files import blocks, delimited, rows, tables
from lexigraph.files.extended import write_extended
from lexigraph.files.tables import open_table

DELIMITERS = st.sampled_from(",;\t")
CELLS = st.text('aé ,;\t"\n\r', max_size=4)
ODD_LINES = st.sampled_from(["", '"a', 'a"', '"a"b', "a\rb", "\ufeffa", '""'])


@given(st.lists(st.lists(st.text('ab ,;"\n\r'), min_size=2, max_size=4), max_size=6), DELIMITERS)
def test_what_the_csv_module_writes_comes_back(written, delimiter):
    csv.writer(text := io.StringIO(newline=""), delimiter=delimiter).writerows(written)
    found = list(delimited.Splitter("test", iter([text.getvalue()]), delimiter).rows())
    assert [cells for _, _, cells in found] == written
    assert "".join(raw for _, raw, _ in found) == text.getvalue()


def read(path, form, chunk=1 << 20, smallest=1 << 30):
    """Every row, and the table written out with its line numbers; or the message that refuses it."""
    with (
        patch.object(tables, "BATCH_CHARACTERS", chunk),
        patch.object(blocks, "SMALLEST", smallest),
        patch.object(rows, "SAMPLE_ROWS", 2),
        patch.object(delimited, "_WORTHWHILE", 0),
    ):
        try:
            with open_table(path, ["text"], form=form) as table:
                batches = list(table.batches)
            numbered = [(batch, [list(batch.lines)]) for batch in batches]
            write_extended(table, pa.schema({"n": pa.int64()}), numbered, table.format, out := io.BytesIO(), "utf-8")
        except InputError as error:
            return str(error)
    return [row for it in batches for row in zip(it.lines, it.raw, it.values(), strict=True)], out.getvalue()


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(CELLS, CELLS) | st.tuples(CELLS, CELLS) | st.tuples(ODD_LINES, ODD_LINES, st.none()), max_size=12
    ),
    DELIMITERS,
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([None, "lines"]),
    st.integers(24, 99),
)
def test_whole_blocks_are_read_as_single_rows_are(tmp_path_factory, written, delimiter, end, form, chunk):
    text = io.StringIO(newline="")
    for row in [(f"sep={delimiter}",), ("id", "text"), *written]:
        if len(row) == 2:
            csv.writer(text, delimiter=delimiter, lineterminator=end).writerow(row)
        else:
            text.write(delimiter.join(filter(None, row)) + end)
    (path := tmp_path_factory.getbasetemp() / "blocks").write_bytes(text.getvalue().encode())
    with patch.object(delimited, "_is_padded", lambda *_: False):
        assert read(path, form, chunk, smallest=1) == read(path, form)


@pytest.mark.parametrize("odd", ["", '7\t"stray\n', "\n"])
def test_most_of_a_large_table_is_read_in_blocks(tmp_path, odd):
    (path := tmp_path / "a.tsv").write_text("id\ttext\n" + ('7\t"two\nlines"\n7\tplain\n' * 5000 + odd) * 4)
    with open_table(path, ["text"]) as table:
        assert sum(len(batch.lines) for batch in table.batches if batch.arrow is not None) > 39_000


@given(st.lists(st.fixed_dictionaries({"text": st.text('a ,]}"\n')})), st.sampled_from([None, 1]), st.integers(4, 40))
def test_a_json_array_is_read_in_pieces(tmp_path_factory, items, indent, chunk):
    (path := tmp_path_factory.getbasetemp() / "a.json").write_text(json.dumps(items, indent=indent))
    found, written = read(path, None, chunk)
    assert [cells for _, _, cells in found] == [[item["text"]] for item in items]
    assert json.loads(written) == [item | {"n": 2 + 3 * at if indent else 1} for at, item in enumerate(items)]


@pytest.mark.parametrize(("text", "cause"), [('[{"a": 1},\n{"a"', "line 2"), ("[{}] []", "goes on"), ("[1]", "object")])
def test_a_broken_json_array(tmp_path, text, cause):
    (path := tmp_path / "a.json").write_text(text)
    assert cause in read(path, None)


def test_a_known_word_far_down_a_column_is_no_header(tmp_path):
    (path := tmp_path / "a.csv").write_text("good\n" * 9 + "text\nbad\n")
    with open_table(path, ["text"]) as table:
        assert (table.names, len(list(table.rows()))) == (None, 11)


def test_many_rows_above_a_header_are_reported(tmp_path):
    (path := tmp_path / "a.csv").write_text("pos,good\n" * 9 + "label,text\nneg,bad\n")
    with pytest.warns(LexigraphWarning, match="line 10 was taken"), open_table(path, ["label", "text"]) as table:
        assert table.names == ["label", "text"]
