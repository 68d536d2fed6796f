"""Fetches Wikipedia's articles about some titles in several languages: one request at a time, and each only once."""

import hashlib
import json
import re
import time
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import requests

from lexigraph.errors import InputError, LexigraphWarning, SourceError
from lexigraph.files.atomic import new_file
from lexigraph.files.cells import text_of
from lexigraph.files.limits import WORD_LIST
from lexigraph.files.places import cache_folder
from lexigraph.files.tables import open_table
from lexigraph.linguistics import codes
from lexigraph.progress import counted
from lexigraph.sources.web import TIMEOUT, PassingError, check_status, persist, read_body, require_contact, user_agent

API = "https://{}.wikipedia.org/w/api.php"
PAUSE = 0.35  # Wikimedia allows an identified client 200 requests a minute
_TITLES_PER_REQUEST = 20  # of the 50 allowed, so that long titles still fit in an address
_CACHE = "wikipedia-1"
_TITLE_HEADINGS = ("title", "titles", "entity", "name")
# Editions whose address is not their language's tag.
_TAGS = codes.WIKIPEDIA | {
    "bat-smg": "sgs",
    "be-x-old": "be-tarask",
    "bcl": "bik",
    "bh": "bho",
    "diq": "zza",
    "eml": "egl",
    "fiu-vro": "vro",
    "mhr": "chm",
    "no": "nb",
    "roa-rup": "rup",
    "simple": "en-simple",
    "zh-classical": "lzh",
    "zh-min-nan": "nan",
    "zh-yue": "yue",
}


class Article(NamedTuple):
    """`entity` is the title that was asked for; `title` and `revision` identify the text in its own edition."""

    entity: str
    lang: str
    title: str
    revision: int | None
    text: str


def edition_of(language: str) -> str:
    """The first part of the address of a language's Wikipedia."""
    code = language.strip().lower()
    if code not in _TAGS and code not in _TAGS.values():
        # Languages that share a lexicon may still have a Wikipedia each.
        own = {name: it for group in codes.LISTED.values() for it in group for name in (it, codes.name_of(it).lower())}
        code = own.get(code) or codes.require(language)
    return next((edition for edition, tag in _TAGS.items() if tag == code), code)


def read_titles(path: Path | None, encoding: str = "utf-8") -> list[str]:
    """A title on each line, or a table with a `title` column."""
    with open_table(path, _TITLE_HEADINGS, encoding=encoding, plain_is_lines=True, limit=WORD_LIST) as table:
        rows, at = list(table.rows()), table.find(_TITLE_HEADINGS)
    if at is None and table.width > 1:
        raise InputError(f"{table.name} needs the heading 'title' above its column of titles")
    width = len(table.names or ()) or table.width
    titles = [text_of(table.fitted(line, cells, width)[at or 0]) for line, cells in rows]
    if "" in titles:
        message = (
            f"{table.name}, line {rows[titles.index('')][0]} has no title; {titles.count('')} such rows were left out"
        )
        warnings.warn(message, LexigraphWarning, stacklevel=2)
    has_heading = at is None and titles[:1] and titles[0].lower() in _TITLE_HEADINGS
    return [title for title in titles[bool(has_heading) :] if title]


class Wikipedia:
    """A client for the Action API. `api` is its address, with {} for the edition."""

    def __init__(self, api: str = API, *, refresh: bool = False, pause: float = PAUSE) -> None:
        require_contact()
        self._api, self._refresh, self._pause, self._ready = api, refresh, pause, 0.0
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent()

    def _request(self, url: str, parameters: dict[str, Any]) -> dict[str, Any]:
        def attempt() -> dict[str, Any]:
            time.sleep(max(0.0, self._ready - time.monotonic()))
            self._ready = time.monotonic() + self._pause
            with self._session.get(url, params=parameters, stream=True, timeout=TIMEOUT) as response:
                check_status(url, response)
                answer = _parsed(url, read_body(url, response))
            if "error" not in answer:
                return answer
            error = answer["error"] if isinstance(answer["error"], dict) else {"info": answer["error"]}
            if (code := error.get("code")) in ("maxlag", "ratelimited"):
                raise PassingError(str(code), response.headers.get("Retry-After"))
            raise SourceError(f"{url} answered with the error {error.get('info', code)!r:.200}")

        return persist(url, attempt)

    def _query(self, edition: str, **asked: Any) -> list[dict[str, Any]]:
        """The `query` object of an answer and of each continuation."""
        url = self._api.replace("{}", edition)
        parameters = {"action": "query", "format": "json", "formatversion": 2, "redirects": 1, "maxlag": 5, **asked}
        path = (
            cache_folder() / _CACHE / f"{hashlib.sha256(json.dumps([url, edition, asked]).encode()).hexdigest()}.json"
        )
        parts: list[dict[str, Any]] = []
        if not self._refresh:
            with suppress(FileNotFoundError, ValueError):
                return list(json.loads(path.read_bytes()))
        more: dict[str, Any] | None = {}
        while more is not None:
            answer = self._request(url, parameters | more)
            parts.append(answer.get("query", {}))
            if answer.get("continue") == more:
                raise SourceError(f"{url} keeps giving the same part of its answer")
            more = answer.get("continue")
        with new_file(path) as draft:
            draft.write_text(json.dumps(parts))
        return parts

    def _titles(self, titles: Sequence[str], edition: str) -> dict[str, dict[str, str]]:
        """For each title that is an article, its title in every edition."""
        renamed, links = dict[str, str](), defaultdict[str, dict[str, str]](dict)
        unusable = set()
        asked = {"prop": "langlinks|pageprops", "ppprop": "disambiguation", "lllimit": "max"}
        for part in self._query(edition, titles="|".join(titles), **asked):
            renamed |= {it["from"]: it["to"] for kind in ("normalized", "redirects") for it in part.get(kind, ())}
            for page in part.get("pages", ()):
                if page.get("missing") or page.get("invalid") or "disambiguation" in page.get("pageprops", ()):
                    unusable.add(page.get("title"))
                    continue
                links[page["title"]][edition] = page["title"]
                for link in page.get("langlinks", ()):
                    if link["title"] and "#" not in link["title"]:  # a section is no article of its own
                        links[page["title"]][_TAGS.get(link["lang"], link["lang"])] = link["title"]
        found = {}
        for title in titles:
            final = title
            for _ in renamed:
                final = renamed.get(final, final)
            if final in links and final not in unusable:
                found[title] = links[final]
        return found

    def articles(self, titles: Iterable[str], languages: Iterable[str], source: str = "en") -> Iterator[Article]:
        """The articles that Wikipedia links to these titles of the `source` edition."""
        editions, source = list(dict.fromkeys(map(edition_of, languages))), edition_of(source)
        titles = list(dict.fromkeys(unicodedata.normalize("NFC", title) for title in titles))
        valid = [title for title in titles if not re.search(r"[|\x00-\x1f]", title)]
        known: dict[str, dict[str, str]] = {}
        for start in counted(range(0, len(valid), _TITLES_PER_REQUEST), "looking up titles"):
            known |= self._titles(valid[start : start + _TITLES_PER_REQUEST], source)
        if lost := [title for title in titles if title not in known]:
            message = f"{len(lost)} titles are missing or ambiguous in the {source} edition: {lost!r:.300}"
            warnings.warn(message, LexigraphWarning, stacklevel=2)
        # Two titles that redirect to one article would count it twice.
        distinct = {names[source]: (entity, names) for entity, names in reversed(known.items())}
        for entity, names in counted(list(reversed(distinct.values())), "fetching articles"):
            for edition in editions:
                tag = _TAGS.get(edition, edition)
                if title := names.get(edition if edition == source else tag):
                    yield from self._article(entity, edition, tag, title)

    def _article(self, entity: str, edition: str, tag: str, title: str) -> Iterator[Article]:
        # The API gives one whole article a request.
        parts = self._query(edition, titles=title, prop="extracts|info", explaintext=1, exsectionformat="plain")
        is_section = any(it.get("tofragment") for part in parts for it in part.get("redirects", ()))
        for page in (page for part in parts for page in part.get("pages", ())):
            if page.get("extract") and not is_section:
                yield Article(entity, tag, page["title"], page.get("lastrevid"), page["extract"])


def _parsed(url: str, content: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(answer := json.loads(content), dict):
            return answer
    raise SourceError(f"{url} is not a MediaWiki API: its answer is no JSON object")
