"""What a study must state so that it can be repeated, and whom it should credit."""

from typing import Any

import lexigraph
from lexigraph.lexicons.credits import release_id, source_lines, sources
from lexigraph.lexicons.store import Folder, open_store

_TITLE = "Lexigraph: graded sentiment lexicons for hundreds of languages"
_METHOD = {
    "author": "Yanqing Chen and Steven Skiena",
    "title": "Building Sentiment Lexicons for All Major Languages",
    "booktitle": "Proceedings of the 52nd Annual Meeting of the Association for Computational Linguistics",
    "year": "2014",
}


def facts(lexicons: Folder = None) -> dict[str, Any]:
    store = open_store(lexicons)
    return {
        "scorer": lexigraph.__version__,
        "release": release_id(store),
        "built_with": store.manifest["lexigraph"],
        "licence": store.manifest["licence"],
        "method": _METHOD,
        "sources": sources(store),
    }


def cite(*, lexicons: Folder = None) -> str:
    """The versions of the scorer and the lexicons, and the works to credit."""
    found, method = facts(lexicons), "{author}. {year}. {title}. In {booktitle}.".format_map(_METHOD)
    return (
        f"{_TITLE}.\n"
        f"Scorer: version {found['scorer']}\n"
        f"Lexicons: release {found['release']}, built with version {found['built_with']}\n"
        f"Licence of the lexicons: {found['licence']}\n\n"
        f"The method builds on:\n- {method}\n\n"
        f"The lexicons were made from:\n{source_lines(open_store(lexicons))}"
    )


def bibtex(lexicons: Folder = None) -> str:
    found = facts(lexicons)
    note = f"Version {found['scorer']}, lexicon release {found['release']}"
    ours = {"author": "{The Lexigraph authors}", "title": _TITLE, "note": note}
    return "\n".join(
        f"@{kind}{{{key},\n" + "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items()) + "}\n"
        for kind, key, fields in (("misc", "lexigraph", ours), ("inproceedings", "chen-skiena-2014", _METHOD))
    )
