"""The study's two pictures."""

import os
import textwrap
from typing import TYPE_CHECKING

import numpy as np

from lexigraph.display import NEGATIVE, POSITIVE, QUIET
from lexigraph.errors import InputError
from lexigraph.plotting import diverging, legible, picture
from lexigraph.study.documents import entity_key

if TYPE_CHECKING:
    from lexigraph.study.comparison import Comparison

_MOST_WITH_NUMBERS = 14
_MOST_LABELLED = 10
_EXTREMES = 6


def heat_map(study: "Comparison", path: str | os.PathLike[str]) -> None:
    count = len(study.languages)
    matrix = np.full((count, count), np.nan)
    above = np.triu_indices(count, 1)
    matrix[above] = matrix.T[above] = [pair.spearman for pair in study.pairs]
    order = np.argsort(-np.ma.masked_invalid(matrix).mean(axis=1).filled(-2), kind="stable")
    matrix, names = matrix[np.ix_(order, order)], [study.languages[at] for at in order]
    side = 3 + 0.13 * count if count > _MOST_WITH_NUMBERS else 2.5 + 0.4 * count
    with picture(path, (side * 1.2, side), names) as axes:
        # Where all pairs agree, the whole scale goes to telling them apart.
        colours = diverging()
        all_agree = not (matrix < 0).any()
        colours = colours.from_list("agreement", ["white", POSITIVE]) if all_agree else colours
        lowest = np.floor(10 * np.nanmin(matrix, initial=0.9)) / 10 if all_agree else -1
        image = axes.imshow(matrix, cmap=colours.with_extremes(bad="#e5e7eb"), vmin=lowest, vmax=1)
        axes.set_xticks(range(count), names, rotation=90 * (count > _MOST_WITH_NUMBERS), fontsize=8)
        axes.set_yticks(range(count), names, fontsize=8)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.set_title(f"Agreement between languages on {len(study.entities)} entities: mean {study.mean:.2f}")
        axes.figure.colorbar(image, label="Spearman correlation", shrink=0.7).outline.set_visible(False)
        for row, column in np.argwhere(~np.isnan(matrix)) if count <= _MOST_WITH_NUMBERS else ():
            value = matrix[row, column]
            axes.text(column, row, f"{value:.2f}", ha="center", va="center", color="w" if abs(value) > 0.75 else "k")


def z_scores(study: "Comparison", path: str | os.PathLike[str], entities: list[str]) -> None:
    known = np.ma.masked_invalid(study.z)
    means = known.mean(axis=1).filled(np.nan)
    places = {entity_key(name): at for at, name in enumerate(study.entities)}
    if absent := [name for name in entities if entity_key(name) not in places]:
        raise InputError(f"no document is about {absent[0]!r}")
    rows = [places[entity_key(name)] for name in entities]
    if not rows:
        # An entity that few languages have would be extreme by chance.
        counts = known.count(axis=1)
        rows = [at for at in np.argsort(-means).tolist() if counts[at] >= max(1, np.median(counts))]
        rows = rows[:_EXTREMES] + rows[_EXTREMES:][-_EXTREMES:]
    labelled = set(np.argsort(-known.count(axis=0), kind="stable")[:_MOST_LABELLED].tolist())
    names = [textwrap.fill(legible(study.entities[at]).replace("_", " "), 36, max_lines=2) for at in rows]
    with picture(path, (8, 0.9 + 0.42 * len(rows)), names) as axes:
        for line, row in enumerate(rows):
            values, colour = study.z[row], POSITIVE if means[row] >= 0 else NEGATIVE
            axes.plot(values, np.full(len(values), line), "|", color=colour, ms=8, alpha=0.7)
            axes.plot(means[row], line, "o", color=colour, ms=5)
            last, above = -np.inf, False
            for column in (at for at in np.argsort(values).tolist() if at in labelled and not np.isnan(values[at])):
                # A label that would run into the one before goes under the line.
                above, last = values[column] - last > 0.2 or not above, values[column]
                place = (last, line + (-0.27 if above else 0.29))
                axes.text(*place, study.languages[column], ha="center", va="center", fontsize=6.5, color=QUIET)
        axes.axvline(0, color="#c3c8d0", lw=0.8, zorder=0)
        axes.set_yticks(range(len(rows)), names)
        axes.set(ylim=(len(rows) - 0.4, -0.7), xlabel="z-score within each language (dot: the mean)")
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right", "left"]].set_visible(False)
