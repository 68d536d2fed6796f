import numpy as np
import pytest

from lexigraph.errors import InputError
from lexigraph.learning import Examples, create

torch = pytest.importorskip("torch")


def accuracy(model, examples):
    return (np.sign(model.predict(examples.texts, examples.lang)) == examples.labels).mean()


def test_the_sentiment_module_makes_up_for_few_labels(resources, reviews):
    vectors, few = (
        create("vectors", resources).fit(reviews("en", 200)),
        Examples(["gut", "schlecht"] * 2, [1, -1] * 2, "de"),
    )
    found = [
        accuracy(create("cnn", resources, vectors=vectors, sentiment_module=used).fit(few), reviews("de", 100, 1))
        for used in (True, False)
    ]
    assert found[0] > 0.9 and found[1] < 0.8


def test_emoji_teach_words_that_have_no_label_and_no_translation(resources):
    emoji = [f"{word} 😀" for word in ("gut", "knorke")] + [f"{word} 😡" for word in ("schlecht", "mies")]
    model = create("elsa", resources, emoji={"de": emoji * 30}).fit(Examples(["good", "bad"] * 20, [1, -1] * 20, "en"))
    assert model.predict("knorke", "de") > model.predict("mies", "de") + 0.5
    with pytest.raises(InputError, match="both words and an emoji"):
        create("elsa", resources, emoji={"de": ["gut"]}).fit(Examples(["good", "bad"], [1, -1], "en"))


def test_elsa_uses_a_translator(resources, reviews):
    resources.translator = lambda texts, source, target: [
        text[::-1] if {source, target} == {"en", "fi"} else "" for text in texts
    ]
    test = reviews("en", 50, 1)
    model = create("elsa", resources, targets=["fi"]).fit(reviews("en", 200))
    assert accuracy(model, Examples([text[::-1] for text in test.texts], test.labels, "fi")) > 0.9


def test_brae_learns_a_language_from_a_parallel_corpus_alone(resources, reviews):
    pairs, test = [(text, text[::-1]) for text in reviews("en", 300, 1).texts], reviews("en", 100, 2)
    model = create("brae", resources, parallel={"fi": pairs[1:], "Finnish": pairs[:1]}).fit(reviews("en", 200))
    assert accuracy(model, Examples([text[::-1] for text in test.texts], test.labels, "fi")) > 0.85
    with pytest.raises(InputError, match="give a parallel corpus"):
        create("brae", resources, targets=["fi"]).fit(reviews("en", 10))


def test_a_seed_decides_the_result_and_leaves_the_callers_alone(resources, reviews):
    before = torch.get_rng_state()
    scores = [create("cnn", resources, seed=seed).fit(reviews("en", 8)).predict("haus", "de") for seed in (1, 1, 2)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-4) != scores[2]
    assert torch.equal(before, torch.get_rng_state())


def test_the_encoder_computes_what_pytorchs_own_layer_does(encoder):
    from lexigraph.learning.neural.bert import Bert

    folder, layer, weights = encoder
    words, places, kinds = (
        weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    states = layer(torch.nn.functional.layer_norm(words[[2, 4, 5, 3]] + places[:4] + kinds[0], (32,))[None])[0].detach()
    expected = torch.cat([part / part.norm() for part in (states[0], states.mean(0))])
    found = Bert(str(folder), torch.float32).embed(["good lovely", "bad " * 500])
    assert found[0] == pytest.approx(expected.numpy(), abs=1e-4)


def test_mpnet_attends_by_distance(encoder, tmp_path):
    from safetensors.torch import save_file

    from lexigraph.learning.neural.bert import Bert

    folder, layer, weights = encoder
    names = {"self.query": "attn.q", "self.key": "attn.k", "self.value": "attn.v", "n.output.dense": "n.attn.o"}
    biases = torch.randn(32, 4)
    renamed = {"encoder.relative_attention_bias.weight": biases}
    for name, weight in weights.items():
        for old, new in {**names, "attention.output.LayerNorm": "attention.LayerNorm"}.items():
            name = name.replace(old, new)
        if "token_type" not in name:
            renamed[name] = weight.detach().clone()
    save_file(renamed, tmp_path / "model.safetensors")
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).write_text((folder / name).read_text().replace('"bert"', '"mpnet"'))
    words, places = (weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position"))
    buckets = torch.tensor([[0, 17, 18, 19], [1, 0, 17, 18], [2, 1, 0, 17], [3, 2, 1, 0]])
    inputs = torch.nn.functional.layer_norm(words[[2, 4, 5, 3]] + places[2:6], (32,))[None]
    states = layer(inputs, biases[buckets].permute(2, 0, 1))[0].detach()
    found = Bert(str(tmp_path), torch.float32).embed(["good lovely", "bad " * 20])
    assert found[0, :32] == pytest.approx((states[0] / states[0].norm()).numpy(), abs=1e-4)
