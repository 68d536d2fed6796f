"""`lexigraph score` on tables as people save them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import lexigraph
from lexigraph.cli import cli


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


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("export.txt", "Id\tReview\n1\tgut\n", "Id\tReview\tscore\n1\tgut\t{}\n"),
        ("a.txt", "123,text\n123\n123\n", "123,text\t{text}\n123\t0.0\n123\t0.0\n"),
        ("a.txt", "123\rgut\n", "123\rgut\t{}\n"),
        ("a.txt", "123\rgut\r", "123\t0.0\rgut\t{}\r"),
        ("a.csv", 'id, text\n1, "gut, 123"\n', 'id, text,score\n1, "gut, 123",{}\n'),
        ("a.csv", "sep=|\nid|text\n1,5|gut\n", "sep=|\nid|text|score\n1,5|gut|{}\n"),
        ("a.csv", "```csv\nid,text\n1,gut\n```\n", "\nid,text,score\n1,gut,{}\n\n"),
        ("a.csv", "\n" * 200 + "id,text\n1,gut\n", "\n" * 200 + "id,text,score\n1,gut,{}\n"),
        ("a.csv", "id,text\n12345678901234567890,NA\n", "id,text,score\n12345678901234567890,NA,{na}\n"),
        (
            "a.json",
            '[{"n": 1.10, "text": "gut"},\n {}]',
            '[\n{{"n": 1.10, "text": "gut", "score": {}}},\n{{"score": null}}\n]\n',
        ),
        ("a.json", "[]", "[\n]\n"),
    ],
    ids=range(11),
)
def test_more_ways_to_save_texts(score, good, name, given, expected):
    others = {"na": round(lexigraph.score("NA", "de"), 6) + 0.0, "text": round(lexigraph.score("text", "de"), 6) + 0.0}
    assert score(name, given).decode() == expected.format(good, **others)


def test_unnamed_columns_and_half_an_emoji_can_be_converted(score, good):
    expected = [{"text": "gut", "column 2": "", "column 3": "", "score": float(good)}]
    assert json.loads(score("a.csv", "text;;\ngut;;\n", "--format", "json")) == expected
    line = '{"text": "gut \\ud83d"}\n'
    assert b"gut \\ud83d," in score("a.jsonl", line, "--format", "csv")
    assert pq.read_table(io.BytesIO(score("a.jsonl", line, "--format", "parquet")))["text"][0].as_py() == "gut \\ud83d"


def test_a_missing_column_shows_what_the_file_has(score):
    assert "it starts with Nr, Bewertung;" in score("a.csv", "Nr,Bewertung\n1,gut\n", fails=True)


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        sheet["H1"].number_format = "0.00"
        for at, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                sheet.cell(at, column, value)
    book.save(sink := io.BytesIO())
    return sink.getvalue()


def test_scores_stand_beside_the_cells_of_the_visible_sheet(score, good):
    data = workbook(hidden=[["text"], ["123"]], shown=[["text"], ["gut_x000D_"]])
    assert openpyxl.load_workbook(io.BytesIO(score("a.xlsx", data)))["shown"]["B2"].value == float(good)


def test_a_sheet_that_is_not_read_is_named(score, caplog):
    score("a.xlsx", workbook(May=[["text"], ["gut"]], June=[["text"], ["gut"]]))
    assert "only the sheet 'May' was read, not 'June'" in caplog.text


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_that_would_lose_something_is_not_written_over(score, tmp_path, link):
    (words := tmp_path / "words.csv").write_text("gut,1\n")
    link(out := tmp_path / "out.csv", words)
    assert "is an input" in score("a.txt", "gut", "--add", words, "--out", out, fails=True)
    assert "is the input" in score("words.csv", "gut,1\n", "--column", 1, "--format", "jsonl", "--out", out, fails=True)
    assert "is the input" in score("a.xlsx", workbook(a=[["text"]]), "--out", tmp_path / "a.xlsx", fails=True)
    assert words.read_text() == "gut,1\n"


def test_output_is_not_appended_to_the_input_for_ever(tmp_path):
    (path := tmp_path / "a.txt").write_text("gut\n")
    with path.open("ab") as file:
        command = [sys.executable, "-m", "lexigraph", "score", "--lang", "de", path]
        assert b"use --out" in subprocess.run(command, stdout=file, stderr=subprocess.PIPE).stderr
    assert path.read_text() == "gut\n"


def test_a_longer_heading_for_the_texts(score, good):
    assert score("a.csv", "Hotel\tReview_Text\n1\tgut\n").decode().endswith(f"gut\t{good}\n")
    by_column = {"lang": ("--lang-column", "language")}
    assert score("a.csv", "Language,Likes,Guest comments\nde,1,gut\n", **by_column).decode().endswith(f"gut,{good}\n")
    assert "its columns are Language, Comments" in score("a.csv", "Language,Comments\nde,7\n", fails=True, **by_column)


def test_details_show_the_detected_language(score):
    pytest.importorskip("py3langid")
    output = score("a.csv", "n,text\n1,Das Essen war wirklich sehr gut\n2,\n", "--details", lang=("--lang", "auto"))
    assert [row["detected_lang"] for row in csv.DictReader(io.StringIO(output.decode()))] == ["de", ""]


def test_large_tables_with_short_or_empty_rows(score, caplog):
    assert score("a.csv", "id,note,text\n" + "1,x\n" * 30_000).endswith(b"1,x,,\n")
    score("a.csv", "lang,text\n" + "de,gut\n,\n" * 30_000, lang=("--lang-column", "lang"))
    assert not caplog.text
