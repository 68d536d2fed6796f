"""Finding a complete dump on Wikimedia's server or a mirror of it."""

import json
import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from lexigraph.errors import SourceError
from lexigraph.progress import log
from lexigraph.sources.web import NotFoundError, ask

_FOLDER = re.compile(r"""href=["'](?:[^"']*/)?(\d{4})-?(\d\d)-?(\d\d)/?["']""")
_SUM = re.compile(r"^([0-9a-f]{64}) [ *](?:\./)?(\S+\.xml\.bz2)\s*$", re.MULTILINE)
_NAME = re.compile(r"\w[\w.-]*\.bz2")
# On large wikis the first holds the parts, which can be read side by side.
_JOBS = ("articlesmultistreamdump", "articlesdump")


class Dump(NamedTuple):
    """`files` maps each name under `url` to a hashlib algorithm and a digest, if the server gives one."""

    date: str
    url: str
    files: Mapping[str, tuple[str, str] | None]


def server() -> str:
    return os.environ.get("LEXIGRAPH_WIKIMEDIA_URL", "https://dumps.wikimedia.org").rstrip("/")


def newest(wiki: str, date: str = "") -> Dump:
    """The newest finished dump of either kind, or the one of a date. Content-file exports win a tie."""
    exports, classic = f"{server()}/other/mediawiki_content_current/{wiki}/", f"{server()}/{wiki}/"
    candidates = [(day, True) for day in ([date] if date else _dates(exports))]
    candidates += [(day, False) for day in ([date] if date else _dates(classic))]
    for day, is_export in sorted(candidates, reverse=True):
        url = f"{exports}{day}/xml/bzip2/" if is_export else f"{classic}{day.replace('-', '')}/"
        try:
            files = _export_files(url) if is_export else _classic_files(url)
        except NotFoundError:
            files = {}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise SourceError(f"{url} has a list of files that cannot be read ({type(error).__name__})") from error
        if not all(map(_NAME.fullmatch, files)):
            raise SourceError(f"{url} lists a file outside its folder")
        if files:
            return Dump(day, url, dict(sorted(files.items())))
        log.info("%s holds no finished dump", url)
    raise SourceError(f"{server()} has no finished dump of {wiki}" + (f" dated {date}" if date else ""))


def _dates(url: str) -> set[str]:
    try:
        return {"-".join(parts) for parts in _FOLDER.findall(ask(url).content.decode(errors="replace"))}
    except NotFoundError:
        return set()


def _export_files(url: str) -> dict[str, tuple[str, str]]:
    """The list of checksums is written last, so it marks an export as finished."""
    return {
        name: ("sha256", digest)
        for digest, name in _SUM.findall(ask(url + "SHA256SUMS").content.decode(errors="replace"))
    }


def _classic_files(url: str) -> dict[str, tuple[str, str]]:
    jobs = json.loads(ask(url + "dumpstatus.json").content)["jobs"]
    done = [jobs[name]["files"] for name in _JOBS if jobs.get(name, {}).get("status") == "done"]
    files = done[0] if done else {}
    return {name: ("sha1", str(file["sha1"])) for name, file in files.items() if "-index" not in name}
