"""LinguaMeta's table of languages."""

import csv
import re
from pathlib import Path

from lexigraph.linguistics.codes import from_tag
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


def main_languages(files: list[Path]) -> dict[str, str]:
    """For each language of a single country, the official language there that has most speakers."""
    rows = list(csv.DictReader(lines(files[0]), delimiter="\t", quoting=csv.QUOTE_NONE))
    official = {
        country: from_tag(row["bcp_47_code"])
        for row in sorted(rows, key=lambda row: int("0" + row["estimated_number_of_speakers"]))
        for country in re.findall(r"(?:^|, )(?:De facto o|O)fficial \[(\w+)\]", row["cldr_official_status"])
    }
    return {row["bcp_47_code"]: main for row in rows if (main := official.get(row["locales"]))}
