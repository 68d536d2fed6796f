"""Input past a limit is refused before it fills the memory. Each packed file here unpacks to a gigabyte."""

import gzip
import io
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexigraph.errors import InputError
from lexigraph.evaluation.labelled import read_labelled
from lexigraph.files import limits
from lexigraph.files.tables import open_table
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.pipeline.recipe_file import read_recipe
from lexigraph.sources.locate import unpack


def stream(path):
    with open_table(path, ["text"]) as table:
        for _ in table.batches:
            pass


@pytest.mark.parametrize(
    ("read", "name", "start", "repeated", "cause"),
    [
        (stream, "a.csv", "id,text\n1,", "a", "64,000,000 characters in a line"),
        (stream, "a.csv", 'id,text\n1,"', "2," * 500 + "\n", "line 2: a quoted cell is not closed"),
        (stream, "a.csv", "", "a," * 1_500_000 + "\n", "1,000,000 separators"),
        (stream, "a.csv", "", "a," * 30_000 + "\n", "20,000 columns"),
        (stream, "a.json", '[{"text": "', "a", "limit for a row"),
        (stream, "a.json", "", "[", "nests past the limit"),
        (read_lexicon, "a.tsv", "", "good\t1\n", "5,000,000 lines"),
        (read_lexicon, "a.json", "", "[", "250,000,000 bytes"),
        (read_labelled, "a.csv", "", "\n", "20,000,000 lines"),
        (read_recipe, "a.toml", "", "#", "250,000 bytes"),
    ],
    ids=range(10),
)
def test_a_packed_file(tmp_path, read, name, start, repeated, cause):
    member = gzip.compress(repeated.encode() * (4_000_000 // len(repeated)), 1)
    (path := tmp_path / f"{name}.gz").write_bytes(gzip.compress(start.encode()) + member * 250)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 300 * limits.MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", ["a = " + "[" * 50_000, "a." * 50_000 + "a = 1"], ids=["arrays", "keys"])
def test_a_deep_recipe(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match="levels deep"):
        read_recipe(tmp_path / "a.toml")


def test_one_wide_row_in_a_long_list(tmp_path):
    (tmp_path / "a.tsv").write_text("good\t1\n" * 3000 + "bad" + "\t1" * 19_000)
    with pytest.raises(InputError, match="50,000,000 cells"):
        read_lexicon(tmp_path / "a.tsv")


def test_parquet_batches_stay_small_when_a_long_text_repeats(tmp_path):
    column = pa.DictionaryArray.from_arrays([0] * 500, ["a" * limits.MB])
    pq.write_table(pa.table({"text": column}), tmp_path / "a.parquet", store_schema=False)
    with open_table(tmp_path / "a.parquet") as table:
        assert next(table.batches).arrow.nbytes < 20 * limits.MB


@pytest.mark.parametrize(("read", "name"), [(stream, "a.xlsx"), (unpack, "a.zip"), (unpack, "a.tar.bz2")])
def test_an_archive_that_unpacks_hugely(tmp_path, read, name):
    data = bytes(21 * limits.MB)
    if name.endswith("bz2"):
        with tarfile.open(tmp_path / name, "w:bz2") as archive:
            (member := tarfile.TarInfo("a")).size = len(data)
            archive.addfile(member, io.BytesIO(data))
    else:
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/workbook.xml", data)
    with pytest.raises(InputError, match="20,000,000 bytes unpacked"):
        read(tmp_path / name)


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")
    stated = [value for name, value in vars(limits).items() if name.isupper() and name not in ("MB", "GB")]
    for value in (it for limit in stated for it in (limit if isinstance(limit, tuple) else [limit])):
        forms = [f"{value:,}", f"{value / 1e3:g} kB", f"{value / 1e6:g} MB", f"{value / 1e9:g} GB"]
        assert any(f" {form} " in page for form in [*forms, f"{value / 1e6:g} million"]), value
