"""Times every command and public function on fresh inputs of three sizes: `python benchmarks/commands.py [NAME...]`.

The inputs are drawn anew for each run from the release's words, so no cache has seen them.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import lexigraph
from lexigraph import learning
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.study import compare
from lexigraph.vader import SentimentIntensityAnalyzer

LANGUAGES = ("en", "de", "es")
WORDS = {code: [it.word for it in lexigraph.load(code).entries() if it.zipf >= 3] for code in LANGUAGES}
CODES = [code for code, it in lexigraph.languages().items() if 2000 < it.size < 6000]


def sentence(lang="de"):
    return " ".join(random.choices(WORDS[lang], k=random.randint(8, 16))).capitalize() + "."


def texts(count, lang="de"):
    return [sentence(lang) for _ in range(count)]


def scored(count, lang="de"):
    return {word: round(random.uniform(-1, 1), 2) for word in random.sample(list(lexigraph.load(lang)), count)}


def labelled(count):
    return texts(count), ["pos" if at % 2 else "neg" for at in range(count)]


def documents(count):
    return [(f"Entity {at}", lang, " ".join(texts(5, lang))) for at in range(count) for lang in LANGUAGES]


def speech(count):
    """Sentences about names, a tenth as many names as sentences."""
    names = ["".join(random.choices("bdgklmnaeiou", k=8)).title() for _ in range(1 + count // 10)]
    return " ".join(f"{random.choice(names)} {it}" for it in texts(count)), names


def table(header, rows):
    path = Path(f"{random.getrandbits(48):x}{'.tsv' if header else '.txt'}")
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [*[header] * bool(header), *rows]), "utf-8")
    return path


def lines(count, lang="de"):
    return table((), zip(texts(count, lang)))


def mixed(count):
    languages = random.choices(LANGUAGES, k=count)
    return list(map(sentence, languages)), languages


def mixed_table(count):
    return table(("text", "lang"), zip(*mixed(count), strict=True))


def word_table(count, lang="de"):
    return table(("word", "score"), scored(count, lang).items())


def label_table(count):
    return table(("text", "label"), zip(*labelled(count), strict=True))


def dictionary(count):
    return table(("word", "translation"), zip(scored(count), random.choices(WORDS["en"], k=count), strict=False))


def parallel(count):
    english = dict(zip(WORDS["de"][:count], random.choices(WORDS["en"], k=count), strict=False))
    german = [random.choices(list(english), k=12) for _ in range(count)]
    sides = german, [map(english.get, line) for line in german]
    return " ".join(str(table((), zip(map(" ".join, side)))) for side in sides)


def extract(count):
    entries = (
        {"word": word, "lang_code": "de", "pos": "adj", "senses": [{"glosses": [random.choice(WORDS["en"])]}]}
        for word in scored(count)
    )
    return table((), zip(map(json.dumps, entries)))


def some(count):
    return " ".join(random.sample(CODES, count))


def downloaded(count):
    run(f"download {lexigraph.pinned(release())} {some(count)} --out some-{count}")
    return f"some-{count}"


def release():
    return lexigraph.cite().partition("release ")[2][:20]


# What is timed: its unit, the usual size, and what makes a command line or a call of a size. Making it is not timed.
COMMANDS = {
    "--help": ("", 0, lambda n: "--help"),
    "languages": ("", 0, lambda n: "languages"),
    "cite": ("", 0, lambda n: "cite"),
    "sources": ("", 0, lambda n: "sources"),
    "graph": ("", 0, lambda n: "graph"),
    "explain, a word": ("", 0, lambda n: f"explain --lang de {random.choice(WORDS['de'])} --word"),
    "explain, paths": ("", 0, lambda n: f"explain --lang de {random.choice(WORDS['de'])} --word --lexicons warm"),
    "score": ("texts", 20_000, lambda n: f"score --lang de {lines(n)}"),
    "score --lang-column": ("texts", 20_000, lambda n: f"score --lang-column lang --details {mixed_table(n)}"),
    "score --lang auto": ("texts", 2000, lambda n: f"score --lang auto {mixed_table(n)}"),
    "score --add": ("words", 2000, lambda n: f"score --lang de --add {word_table(n)} {lines(10)}"),
    "explain": ("sentences", 200, lambda n: f"explain --lang de < {lines(n)}"),
    "export": ("languages", 10, lambda n: f"export {some(n)} --out out"),
    "evaluate": ("words", 5000, lambda n: f"evaluate --lang de {word_table(n)}"),
    "evaluate --texts": ("texts", 5000, lambda n: f"evaluate --lang de --texts {label_table(n)}"),
    "train": ("texts", 1000, lambda n: f"train --lang de {label_table(max(n, 20))} --out out"),
    "predict": ("texts", 20_000, lambda n: f"predict --model model --lang de {lines(n)}"),
    "compare": ("texts", 300, lambda n: f"compare --lang de --methods lexicon,adapt {label_table(max(n, 20))}"),
    "study": ("entities", 300, lambda n: f"study {table(('entity', 'lang', 'text'), documents(max(n, 4)))}"),
    "download": ("languages", 10, lambda n: f"download {lexigraph.pinned(release())} {some(n)} --out out"),
    "release": ("languages", 5, lambda n: f"release --lexicons {downloaded(n)} --out out"),
    "build --seeds": ("seeds", 500, lambda n: f"build --seeds {word_table(max(n, 10), 'en')} --only sw --out out"),
    "build --dictionary": (
        "pairs",
        2000,
        lambda n: f"build --dictionary qaa {dictionary(max(n, 50))} --only qaa --out out",
    ),
    "tune": ("words", 5000, lambda n: f"tune --gold en {word_table(max(n, 100), 'en')} --value 0.5"),
    "translate": ("words", 1000, lambda n: f"translate es --service apertium --words {n} --out links.parquet"),
    "align": ("lines", 2000, lambda n: f"align {parallel(max(n, 50))} --lang de --out links.parquet"),
    "links": ("entries", 5000, lambda n: f"links --reader kaikki {extract(n)}"),
}
FUNCTIONS = {
    "score": ("texts", 10_000, lambda n: (lexigraph.score, texts(n), "de")),
    "score, one text": ("sentences", 1000, lambda n: (lexigraph.score, " ".join(texts(n)), "de")),
    "score, languages": ("texts", 10_000, lambda n: (lexigraph.score, *mixed(n))),
    "score, auto": ("texts", 1000, lambda n: (lexigraph.score, texts(n), "auto")),
    "analyze": ("texts", 10_000, lambda n: (lexigraph.analyze, texts(n), "de")),
    "matches": ("sentences", 200, lambda n: (lexigraph.matches, " ".join(texts(n)), "de")),
    "explain": ("sentences", 200, lambda n: (lexigraph.explain, " ".join(texts(n)), "de")),
    "towards": ("sentences", 500, lambda n: (lexigraph.towards, *speech(n), "de")),
    "explain_word": ("", 0, lambda n: (lexigraph.explain_word, random.choice(WORDS["de"]), "de")),
    "load": ("", 0, lambda n: (lambda code: lexigraph.load(code).get("a"), random.choice(CODES))),
    "languages": ("", 0, lambda n: (lexigraph.languages,)),
    "cite": ("", 0, lambda n: (lexigraph.cite,)),
    "pinned": ("", 0, lambda n: (lexigraph.pinned, release())),
    "Scorer(add=)": ("words", 2000, lambda n: (lambda words: lexigraph.Scorer("de", add=words), scored(n))),
    "read_lexicon": ("words", 5000, lambda n: (read_lexicon, word_table(n))),
    "vader": ("sentences", 1000, lambda n: (SentimentIntensityAnalyzer("de").polarity_scores, " ".join(texts(n)))),
    "study.compare": ("entities", 300, lambda n: (lambda rows: compare(rows).mean, documents(max(n, 4)))),
    "learning, fit": (
        "texts",
        1000,
        lambda n: (learning.create("adapt").fit, learning.Examples(*labelled(max(n, 20)), "de")),
    ),
}


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run(line):
    line, _, source = line.partition(" < ")
    shutil.rmtree("out", ignore_errors=True)
    command = [sys.executable, "-m", "lexigraph", *line.split()]
    done = subprocess.run(command, input=Path(source or os.devnull).read_bytes(), capture_output=True)
    if done.returncode:
        raise SystemExit(f"{line}: {done.stderr.decode()}")


def report(title, cases, timed, base):
    print(f"\n| {title} | Usual size | Small | Usual | Ten times | Growth |\n|---|---|--:|--:|--:|--:|")
    for name, (unit, usual, make) in cases.items():
        if sys.argv[1:] and name.split()[0].strip(",") not in sys.argv[1:]:
            continue
        times = [timed(make, size) / base for size in ((1, usual, 10 * usual) if usual else (1,))]
        cells = [f"{it:,.1f}" if it < 100 else f"{it:,.0f}" for it in times]
        cells += [f"{times[2] / times[1]:.1f}"] if usual else [""] * 3
        print(f"| `{name}` | {f'{usual:,} {unit}' if usual else ''} | {' | '.join(cells)} |", flush=True)


def timed_call(make, size):
    """The best of three calls, each on an input of its own."""
    return min(seconds(*make(size)) for _ in range(3))


def main():
    run("build --only de --out warm")  # joins the bundled graph and compiles, once for each machine
    run(f"train --lang de {label_table(200)} --out model")
    start = min(seconds(run, "--version") for _ in range(3))
    report("Command", COMMANDS, lambda make, size: seconds(run, make(size)), start)
    call = min(timed_call(lambda n: (lexigraph.score, sentence(), "de"), 1) for _ in range(30))
    report("Function", FUNCTIONS, timed_call, call)
    print(f"\n`lexigraph --version` took {start:.2f} s, and `score` on one sentence {call * 1e6:.1f} µs.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
