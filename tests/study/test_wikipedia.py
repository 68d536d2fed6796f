import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from lexigraph.errors import LexigraphWarning, SourceError
from lexigraph.study import read_documents
from lexigraph.study.wikipedia import Wikipedia, edition_of, read_titles

LINKS = {"Ada & Co": {"de": "Ada (Firma)", "nb": "Ada", "fr": "Liste#Ada"}, "Bo": {"de": "Bo"}}
RENAMED = {"normalized": {"ada": "Ada"}, "redirects": {"Ada": "Ada & Co"}}


def answer(edition, asked):
    """Gives one language link at a time, so that every look-up is continued."""
    titles, query = asked["titles"].split("|"), {}
    if "extracts" in asked["prop"]:
        assert len(titles) == 1
        return {"query": {"pages": [{"title": titles[0], "lastrevid": 7, "extract": f"{edition}: {titles[0]}"}]}}
    for kind, names in RENAMED.items():
        query[kind] = [{"from": title, "to": names[title]} for title in titles if title in names]
        titles = [names.get(title, title) for title in titles]
    links = [(title, *link) for title in dict.fromkeys(titles) for link in LINKS.get(title, {}).items()]
    at = int(asked.get("llcontinue", 0))
    query["pages"] = [
        {
            "title": title,
            "langlinks": [{"lang": to, "title": name} for of, to, name in links[at : at + 1] if of == title],
        }
        if title in LINKS
        else {"title": title, "missing": True}
        for title in dict.fromkeys(titles)
    ]
    return {"query": query} | ({"continue": {"llcontinue": at + 1, "continue": "||"}} if links[at + 1 :] else {})


@pytest.fixture
def wiki(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            asked = dict(parse_qsl(address.query))
            server.seen.append((time.monotonic(), self.headers["User-Agent"], asked))
            status, wait, body = server.troubles.pop(0) if server.troubles else (200, None, None)
            self.send_response(status)
            if wait is not None:
                self.send_header("Retry-After", wait)
            self.end_headers()
            self.wfile.write(json.dumps(body or answer(address.path.strip("/"), asked)).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("LEXIGRAPH_CONTACT", "me@example.org")
    monkeypatch.setenv("LEXIGRAPH_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.troubles, server.api = [], [], f"http://127.0.0.1:{server.server_port}/{{}}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_articles_follow_redirects_and_language_links_and_are_cached(wiki):
    def fetch():
        with pytest.warns(LexigraphWarning, match="2 titles are missing"):
            titles = ["ada", "Nobody", "Bo", "Ada & Co", "Bo|Cy"]
            return list(Wikipedia(wiki.api, pause=0).articles(titles, ["en", "German", "no", "fr"]))

    found, count = fetch(), len(wiki.seen)
    assert sorted((it.entity, it.lang, it.text) for it in found) == [
        ("Bo", "de", "de: Bo"),
        ("Bo", "en", "en: Bo"),
        ("ada", "de", "de: Ada (Firma)"),
        ("ada", "en", "en: Ada & Co"),
        ("ada", "nb", "no: Ada"),
    ]
    assert all("(me@example.org)" in agent and asked["maxlag"] == "5" for _, agent, asked in wiki.seen)
    assert (fetch(), len(wiki.seen)) == (found, count)


def test_it_waits_when_told_to_and_between_requests(wiki):
    wiki.troubles += [(200, "1", {"error": {"code": "maxlag"}}), (429, "0", {"a": 1})]
    assert len(list(Wikipedia(wiki.api, pause=0.1).articles(["Bo"], ["de"]))) == 1
    times = [when for when, _, _ in wiki.seen]
    assert times[1] - times[0] >= 1
    assert times[3] - times[1] >= 0.1


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ((403, None, {"a": 1}), "HTTP 403"),
        ((200, None, {"error": {"code": "x", "info": "Too long"}}), "Too long"),
        ((200, None, "<html>"), "not a MediaWiki API"),
        ((503, "0", {"a": 1}), "HTTP 503"),
    ],
)
def test_a_failure_is_reported_and_not_cached(wiki, trouble, cause):
    wiki.troubles += [trouble] * 5
    with pytest.raises(SourceError, match=cause):
        list(Wikipedia(wiki.api, pause=0).articles(["Bo"], ["de"]))
    wiki.troubles.clear()
    assert len(list(Wikipedia(wiki.api, pause=0).articles(["Bo"], ["de"]))) == 1


def test_a_contact_is_required(wiki, monkeypatch):
    monkeypatch.delenv("LEXIGRAPH_CONTACT")
    with pytest.raises(SourceError, match="LEXIGRAPH_CONTACT"):
        Wikipedia(wiki.api)


def test_editions():
    asked = ["nb", "Croatian", "sr", "gsw", "simple", "yue", "pt-BR", "fil", "ak"]
    assert list(map(edition_of, asked)) == ["no", "hr", "sr", "als", "simple", "zh-yue", "pt", "tl", "tw"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "Washington, D.C.\r\n\r\n Bo \r\n"), ("a.csv", 'rank;Title\n1;"Washington, D.C."\n2;Bo\n')],
)
def test_titles(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_titles(tmp_path / name) == ["Washington, D.C.", "Bo"]


def test_the_command_writes_what_compare_reads(run, wiki, tmp_path):
    run("wikipedia", "-", "--lang", "de", "--api", wiki.api, "--out", tmp_path / "a.jsonl", stdin="Bo\n")
    assert list(read_documents(tmp_path / "a.jsonl")) == [("Bo", "de", "de: Bo")]
