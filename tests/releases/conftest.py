import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexigraph.lexicons.rows import Kind, make_rows
from lexigraph.lexicons.store import SYMBOLS, new_store, open_store
from lexigraph.releases.publishing import write_release

WORDS = {
    "en": {"good": 0.8, "cool": 0.5, "<img src=x onerror=alert(1)>": -0.6, "=1+1": 0.2, "__proto__": 0.1},
    "de": {"großartig": 0.9, "übel": -0.7, **{f"wort{at}": 0.3 for at in range(7000)}},
    "lb": {"gutt": 0.6},
    "ar": {"جميل": 0.7, "سيء" * 20: -0.6},
    "tr": {"ılık": 0.2, "iyi": 0.6},
    "sh": {"loš": -0.6},
}
RECORDS = {
    "de": {"borrows": {"en": 0.8}, "quality": 0.84, "measured": True},
    "lb": {"borrows": {"de": 0.8}, "quality": 0.7},
    "ar": {"endonym": "العربية"},
}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "build"
    with new_store(folder, {"lexigraph": "0.0.1", "licence": "CC0"}) as writer:
        for code, words in WORDS.items():
            rows = make_rows(list(words), list(words.values()), Kind.BASE, seed="<b>seed</b>")
            writer.add(code, rows, 1, **RECORDS.get(code, {}))
        writer.add(SYMBOLS, make_rows(["😀"], [0.7], Kind.SYMBOL))
    return folder


@pytest.fixture(scope="session")
def release(build):
    write_release(open_store(build), build.with_name("release"))
    return build.with_name("release")


@pytest.fixture
def serve():
    """Serves a folder on loopback, and gives its address."""
    servers = []

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def serve(folder):
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
