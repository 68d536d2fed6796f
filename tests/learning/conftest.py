"""A small graph of two languages, reviews made from its words, and a tiny encoder."""

import json

import numpy as np
import pytest

from lexigraph.graph.join import join
from lexigraph.learning import Examples, Resources
from lexigraph.links import SENSES, Links, Relation

GOOD = {"good": "gut", "lovely": "reizend", "tasty": "lecker", "clean": "sauber", "kind": "nett", "fresh": "frisch"}
BAD = {
    "bad": "schlecht",
    "dirty": "schmutzig",
    "rude": "grob",
    "broken": "kaputt",
    "ugly": "scheußlich",
    "sad": "traurig",
}
PLAIN = {
    "house": "haus",
    "table": "tisch",
    "today": "heute",
    "street": "straße",
    "and": "und",
    "the": "das",
    "is": "ist",
}
WORDS = GOOD | BAD | PLAIN


@pytest.fixture(scope="session")
def graph_folder(tmp_path_factory):
    english, german, senses = list(WORDS), list(WORDS.values()), [f"{at:08}-a" for at in range(len(WORDS))]
    links = [
        Links(Relation.WIKTIONARY, "en", "de", english, german),
        Links(Relation.SENSE, "en", SENSES, [*english, "fine"], [*senses, senses[0]]),
        Links(Relation.INFLECTION, "de", "de", ["guten", "schlechten"], ["gut", "schlecht"]),
        Links(Relation.ANTONYM, "de", "de", ["ungut"], ["gut"]),
        Links(Relation.WIKTIONARY, "en", "zh", ["tasty", "bad", "very good"], ["好吃", "不好", "很好"]),
    ]
    join(links).save(folder := tmp_path_factory.mktemp("graph") / "graph")
    return folder


@pytest.fixture(scope="session")
def reviews():
    """Texts with two polar words among plain ones. `flip` gives the labels that no lexicon would."""

    def reviews(lang, count, seed=0, flip=False):
        random, labels, texts = np.random.default_rng(seed), np.resize([1, -1], count).astype(np.int8), []
        for label in labels:
            words = [
                *random.choice(list(GOOD if label > 0 else BAD), 2),
                *random.choice(list(PLAIN), random.integers(5)),
            ]
            texts.append(" ".join(word if lang == "en" else WORDS[word] for word in random.permutation(words)))
        return Examples(texts, -labels if flip else labels, lang)

    return reviews


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """An untrained BERT in which a word and its translation share an embedding; and PyTorch's own layer for it."""
    torch = pytest.importorskip("torch")
    pytest.importorskip("tokenizers")
    save_file = pytest.importorskip("safetensors.torch").save_file
    folder, size = tmp_path_factory.mktemp("encoder"), 32
    pieces = {piece: at for at, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *WORDS, *WORDS.values()])}
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {**model, "vocab": pieces},
    }
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": size, "layer_norm_eps": 1e-5}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "config.json").write_text(json.dumps({**config, "num_attention_heads": 4, "num_hidden_layers": 1}))
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(size, 4, 48, 0.0, "gelu", batch_first=True)
    table = torch.randn(4 + len(WORDS), size)
    weights = {
        "embeddings.word_embeddings.weight": torch.cat([table, table[4:]]),
        "embeddings.position_embeddings.weight": torch.randn(128, size) / 10,
        "embeddings.token_type_embeddings.weight": torch.randn(2, size) / 10,
        "embeddings.LayerNorm.weight": torch.ones(size),
        "embeddings.LayerNorm.bias": torch.zeros(size),
    }
    parts = {"attention.output.dense": layer.self_attn.out_proj, "attention.output.LayerNorm": layer.norm1}
    parts |= {"intermediate.dense": layer.linear1, "output.dense": layer.linear2, "output.LayerNorm": layer.norm2}
    for kind in ("weight", "bias"):
        weights |= {f"encoder.layer.0.{name}.{kind}": getattr(part, kind) for name, part in parts.items()}
        for name, part in zip(
            ("query", "key", "value"), getattr(layer.self_attn, f"in_proj_{kind}").chunk(3), strict=True
        ):
            weights[f"encoder.layer.0.attention.self.{name}.{kind}"] = part
    save_file({name: weight.detach().clone() for name, weight in weights.items()}, folder / "model.safetensors")
    return folder, layer, weights


@pytest.fixture(scope="session")
def prior(tmp_path_factory):
    """Lexicons with known scores, in which German borrows from English."""
    import pyarrow as pa

    from lexigraph.lexicons.rows import Kind, entry_rows, make_rows
    from lexigraph.lexicons.store import SYMBOLS, new_store

    english = dict.fromkeys(GOOD, 0.6) | dict.fromkeys(BAD, -0.6) | dict.fromkeys(PLAIN, 0.0)
    german = {WORDS[word]: score for word, score in english.items()} | {"billig": 0.3, "leise": -0.2}
    forms = make_rows(["gruselig", "unheimlich"], -0.3, Kind.BASE, seed="creepy")
    with new_store(
        folder := tmp_path_factory.mktemp("prior") / "lexicons", {"lexigraph": "0", "licence": "CC0"}
    ) as writer:
        writer.add(SYMBOLS, make_rows(["😀", "💀"], [0.6, -0.2], Kind.SYMBOL))
        writer.add("en", make_rows(list(english), list(english.values()), Kind.BASE, zipf=4.0))
        rows = pa.concat_tables([entry_rows(german), forms, make_rows(["nicht"], 0.0, Kind.BEFORE)])
        writer.add("de", rows, borrows={"en": 0.8}, weights=[1.1, 1.3])
    return folder


@pytest.fixture
def resources(graph_folder, prior):
    return Resources(lexicons=prior, graph=graph_folder)


@pytest.fixture(scope="session")
def write():
    def write(path, examples):
        names = {1: "pos", -1: "neg", 0: "neu"}
        rows = (f"{names[label]}\t{text}\n" for text, label in zip(examples.texts, examples.labels, strict=True))
        path.write_text("label\ttext\n" + "".join(rows), "utf-8")
        return path

    return write
