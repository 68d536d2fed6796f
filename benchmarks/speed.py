"""Scoring speed beside afinn and vaderSentiment, on one core: `python benchmarks/speed.py EVAL_FOLDER`.

Prints Markdown. Lexigraph keeps nothing from one text to the next, so repeats are as slow as first sights.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
from afinn import Afinn
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexigraph
from lexigraph import vader

SHOWN = ("zh", "ja", "th", "ar", "tr", "ko", "de")


def seconds(job: Callable[[], object], repeats: int = 7) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def each(function: Callable[[str], object], texts: list[str]) -> Callable[[], object]:
    return lambda: [function(text) for text in texts]


def texts_of(path: Path) -> list[str]:
    return [line.rpartition("\t")[2] for line in path.read_text("utf-8").split("\n") if line]


def english(data: Path) -> None:
    rated, reviews = texts_of(data / "speed/en.txt"), texts_of(data / "train/en.blitzer-kitchen.tsv")
    afinn, peer = Afinn().score_with_wordlist, SentimentIntensityAnalyzer().polarity_scores
    score = partial(lexigraph.score, lang="en")
    score(["Warm up."]), score("Warm up.")
    print("| English | x afinn | x vaderSentiment |\n|---|---|---|")
    for name, texts in (
        ("2,000 short texts", rated[::11][:2000]),
        ("23,703 short texts", rated),
        ("1,978 reviews", reviews),
    ):
        ours = seconds(partial(score, texts))
        print(f"| {name} | {seconds(each(afinn, texts)) / ours:.1f} | {seconds(each(peer, texts), 3) / ours:.0f} |")
    peers = seconds(each(afinn, rated)), seconds(each(peer, rated), 3)
    jobs = {
        f"a {name} column": partial(score, kind(rated))
        for name, kind in (("pandas", pd.Series), ("Polars", pl.Series), ("PyArrow", pa.array))
    }
    jobs["a list, with a column of languages"] = partial(lexigraph.score, rated, ["en"] * len(rated))
    jobs["a list, through `analyze`"] = partial(lexigraph.analyze, rated, "en")
    jobs["one call each"] = each(score, rated)
    jobs["one call each, through the VADER drop-in"] = each(vader.SentimentIntensityAnalyzer().polarity_scores, rated)
    for name, job in jobs.items():
        ours = seconds(job)
        print(f"| 23,703 short texts, {name} | {peers[0] / ours:.1f} | {peers[1] / ours:.1f} |")


def rate(texts: list[str], lang: str) -> float:
    lexigraph.score(["."], lang)
    return sum(len(text.encode()) for text in texts) / seconds(partial(lexigraph.score, texts, lang))


def other_languages(data: Path) -> None:
    rated, groups = texts_of(data / "speed/en.txt"), dict[str, list[str]]()
    for path in sorted(data.glob("text/*.*.tsv")):
        groups.setdefault(path.name.partition(".")[0], []).extend(texts_of(path))
    known = {code: texts for code, texts in groups.items() if code in lexigraph.languages()}
    shares = {code: rate(texts, code) / rate(rated[::8], "en") for code, texts in known.items() if code != "en"}
    slowest = sorted(shares, key=shares.__getitem__)
    print(
        f"\nBytes a second as a share of the English rate, over {len(shares)} languages: "
        f"median {statistics.median(shares.values()):.2f};"
    )
    print(
        ", ".join(f"{code} {shares[code]:.2f}" for code in SHOWN) + "; the slowest are",
        ", ".join(f"{code} {shares[code]:.2f}" for code in slowest[:3]) + ".",
    )


def long_texts(data: Path) -> None:
    prose = " ".join(texts_of(data / "speed/en.txt"))
    print("\n| One text | Time of ten times the size, over the time of one |\n|---|---|")
    for name, unit in (
        ("5 MB and 50 MB of prose", (prose * 3)[:5_000_000]),
        ("100,000 and a million emoji", "😀😡🤦🏽‍♀️👍" * 25_000),
    ):
        small, large = (seconds(partial(lexigraph.score, unit * times, "en"), 3) for times in (1, 10))
        print(f"| {name} | {large / small:.1f} |")


def run(*command: str, cache: str | None = None) -> tuple[float, int]:
    """Seconds and peak megabytes of a new process."""
    # A child starts out as large as its parent, so a small process stands between.
    child = "os.spawnv(os.P_NOWAIT, sys.executable, [sys.executable, *sys.argv[1:]])"
    timed = f"import os, sys; _, failed, used = os.wait4({child}, 0); print(used.ru_maxrss); sys.exit(bool(failed))"
    start = time.perf_counter()
    environment = os.environ | ({"LEXIGRAPH_CACHE": cache} if cache else {})
    done = subprocess.run(
        [sys.executable, "-S", "-c", timed, *command], check=True, capture_output=True, env=environment
    )
    return time.perf_counter() - start, int(done.stdout.split()[-1]) >> 10


def processes(data: Path) -> None:
    print("\n| From a cold shell | Seconds | MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for lang in ("en", "de", "ja"):
            first = f"import lexigraph; lexigraph.score('good', '{lang}')"
            print("| First score, {}, just installed | {:.2f} | {} |".format(lang, *run("-c", first, cache=folder)))
            print("| First score, {} | {:.2f} | {} |".format(lang, *run("-c", first)))
        block = pd.DataFrame({"text": texts_of(data / "speed/en.txt")}).to_csv(header=False).encode()
        with (path := Path(folder, "large.csv")).open("wb") as file:
            file.writelines([b"id,text\n", *[block] * (2 * 10**9 // len(block))])
        print(
            "| `lexigraph score` on a 2 GB CSV file, all cores | {:.0f} | {} |".format(
                *run("-m", "lexigraph", "score", "--lang", "en", str(path), "--out", os.devnull)
            )
        )


if __name__ == "__main__":
    cores = os.sched_getaffinity(0)
    for part in (english, other_languages, long_texts, processes):
        os.sched_setaffinity(0, cores if part is processes else {min(cores)})
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))
