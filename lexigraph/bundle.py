"""Remakes `data/`, the seeds and links that ship in the package: `python -m lexigraph.bundle TEST_FILE...`.

The test files are labelled English texts, which are taken out of the reviews before anything is fitted.
"""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexigraph.files.atomic import new_file, new_folder
from lexigraph.files.manifests import write_manifest
from lexigraph.links import Frequencies, Links, write_batches
from lexigraph.pipeline.seeding import NAMED, SEEDS
from lexigraph.pipeline.stages import BUNDLE, BUNDLE_VERSION
from lexigraph.seeds import corpora, english, lists
from lexigraph.sources.catalogue import catalogue, select
from lexigraph.sources.locate import locate
from lexigraph.sources.readers import lines

_ENCODERS = ("labse", "mpnet")
_LEAST_USAGE = 0.01
_LEAST_SENTIWORDNET = 0.25


def _files(name: str) -> list[Path]:
    return locate(catalogue()[name]).files


def _write(name: str, seeds: Mapping[str, tuple[float, float, float]]) -> None:
    credits = [f"# {it.title}: {it.credit}. {it.licence}.\n" for it in map(catalogue().__getitem__, NAMED[name])]
    rows = [
        "\t".join([word, *(f"{round(value, 2) + 0.0:g}" for value in seeds[word])]) + "\n" for word in sorted(seeds)
    ]
    with new_file(SEEDS / f"{name}.tsv") as draft:
        draft.write_bytes("".join([*credits, "word\tscore\thold\tusage\n", *rows]).encode())


def _encode(words: list[str]) -> list[NDArray[np.float32]]:
    from lexigraph.learning.neural.bert import Bert

    return [Bert(str(_files(name)[0].parent)).embed(words) for name in _ENCODERS]


def write_seeds(tests: Iterable[str]) -> None:
    words = english.Lists(
        lists.liu(_files("liu")),
        lists.rated(_files("vader"), 4),
        lists.rated(_files("afinn"), 5),
        lists.sentiwordnet(_files("sentiwordnet")),
    )
    excluded = corpora.Exclusion(tests)
    reviews = [
        [review for review in read(_files(name)) if review[0] not in excluded] for name, read in corpora.READERS.items()
    ]
    free, topics = english.freedoms(lists.senses(_files("sentiwordnet"))), lists.topics(_files("wordnet"))
    fitted = english.english_seeds(words, free, topics, reviews, _encode)
    seeds = {word: found for word, found in fitted.items() if found[1] or abs(found[2]) >= _LEAST_USAGE}
    identities = Path(english.__file__).with_name("identities.txt").read_text("utf-8").partition("\n")[2].split()
    seeds |= dict.fromkeys(identities, (0, 1, 0))
    emoticons = lists.emoticons({**words.afinn, **words.vader})
    _write("english", seeds | {word: (score, 1, 0) for word, score in emoticons.items()})
    _write("liu", {word: (sign, 1, 0) for word, sign in words.liu.items()})
    _write(
        "sentiwordnet",
        {word: (score, 1, 0) for word, score in words.sentiwordnet.items() if abs(score) >= _LEAST_SENTIWORDNET},
    )


def _in_order(batch: Links | Frequencies) -> Links | Frequencies:
    """Without repeats, and sorted, which compresses better."""
    if isinstance(batch, Frequencies):
        return batch
    others, words = zip(*sorted(set(zip(batch.others, batch.words, strict=True))), strict=True)
    return batch._replace(words=list(words), others=list(others))


def write_links() -> None:
    with new_folder(BUNDLE) as draft:
        hashes = {}
        for source in select(["bundled"]):
            found = locate(source)
            hashes[source.name] = found.sha256
            write_batches(map(_in_order, source.read(found.files)), draft / f"{source.name}.parquet", level=19)
        write_manifest(draft, "links", BUNDLE_VERSION, {"sources": hashes})


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    write_seeds(line.rpartition("\t")[2] for name in sys.argv[1:] for line in lines(Path(name)))
    write_links()
