"""The tables of docs/learning.md: python benchmarks/learning.py EVAL [--graph DIR]

EVAL holds train/, emoji/, text/ and peers/chen-skiena/. Every finished part is kept in --cache, so a run resumes.
"""

import argparse
import hashlib
import json
import re
import time
import zlib
from functools import cache, partial
from pathlib import Path

import numpy as np

from lexigraph.evaluation.labelled import read_labelled
from lexigraph.evaluation.measures import judge_texts
from lexigraph.learning import METHODS, Examples, Resources, create, load
from lexigraph.learning.comparing import speed
from lexigraph.learning.weights import flatten
from lexigraph.scoring.engine import encode_all
from lexigraph.scoring.kernel.reader import RESULT

TRAINED, TESTED, FEW, SEEDS, DRAWS = 600, 150, 100, range(3), range(10)
TWEETS = ["ar", "de", "es", "fr", "hi", "it", "pt"]  # the languages of train/, beside English
EMOJI = ["es", "ha", "th"]  # those with a test set and 2,000 texts with emoji
OWN = ["lexicon", "ngrams", "rules", "adapt"]
ROWS = [
    ("lexicon", "en"),
    *((method, on) for method in ("ngrams", "vectors", "senses", "exact") for on in ("en", "all")),
    ("random", "en"),
    ("cnn", "en"),
    ("cnn", "all"),
    ("elsa", "en"),
    ("brae", "all"),
    *((method, on) for method in ("encoder", "encoder+lexicon") for on in ("en", "all")),
]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("eval", type=Path)
parser.add_argument("--graph", type=Path, help="a saved graph; by default that of the bundled sources")
parser.add_argument("--cache", type=Path, default=Path("build/learning"))
parser.add_argument("--only", default="", help="run only the parts whose names match this pattern")
parser.add_argument("--seconds", type=float, default=float("inf"), help="start no part after this long")
ARGS, START = parser.parse_args(), time.monotonic()
RESOURCES = Resources(graph=ARGS.graph, encodings={})
TRAIN = sorted(ARGS.eval.glob("train/*.*.tsv"), key=lambda path: (not path.name.startswith("en."), path.name))
TEST = [path for path in sorted(ARGS.eval.glob("text/*.*.tsv")) if not path.name.startswith("en.")]
ENGLISH = sorted([*ARGS.eval.glob("text/en.*.tsv"), *ARGS.eval.glob("train/en.*.tsv")])  # no setting of adapt saw these


def language(path):
    return path.name.partition(".")[0]


@cache
def polar(path, most=None, seed=0):
    """A set's positive and negative texts, shuffled; with `most`, half as many of each."""
    found = Examples(*read_labelled(path), language(path))
    order = np.random.default_rng(seed).permutation(len(found.labels))
    if most:
        return found.take([at for sign in (1, -1) for at in order[found.labels[order] == sign][: most // 2]])
    return found.take(order[found.labels[order] != 0])


def encoded(examples):
    name = hashlib.sha256(repr((RESOURCES.encoder, examples.texts)).encode()).hexdigest()[:24]
    if not (path := ARGS.cache / f"{name}.npy").exists():
        np.save(path, RESOURCES.encode(examples.texts).astype(np.float16))
    RESOURCES.encodings.update(zip(examples.texts, np.load(path), strict=True))


def accuracy(model, examples):
    return judge_texts(model.predict(examples.texts, examples.lang), examples.labels).balanced_accuracy


def training(on):
    english = [polar(path, TRAINED) for path in TRAIN if language(path) == "en"]
    return english + [polar(path, 2 * TRAINED) for path in TRAIN if on == "all" and language(path) != "en"]


def emoji():
    paths = {lang: sorted(ARGS.eval.glob(f"emoji/{lang}.*.txt")) for lang in ["en", *EMOJI]}
    return {lang: [it for path in found for it in path.read_text("utf-8").split("\n")] for lang, found in paths.items()}


def transfer(method, on, seed=0, without_emoji=False):
    """Balanced accuracy on the sample of every test set."""
    sets, tests = training(on), {path.stem: polar(path, TESTED) for path in TEST}
    if method.startswith("encoder"):
        for examples in [*sets, *tests.values()]:
            encoded(examples)
    options = {"targets": EMOJI, "emoji": {} if without_emoji else emoji()} if method == "elsa" else {}
    model = create(method, RESOURCES, seed=seed, **options).fit(*sets)
    if not seed and not without_emoji:
        model.save(ARGS.cache / method)
    return {name: accuracy(model, examples) for name, examples in tests.items()}


def speeds():
    """By processor time, which is the speed on one core."""
    examples, found = polar(ARGS.eval / "train/es.umsab.tsv"), {}
    for method in METHODS:
        model = create(method, RESOURCES).fit(examples) if method == "adapt" else load(ARGS.cache / method)
        found[method] = speed(model, examples.texts, "es", time.process_time)
    return found


class RulesAlone:
    """The lexicon under the rules of adapt, before any label."""

    def predict(self, texts, lang):
        return flatten(RESOURCES.store, RESOURCES.code(lang)).engine.read(encode_all(texts))[:, RESULT]


def own_labels(path):
    """Each method's accuracy on the rest of a set: after a few labels, once a draw, and then after four fifths."""
    found = {method: [] for method in OWN}
    for seed, few in [*((seed, FEW) for seed in DRAWS), (0, None)]:
        examples = polar(path, seed=100 + seed)
        taught, rest = np.split(np.arange(size := len(examples.texts)), [few or size * 4 // 5])
        for method, figures in found.items():
            model = RulesAlone() if method == "rules" else create(method, RESOURCES).fit(examples.take(taught))
            figures.append(accuracy(model, examples.take(rest)))
    return found


def scarce():
    """The CNN on a few labels of a language's tweets, with vectors from the English domains and without."""
    vectors, found = create("vectors", RESOURCES).fit(*training("en")), {}
    for name, used in (("with", True), ("without", False)):
        make = partial(create, "cnn", RESOURCES, vectors=vectors, sentiment_module=used)
        found[name] = [
            np.mean(
                [
                    accuracy(
                        make(seed=seed).fit(polar(ARGS.eval / f"train/{lang}.umsab.tsv", FEW, seed)),
                        polar(ARGS.eval / f"text/{lang}.umsab.tsv"),
                    )
                    for lang in TWEETS
                ]
            )
            for seed in SEEDS
        ]
    return found


def replacement(method, seed):
    """A seed draws the training texts too, as two of these methods have no randomness of their own."""
    sets = [polar(path, TRAINED, seed) for path in TRAIN if language(path) == "en"]
    model = create(method, RESOURCES, seed=seed).fit(*sets)
    return {path.stem: accuracy(model, polar(path, TESTED)) for path in TEST}


def parts():
    found = {f"{method} {on} 0": partial(transfer, method, on) for method, on in ROWS}
    found |= {f"own {path.parent.name} {path.stem}": partial(own_labels, path) for path in TEST + ENGLISH}
    found["scarce"] = scarce
    for seed in SEEDS:
        found.setdefault(f"elsa en {seed}", partial(transfer, "elsa", "en", seed))
        found[f"elsa without {seed}"] = partial(transfer, "elsa", "en", seed, without_emoji=True)
        for method in ("senses", "exact", "random"):
            found.setdefault(f"{method} en {seed}", partial(replacement, method, seed))
    return found | {"speeds": speeds}


def mean(figures, languages):
    return np.mean([figure for name, figure in figures.items() if name.partition(".")[0] in languages])


def table(*rows):
    print("\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]) + "\n")


def show(results):
    def cell(figure):
        return f"{figure:.3f}".replace("0.", ".")

    def rate(method):
        return f"{float(format(results['speeds'][method], '.2g')):,.0f}"

    def spread(figures):
        return f"{cell(np.mean(figures))} ({cell(min(figures))} to {cell(max(figures))})"

    old = {path.stem for path in ARGS.eval.glob("peers/chen-skiena/*.tsv")}
    groups = (old, set(map(language, TEST)) - old, TWEETS)
    rows = [
        [
            f"`{method}`",
            "none" if method == "lexicon" else {"en": "English", "all": "8 languages"}[on],
            *(cell(mean(results[f"{method} {on} 0"], group)) for group in groups),
            rate(method),
        ]
        for method, on in ROWS
    ]
    table(["Method", "Labels", "Old", "New", "The 7", "Texts a second"], *rows)

    def own(method, paths=TEST):
        return np.array([results[f"own {path.parent.name} {path.stem}"][method] for path in paths])

    rows = [
        [
            "`lexicon` under the rules of `adapt`" if method == "rules" else f"`{method}`",
            spread(own(method)[:, :-1].mean(0)),
            cell(own(method)[:, -1].mean()),
            "" if method == "rules" else rate(method),
        ]
        for method in OWN
    ]
    table(["Method", f"{FEW} labels", "Four fifths", "Texts a second"], *rows)
    rows = []
    for name, paths in {
        "All of `text`": sorted(ARGS.eval.glob("text/*.*.tsv")),
        "Those not in English": TEST,
        "Of these, the languages that have a lexicon": [it for it in TEST if RESOURCES.store.serves(language(it))],
        "Of these, the third left out of the first fit": [
            it for it in TEST if zlib.crc32(language(it).encode()) % 3 == 0
        ],
        "English, from `text` and `train`": ENGLISH,
    }.items():
        gains = (own("adapt", paths) - own("lexicon", paths))[:, :-1]
        worst = gains.mean(1).argmin()
        least = f"{cell(gains[worst].mean())} ({paths[worst].stem})"
        rows.append([name, str(len(paths)), spread(gains.mean(0)), least, f"{(gains < -0.02).sum()} of {gains.size}"])
    table(["Sets", "Number", f"Gain from {FEW} labels", "Worst set", "Draws that lose over .02"], *rows)

    rows = [[f"`cnn` {name} its sentiment module", spread(found)] for name, found in results["scarce"].items()]
    for name, part in (("with", "en"), ("without", "without")):
        rows.append([f"`elsa` {name} emoji", spread([mean(results[f"elsa {part} {seed}"], EMOJI) for seed in SEEDS])])
    for method in ("senses", "exact", "random"):
        rows.append([f"`{method}`", spread([mean(results[f"{method} en {seed}"], old) for seed in SEEDS])])
    table(["Ablation", "Mean of three seeds (range)"], *rows)


def main():
    ARGS.cache.mkdir(parents=True, exist_ok=True)
    paths = {name: ARGS.cache / f"{name}.json" for name in parts()}
    for name, run in parts().items():
        if not paths[name].exists() and re.search(ARGS.only, name):
            if time.monotonic() - START > ARGS.seconds:
                raise SystemExit("out of time; run it again to go on")
            paths[name].write_text(json.dumps(run()))
    if all(path.exists() for path in paths.values()):
        show({name: json.loads(path.read_text()) for name, path in paths.items()})


main()
