"""What identifies a folder of lexicons, its licence, and the works that it was made from."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexigraph.lexicons.store import Store

CREDITS = "CREDITS.txt"
_ID_DIGITS = 20


def deciding_parts(store: Store) -> dict[str, dict[str, Any]]:
    """All that decides the scores, with what a partial download left out: checksums, weights and rules."""
    omitted = store.manifest.get("omitted", {})
    borrows = {
        code: [
            [code, *record.get("weights", ()), *map(list, sorted(record.get("rules", {}).items()))],
            *map(list, record.get("borrows", {}).items()),
        ]
        for code, record in store.records.items()
    }
    return {"files": omitted.get("files", {}) | store.files, "borrows": omitted.get("borrows", {}) | borrows}


def release_id(store: Store) -> str:
    """A name for exactly these lexicons. A download of some languages has the name of the whole."""
    return hashlib.sha256(json.dumps(deciding_parts(store), sort_keys=True).encode()).hexdigest()[:_ID_DIGITS]


def sources(store: Store) -> list[Mapping[str, str]]:
    return [*store.manifest.get("seeds", {}).get("sources", ()), *store.manifest.get("sources", ())]


def source_lines(store: Store) -> str:
    lines = []
    for source in sources(store):
        version = f" (version {source['version']})" if source.get("version") else ""
        lines.append(f"- {source['title']}{version}: {source['credit']}. Licence: {source['licence']}.\n")
    seeds = store.manifest.get("seeds", {})
    if "sha256" in seeds:
        lines.append(f"- Seed words from {seeds['name']}, under that list's own terms.\n")
    lines += [f"- Links from {it['name']}, under that source's own terms.\n" for it in store.manifest.get("added", ())]
    return "".join(lines)


def credits(store: Store) -> str:
    """The text that goes with every copy of some lexicons."""
    text = (
        f"Lexicons made with Lexigraph {store.manifest['lexigraph']}, release {release_id(store)}.\n"
        f"Licence: {store.manifest['licence']}\n"
    )
    if "CC BY-SA 4.0" in store.manifest["licence"]:
        text += "https://creativecommons.org/licenses/by-sa/4.0/\n"
    text += f"Keep this file with the lexicons when you pass them on.\n\nSources:\n{source_lines(store)}"
    if any(source.get("name") == "wordnet" for source in sources(store)):
        text += "\n" + Path(__file__).with_name("wordnet-notice.txt").read_text("utf-8")
    return text
