"""Coverage-guided fuzzing: `python tests/sources/fuzz.py dump|kaikki CORPUS -max_total_time=600`. Needs atheris.

A parser may refuse its input with an InputError. Any other error, or a link that cannot be stored, is a fault.
"""

import io
import sys
import warnings
from pathlib import Path

import atheris
import pyarrow  # noqa: F401 - imported first, to keep it from being instrumented

with atheris.instrument_imports(include=["lexigraph"]):
    from lexigraph.errors import InputError
    from lexigraph.sources.readers.kaikki import read_lines
    from lexigraph.sources.wiktionary.articles import PageReader
    from lexigraph.sources.wiktionary.collector import Articles
    from lexigraph.sources.wiktionary.editions import EDITIONS, edition
    from lexigraph.sources.wiktionary.export import Export


def dump(data):
    """An export or, so that mutations reach past the XML parser, bare wikitext in every edition."""
    links = Articles(names=True)
    if data.startswith(b"<"):
        export = Export(io.BytesIO(data), Path("fuzz"))
        for title, text in export:
            PageReader(edition(export.edition or "en"), links).read(title, text)
    else:
        for code in EDITIONS:
            PageReader(edition(code), links).read("word", data.decode(errors="ignore"))
    return links.drain()


def kaikki(data):
    return read_lines(io.BytesIO(data), Path("fuzz"), names=True)


def check(parser, data):
    try:
        for batch in parser(data):
            assert len(batch.words) == len(batch.others)
            assert all(word.encode() for word in (batch.language, batch.other_language, *batch.words, *batch.others))
    except InputError:
        pass


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parser = {"dump": dump, "kaikki": kaikki}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, lambda data: check(parser, data))
    atheris.Fuzz()
