import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.graph.join import join
from lexigraph.graph.weights import weigh, weighted
from lexigraph.links import Links
from lexigraph.links import Relation as R

WEIGHTS = {R.WIKTIONARY: 0.5, R.MACHINE: 0.75, R.SYNONYM: 0.25, R.ANTONYM: 0.125}


def weight(mask, agreement=0.0):
    return float(weigh(np.array([mask], np.uint32), WEIGHTS, agreement)[0])


@pytest.mark.parametrize(
    ("mask", "expected"),
    [
        (R.SYNONYM, 0.25),
        (R.ANTONYM, -0.125),
        (R.WIKTIONARY | R.MACHINE | R.SYNONYM, 0.75),
        (R.ANTONYM | R.SYNONYM, 0),
        (R.ANTONYM | R.MACHINE, 0),
        (R.CROWD, 0),
        (R.CROWD | R.ANTONYM, -0.125),
    ],
)
def test_the_papers_sign_rules(mask, expected):
    assert weight(mask) == expected


def test_relations_that_agree_add_a_share_of_their_weight():
    assert weight(R.MACHINE | R.WIKTIONARY | R.SYNONYM, 0.5) == 0.75 + 0.5 * (0.5 + 0.25)


@given(st.lists(st.integers(0, 2 ** len(R) - 1), max_size=30))
def test_a_mask_weighs_the_same_in_any_company(masks):
    assert weigh(np.array(masks, np.uint32), WEIGHTS).tolist() == [weight(mask) for mask in masks]


def test_an_edge_with_both_signs_leaves_the_matrix_but_not_the_graph():
    graph = join(
        [
            Links(R.ANTONYM, "en", "en", ["good", "good"], ["bad", "wicked"]),
            Links(R.SYNONYM, "en", "en", ["good"], ["wicked"]),
        ]
    )
    assert weighted(graph, WEIGHTS).toarray().tolist() == [[0, -0.125, 0], [-0.125, 0, 0], [0, 0, 0]]
    assert np.diff(graph.indptr).tolist() == [1, 2, 1]
