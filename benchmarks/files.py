"""Times reading and scoring files beside pandas: `python benchmarks/files.py TEXTS`, with a text on each line."""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pandas as pd

from lexigraph.lexicons.reading import read_lexicon

ROWS, WORDS = 2_000_000, 177_000
# What a user would otherwise write.
WITH_PANDAS = """
import sys, lexigraph, pandas as pd
frame = pd.read_csv(sys.argv[1], keep_default_na=False)
frame.assign(score=lexigraph.score(frame["text"], "en")).to_csv(sys.argv[2], index=False)
"""


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True)


def write_tables(folder, texts):
    rows = list(enumerate(islice(cycle(texts), ROWS)))
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *rows])
    (folder / "a.tsv").write_text("id\ttext\n" + "".join(f"{at}\t{text}\n" for at, text in rows), "utf-8")
    (folder / "a.txt").write_text("".join(f"{text}\n" for _, text in rows), "utf-8")
    (folder / "a.jsonl").write_text("".join(json.dumps({"id": at, "text": text}) + "\n" for at, text in rows))


def words_with_pandas(path):
    frame = pd.read_csv(path, sep="\t", header=None, keep_default_na=False)
    return dict(zip(frame[0].tolist(), frame[1].tolist(), strict=True))


def main(folder):
    write_tables(folder, [" ".join(line.split()) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()])
    for path in sorted(folder.iterdir()):
        taken = seconds(python, "-m", "lexigraph", "score", "--lang", "en", path, "--out", folder / f"b{path.suffix}")
        print(f"{path.suffix}: {taken:.1f} s, {path.stat().st_size / 1e6 / taken:.0f} MB/s")
    print(f".csv through pandas: {seconds(python, '-c', WITH_PANDAS, folder / 'a.csv', folder / 'c.csv'):.1f} s")
    words = ("".join(random.choices("abcdefghijklmnoö", k=9)) for _ in range(WORDS))
    (path := folder / "words.tsv").write_text("".join(f"{it}\t{random.uniform(-1, 1):.4f}\n" for it in words), "utf-8")
    for read in (read_lexicon, words_with_pandas):
        print(f"{read.__name__}: {min(seconds(read, path) for _ in range(3)):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
