"""How alike languages rank the same documents: `python benchmarks/consistency.py EVAL_FOLDER [LEXICONS]`.

Rewrites the table in docs/comparing.md and its two pictures.
"""

import re
import sys
import tarfile
import warnings
from pathlib import Path

import lexigraph
from lexigraph.files.places import DATA
from lexigraph.lexicons.credits import release_id
from lexigraph.lexicons.reading import read_lexicon
from lexigraph.lexicons.store import open_store
from lexigraph.study import Comparison, compare, read_documents

DOCS = Path(__file__).parent.parent / "docs"
# As in the paper's Figure 2, the languages with its largest lexicons.
DRAWN = 30


def ntrex(archive: Path) -> list[tuple[str, str, str]]:
    """Each line under its news story's id. Of a language's variants, only the one with no subtag is kept."""
    with tarfile.open(archive) as tar:
        files = {Path(it.name).stem: tar.extractfile(it).read().decode() for it in tar if it.name.endswith(".txt")}
    ids = files.pop("ids").split()
    return [
        (story, lang, line)
        for lang, text in files.items()
        if "-" not in lang
        for story, line in zip(ids, text.rstrip("\n").split("\n"), strict=True)
    ]


def row(name: str, *studies: Comparison | None) -> str:
    ours = studies[-1]
    figures = ["" if it is None else f"{it.mean:.3f}" for it in studies]
    return f"| {name} | {len(ours.entities)} | {len(ours.languages)} | {' | '.join(figures)} |"


def main(folder: Path, lexicons: str | None = None) -> None:
    warnings.simplefilter("ignore", lexigraph.LexigraphWarning)
    store = open_store(lexicons)
    theirs = {path.stem: read_lexicon(path) for path in (folder / "peers" / "chen-skiena").glob("*.tsv")}
    theirs = {store.resolve(code): words for code, words in theirs.items() if store.serves(code)}
    theirs["en"] = read_lexicon(DATA / "seeds" / "liu.tsv")

    def three_ways(documents):
        shared = [it for it in documents if store.serves(it[1]) and store.resolve(it[1]) in theirs]
        return (
            compare(shared, "paper", word_lists=theirs, lexicons=lexicons),
            compare(shared, "paper", lexicons=lexicons),
            compare(shared, lexicons=lexicons),
        )

    news = ntrex(folder / "ntrex.tar.xz")
    biographies, stories = three_ways(list(read_documents(folder / "wikibios" / "featured.jsonl"))), three_ways(news)
    table = [
        "| Documents | Entities | Languages | Chen & Skiena's lexicons, formula | Ours, formula | `lexigraph.score` |",
        "|---|--:|--:|--:|--:|--:|",
        row("Wikipedia biographies, written separately", *biographies),
        row("NTREX news, languages that both cover", *stories),
        row("NTREX news, all that we cover", None, None, compare(news, lexicons=lexicons)),
        f"\nMeasured on release {release_id(store)}.",
    ]
    print(*table, sep="\n")
    page = DOCS / "comparing.md"
    marked = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end -->)", re.DOTALL)
    page.write_text(marked.sub(lambda _: "\n".join(table) + "\n", page.read_text("utf-8")), "utf-8")

    ours = stories[-1]
    drawn = sorted(range(len(ours.languages)), key=lambda at: -len(theirs[ours.languages[at]]))[:DRAWN]
    largest = Comparison(ours.entities, [ours.languages[at] for at in drawn], ours.scores[:, drawn])
    largest.draw_heat_map(DOCS / "images" / "heat-map.png")
    biographies[-1].draw_z_scores(DOCS / "images" / "z-scores.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
