"""Tables of JSON objects: one on each line, or all in an array."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lexigraph.errors import InputError
from lexigraph.files.limits import LONGEST_ROW, MOST_COLUMNS, past
from lexigraph.files.rows import Row, Table, batched

# A line number, an object's own text, and the object.
Objects = Iterator[tuple[int, str, Any]]
_BETWEEN = re.compile(r"[\s,]*")


def on_lines(name: str, lines: Iterable[str]) -> Objects:
    for at, line in enumerate(lines, 1):
        try:
            yield at, line, {} if line.isspace() else json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{name}, line {at} is not one JSON object ({_problem(error)}); "
                "a table has an object on each line, or is an array of objects"
            ) from error


def in_array(name: str, chunks: Iterator[str]) -> Objects:
    """The items of an array, which is never held whole."""
    before, _, text = next(chunks).partition("[")
    decode, line, at = json.JSONDecoder().raw_decode, 1 + before.count("\n"), 0
    while True:
        start = found.end() if (found := _BETWEEN.match(text, at)) else at
        line, at = line + text.count("\n", at, start), start
        if text.startswith("]", at):
            break
        try:
            item, at = decode(text, start)
        except (ValueError, RecursionError) as error:
            # The item may only be cut short. Doubling what is held keeps the tries few.
            more = "".join(islice(chunks, 1 + ((len(text) - start) >> 20)))
            if not more or len(text) - start > LONGEST_ROW:
                raise InputError(
                    f"{name}, line {line} is not a JSON object{' within the limit for a row' if more else ''}: "
                    + _problem(error)
                ) from error
            text, at = text[start:] + more, 0
            continue
        yield line, text[start:at], item
        line += text.count("\n", start, at)
    if any(rest.strip() for rest in chain([text[at + 1 :]], chunks)):
        raise InputError(f"{name} goes on after its JSON array ends, on line {line}")


def _problem(error: Exception) -> str:
    return "it nests past the limit" if isinstance(error, RecursionError) else str(getattr(error, "msg", error))


def objects_table(name: str, form: str, objects: Objects) -> Table:
    """A column for each key. `names` grows if keys turn up after the first batch."""
    names: list[str] = []
    known: set[str] = set()

    def rows() -> Iterator[Row]:
        for at, raw, found in objects:
            if not isinstance(found, dict):
                raise InputError(f'{name}, line {at} is not a JSON object, such as {{"text": "..."}}')
            if not known.issuperset(found):
                names.extend(key for key in found if key not in known)
                known.update(found)
                if len(names) > MOST_COLUMNS:
                    raise past(name, MOST_COLUMNS, "different keys")
            yield at, raw, list(map(found.get, names))

    batches = batched(rows())
    return Table(name, form, chain(list(islice(batches, 1)), batches), names)
