"""The Wiktionary reader beside a reference built on mwparserfromhell, and its memory on a large dump.

    python benchmarks/dumps.py compare DUMP.xml
    python benchmarks/dumps.py memory DUMP.xml MEGABYTES

DUMP.xml is an unpacked export of the English edition. benchmarks/dumps.md has the figures.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from lexigraph.linguistics.codes import from_name
from lexigraph.links import Links
from lexigraph.sources.readers.wiktionary import dump
from lexigraph.sources.wiktionary.editions import language_of

Link = tuple[str, str, str, str, str]
TRANSLATION = re.compile(r"tt?[+-]?(?:-?check)?|t-simple")
FORM = re.compile(
    r"(?:inflection|infl|plural|(?:present|past) participle|(?:alternative|obsolete) (?:form|spelling)) of"
)
LISTS = {"Synonyms": "synonym", "Antonyms": "antonym"}
INLINE = {"syn": "synonym", "synonyms": "synonym", "ant": "antonym", "antonyms": "antonym"}


def pages(path: Path) -> Iterator[tuple[str, str]]:
    for _, page in ElementTree.iterparse(path):
        if page.tag.endswith("}page"):
            if page.findtext("{*}ns") == "0":
                yield page.findtext("{*}title", ""), page.findtext("{*}revision/{*}text", "")
            page.clear()


def shown(value: Any) -> str:
    return " ".join(value.strip_code().split())


def template_links(template: Any, word: str, language: str, section: str) -> Iterator[Link]:
    name = str(template.name).strip()
    terms = [shown(argument.value) for argument in template.params if not argument.showkey]
    own = terms if template.has("lang") else terms[1:]
    if TRANSLATION.fullmatch(name) and len(terms) > 1 and (other := language_of(terms[0])):
        yield "wiktionary", other, terms[1], language, word
        if terms[1] and template.has("tr"):
            for reading in shown(template.get("tr").value).split(","):
                yield "transliteration", other, reading.strip(), other, terms[1]
    elif name in INLINE:
        yield from ((INLINE[name], language, word, language, term) for term in own)
    elif name == "l" and section in LISTS and len(terms) > 1:
        yield LISTS[section], language, word, language, terms[1]
    elif FORM.fullmatch(name) and own:
        yield "inflection", language, word, language, own[0]


def reference(path: Path) -> tuple[set[Link], float]:
    """The links that a full parse finds, and the seconds spent in the parser alone."""
    import mwparserfromhell
    from mwparserfromhell.nodes import Heading, Template, Wikilink

    links: set[Link] = set()
    parsing = 0.0
    for title, text in pages(path):
        word, language, section = title.removesuffix("/translations"), None, ""
        start = time.perf_counter()
        tree = mwparserfromhell.parse(text, skip_style_tags=True)
        parsing += time.perf_counter() - start
        for node in tree.ifilter():
            if isinstance(node, Heading):
                section = str(node.title).strip()
                language = from_name(section) if node.level == 2 else language
            elif language and isinstance(node, Template):
                links.update(template_links(node, word, language, section))
            elif language and isinstance(node, Wikilink) and section in LISTS:
                links.add((LISTS[section], language, word, language, str(node.title).partition("#")[0].strip()))
    unstyled = {tuple(re.sub("''+", "", field) for field in link) for link in links}
    return {link for link in unstyled if all(link) and ":" not in link[4] and link[1:3] != link[3:]}, parsing


def compare(path: Path) -> None:
    seconds = []
    for _ in range(6):
        start = time.perf_counter()
        batches = list(dump([path], names=True))
        seconds.append(time.perf_counter() - start)
    start = time.perf_counter()
    expected, parsing = reference(path)
    slow, fast = time.perf_counter() - start, sorted(seconds[1:])[2]
    ours = {
        (str(batch.relation.name).lower(), batch.language, word, batch.other_language, other)
        for batch in batches
        if isinstance(batch, Links)
        for word, other in zip(batch.words, batch.others, strict=True)
    }
    kinds = defaultdict(set, all=expected)
    for link in expected:
        kinds[link[0]].add(link)
    print("| Links | Reference | Also ours | Share | Only ours |\n|---|---|---|---|---|")
    for kind, links in sorted(kinds.items()):
        extra = sum(kind in (link[0], "all") for link in ours - expected)
        print(f"| {kind} | {len(links):,} | {len(links & ours):,} | {len(links & ours) / len(links):.2%} | {extra:,} |")
    print(
        f"\nreference {slow:.2f} s, of which parsing {parsing:.2f} s; ours {fast:.3f} s, first run {seconds[0]:.2f} s"
    )
    print(f"ratio {slow / fast:.1f}; to the parser alone {parsing / fast:.1f}")


def memory(path: Path, megabytes: int) -> None:
    """Run the command on the same pages, repeated under new titles up to a size."""
    header, start, rest = path.read_bytes().partition(b"<page>")
    body = start + rest.rpartition(b"</mediawiki>")[0]
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.xml")
        with large.open("wb") as file:
            file.write(header)
            for copy in range(-(-megabytes * 10**6 // len(body))):
                file.write(body.replace(b"<title>", b"<title>c%d" % copy))
            file.write(b"</mediawiki>\n")
        command = [sys.executable, "-m", "lexigraph", "-q", "links", "--reader", "wiktionary", str(large)]
        began = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        seconds, size = time.perf_counter() - began, large.stat().st_size / 1e6
    if status:
        sys.exit("the command failed")
    print(f"| {size:,.0f} MB | {seconds:.1f} s | {size / seconds:.1f} MB/s | {usage.ru_maxrss / 1024:.0f} MB |")


if __name__ == "__main__":
    if sys.argv[1] == "compare":
        compare(Path(sys.argv[2]))
    else:
        memory(Path(sys.argv[2]), int(sys.argv[3]))
