import csv
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

import lexigraph
from lexigraph.errors import InputError
from lexigraph.study import Comparison, compare, read_documents

WORDS = {"en": ("wonderful", "awful"), "de": ("wunderbar", "schrecklich"), "es": ("maravilloso", "horrible")}
NAMES = ["=1+1", "$\\frac{$", "Cy", "Di"]
DOCUMENTS = [
    (name, lang, ", ".join([good] * at + [bad] * (3 - at)))
    for lang, (good, bad) in WORDS.items()
    for at, name in enumerate(NAMES)
]


def test_the_papers_formula_counts_entries_and_applies_no_rules():
    documents = [("a", "en", "not good? Good, very bad"), ("a", "de", "gut"), ("b", "en", "chair")]
    lists = {"English": {"good": 0.1, "bad": -1, "chair": 0}, "de": {"gut": 1}}
    study = compare(documents, "paper", word_lists=lists)
    np.testing.assert_allclose(study.scores, [[1, 1 / 3], [np.nan, np.nan]])
    np.testing.assert_allclose(compare(DOCUMENTS, "paper").scores[:, 0], [-1, -1 / 3, 1 / 3, 1])


def test_our_measure_is_the_score_and_spellings_of_a_language_are_one():
    with pytest.warns(lexigraph.LexigraphWarning, match="'xx-unknown' \\(1\\)"):
        study = compare(
            [
                *DOCUMENTS,
                ("Ed", "German", "toll"),
                ("ED ", "DE", "mies"),
                ("Ed", "de_at", "toll"),
                ("Ed", "xx-unknown", ""),
            ]
        )
    assert study.languages == ["de", "de-AT", "en", "es"]
    assert study.scores[-1, 0] == lexigraph.score("toll\n\nmies", "de")
    assert study.mean == pytest.approx(1)


@pytest.mark.filterwarnings("ignore")
@given(arrays(float, (9, 2), elements=st.sampled_from([np.nan, -1, 0, 0.25, 0.5, 1])))
def test_the_statistics_agree_with_scipy(scores):
    study = Comparison(list("abcdefghi"), ["x", "y"], scores)
    both = scores[~np.isnan(scores).any(axis=1)]
    np.testing.assert_allclose(study.mean, stats.spearmanr(*both.T)[0] if len(both) > 2 else np.nan, atol=1e-9)
    np.testing.assert_allclose(study.z, stats.zscore(scores, nan_policy="omit"), atol=1e-9)


def test_a_data_frame_is_not_taken_for_its_headings():
    with pytest.raises(InputError, match="itertuples"):
        compare(pd.DataFrame(DOCUMENTS, columns=["key", "lan", "txt"]))


def test_one_language_is_no_comparison():
    with pytest.raises(InputError, match="two languages"):
        compare(DOCUMENTS[:4])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lang,text\nen,a\n", "--entity-column"),
        ("key,lang,text\n,en,a\n", "line 2"),
        ("key,lang,text\nk,en,a,b\n", "quote"),
    ],
)
def test_unclear_tables_are_refused(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        list(read_documents(tmp_path / "a.csv"))


def test_a_name_stays_text_in_a_picture(tmp_path):
    pytest.importorskip("matplotlib")
    name = "--><script>$\\frac{$ \x1b\uffff&"
    compare([(entity + name, lang, text) for entity, lang, text in DOCUMENTS]).draw_z_scores(tmp_path / "a.svg")
    assert not [it for it in ElementTree.parse(tmp_path / "a.svg").iter() if it.tag.endswith("script")]


def test_the_command_keeps_its_input(run, tmp_path):
    (path := tmp_path / "scores.tsv").write_text("entity\tlang\ttext\n")
    assert "is an input" in run("study", path, "--out", tmp_path, fails=True)


def test_the_command_writes_tables_and_plots(run, tmp_path):
    pytest.importorskip("matplotlib")
    rows = "".join(";".join(row) + "\n" for row in DOCUMENTS)
    (tmp_path / "a.csv").write_text(f"My study\n\nWho;Language;Text\n{rows}")
    printed = run("study", tmp_path / "a.csv", "--entity-column", "who", "--out", tmp_path / "out")
    assert printed.splitlines()[1::3] == ["de\ten\t1.000\t4", "mean\t\t1.000\t4"]
    with (tmp_path / "out" / "scores.tsv").open() as file:
        first = next(csv.DictReader(file, delimiter="\t"))
    assert (first["entity"], float(first["z"]) < -1) == ("'=1+1", True)
    for name in ("heat-map.png", "z-scores.png"):
        assert (tmp_path / "out" / name).read_bytes().startswith(b"\x89PNG")
