"""Writes a release: the lexicons, a table of each, checksums, and a page that needs only a static host."""

import json
import shutil
import zlib
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc

from lexigraph.files.atomic import LITTER, names_in, new_folder, would_delete
from lexigraph.files.manifests import MANIFEST
from lexigraph.lexicons.credits import CREDITS, credits, release_id
from lexigraph.lexicons.exports import FORMATS, entry_table
from lexigraph.lexicons.store import SYMBOLS, Store
from lexigraph.linguistics.spelling import JOINER, SEPARATOR, Normaliser, normaliser
from lexigraph.progress import counted
from lexigraph.releases import CHECKSUMS, checksum, read_checksums

_PAGE = Path(__file__).with_name("page")
# A look-up loads one part of a lexicon, of about 150 kB, whatever the lexicon's size.
_WORDS_PER_PART = 3000
_FACTS = ("score", "confidence", "kind", "zipf", "seed")
_EXAMPLES = 6
_LAST_FOLDED = 0x32000


def _check_replaceable(folder: Path) -> None:
    if not names_in(folder):
        return
    ours = {CHECKSUMS, *read_checksums(folder / CHECKSUMS)} if (folder / CHECKSUMS).is_file() else set()
    ours = ours if {MANIFEST, f"{SYMBOLS}.parquet"} <= ours else set()
    for path in folder.rglob("*"):
        if not path.is_dir() and path.name != LITTER and path.relative_to(folder).as_posix() not in ours:
            raise would_delete(folder, path.name, "a release")


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_bytes(data)


def _write_script(folder: Path, name: str, value: Any) -> None:
    """Data as a script, which a page can load from a plain folder as well as from a server."""
    text = json.dumps([name, value], ensure_ascii=False, separators=(",", ":"))
    # The byte order mark settles the encoding, whatever a host's headers say.
    _write(folder / "page" / f"{name}.js", f"receive({text});\n".encode("utf-8-sig"))


@cache
def _folding(spelling: Normaliser) -> list[tuple[str, str]]:
    """Where the normaliser differs from NFKD, so that the page finds a word just as `Lexicon` does."""
    characters = [chr(point) for point in range(1, _LAST_FOLDED) if not 0xD800 <= point < 0xE000]
    folded = spelling.fold(SEPARATOR.join(characters)).replace(JOINER, "").split(SEPARATOR)
    return [(one, other) for one, other in zip(characters, folded, strict=True) if normalize("NFKD", one) != other]


def _write_parts(folder: Path, vocabulary: str, entries: pa.Table) -> int:
    words = entries["word"].to_pylist()
    facts = pc.binary_join_element_wise(*(entries[name].cast(pa.string()).fill_null("") for name in _FACTS), "\t")
    parts: list[list[str]] = [[] for _ in range(len(words) // _WORDS_PER_PART + 1)]
    for key, word, fact in zip(normaliser(vocabulary).keys(words), words, facts.to_pylist(), strict=True):
        parts[zlib.crc32(key.encode()) % len(parts)] += key, "" if word == key else word, fact
    for at, part in enumerate(parts):
        _write_script(folder, f"words/{vocabulary}-{at}", part)
    return len(parts)


def _examples(entries: pa.Table) -> list[str]:
    """Some common, clearly positive words, for a visitor who cannot type the language. Negative ones may be slurs."""
    clear = entries.filter(pc.greater_equal(entries["score"], 0.5))
    best = clear.sort_by([("kind", "ascending"), ("zipf", "descending"), ("confidence", "descending")])
    return list(best["word"][:_EXAMPLES].to_pylist())


def write_release(store: Store, folder: Path) -> str:
    """Write the folder, all or nothing. Returns the release's id."""
    _check_replaceable(folder)
    with new_folder(folder) as draft:
        shutil.copytree(_PAGE, draft, dirs_exist_ok=True)
        for name in (MANIFEST, *(f"{code}.parquet" for code in (SYMBOLS, *store.records))):
            shutil.copyfile(store.folder / name, draft / name)
        store.rows(SYMBOLS)  # reading checks it, as it does the others below
        _write(draft / CREDITS, credits(store).encode())
        served, profiles = {}, {}
        for code in counted(store.records, "writing the release"):
            entries, spelling = entry_table(store, code), normaliser(code)
            for name, data in FORMATS["tsv"].write(code, entries, "").items():
                _write(draft / "tsv" / name, data)
            profiles[spelling.profile] = spelling
            served[code] = {
                "file": code,
                "parts": _write_parts(draft, code, entries),
                "spelling": spelling.profile,
                "examples": _examples(entries),
            }
        for profile, spelling in profiles.items():
            _write_script(draft, f"spelling/{profile}", _folding(spelling))
        languages = [
            {"code": code, **it._asdict(), "endonym": store.records.get(code, {}).get("endonym", "")}
            | served[store.vocabulary(code)]
            for code, it in store.languages().items()
        ]
        about = {"release": release_id(store), "licence": store.manifest["licence"], "languages": languages}
        _write_script(draft, "release", about | {"entries": sum(it["size"] for it in store.records.values())})
        paths = sorted(path for path in draft.rglob("*") if path.is_file())
        lines = [f"{checksum(path)}  {path.relative_to(draft).as_posix()}\n" for path in paths]
        _write(draft / CHECKSUMS, "".join(lines).encode())
        _check_replaceable(folder)
    return release_id(store)
