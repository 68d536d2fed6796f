"""A web server on loopback, which stands in for every host, and helpers for miniature files."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from xml.sax.saxutils import escape

import pytest

from lexigraph.links import Links
from lexigraph.sources import web


class Handler(BaseHTTPRequestHandler):
    """Serves `files`, with ranges. `faults[path]` lists what goes wrong first: "drop", or a status and headers."""

    def do_GET(self):
        server = self.server
        server.requests.append(SimpleNamespace(method=self.command, path=self.path, headers=self.headers))
        fault = server.faults[self.path].pop(0) if server.faults.get(self.path) else None
        if isinstance(fault, tuple):
            return self.answer(*fault)
        if self.path not in server.files:
            return self.answer(404, {})
        body = server.files[self.path]
        body = body.encode() if isinstance(body, str) else body
        status, headers = 200, {"ETag": f'"{hash(body)}"', "Last-Modified": server.modified}
        if "Range" in self.headers and self.headers["If-Range"] == headers["ETag"]:
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = 206, body[start:]
        return self.answer(status, headers, body, len(body) // 2 if fault == "drop" else len(body))

    do_HEAD = do_GET

    def answer(self, status, headers, body=b"", sent=0):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:sent])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Every test has one, and a cache of its own. `waits` records the pauses that the client would have made."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files, server.faults, server.requests, server.waits = {}, {}, [], []
    server.modified = "Tue, 01 Dec 2026 08:00:00 GMT"
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("LEXIGRAPH_WIKIMEDIA_URL", server.url)
    monkeypatch.setenv("LEXIGRAPH_KAIKKI_URL", server.url)
    monkeypatch.setenv("LEXIGRAPH_CONTACT", "me@example.org")
    server.shared_cache = os.environ["LEXIGRAPH_CACHE"]
    monkeypatch.setenv("LEXIGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wn"))
    monkeypatch.setattr(web, "time", SimpleNamespace(time=web.time.time, sleep=server.waits.append))
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def rows():
    """Batches as a set of "relation language:word language:word"."""
    return lambda batches: {
        f"{batch.relation.name.lower()} {batch.language}:{word} {batch.other_language}:{other}"
        for batch in batches
        if isinstance(batch, Links)
        for word, other in zip(batch.words, batch.others, strict=True)
    }


@pytest.fixture(scope="session")
def export():
    """The XML of a dump with these titles and texts."""

    def export(pages, edition="en"):
        body = "".join(
            f"<page><title>{escape(title)}</title><ns>0</ns><revision><text>{escape(text)}</text></revision></page>\n"
            for title, text in pages.items()
        )
        return (
            '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n'
            f"<siteinfo><dbname>{edition}wiktionary</dbname></siteinfo>\n{body}</mediawiki>\n"
        ).encode()

    return export


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a path under the test's folder."""

    def write(name, contents):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write
