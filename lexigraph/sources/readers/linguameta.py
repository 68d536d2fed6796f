"""LinguaMeta's table of languages."""

import csv
from pathlib import Path

from lexigraph.sources.readers import lines


def facts(files: list[Path]) -> dict[str, dict[str, str | int]]:
    """Each language's own name for itself and its number of speakers, where they are known."""
    found: dict[str, dict[str, str | int]] = {}
    for row in csv.DictReader(lines(files[0]), delimiter="\t", quoting=csv.QUOTE_NONE):
        speakers = row["estimated_number_of_speakers"]
        known: dict[str, str | int] = {
            "endonym": row["endonym"],
            "speakers": int(speakers) if speakers.isdigit() else 0,
        }
        found[row["bcp_47_code"]] = {key: value for key, value in known.items() if value}
    return found
