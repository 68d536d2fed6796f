"""The probe, on an encoder whose first dimension is polarity."""

import json

import numpy as np
import pytest
from scipy import sparse

from lexigraph.graph.join import join
from lexigraph.links import Frequencies, Links, Relation
from lexigraph.pipeline.embeddings import second_opinion
from lexigraph.pipeline.stages import Input
from lexigraph.pipeline.wordpieces import cached_probe, ownership
from lexigraph.sources.catalogue import catalogue
from lexigraph.sources.locate import Found

RANDOM = np.random.default_rng(0)


def made_up(count, letters):
    return sorted({"".join(RANDOM.choice(list(letters), 9)) for _ in range(count)})


def write_vocabulary(path, words):
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    model |= {"max_input_chars_per_word": 100, "vocab": {word: at for at, word in enumerate(["[UNK]", *words])}}
    parts = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "BertPreTokenizer"}}
    path.write_text(json.dumps({**parts, "model": model}))
    return path


def test_a_piece_belongs_to_the_language_that_uses_it_most():
    pieces = sparse.csr_matrix(np.array([[1, 0], [1, 0], [0.5, 0.5]], np.float32))
    found = ownership(pieces, np.array([0, 1, 2]), np.array([8e5, 1e5, 1e5]))
    assert found == pytest.approx([0.8, 0.1, 0.55])


def test_only_a_languages_own_pieces_give_it_a_score(tmp_path):
    pytest.importorskip("tokenizers")
    save_file = pytest.importorskip("safetensors.numpy").save_file
    english, hausa = made_up(1200, "abcde"), made_up(1200, "fghik")
    table = RANDOM.normal(0, 0.1, (1 + len(english) + len(hausa), 4)).astype(np.float32)
    table[:, 0] = np.resize([1, -1], len(table))
    save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    files = [tmp_path / "model.safetensors", write_vocabulary(tmp_path / "tokenizer.json", english + hausa)]
    namesake, unwritable = english[1], "ᏣᎳᎩ"
    graph = join(
        [
            Links(Relation.DICTIONARY, "de", "en", english, english),
            Frequencies("en", english, [6.0] * len(english)),
            Frequencies("ha", [*hausa, namesake, unwritable], [4.0] * (len(hausa) + 2)),
        ]
    )
    scores, confidence = np.zeros((2, len(graph)), np.float32)
    scores[graph.find("en", english)], confidence[graph.span("en")] = table[1 : 1 + len(english), 0] / 2, 0.9
    encoder = Input(catalogue()["labse"], Found(files, "0", "installed"), None)
    second_opinion(cached_probe(graph, tmp_path / "graph", encoder), scores, confidence)
    assert np.sign(scores[graph.find("ha", hausa)]).tolist() == table[1 + len(english) :, 0].tolist()
    assert scores[graph.find("ha", [namesake, unwritable])].tolist() == [0, 0]


def test_an_encoders_whole_words_go_to_their_languages(tmp_path):
    pytest.importorskip("py3langid")
    words = ["ಸುಂದರವಾದ", "##ವಾದ", "სიყვარული", "Wahrscheinlichkeit", "1984"]
    found = catalogue()["labse"].read([write_vocabulary(tmp_path / "tokenizer.json", words)])
    assert {batch.language: batch.words for batch in found} == {"kn": ["ಸುಂದರವಾದ"], "ka": ["სიყვარული"]}
