"""Records a quality figure for every language in a build's manifest: `python benchmarks/rate.py EVAL_FOLDER BUILD`.

A language with labelled texts gets their mean AUC. The others get an estimate from a straight line
through those, on how much the graph knows of each language. No score in any lexicon changes.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from measuring import data_sets, figures

from lexigraph.files.manifests import write_manifest
from lexigraph.lexicons.store import VERSION, Store, open_store


def evidence(store: Store, code: str) -> list[float]:
    """The logarithm of the words with a definition, with some of those that a language borrows; and a constant."""
    record = store.records[code]
    borrowed = sum(store.records[other]["defined"] for other in record["borrows"] if other != "en")
    return [np.log10(record["defined"] + min(borrowed / 20, 2 * record["defined"]) + 1), 1.0]


def rate(data: Path, folder: Path) -> None:
    store, found = open_store(folder), defaultdict(lambda: defaultdict(list))
    for it in data_sets(data):
        code = store.serves(it.language)
        # A dialect that only falls back on a language says little about that language.
        if code and store.resolve(it.language) == it.language:
            for name, value in figures(it, folder).items():
                found[code][name].append(value)
    measured = {code: np.mean(values["auc"]) for code, values in found.items() if values["auc"]}
    known, truth = np.array([evidence(store, code) for code in measured]), np.array(list(measured.values()))
    line = np.linalg.lstsq(known, truth)[0]
    left_out = (truth - known @ line) / (1 - np.diag(known @ np.linalg.pinv(known)))
    fewest = known[:, 0].min()
    for code, record in store.records.items():
        size, _ = evidence(store, code)
        # Below the smallest measured language nothing supports the line, so the estimate falls to chance.
        estimate = (
            np.interp(size, [fewest - 1.5, fewest], [0.5, line @ [fewest, 1]]) if size < fewest else line @ [size, 1]
        )
        record.pop("agreement", None)
        record |= {"quality": round(float(measured.get(code, estimate)), 2), "measured": code in measured}
        if found[code]["agree"]:
            record["agreement"] = round(float(np.mean(found[code]["agree"])), 2)
    check = {
        "languages": len(measured),
        "error": np.abs(left_out).mean(),
        "error_of_mean": np.abs(truth - truth.mean()).mean(),
    }
    check["correlation"] = np.corrcoef(truth, truth - left_out)[0, 1]
    estimates = {name: round(value, 3) for name, value in check.items()}
    write_manifest(folder, "lexicons", VERSION, store.manifest | {"languages": store.records, "estimates": estimates})


if __name__ == "__main__":
    rate(*map(Path, sys.argv[1:]))
