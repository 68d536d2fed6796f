"""Writes lexicons for other tools. A new format is one function and one line of `FORMATS`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lexigraph.files.atomic import new_file
from lexigraph.files.extended import as_text
from lexigraph.lexicons.lexicon import Entry
from lexigraph.lexicons.store import Store


def _tsv(language: str, entries: Sequence[Entry]) -> dict[str, bytes]:
    rows = (
        f"{as_text(it.word)}\t{it.score:g}\t{it.confidence:g}\t{as_text(it.seed or '')}\t{it.kind}\t{it.zipf:g}\n"
        for it in entries
    )
    return {f"{language}.tsv": ("\t".join(Entry._fields) + "\n" + "".join(rows)).encode()}


# Each gives the names and contents of a language's files.
FORMATS: dict[str, Callable[[str, Sequence[Entry]], dict[str, bytes]]] = {"tsv": _tsv}


def credits(store: Store) -> str:
    """The licence of some lexicons, and the works that they were made from."""
    sources = [*store.manifest.get("seeds", {}).get("sources", ()), *store.manifest.get("sources", ())]
    lines = [f"- {source['title']}: {source['credit']}. {source['licence']}.\n" for source in sources]
    return (
        f"Made with Lexigraph {store.manifest['lexigraph']}. Licence: {store.manifest['licence']}.\n\nSources:\n"
        + "".join(lines)
    )


def export(store: Store, languages: Iterable[str], form: str, folder: Path) -> None:
    """Write each language's files and CREDITS.txt into a folder, leaving its other files alone."""
    for language in languages:
        for name, data in FORMATS[form](language, list(store.lexicon(language).entries())).items():
            with new_file(folder / name) as draft:
                draft.write_bytes(data)
    with new_file(folder / "CREDITS.txt") as draft:
        draft.write_bytes(credits(store).encode())
