"""Everything that decides what a build makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from lexigraph.errors import InputError
from lexigraph.links import Relation as R

# Tuned on two thirds of the test languages; see docs/quality.md.
WEIGHTS: Mapping[R, float] = {
    R.WIKTIONARY: 1.0,
    R.DEFINITION: 1.5,
    R.LATER_DEFINITION: 0.5,
    R.DEFINES: 0.5,
    R.WIKTIONARY_PAIR: 1.2,
    R.DICTIONARY: 0.5,
    R.GLOSSARY: 1.0,
    R.CROWD: 1.0,
    R.MACHINE: 1.0,
    R.ALIGNMENT: 0.7,
    R.TRANSLITERATION: 0.7,
    R.SYNONYM: 0.05,
    R.ANTONYM: 0.8,
    R.SENSE: 0.7,
    R.RARE_SENSE: 0.2,
    R.MEMBER: 0.7,
    R.RARE_MEMBER: 0.2,
    R.RELATED: 0.5,
    R.INFLECTION: 3.0,
    R.INFLECTS: 0.6,
    R.GLOSS: 0.6,
    R.NEGATED: 2.0,
    R.KEYWORD: 0.3,
    R.WORD_CLASS: 1.0,
    R.DESCRIBES: 0.1,
}
# The paper's five kinds of link. Dictionaries stand in for its machine translation.
PAPER_LINKS: Mapping[str, R] = {
    "wiktionary": R.WIKTIONARY | R.DEFINITION | R.LATER_DEFINITION | R.DEFINES | R.WIKTIONARY_PAIR,
    "translation": R.MACHINE | R.DICTIONARY | R.GLOSSARY | R.CROWD,
    "transliteration": R.TRANSLITERATION,
    "synonym": R.SYNONYM,
    "antonym": R.ANTONYM,
}
# The paper does not give its weights. These are a choice; `lexigraph tune` searches as it did.
PAPER_WEIGHTS = {"wiktionary": 0.5, "translation": 0.5, "transliteration": 0.25, "synonym": 0.25, "antonym": 0.25}
PAPER_WORDS = 100_000


PRESETS = ("default", "paper")
SEED_NAMES = ("english", "liu", "sentiwordnet", "emotions")
METHOD_NAMES = ("diffusion", "label", "graph")


class Dictionary(NamedTuple):
    """A user's two-column file of words and their translations."""

    language: str
    file: str
    into: str = "en"


@dataclass(frozen=True)
class Recipe:
    """A build's settings, which its manifest records.

    `seeds` is a name or a file. `weights` overrides the preset's, by the lower-case name of a relation
    or, in the paper's preset, of a kind of link. `without` turns parts off, to measure what they add.
    `dimensions` picks columns of the seeds. `dictionaries` and the files of `links` extend the sources' graph.
    """

    sources: tuple[str, ...] = ("bundled",)
    preset: str = "default"
    seeds: str = ""
    seed_language: str = "en"
    encoding: str = "utf-8"
    method: str = ""
    weights: Mapping[str, float] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    dimensions: tuple[str, ...] = ()
    dictionaries: tuple[Dictionary, ...] = ()
    links: tuple[str, ...] = ()
    only: tuple[str, ...] = ()

    @property
    def is_paper(self) -> bool:
        return self.preset == "paper"

    def complete(self) -> "Recipe":
        """The same recipe with the preset's seeds and method filled in."""
        preset = self.preset.lower()
        seeds, method = ("liu", "graph") if preset == "paper" else ("english", "diffusion")
        method = self.method.lower() or method
        for what, name, known in (("preset", preset, PRESETS), ("method", method, METHOD_NAMES)):
            if name not in known:
                raise InputError(f"unknown {what} {name!r}; choose one of {', '.join(known)}")
        return replace(self, preset=preset, seeds=self.seeds or seeds, method=method)

    def relation_weights(self) -> dict[R, float]:
        kinds = PAPER_LINKS if self.is_paper else {str(relation.name).lower(): relation for relation in R}
        defaults = (
            PAPER_WEIGHTS if self.is_paper else {name: WEIGHTS.get(relation, 0.0) for name, relation in kinds.items()}
        )
        for name, weight in self.weights.items():
            if name not in kinds or not isinstance(weight, int | float) or not 0 <= weight < float("inf"):
                raise InputError(
                    f"{name} = {weight!r} is not a weight: give a number from 0 up for one of {', '.join(kinds)}"
                )
        return {relation: weight for name, weight in {**defaults, **self.weights}.items() for relation in kinds[name]}

    def with_files(self, change: Callable[[str], str]) -> "Recipe":
        """The same recipe with another path for each of the user's files."""

        def source(name: str) -> str:
            kind, _, what = name.partition(":")
            is_file = {".", "/", "\\"} & set(what) and any(
                Path(it).expanduser().exists() for it in (what, change(what))
            )
            return f"{kind}:{change(what)}" if is_file else name

        return replace(
            self,
            sources=tuple(map(source, self.sources)),
            seeds=self.seeds if self.seeds in ("", *SEED_NAMES) else change(self.seeds),
            dictionaries=tuple(it._replace(file=change(it.file)) for it in self.dictionaries),
            links=tuple(map(change, self.links)),
        )

    def describe(self) -> dict[str, Any]:
        weights = {str(relation.name).lower(): weight for relation, weight in self.relation_weights().items()}
        return {**vars(self), "weights": dict(self.weights), "relation_weights": weights}
