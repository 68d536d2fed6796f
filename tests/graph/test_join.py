from collections import defaultdict
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.graph import edges, vocabulary
from lexigraph.graph.extend import extend
from lexigraph.graph.join import join
from lexigraph.links import Frequencies, Links, reverse
from lexigraph.links import Relation as R

LANGUAGES = st.sampled_from(["de", "en", "fi", "qaa"])
WORDS = st.text("abcж", min_size=1, max_size=2)
BATCHES = st.lists(
    st.builds(
        lambda relation, language, other, pairs: Links(
            relation, language, other, [a for a, _ in pairs], [b for _, b in pairs]
        ),
        st.sampled_from([R.DICTIONARY, R.DEFINITION, R.ANTONYM, R.GLOSS]),
        LANGUAGES,
        LANGUAGES,
        st.lists(st.tuples(WORDS, WORDS), max_size=8),
    ),
    max_size=6,
)
MEANINGS = ["".join(letters) for letters in product("bdfk", "aeiou", "lmn")]


def links_of(graph):
    rows = np.repeat(np.arange(len(graph)), np.diff(graph.indptr))
    return {
        (graph.name(row), graph.name(column)): R(int(mask))
        for row, column, mask in zip(rows, graph.indices, graph.masks, strict=True)
    }


def speaks(language, ending=""):
    return Links(R.DICTIONARY, language, "en", [f"ta{meaning}{ending}" for meaning in MEANINGS], MEANINGS)


@given(BATCHES)
def test_the_graph_holds_each_link_and_its_reverse(batches):
    expected = defaultdict(int)
    for relation, language, other_language, words, others in batches:
        for word, other in zip(words, others, strict=True):
            ends = (language, word), (other_language, other)
            expected[ends] |= relation
            expected[ends[::-1]] |= reverse(relation)
    with pytest.MonkeyPatch.context() as patch:  # so that small inputs cross the borders of blocks
        patch.setattr(vocabulary, "_BLOCK", 3)
        patch.setattr(edges, "_BLOCK", 2)
        found = links_of(join(batches))
    assert found == {ends: mask for ends, mask in expected.items() if mask and ends[0] != ends[1]}


@given(BATCHES, BATCHES)
def test_extending_gives_the_graph_that_joining_would(first, second):
    base, whole = join(first), join(first + second)
    extended, places = extend(base, second)
    assert extended.languages == whole.languages
    assert extended.keys.equals(whole.keys)
    for name in ("indptr", "indices", "masks"):
        assert getattr(extended, name).dtype == getattr(whole, name).dtype
        assert getattr(extended, name).tolist() == getattr(whole, name).tolist()
    assert [extended.name(place) for place in places] == [base.name(vertex) for vertex in range(len(base))]


def test_spellings_of_a_word_are_one_vertex_named_by_the_commonest():
    graph = join(
        [
            Links(
                R.DICTIONARY,
                "de",
                "en",
                ["Straße", "Straße", "STRASSE", "-ung", "42"],
                ["street", "road", "way", "ing", "number"],
            ),
            Frequencies("de", ["Straße", "straße"], [4.0, 5.0]),
        ]
    )
    assert graph.words[graph.span("de")].to_pylist() == ["straße"]
    assert graph.zipf[graph.find("de", ["strasse"])] == 5
    assert graph.find("de", ["weg"]) == graph.find("fr", ["rue"]) == -1


def test_extending_keeps_spellings_and_frequencies():
    base = join([Frequencies("de", ["straße", "weg"], [4.0, 5.0])])
    graph, _ = extend(base, [Links(R.GLOSSARY, "de", "en", ["strasse", "allee"], ["street", "avenue"])])
    assert graph.words[graph.span("de")].to_pylist() == ["allee", "straße", "weg"]
    assert graph.zipf[graph.span("de")].tolist() == [0, 4, 5]


def test_a_form_informs_its_lemma_only_if_it_has_a_meaning():
    forms = Links(R.INFLECTION, "de", "de", ["gute", "besser"], ["gut", "gut"])
    found = links_of(join([forms, Links(R.DICTIONARY, "de", "en", ["besser"], ["better"])]))
    assert found[("de", "gute"), ("de", "gut")] == R.INFLECTION
    assert found[("de", "gut"), ("de", "besser")] == R.INFLECTS
    assert (("de", "gut"), ("de", "gute")) not in found


@pytest.mark.parametrize("extended", [False, True])
def test_transliteration_joins_namesakes_and_keeps_false_friends_apart(extended):
    known = [
        speaks("cs"),
        speaks("fi", "ssa"),
        Links(R.DICTIONARY, "cs", "en", ["urod", "dobro", "sloboda"], ["harvest", "good", "freedom"]),
    ]
    added = [
        speaks("ru"),
        Links(R.DICTIONARY, "ru", "en", ["урод", "добро"], ["freak", "good"]),
        Frequencies("ru", ["слобода"], [3.0]),
    ]
    graph = extend(join(known), added).graph if extended else join(known + added)
    found = links_of(graph)
    assert list(graph.relatives["ru"]) == ["cs"]
    assert "fi" not in graph.relatives
    assert found[("ru", "добро"), ("cs", "dobro")] == R.TRANSLITERATION
    assert found[("ru", "слобода"), ("cs", "sloboda")] == R.TRANSLITERATION
    assert (("ru", "урод"), ("cs", "urod")) not in found
    assert (("cs", "urod"), ("ru", "урод")) not in found


def test_a_standard_language_learns_its_dialects_words():
    standard = [f"{one}{other}" for one in MEANINGS for other in "aeiou"]
    graph = join(
        [
            speaks("ar"),
            Links(R.DICTIONARY, "ar", "en", [f"k{word}" for word in standard], standard),
            speaks("ary"),
            Links(R.DICTIONARY, "ary", "en", ["mezyan"], ["good"]),
            Frequencies("ar", ["mezyan"], [3.0]),
        ]
    )
    assert links_of(graph)[("ar", "mezyan"), ("ary", "mezyan")] == R.TRANSLITERATION


@given(BATCHES, st.lists(WORDS))
def test_finding_gives_each_words_own_vertex(batches, words):
    graph = join(batches)
    places = {graph.name(vertex): vertex for vertex in range(len(graph))}
    assert graph.find("de", words).tolist() == [places.get(("de", word), -1) for word in words]
