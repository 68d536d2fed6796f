"""Both web services, played by a server on loopback."""

import json
import logging
import shutil
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from lexigraph.errors import InputError, SourceError, UnknownLanguageError
from lexigraph.graph.join import join
from lexigraph.links import Frequencies, Links, Relation, read_batches
from lexigraph.sources import web
from lexigraph.translation import open_service, services, translate
from lexigraph.translation.machine import machine_links

KEY = "secret-key-123"
WORDS = [f"word{at}" for at in range(300)]
TRANSLATED = [f"es:{word}" for word in WORDS]
CODES = ["en", "es", "iw", "zh-CN", "zh-TW"]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        google = {"data": {"languages": [{"language": code} for code in CODES]}}
        self.answer(
            200, google if self.path == "/google/languages" else [{"code": it, "targets": CODES} for it in CODES]
        )

    def do_POST(self):
        server, google = self.server, self.path == "/google"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["X-goog-api-key"] or body.get("api_key"), body))
        trouble = server.troubles.pop(0) if server.troubles else None
        if len(body["q"]) > server.most:
            trouble = 400, f"Invalid request: request ({len(body['q'])}) exceeds text limit ({server.most})"
        if isinstance(trouble, tuple):
            status, message, *headers = trouble
            self.answer(status, {"error": {"code": status, "message": message} if google else message}, headers)
            return
        server.charged += body["q"]
        found = [f"{body['target']}:{text}" for text in body["q"]][trouble == "short" :]
        reply = (
            {"data": {"translations": [{"translatedText": it} for it in found]}}
            if google
            else {"translatedText": found}
        )
        if trouble != "drop":
            self.answer(200, reply)


@pytest.fixture
def server(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.charged, server.troubles, server.pauses, server.most = [], [], [], [], 128
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(web, "time", SimpleNamespace(sleep=server.pauses.append))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEXIGRAPH_GOOGLE_KEY", KEY)
        monkeypatch.setenv("LEXIGRAPH_LIBRETRANSLATE_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXIGRAPH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(params=["google", "libretranslate"])
def service(request, server, cache):
    return open_service(request.param, f"{server.url}/{request.param}")


def test_texts_are_batched_and_sent_once(server, service):
    assert translate([*WORDS, "word1", " "], "English", "spa", service) == [*TRANSLATED, "es:word1", " "]
    assert translate([*WORDS, "new"], "en", "es", service)[-2:] == ["es:word299", "es:new"]
    assert [len(body["q"]) for _, _, body in server.requests] == [128, 128, 44, 1]
    assert {(key, body["format"]) for _, key, body in server.requests} == {(KEY, "text")}


def test_batches_keep_to_the_limit_on_characters(server, service):
    translate([letter * 2000 for letter in "abcde"], "en", "es", service)
    assert [len(body["q"]) for _, _, body in server.requests] == [2, 2, 1]


def test_batches_shrink_to_a_servers_own_limit(server, service):
    server.most = 20
    assert translate(WORDS, "en", "es", service) == TRANSLATED
    assert server.charged == WORDS


def test_languages_are_given_in_the_services_codes(service):
    assert [translate(["a"], "en", to, service)[0] for to in ("he", "zh", "zh-tw")] == ["iw:a", "zh-CN:a", "zh-TW:a"]
    with pytest.raises(UnknownLanguageError, match="from en into fi"):
        translate(["a"], "en", "fi", service)


def test_the_cost_is_told_before_anything_is_sent(server, service, caplog):
    translate(["one"], "en", "es", service)
    told = []
    translate(["one", "three", "three"], "en", "es", service, lambda size: told.append((size, list(server.charged))))
    assert told == [(5, ["one"])]
    assert "will be sent 5 characters" in caplog.text


def test_rate_limits_and_outages_are_waited_out(server, service):
    server.troubles = [None, (429, "Slowdown", ("Retry-After", "7")), (403, "User Rate Limit Exceeded"), (503, "Busy")]
    assert translate(WORDS, "en", "es", service) == TRANSLATED
    assert server.pauses == [7, 60, 1]
    assert server.charged == WORDS


@pytest.mark.parametrize(
    ("troubles", "cause"),
    [
        ([(403, "Daily Limit Exceeded")], "quota"),
        ([(429, "Slowdown")] * 5, "failed 5 times"),
        ([(429, "Slowdown", ("Retry-After", "86400"))], "pause of 86400 s"),
    ],
)
def test_an_exhausted_quota_loses_nothing_and_pays_nothing_twice(server, service, troubles, cause):
    server.troubles = [None, *troubles]
    with pytest.raises(SourceError, match=f"{cause}.*other {sum(map(len, WORDS[128:])):,} characters"):
        translate(WORDS, "en", "es", service)
    assert translate(WORDS, "en", "es", service) == TRANSLATED
    assert server.charged == WORDS


def test_a_paid_batch_whose_answer_was_lost_is_not_sent_again_unasked(server, service):
    server.troubles = [None, "drop"]
    with pytest.raises(SourceError, match="may have been charged"):
        translate(WORDS, "en", "es", service)
    assert server.charged == WORDS[:256]
    assert translate(WORDS, "en", "es", service) == TRANSLATED
    assert server.charged == WORDS[:256] + WORDS[128:]


def test_a_free_server_is_asked_again_after_a_dropped_connection(server, cache, monkeypatch):
    monkeypatch.delenv("LEXIGRAPH_LIBRETRANSLATE_KEY")
    server.troubles = [None, "drop"]
    assert translate(WORDS, "en", "es", open_service("libretranslate", server.url), pytest.fail) == TRANSLATED


def test_an_answer_of_the_wrong_length_is_not_kept(server, service):
    server.troubles = ["short"]
    with pytest.raises(SourceError, match="one translation for each"):
        translate(WORDS, "en", "es", service)
    assert translate(WORDS, "en", "es", service) == TRANSLATED


def test_keys_reach_no_log_error_url_cache_or_redirect(server, service, cache, caplog):
    caplog.set_level(logging.DEBUG)
    moved = 307, "Moved", ("Location", f"{server.url}/elsewhere")
    server.troubles = [None, (500, f"Failed for {KEY}"), (400, f"The key {KEY} is not valid"), moved]
    for cause in (r"The key \[key\] is not valid", "HTTP 307"):
        with pytest.raises(SourceError, match=cause) as raised:
            translate(WORDS, "en", "es", service)
        assert KEY not in "".join(traceback.format_exception(raised.value))
    assert "Failed for [key]" in caplog.text
    assert KEY not in caplog.text + repr(service)
    assert {path for path, _, _ in server.requests} <= {"/google", "/libretranslate/translate"}
    assert KEY.encode() not in b"".join(path.read_bytes() for path in cache.rglob("*") if path.is_file())


def test_a_key_is_refused_in_a_url_or_over_plain_http(server, monkeypatch):
    for url in (f"{server.url}?key={KEY}", server.url.replace("//", f"//me:{KEY}@")):
        with pytest.raises(InputError, match="a key goes in") as raised:
            open_service("libretranslate", url)
        assert KEY not in str(raised.value)
    monkeypatch.setattr(services, "_is_local", lambda _: False)
    with pytest.raises(InputError, match="unencrypted"):
        open_service("google", server.url)


def test_the_command_sends_nothing_until_the_cost_is_accepted(server, run, small_build, tmp_path):
    out = tmp_path / "es.parquet"
    line = "-q", "translate", "es", "--service", "google", "--url", f"{server.url}/google", "--words", 5, "--out", out
    said = run(*line, fails=True)
    assert server.requests == []
    run(*line, "--yes")
    assert f"will be sent {sum(map(len, server.charged))} characters" in said
    assert len(server.charged) == 10
    assert {batch[:3] for batch in read_batches(out)} == {
        (Relation.MACHINE, "en", "es"),
        (Relation.MACHINE, "es", "en"),
    }


@pytest.mark.skipif(not shutil.which("apertium"), reason="needs apertium and apertium-eng-spa")
def test_apertium(cache):
    texts = ["big", "house", "will", "two\n\nlines", "", "dog"]
    found = [text.lower() for text in translate(texts, "en", "es")]
    assert [found[at] for at in (0, 1, 3, 4, 5)] == ["grande", "casa", "dos líneas", "", "perro"]
    graph = join([Frequencies("en", ["dog", "xyzzy", "cat"], [5, 4, 3]), Frequencies("es", ["casa"], [5])])
    assert list(machine_links(graph, ["es"], open_service("apertium"), 2)) == [
        Links(Relation.MACHINE, "en", "es", ["dog"], ["Perro"]),
        Links(Relation.MACHINE, "es", "en", ["casa"], ["House"]),
    ]
