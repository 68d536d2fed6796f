import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from lexigraph.errors import FormatError, InputError, UnknownLanguageError
from lexigraph.learning import METHODS, Examples, create, load

ONE_LANGUAGE = ("lexicon", "adapt", "ngrams")


def accuracy(model, examples):
    return (np.sign(model.predict(examples.texts, examples.lang)) == examples.labels).mean()


@pytest.fixture
def make(request, resources):
    def make(method, **options):
        if METHODS[method].startswith("neural"):
            pytest.importorskip("torch")
        if method.startswith("encoder"):
            resources.encoder = str(request.getfixturevalue("encoder")[0])
        return create(method, resources, **options)

    return make


@pytest.mark.parametrize("method", METHODS)
def test_learns_and_is_the_same_after_saving(method, make, reviews, tmp_path):
    # The labels go against the lexicon, so a method can pass only by learning them.
    flip, taught = "lexicon" not in method, "de" if method in ONE_LANGUAGE else "en"
    model = make(method, **({"targets": ["de"]} if method in ("elsa", "brae") else {}))
    model.fit(reviews(taught, 200, 1, flip), reviews(taught, 200, 2, flip))
    test = reviews("de", 100, 3, flip)
    assert accuracy(model, test) > 0.85

    model.save(tmp_path / "model")
    texts = [*test.texts, "?!", "völlig unbekannt", "gut \ud83d\0", "gut und " * 400]
    together = model.predict(texts, "de")
    assert np.abs(together).max() <= 1
    assert load(tmp_path / "model").predict(texts, "German") == pytest.approx(together, abs=1e-5)
    for at in (0, -4, -3):
        assert model.predict(texts[at], "de") == pytest.approx(together[at], abs=0.03 if "encoder" in method else 2e-3)
    assert json.loads((tmp_path / "model/manifest.json").read_bytes())["version"] == 1
    for path in (tmp_path / "model").iterdir():
        assert path.suffix in (".json", ".npz", ".parquet")
        if path.suffix == ".npz":
            with np.load(path, allow_pickle=False) as arrays:
                assert all(array.dtype.kind == "f" for array in arrays.values())


@pytest.mark.parametrize("method", ["vectors", "senses", "exact", "random", "cnn", "elsa", "brae", "encoder"])
def test_several_source_languages_each_teach_their_words(method, make):
    english = Examples(["good house", "bad house", "the good", "the bad"] * 30, [1, -1] * 60, "en")
    german = Examples(["lecker haus", "kaputt haus", "das lecker", "das kaputt"] * 30, [1, -1] * 60, "de")
    model = make(method).fit(english, german)
    assert accuracy(model, Examples(["good", "bad", "tasty", "broken"], [1, -1, 1, -1], "en")) == 1


def test_the_joined_encoder_uses_both_parts(make, reviews):
    taught = Examples(["house", "table"] * 40, [1, -1] * 40, "en")
    model, alone = make("encoder+lexicon").fit(taught), make("encoder").fit(taught)
    assert accuracy(model, Examples(["haus", "tisch"], [1, -1], "de")) == 1
    # The encoder knows neither of these.
    assert model.predict("😀", "de") > model.predict("💀", "de")
    assert alone.predict("😀", "de") == alone.predict("💀", "de")


def test_columns_keep_their_kind_and_their_gaps(make, reviews):
    taught = reviews("de", 40)
    model = make("ngrams").fit(Examples(pd.Series(taught.texts), pd.Series(["pos", "neg"] * 20), "de"))
    scores = model.predict(pd.Series(["gut", None, " "], index=[7, 8, 9]), "de")
    assert scores[7] > 0 and np.isnan(scores[8]) and scores[9] == 0
    assert model.predict([], "de").shape == (0,)


@pytest.mark.parametrize("method", [name for name in METHODS if name != "lexicon"])
def test_texts_with_no_known_word_do_not_stop_training(method, make):
    model = make(method).fit(Examples(["?!", "..."], [1, -1], "de"))
    assert np.isfinite(model.predict(["gut", "?"], "de")).all()


@pytest.mark.parametrize(
    ("examples", "error", "message"),
    [
        (Examples(["a", "b"], [1], "de"), InputError, "2 texts and 1 labels"),
        (Examples(["a", "b"], ["pos", "pos"], "de"), InputError, "no negative text"),
        (Examples(["a", "b"], ["pos", "sport"], "de"), InputError, "position 1: 'sport' is not a label"),
        (Examples(["a", "b"], [1, -1], "Germn"), UnknownLanguageError, "did you mean German"),
    ],
)
def test_bad_examples(make, examples, error, message):
    with pytest.raises(error, match=message):
        make("ngrams").fit(examples)


def test_wrong_uses(make, tmp_path):
    with pytest.raises(InputError, match="unknown method 'svm'"):
        create("svm")
    with pytest.raises(InputError, match="no option 'emoji'"):
        make("senses", emoji={})
    with pytest.raises(InputError, match="not been fitted"):
        make("senses").save(tmp_path)


def test_damaged_and_newer_models_are_refused(make, reviews, tmp_path):
    make("ngrams").fit(reviews("de", 10)).save(folder := tmp_path / "model")
    arrays, manifest = folder / "arrays.npz", folder / "manifest.json"
    arrays.write_bytes(arrays.read_bytes()[:100])
    with pytest.raises(FormatError, match=r"arrays\.npz is damaged"):
        load(folder)
    np.savez(arrays, rarity=np.array([{}], object))
    with pytest.raises(FormatError, match=r"arrays\.npz is damaged"):
        load(folder)
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"version": 2}))
    with pytest.raises(FormatError, match="format version 2"):
        load(folder)


@pytest.mark.parametrize("method", ["adapt", "ngrams"])
def test_saving_replaces_a_model_and_nothing_else(method, make, reviews, prior, tmp_path):
    model = make(method).fit(reviews("de", 10))
    model.save(tmp_path / "model")
    model.save(tmp_path / "model")
    (tmp_path / "model/notes.txt").write_text("mine")
    for folder in (tmp_path / "model", prior):
        before = sorted(folder.iterdir())
        with pytest.raises(InputError, match="would delete"):
            model.save(folder)
        assert sorted(folder.iterdir()) == before


def test_only_the_neural_methods_need_pytorch():
    code = """
import sys
sys.modules["torch"] = None
from lexigraph.learning import METHODS, create
for name, place in METHODS.items():
    try:
        create(name)
        assert not place.startswith("neural")
    except ImportError as error:
        assert place.startswith("neural") and "'neural' extra" in str(error)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
