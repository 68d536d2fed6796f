import shutil

import lexigraph
from lexigraph.links import Links, Relation, write_batches


def test_a_translation_is_nearly_as_strong_as_its_seed(call, here):
    write_batches([Links(Relation.ALIGNMENT, "qaa", "en", ["tamba", "zuba"], ["good", "bad"])], here / "more.parquet")
    call("build --seeds seeds.csv --links more.parquet --weight alignment=0.05 --out out")
    assert lexigraph.load("qaa", lexicons="out")["tamba"] > 0.6
    assert lexigraph.load("en", lexicons="out")["happy"] == 0.8


def test_the_seeds_language_is_always_written(call, here):
    (here / "de.csv").write_text("word,score\ngut,1\nschlecht,-1\n")
    call("build --seeds de.csv --seed-lang de --only es --out out")
    assert {"de", "es"} <= set(lexigraph.languages(lexicons="out"))


def test_a_family_of_languages_gets_no_lexicon(call, here):
    write_batches(
        [Links(Relation.GLOSSARY, code, "en", ["tamba"], ["good"]) for code in ("nic", "qaa")], here / "a.parquet"
    )
    call("build --seeds seeds.csv --links a.parquet --out out")
    assert {"nic", "qaa"} & set(lexigraph.languages(lexicons="out")) == {"qaa"}


def test_a_build_does_not_replace_its_own_seeds(call, here, contents):
    call("build --seeds seeds.csv --out out")
    before = contents(shutil.copytree("out", here / "copy"))
    assert "would be lost" in call("build --seeds out/en.parquet --out out", fails=True)
    assert contents(here / "out") == before
