"""Remakes `data/`, the seeds and links that ship in the package: `python -m lexigraph.pipeline.bundle TEST_FILE...`.

The test files are labelled English texts, which are taken out of the reviews before anything is fitted.
"""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from lexigraph.files.atomic import new_file, new_folder
from lexigraph.files.manifests import write_manifest
from lexigraph.links import Frequencies, Links, write_batches
from lexigraph.pipeline.seeding import NAMED, SEEDS
from lexigraph.pipeline.stages import BUNDLE, BUNDLE_VERSION
from lexigraph.seeds import corpora, english, lists
from lexigraph.sources.catalogue import catalogue, select
from lexigraph.sources.locate import locate
from lexigraph.sources.readers import lines

# How much of its score a word that one list has keeps against its neighbours; each further list closes the gap as much.
_HOLD = 0.65
_THING_HOLD = 0.6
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
    fitted = english.english_seeds(words, english.freedoms(lists.senses(_files("sentiwordnet"))), reviews)
    seeds = {
        word: (score, 1 - (1 - _HOLD) ** weight, usage)
        for word, (score, weight, usage) in fitted.items()
        if weight or abs(usage) >= _LEAST_USAGE
    }
    for word in lists.things(_files("wordnet")):
        if word in fitted and not fitted[word][1]:
            seeds[word] = (0, _THING_HOLD, 0)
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
