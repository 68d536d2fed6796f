"""Writes lexicons for other tools. A new format is one function and one line of `FORMATS`."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexigraph.errors import InputError
from lexigraph.files.atomic import new_file
from lexigraph.files.extended import as_text
from lexigraph.lexicons.credits import CREDITS, credits
from lexigraph.lexicons.lexicon import DECIMALS, KINDS, Entry
from lexigraph.lexicons.reading import SCALES
from lexigraph.lexicons.rows import ENTRIES, Kind, numbers, of_kinds
from lexigraph.lexicons.store import Store, holds_lexicons
from lexigraph.progress import log

Files = dict[str, bytes]
# With no way to quote, such a word would end its line, start a comment, or be a formula in a spreadsheet.
_NEEDS_QUOTING = r'^[;#%"=+\-@\s]|\s$|[\p{Cc}\p{Zl}\p{Zp}]'
_IS_A_PATTERN = r"[*?]|[\p{Cc}\p{Zl}\p{Zp}]"
_IS_LIWC_SYNTAX = r"[()<>]|[\s\p{Z}]\p{Nd}"  # a number after a space is a category


class Filters(NamedTuple):
    """Which entries to write. A word's frequency is in Zipf units, and 0 where it is not known."""

    min_confidence: float = 0.0
    min_zipf: float = 0.0
    min_score: float = 0.0
    base_forms: bool = False


def entry_table(store: Store, language: str, filters: Filters = Filters()) -> pa.Table:  # noqa: B008 - immutable
    """A language's entries, with the fields and values of `Entry`."""
    rows = of_kinds(store.rows(store.vocabulary(language)), [Kind.BASE] if filters.base_forms else ENTRIES)
    values = {name: numbers(rows, name).astype(float).round(decimals) for name, decimals in DECIMALS.items()}
    kinds = pa.array([KINDS.get(value) for value in range(max(KINDS) + 1)]).take(rows["kind"])
    columns = {"word": rows["word"], "seed": rows["seed"], "kind": kinds, **values}
    kept = (values["confidence"] >= filters.min_confidence) & (values["zipf"] >= filters.min_zipf)
    return pa.table({name: columns[name] for name in Entry._fields}).filter(
        kept & (np.abs(values["score"]) >= filters.min_score)
    )


def _texts(column: Any) -> list[str]:
    found: list[str] = pc.cast(column, pa.string()).fill_null("").to_pylist()
    return found


def spreadsheet(names: Iterable[str], rows: Iterable[Iterable[Any]], delimiter: str = "\t") -> bytes:
    """Delimited text, quoted where needed. Pass cells of users' text through `as_text` first."""
    writer = csv.writer(out := io.StringIO(), delimiter=delimiter, lineterminator="\n")
    writer.writerow(names)
    writer.writerows(rows)
    return out.getvalue().encode()


def _lines(lines: Iterable[str]) -> bytes:
    return "".join([line + "\n" for line in lines]).encode()


def _signed(entries: pa.Table) -> Iterable[tuple[str, bool]]:
    return zip(_texts(entries["word"]), (_scores(entries) > 0).tolist(), strict=True)


def _scores(entries: pa.Table) -> Any:
    return entries["score"].to_numpy()


def _sides(entries: pa.Table) -> dict[str, list[str]]:
    good = _scores(entries) > 0
    return {"positive": _texts(entries["word"].filter(good)), "negative": _texts(entries["word"].filter(~good))}


def _tsv(language: str, entries: pa.Table, _note: str) -> Files:
    columns = {name: _texts(entries[name]) for name in entries.column_names}
    for name in ("word", "seed"):
        columns[name] = list(map(as_text, columns[name]))
    return {f"{language}.tsv": spreadsheet(columns, zip(*columns.values(), strict=True))}


def _liu(language: str, entries: pa.Table, note: str) -> Files:
    # NLTK skips all that comes before the first blank line.
    return {
        f"{language}/{side}-words.txt": _lines([f"; {side.title()} words. {note}", "", *words])
        for side, words in _sides(entries).items()
    }


def _afinn(language: str, entries: pa.Table, _note: str) -> Files:
    scores = _scores(entries)
    steps = (np.sign(scores) * np.maximum(1, np.rint(np.abs(scores) * SCALES["afinn"]))).astype(int)
    return {f"{language}.afinn.txt": _lines(map("{}\t{}".format, _texts(entries["word"]), steps.tolist()))}


def _vader(language: str, entries: pa.Table, _note: str) -> Files:
    # Both readers use two fields only, and NLTK's fails on a final line break.
    scores = _texts(pa.array((_scores(entries) * SCALES["vader"]).round(4)))
    return {f"{language}.vader.txt": _lines(map("{}\t{}".format, _texts(entries["word"]), scores))[:-1]}


def _nrc(language: str, entries: pa.Table, _note: str) -> Files:
    lines = (f"{word}\tnegative\t{not good:d}\n{word}\tpositive\t{good:d}" for word, good in _signed(entries))
    return {f"{language}.nrc.txt": _lines(lines)}


def _liwc(language: str, entries: pa.Table, _note: str) -> Files:
    lines = (f"{word}\t{1 if good else 2}" for word, good in _signed(entries))
    return {f"{language}.dic": _lines(["%", "1\tposemo", "2\tnegemo", "%", *lines])}


def _quanteda(language: str, entries: pa.Table, note: str) -> Files:
    lines = [f"# {note}"]
    for side, words in _sides(entries).items():
        if words:
            lines += [f"{side}:", *("  - '" + word.replace("'", "''") + "'" for word in words)]
    return {f"{language}.yml": _lines(lines)}


def _tidytext(language: str, entries: pa.Table, _note: str) -> Files:
    rows = (
        (as_text(word), "positive" if good else "negative", value)
        for (word, good), value in zip(_signed(entries), _texts(entries["score"]), strict=True)
    )
    return {f"{language}.csv": spreadsheet(("word", "sentiment", "value"), rows, ",")}


def _json(language: str, entries: pa.Table, _note: str) -> Files:
    scores = dict(zip(_texts(entries["word"]), _scores(entries).tolist(), strict=True))
    return {f"{language}.json": _lines([json.dumps(scores, ensure_ascii=False, separators=(",\n", ": "))])}


def _parquet(language: str, entries: pa.Table, note: str) -> Files:
    import pyarrow.parquet as pq

    pq.write_table(entries.replace_schema_metadata({"about": note}), sink := pa.BufferOutputStream())
    return {f"{language}.parquet": bytes(sink.getvalue())}


class Format(NamedTuple):
    """What gives the names and contents of a language's files, and a pattern for the words that they cannot hold."""

    write: Callable[[str, pa.Table, str], Files]
    refuses: str | None = None
    has_zero: bool = False


FORMATS = {
    "tsv": Format(_tsv, has_zero=True),
    "liu": Format(_liu, _NEEDS_QUOTING),
    "afinn": Format(_afinn, _NEEDS_QUOTING),
    "vader": Format(_vader, _NEEDS_QUOTING, has_zero=True),
    "nrc": Format(_nrc, _NEEDS_QUOTING),
    "liwc": Format(_liwc, rf"{_NEEDS_QUOTING}|{_IS_A_PATTERN}|{_IS_LIWC_SYNTAX}"),
    "quanteda": Format(_quanteda, _IS_A_PATTERN),
    "tidytext": Format(_tidytext),
    "json": Format(_json, has_zero=True),
    "parquet": Format(_parquet, has_zero=True),
}


def export(
    store: Store,
    languages: Iterable[str],
    form: str,
    folder: Path,
    filters: Filters = Filters(),  # noqa: B008 - immutable
) -> None:
    """Write each language's files and CREDITS.txt into a folder, leaving its other files alone."""
    if form not in FORMATS:
        raise InputError(f"unknown format {form!r}; choose one of {', '.join(FORMATS)}")
    if holds_lexicons(folder):
        raise InputError(f"{folder} holds a build, whose files an export could replace; choose another folder")
    text = credits(store)
    note = " ".join(text.splitlines()[:2]) + f". See {CREDITS}."
    _add_credits(folder / CREDITS, text)
    refused, empty = 0, []
    for language in languages:
        entries = entry_table(store, language, filters)
        if not FORMATS[form].has_zero:  # which it would have to call positive or negative
            entries = entries.filter(_scores(entries) != 0)
        if pattern := FORMATS[form].refuses:
            refused += len(entries)
            entries = entries.filter(pc.invert(pc.match_substring_regex(entries["word"], pattern)))
            refused -= len(entries)
        if not len(entries):
            empty.append(language)
        for name, data in FORMATS[form].write(language, entries, note).items():
            with new_file(folder / name) as draft:
                draft.write_bytes(data)
    if refused:
        log.warning("Left out %d entries with characters that the %s format cannot hold.", refused, form)
    if empty:
        log.warning("No entry passes the filters in %d languages: %.200s", len(empty), ", ".join(empty))


def _add_credits(path: Path, text: str) -> None:
    """The folder may hold exports of another build, or a user's own credits, so what is there stays."""
    earlier = path.read_bytes() if path.is_file() else b""
    if text.encode() not in earlier:
        with new_file(path) as draft:
            draft.write_bytes(earlier + b"\n" * bool(earlier) + text.encode())
