"""The paper's preset and its grid search, on the bundled graph."""

import lexigraph

GOLD = "word,score\nschön,1\nglücklich,1\nfreundlich,1\ntraurig,-1\nschlecht,-1\nböse,-1\n"


def test_the_preset_keeps_only_signs(run, small_build, tmp_path):
    run("build", "--preset", "paper", "--method", "label", "--only", "de", "--out", tmp_path / "paper")
    lexicon = lexigraph.load("de", lexicons=tmp_path / "paper")
    assert set(lexicon.values()) == {-1, 1}
    assert (lexicon["gut"], lexicon["schlecht"]) == (1, -1)


def test_tuning_ranks_every_point_of_the_grid(run, small_build, tmp_path):
    (gold := tmp_path / "gold.csv").write_text(GOLD, "utf-8")
    header, *rows = (
        line.split("\t") for line in run("tune", "--gold", "de", gold, "--value", "0", "--value", "0.5").splitlines()
    )
    accuracies = [float(row[header.index("accuracy")]) for row in rows]
    assert len(rows) == 2**5
    assert accuracies == sorted(accuracies, reverse=True)
    assert (accuracies[0], accuracies[-1]) == (1, 0)
