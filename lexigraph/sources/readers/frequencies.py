"""Word frequency lists."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexigraph.linguistics.codes import from_tag
from lexigraph.links import Batch, Frequencies
from lexigraph.sources.readers import lines

_MOST_WORDS = 150_000


def unilex(files: list[Path]) -> Iterator[Batch]:
    """`form<TAB>occurrences in a billion words`, with each letter case counted apart."""
    for path in files:
        if language := from_tag(path.stem):
            counts: Counter[str] = Counter()
            for line in lines(path):
                form, _, count = line.partition("\t")
                if count.isdigit() and int(count):
                    counts[form.lower()] += int(count)
            yield Frequencies(language, list(counts), [math.log10(count) for count in counts.values()])


def wordfreq(files: list[Path]) -> Iterator[Batch]:
    from wordfreq import read_cBpack

    for path in files:
        size, code = path.name.partition(".")[0].split("_")
        if size == "large" or path.with_name(path.name.replace("small", "large")) not in files:
            # Band N holds the words whose frequency is N centibels below one.
            found = [(word, 9 - at / 100) for at, band in enumerate(read_cBpack(str(path))) for word in band]
            words, zipf = zip(*found[:_MOST_WORDS], strict=True)
            yield Frequencies(from_tag(code) or code, list(words), list(zipf))
