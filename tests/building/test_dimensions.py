import numpy as np
import pytest

import lexigraph
from lexigraph.errors import InputError
from lexigraph.pipeline.dimensions import read_columns
from lexigraph.propagation import METHODS

MOODS = "word,Joy,Bad mood\nhappy,1,0\nsad,-0.5,1\nangry,0,0.8\n"


@pytest.mark.parametrize("method", METHODS)
def test_each_column_becomes_an_ordinary_lexicon_folder_in_one_pass(call, here, method):
    (here / "moods.csv").write_text(MOODS)
    assert call(f"build --seeds moods.csv --method {method} --out out").count("propagating") == 1
    joy, mood = (lexigraph.load("de", lexicons=f"out/{name}") for name in ("joy", "bad-mood"))
    words = "glücklich", "traurig", "wütend"
    assert [[np.sign(it.get(word, 0)) for word in words] for it in (joy, mood)] == [[1, -1, 0], [0, 1, 1]]
    assert mood.entry("wütend").seed == "angry"
    assert len(lexigraph.matches("glücklich und wütend", "de", lexicons="out/bad-mood")) == 1
    call("export es --lexicons out/joy --out tsv")
    assert "\nfeliz\t" in (here / "tsv" / "es.tsv").read_text()


def test_the_bundled_emotions(call, here):
    words = {"joy": "happy glad cheerful", "fear": "afraid scared panic", "sadness": "sad sorrow grief"}
    (here / "own.csv").write_text("".join(f"{word}o,{word}\n" for word in " ".join(words.values()).split()))
    call("build --seeds emotions --dictionary qaa own.csv --out out")
    for emotion, own in words.items():
        assert set(lexigraph.load("qaa", lexicons=f"out/{emotion}")) == {f"{word}o" for word in own.split()}


def test_one_chosen_column_is_a_plain_build(call, here):
    (here / "moods.csv").write_text(MOODS)
    call("build --seeds moods.csv --dimensions joy --out out")
    assert lexigraph.load("de", lexicons="out")["glücklich"] > 0


def test_a_build_of_dimensions_replaces_only_builds(call, here):
    (here / "moods.csv").write_text(MOODS)
    for seeds in ("seeds.csv", "emotions", "moods.csv"):
        call(f"build --seeds {seeds} --out out")
    assert sorted(path.name for path in (here / "out").iterdir()) == ["bad-mood", "joy", "manifest.json"]
    (here / "out" / "joy" / "notes.txt").write_text("mine")
    assert "notes.txt" in call("build --seeds moods.csv --out out", fails=True)


@pytest.mark.parametrize(
    "text",
    [
        "word,joy,fear\nglad,1,0\ntense,0,0.5\ngrim,0,1\n",
        "word,joy,fear\nglad,1,0\ntense,0,0.5\ngrim,0,1\nTotal,1,1.5\n",
        "word,score,emotion\nglad,1,joy\ntense,0.5,Fear\ngrim,1,fear\ngrim,0,joy\n",
        "Moods\n\nid;Term;POS;JOY;../Fear\n1;glad;adj;2,0;\n\n2; tense ;adj;;2\n3;grim;adj;0;4\n",
        "word\tjoy\tfear\nglad\tTRUE\ntense\tno\t0.5\ngrim\t\tx\n",
    ],
)
def test_columns_as_people_save_them(tmp_path, text):
    (tmp_path / "seeds").write_text(text)
    assert read_columns(tmp_path / "seeds", "utf-8") == {
        "joy": {"glad": 1, "tense": 0, "grim": 0},
        "fear": {"glad": 0, "tense": 0.5, "grim": 1},
    }


@pytest.mark.parametrize(
    "text", ["word,score,confidence,zipf\nglad,1,1,4\n", "word,pos,joy\nglad,adj,1\n", "glad,1,0\n"]
)
def test_a_plain_lexicon_has_no_dimensions(tmp_path, text):
    (tmp_path / "seeds").write_text(text)
    assert read_columns(tmp_path / "seeds", "utf-8") == {}


@pytest.mark.parametrize(
    ("text", "chosen", "cause"),
    [
        (MOODS + "odd,high,0\n", (), "line 5: expected a number under 'Joy'"),
        (MOODS + "odd,0,5,0\n", (), "line 5 has 4 cells"),
        (MOODS + ",1,0\n", (), "line 5 has scores but no word"),
        (MOODS, ("joy", "fear"), "no column 'fear'"),
        ("word,joy,joy!\nglad,1,1\n", (), "name of its own"),
        ("word,joy,fear\nglad,1,0\n", (), "no score but 0 under 'fear'"),
        ("word,joy,fear\nglad,9,1\ngrim,1,7\n", (), "make 0 the neutral one"),
        ("word," + ",".join("abcdefghijklmnopq") + "\nglad" + ",1" * 17, (), "at most 16"),
    ],
)
def test_unclear_columns_are_refused(tmp_path, text, chosen, cause):
    (tmp_path / "seeds.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_columns(tmp_path / "seeds.csv", "utf-8", chosen)


def test_dimensions_are_picked_from_nrcs_layout(tmp_path):
    (path := tmp_path / "nrc.txt").write_text(
        "glad\tjoy\t1\nglad\tfear\t0\nglad\tpositive\t1\nword\tjoy\t0\ngrim\tfear\t1\n"
    )
    assert read_columns(path, "utf-8") == {}
    assert read_columns(path, "utf-8", ["Fear"]) == {"fear": {"glad": 0, "word": 0, "grim": 1}}
