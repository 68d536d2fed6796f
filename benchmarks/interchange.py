"""Times exports, readers and the release page: `python benchmarks/interchange.py RELEASE_FOLDER`."""

import shutil
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

import lexigraph
from lexigraph.lexicons.exports import FORMATS, entry_table, export
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.lexicons.store import open_store

# From the key press to the answer in the page.
LOOK_UP = """(word) => new Promise((done) => {
  const start = performance.now(), box = document.getElementById("word");
  const watcher = new MutationObserver(() => done(performance.now() - start));
  watcher.observe(document.getElementById("result"), {childList: true});
  box.value = word;
  box.dispatchEvent(new Event("input"));
})"""
SLOW_LINE = {"offline": False, "latency": 100, "downloadThroughput": 5e6 / 8, "uploadThroughput": 1e6 / 8}


def seconds(work, repeats=2):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def page_times(release, code):
    lexicon = lexigraph.load(code, lexicons=release)
    words = list(lexicon)[:: len(lexicon) // 8]
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=release)) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for name, line in (("loopback", None), ("5 Mbit/s, 100 ms", SLOW_LINE)):
            page = browser.new_page()
            if line:
                session = page.context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", line)
            page.goto(f"http://127.0.0.1:{server.server_port}/#lang={code}")
            page.wait_for_selector("#rows tr")
            times = []
            for word in words:
                times.append(page.evaluate(LOOK_UP, word))
                assert page.text_content(".headline bdi") == word
            print(f"look-up in {code}, {name}: first {times[0]:.0f} ms, slowest of the rest {max(times[1:]):.0f} ms")
        server.shutdown()


def main(release):
    store = open_store(release)
    code = max(store.records, key=lambda code: store.records[code]["size"])
    page_times(release, code)
    with tempfile.TemporaryDirectory() as folder:
        frame, peer = entry_table(store, code).to_pandas(), Path(folder, "peer.tsv")
        write = seconds(lambda: frame.to_csv(peer, sep="\t", index=False))
        read = seconds(lambda: dict(pd.read_csv(peer, sep="\t", keep_default_na=False)[["word", "score"]].to_numpy()))
        print(f"{code}, {len(frame):,} entries; pandas writes them in {write:.2f} s and reads them in {read:.2f} s")
        for form in FORMATS:
            out = Path(folder, form)
            ours = seconds(partial(export, store, [code], form, out)), seconds(partial(read_lexicon, out), 1)
            print(f"{form}: write {ours[0] / write:.1f} x pandas' time, read {ours[1] / read:.1f} x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
