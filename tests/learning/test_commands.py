import json

import numpy as np
import pytest

from lexigraph.errors import InputError
from lexigraph.learning import Examples
from lexigraph.learning.comparing import folds_of


def test_adapt_writes_lexicons_for_every_command(run, tmp_path):
    rows = "Text;Label\n" + "Der Lüfter ist unhörbar;Positive\nDer Lüfter rattert;Negative\nnoch offen;\n" * 20
    (tmp_path / "labels.csv").write_text(rows, "cp1252")
    run("train", "--lang", "de", tmp_path / "labels.csv", "--encoding", "cp1252", "--out", out := tmp_path / "fans")
    texts = "id,text\n1,unhörbar\n2,es rattert\n3,\n4,wunderbar\n"
    scored = run("score", "--lang", "de", "--lexicons", out, stdin=texts)
    assert run("predict", "--lang", "de", "--model", out, stdin=texts) == scored
    scores = [line.split(",")[2] for line in scored.splitlines()[1:]]
    assert [score and np.sign(float(score)) for score in scores] == [1, -1, "", 1]
    run("export", "--lexicons", out, "--out", tmp_path / "export")
    assert "\nrattert\t-" in (tmp_path / "export/de.tsv").read_text("utf-8")


def test_train_in_one_language_and_predict_in_another(run, write, reviews, graph_folder, tmp_path):
    files = [write(tmp_path / f"{seed}.tsv", reviews("en", 60, seed)) for seed in (0, 1)]
    more = ("--also", "de", write(tmp_path / "de.tsv", reviews("de", 20)), "--word2vec", "zh", tmp_path / "zh.vec")
    run("train", "--method", "vectors", "--lang", "en", *files, *more, "--graph", graph_folder, "--out", tmp_path / "m")
    assert (tmp_path / "zh.vec").read_text("utf-8").startswith("3 3\n")
    rows = '{"body": "好吃", "score": 5}\n{"body": "不好", "score": 1}\n'
    found = run("predict", "--model", tmp_path / "m", "--lang", "zh", "--column", "body", stdin=rows)
    assert [np.sign(json.loads(line)["lexigraph_score"]) for line in found.splitlines()] == [1, -1]


@pytest.mark.parametrize(("flip", "winner"), [(False, "lexicon"), (True, "adapt")])
def test_compare_picks_the_simplest_that_is_good_enough(
    run, write, reviews, prior, graph_folder, tmp_path, flip, winner
):
    path = write(tmp_path / "de.tsv", reviews("de", 300, flip=flip))
    found = run("compare", "--lang", "de", path, "--lexicons", prior, "--graph", graph_folder)
    head, *rows = (line.split("\t") for line in found.splitlines())
    figures = {row[0]: dict(zip(head, row, strict=True)) for row in rows}
    assert [method for method, row in figures.items() if row["use"] == "yes"] == [winner]
    assert float(figures["lexicon"]["balanced_accuracy"]) == (0 if flip else 1)
    assert float(figures["senses"]["balanced_accuracy"]) > 0.9


def test_folds_keep_copies_together_and_labels_even():
    examples = Examples([f"text {at}" for at in range(20)] + ["TEXT  3"], np.array([1] * 5 + [-1] * 15 + [1]), "en")
    folds = folds_of(examples, 5, 0)
    assert folds[3] == folds[20] and sorted(folds[:5]) == [0, 1, 2, 3, 4]
    with pytest.raises(InputError, match="at least 6 different texts"):
        folds_of(examples, 6, 0)


def test_refusals_name_their_cause(run, write, reviews, tmp_path):
    train = ("train", "--lang", "de", write(tmp_path / "de.tsv", reviews("de", 4)), "--out")
    assert "holds de.tsv" in run(*train, tmp_path, fails=True)
    assert "--target is of no use to adapt" in run(*train, tmp_path / "m", "--target", "en", fails=True)
    assert "holds no Lexigraph model" in run("predict", "--lang", "de", "--model", tmp_path, fails=True)


def test_no_input_is_overwritten(run, write, reviews, tmp_path):
    labels = write(tmp_path / "de.tsv", reviews("de", 4))
    train = ("train", "--lang", "de", labels, "--out", tmp_path / "m", "--method")
    assert "is an input" in run(*train, "vectors", "--word2vec", "de", labels, fails=True)
    run(*train, "ngrams")
    predict = ("predict", "--lang", "de", "--model", tmp_path / "m", labels, "--out")
    assert "is an input" in run(*predict, tmp_path / "m/manifest.json", fails=True)
    assert "is the input" in run(*predict, labels, "--format", "jsonl", fails=True)
