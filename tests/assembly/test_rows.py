"""From a small scored graph to a language's rows."""

import numpy as np
import pytest

from lexigraph.graph.join import join
from lexigraph.lexicons.rows import Kind
from lexigraph.links import Frequencies, Links
from lexigraph.links import Relation as R
from lexigraph.pipeline.assemble import Assembler
from lexigraph.pipeline.assembly.frequency import zipf_of
from lexigraph.pipeline.recipe import Recipe
from lexigraph.pipeline.scores import Scored


def rows(language, scores, *batches, confidence=()):
    graph = join([Frequencies("en", ["the"], [7.7]), *batches])
    found, sure = np.zeros(len(graph), np.float32), np.ones(len(graph), np.float32)
    found[graph.find(language, list(scores))] = list(scores.values())
    sure[graph.find(language, list(confidence))] = list(dict(confidence).values())
    assembler = Assembler(graph, Scored(found, sure, np.full(len(graph), -1, np.int32)), Recipe(seeds="english"))
    return {row["word"]: row for row in assembler.rows(language)[0].to_pylist()}


def test_without_a_list_translations_share_an_english_words_frequency():
    english = Frequencies("en", ["good", "awful"], [6.0, 4.0])
    graph = join([english, Links(R.GLOSSARY, "qaa", "en", ["aa", "bb", "cc"], ["good", "good", "awful"])])
    assert zipf_of(graph, "qaa") == pytest.approx([5.7, 5.7, 4], abs=0.01)
    assert zipf_of(graph, "en").tolist() == [4, 6]


@pytest.mark.parametrize(("language", "common", "kept"), [("vi", "của", False), ("ja", "人", True), ("nan", "ê", True)])
def test_han_characters_stay_only_where_they_are_written(language, common, kept):
    links = Links(R.DICTIONARY, language, "en", ["利益"], ["profit"])
    assert ("利益" in rows(language, {"利益": 0.5}, links, Frequencies(language, [common], [6.5]))) == kept


def test_a_romanisation_serves_the_scorer_alone():
    links = Links(R.DICTIONARY, "ru", "en", ["хорошо"], ["good"])
    reading = Links(R.TRANSLITERATION, "ru", "ru", ["xorošo"], ["хорошо"])
    found = rows("ru", {"хорошо": 0.6, "xorošo": 0.5}, links, reading)
    assert (found["хорошо"]["kind"], found["xorošo"]["kind"]) == (Kind.BASE, Kind.TYPED)


def test_an_intensifier_glued_to_a_word_does_not_hide_it():
    links = Links(R.DICTIONARY, "zh", "en", ["差"], ["bad"])
    found = rows("zh", {"差": -0.5, "很差": -0.2}, links, Frequencies("zh", ["差", "很差"], [5.0, 4.0]))
    assert "差" in found and "很差" not in found


def test_a_word_whose_links_lead_nowhere_is_guessed():
    stems = ["".join(letters) for letters in np.random.default_rng(0).choice(list("bcdfghkmpt"), (400, 6))]
    scores = {f"{stem}{end}": score for stem in stems for end, score in (("ioio", 0.6), ("uaua", -0.6))}
    links = Links(R.DICTIONARY, "qaa", "en", [*scores, "zzzuaua"], ["thing"] * (len(scores) + 1))
    assert rows("qaa", scores, links, confidence={"zzzuaua": 0})["zzzuaua"]["score"] < -0.2
