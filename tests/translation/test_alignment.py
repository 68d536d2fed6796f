from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.translation.alignment import alignment_links, read_parallel

WORDS = ["".join(letters) for letters in product("bdfgklmnpr", "aeiou")]


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_a_cipher_is_recovered_whatever_the_word_order(seed):
    random, lines = np.random.default_rng(seed), []
    for _ in range(300):
        words = random.choice(WORDS, random.integers(3, 12))
        lines.append(
            (" ".join(f"{word}X," for word in random.permutation(words)) + " Paris", f"Paris: the {' '.join(words)}.")
        )
    links = alignment_links(lines, "qaa", "en")
    found = set(zip(links.words, links.others, strict=True)) - {("paris", "the")}
    assert found == {(f"{word}x", word) for word in WORDS}


def test_empty_lines_keep_their_places_and_only_trailing_ones_may_differ(tmp_path):
    own, english = tmp_path / "own.txt", tmp_path / "en.csv"
    own.write_bytes('\ufeff"uno, dos\r\n\r\ntres\r\n\r\n'.encode())
    english.write_text("one, two\nskipped\nthree")
    assert list(read_parallel(own, english)) == [('"uno, dos', "one, two"), ("", "skipped"), ("tres", "three")]
    english.write_text("one, two\nthree")
    with pytest.raises(InputError, match=r"own\.txt has text on line 3"):
        list(read_parallel(own, english))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "no pair of lines"),
        ([("a " * 300, "b")], "a sentence on each"),
        ([("今天天气很好我们一起去公园散步", "a walk")], "segmenter"),
    ],
)
def test_texts_that_cannot_be_aligned_say_why(lines, cause):
    with pytest.raises(InputError, match=cause):
        alignment_links(lines, "zh", "en")
