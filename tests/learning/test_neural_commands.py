"""The options of `train` that only the neural methods take."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from lexigraph.learning import Examples

pytest.importorskip("torch")


@pytest.fixture
def train(run, write, reviews, graph_folder, tmp_path):
    def train(method, *options, examples=None, name="model", fails=False):
        examples = examples or reviews("en", 200)
        given = ("--lang", examples.lang, write(tmp_path / "labels.tsv", examples), "--graph", graph_folder)
        found = run("train", "--method", method, *given, *options, "--out", tmp_path / name, fails=fails)
        return found if fails else tmp_path / name

    return train


@pytest.fixture
def predict(run):
    def predict(model, lang, texts, *options):
        rows = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        found = run("predict", "--model", model, "--lang", lang, *options, stdin=rows)
        return np.array([json.loads(line)["score"] for line in found.splitlines()])

    return predict


class Reversing(BaseHTTPRequestHandler):
    """A LibreTranslate for which Finnish is English backwards."""

    def log_message(self, *_):
        pass

    def answer(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.answer([{"code": code, "targets": ["en", "fi"]} for code in ("en", "fi")])

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
        self.server.sent += texts
        self.answer({"translatedText": [text[::-1] for text in texts]})


def test_the_cnn_takes_its_vectors_from_another_model(train, predict, reviews):
    few, test = Examples(["gut", "schlecht"] * 2, [1, -1] * 2, "de"), reviews("de", 100, 1)
    model = train("cnn", "--vectors", train("vectors", name="vectors"), examples=few)
    assert (np.sign(predict(model, "de", test.texts)) == test.labels).mean() > 0.9
    assert "not a model of the method `vectors`" in train("cnn", "--vectors", model, name="other", fails=True)


def test_elsa_reads_emoji_from_several_files(train, predict, tmp_path):
    (tmp_path / "happy.txt").write_text("gut 😀\nknorke 😀\n" * 30, "utf-8")
    (tmp_path / "angry.csv").write_text("id;Text\n" + "1;schlecht 😡\n2;mies 😡\n" * 30, "utf-8")
    emoji = ("--emoji", "German", tmp_path / "happy.txt", "--emoji", "de", tmp_path / "angry.csv")
    model = train("elsa", *emoji, examples=Examples(["good", "bad"] * 20, [1, -1] * 20, "en"))
    liked, disliked = predict(model, "de", ["knorke", "mies"])
    assert liked > disliked + 0.5


def test_brae_reads_a_parallel_corpus(train, predict, reviews, tmp_path):
    lines, test = reviews("en", 300, 1).texts, reviews("en", 100, 2)
    (tmp_path / "en.txt").write_text("\n".join(lines), "utf-8")
    (tmp_path / "fi.txt").write_text("\n".join(line[::-1] for line in lines), "utf-8")
    model = train("brae", "--parallel", "fi", tmp_path / "en.txt", tmp_path / "fi.txt")
    assert (np.sign(predict(model, "fi", [text[::-1] for text in test.texts])) == test.labels).mean() > 0.85


def test_a_service_gets_texts_only_when_it_is_named(train, predict, reviews, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRAPH_CACHE", str(tmp_path / "cache"))
    test = reviews("en", 50, 1)
    texts = [text[::-1] for text in test.texts]
    with HTTPServer(("127.0.0.1", 0), Reversing) as server:
        server.sent = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        service = ("--service", "libretranslate", "--url", f"http://127.0.0.1:{server.server_port}")
        model = train("elsa", "--target", "fi", *service)
        server.sent.clear()
        predict(model, "fi", texts)
        assert not server.sent
        assert (np.sign(predict(model, "fi", texts, *service)) == test.labels).mean() > 0.9
        assert server.sent
        server.shutdown()
