"""`lexigraph score` on tables as people save them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import lexigraph
from lexigraph.cli import cli
from lexigraph.files import delimited, tables


@pytest.fixture(scope="module")
def good():
    return str(round(lexigraph.score("gut", "de"), 6))


@pytest.fixture
def score(tmp_path):
    def score(name, data, *options, fails=False, lang=("--lang", "de")):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        result = CliRunner().invoke(
            cli, ["score", *lang, str(tmp_path / name), *map(str, options)], catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.stderr
        return result.stderr if fails else result.stdout_bytes

    return score


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("a.txt", "gut\n\n123", "gut\t{}\n\t0.0\n123\t0.0\n"),
        ("a.csv", 'id,text\n007,"gut"\n8,\n', 'id,text,score\n007,"gut",{}\n8,,\n'),
        ("a.csv", "\ufeffID;Text \r\n1,5;gut\r\n", "\ufeffID;Text ;score\r\n1,5;gut;{comma}\r\n"),
        ("a.csv", 'Reviews,\n\nid,text\n\n1,"gut\n123"\n,\n', 'Reviews,\n\nid,text,score\n\n1,"gut\n123",{}\n,,\n'),
        ("a.csv", "Text\nid,text\n1,gut\n", "Text\nid,text,score\n1,gut,{}\n"),
        ("a.csv", "text,note\ngut\n", "text,note,score\ngut,,{}\n"),
        ("a.csv", "text\ngut, 123\n", 'text,score\n"gut, 123",{}\n'),
        ("a.csv", "text,score\ngut,5\n", "text,score,lexigraph_score\ngut,5,{}\n"),
        ("a.csv", "text,x\ngut,=A1\n", "text,x,score\ngut,=A1,{}\n"),
        ("a.tsv", 'id\ttext\n1\t"gut\n2\tgut"\n', 'id\ttext\tscore\n1\t"gut\t{0}\n2\tgut"\t{0}\n'),
        (
            "a.jsonl",
            '{"n": 1.10, "text": "gut"}\n\n{}\n',
            '{{"n": 1.10, "text": "gut", "score": {}}}\n\n{{"score": null}}\n',
        ),
    ],
)
def test_rows_come_out_as_they_went_in(score, good, name, given, expected):
    assert score(name, given).decode() == expected.format(good, comma=good.replace(".", ","))


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: pa.compress(data, "zstd", True)]
)
def test_compressed_input_from_a_pipe(run, good, pack):
    assert run("score", "--lang", "de", stdin=pack(b"id,text\n1,gut\n")) == f"id,text,score\n1,gut,{good}\n"


@pytest.mark.parametrize(
    ("name", "data", "options", "message"),
    [
        ("a.csv", "text\ngrün\n".encode("cp1252"), (), "--encoding"),
        ("a.csv", "text\ngut\n".encode("utf-16"), (), "--encoding"),
        ("a.csv", "id,text\n1,gut, sehr\n", (), "line 2 has 3 cells"),
        ("a.csv", 'id,text\n1,"gut\n2,gut\n', (), "line 2: a quoted cell"),
        ("a.csv", "id,words\n1,gut\n", (), "--column"),
        ("a.csv", "text,text\na,b\n", (), "2 columns named"),
        ("a.jsonl", '{"text": "gut"}\n{"text": \n', (), "line 2"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, (), "line 1"),
        ("a.csv.gz", gzip.compress(b"text\n" + b"gut\n" * 999)[:-9], (), "cannot be read"),
        ("a.parquet", b"PAR1 and no more", (), "cannot be read"),
        ("a.xlsx", b"PK\3\4 and no more", (), "cannot be read"),
    ],
    ids=range(11),
)
def test_bad_input_is_named_and_leaves_the_output_alone(score, tmp_path, name, data, options, message):
    (out := tmp_path / "out.csv").write_text("earlier")
    assert message in score(name, data, "--out", out, *options, fails=True)
    assert out.read_text() == "earlier" and len(list(tmp_path.iterdir())) == 2


def test_a_line_past_the_limit_is_refused(score, monkeypatch):
    monkeypatch.setattr(tables, "LONGEST_CELL", 100)
    assert "limit" in score("a.txt", "x" * 200, fails=True)


def test_another_encoding_and_a_numbered_column(score, good):
    assert score(
        "a.tsv", "ü\tgut\n".encode("cp1252"), "--encoding", "cp1252", "--column", "2"
    ) == f"ü\tgut\t{good}\n".encode("cp1252")


def test_prose_with_commas_does_not_change_the_separator(score):
    rows = [f"x\t{'1 , 2 , text , ' * (40 + n)}" for n in range(5)]
    output = score("a.tsv", "\n".join(rows), "--column", "2").decode()
    assert [line.rpartition("\t")[0] for line in output.splitlines()] == rows


def test_the_input_may_be_the_output(score, good, tmp_path):
    score("a.csv.gz", gzip.compress(b"text\ngut\n"), "--out", tmp_path / "a.csv.gz")
    assert gzip.decompress((tmp_path / "a.csv.gz").read_bytes()).decode() == f"text,score\ngut,{good}\n"


def test_languages_from_a_column_with_details(score):
    output = score("a.csv", "Lang,text\nes,horrible\nxx,gut\n", "--details", lang=("--lang-column", "lang"))
    assert [(row["label"], row["matched"]) for row in csv.DictReader(io.StringIO(output.decode()))] == [
        ("negative", "1"),
        ("", ""),
    ]


def test_parquet_keeps_its_types(score, good):
    table = pa.table({"text": ["gut", None], "tags": [[1], []], "n": pa.array([1, 2], pa.int8())})
    pq.write_table(table, sink := io.BytesIO())
    scored = pq.read_table(io.BytesIO(score("a.parquet", sink.getvalue())))
    assert scored.drop_columns("score").to_pylist() == table.to_pylist() and scored["n"].type == pa.int8()
    assert scored["score"].to_pylist() == [float(good), None]


def test_a_workbook_keeps_its_formulas_and_sheets(score, good):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for row in (["Survey"], [], ["Text", "Sum"], ["gut", "=1+1"]):
        (sheet := book["Data"] if "Data" in book else book.create_sheet("Data")).append(row)
    book.save(sink := io.BytesIO())
    scored = openpyxl.load_workbook(io.BytesIO(score("a.xlsx", sink.getvalue())))
    assert scored.sheetnames == book.sheetnames
    assert list(scored[sheet.title].values)[2:] == [("Text", "Sum", "score"), ("gut", "=1+1", float(good))]


def test_text_never_becomes_a_formula(score):
    line = json.dumps({"text": "=cmd|'/c calc'!A1", "@n": -1}) + "\n"
    assert score("a.jsonl", line, "--format", "csv").decode().startswith("text,'@n,score\r\n'=cmd|'/c calc'!A1,-1,")
    cell = openpyxl.load_workbook(io.BytesIO(score("a.jsonl", line, "--format", "xlsx"))).active["A2"]
    assert (cell.data_type, cell.value) == ("s", "=cmd|'/c calc'!A1")


def test_order_holds_across_batches(score):
    rows = score("a.csv", "n,text\n" + "".join(f"{n},{'gut' * (n % 2)}\n" for n in range(90_000))).decode().split()[1:]
    assert [(int(row.split(",")[0]), not row.endswith(",")) for row in rows] == [
        (n, bool(n % 2)) for n in range(90_000)
    ]


def test_a_closed_pipe_ends_quietly(tmp_path):
    (path := tmp_path / "a.txt").write_text("gut\n" * 200_000)
    command = [sys.executable, "-m", "lexigraph", "score", "--lang", "de", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@given(st.lists(st.lists(st.text('ab ,;"\n\r'), min_size=2, max_size=4), max_size=6), st.sampled_from(",;\t"))
def test_records_read_what_the_csv_module_writes(rows, delimiter):
    csv.writer(text := io.StringIO(newline=""), delimiter=delimiter).writerows(rows)
    found = list(delimited.records(io.StringIO(text.getvalue(), newline=""), delimiter, "test"))
    assert [record.cells for record in found] == rows
    assert "".join(record.raw for record in found) == text.getvalue()
