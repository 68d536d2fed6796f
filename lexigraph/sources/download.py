"""Downloads that resume, wait when told to, and are verified before they count."""

import hashlib
import os
import time
from email.utils import parsedate_to_datetime
from pathlib import Path

import requests

from lexigraph import __version__
from lexigraph.errors import SourceError
from lexigraph.files.atomic import locked
from lexigraph.progress import log

ATTEMPTS = 5
_BUSY = (429, 500, 502, 503, 504)
_LONGEST_WAIT = 600
_TIMEOUT = 60
_LOG_EVERY = 50 << 20


class NotFoundError(SourceError):
    """The server has no such file."""


def user_agent() -> str:
    """Wikimedia counts requests by the contact in this header, so it must be the operator's own."""
    contact = os.environ.get("LEXIGRAPH_CONTACT")
    return f"lexigraph/{__version__}" + (f" ({contact})" if contact else "")


def seconds_to_wait(retry_after: str | None, attempt: int) -> float:
    """What a Retry-After header asks for, as seconds or a date; without one, a doubling pause."""
    if retry_after is None:
        return 0.25 * 2.0**attempt
    try:
        seconds = (
            int(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError:
        return seconds_to_wait(None, attempt)
    if seconds > _LONGEST_WAIT:
        raise SourceError(f"the server asks for a pause of {seconds:.0f} s; run the command again after that")
    return max(seconds, 0)


def download(url: str, path: Path, checksum: tuple[str, str] | None = None) -> Path:
    """Fetch `url` to `path` unless it is there. `checksum` is a hashlib algorithm and a hex digest."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    with locked(path):
        if path.exists():
            return path
        log.info("downloading %s", url)
        _fetch(url, partial)
        if checksum:
            with partial.open("rb") as file:
                found = hashlib.file_digest(file, checksum[0]).hexdigest()
            if found != checksum[1].lower():
                partial.unlink()
                raise SourceError(f"{url} does not match its {checksum[0]} checksum; the download was discarded")
        partial.replace(path)
    return path


def ask(url: str, method: str = "GET") -> requests.Response:
    """A small answer that must be fresh, such as a listing."""
    for attempt in range(ATTEMPTS):
        retry_after = None
        try:
            response = requests.request(method, url, headers={"User-Agent": user_agent()}, timeout=_TIMEOUT)
            if response.ok:
                return response
            problem, retry_after = _refusal(url, response)
        except requests.RequestException as error:
            problem = type(error).__name__
        if attempt < ATTEMPTS - 1:
            time.sleep(seconds_to_wait(retry_after, attempt))
    raise SourceError(f"{url} could not be fetched ({problem})")


def _refusal(url: str, response: requests.Response) -> tuple[str, str | None]:
    """The problem and the Retry-After of a refusal that may pass. Raises for one that will not."""
    if response.status_code not in _BUSY:
        raise (NotFoundError if response.status_code == 404 else SourceError)(
            f"{url} answered HTTP {response.status_code}"
        )
    return f"HTTP {response.status_code}", response.headers.get("Retry-After")


def _fetch(url: str, partial: Path) -> None:
    tag = partial.with_suffix(".etag")
    failures = 0
    while True:
        # Without a validator, the rest could come from a newer file than the start did.
        had = partial.stat().st_size if partial.exists() and tag.exists() else 0
        headers = {"User-Agent": user_agent(), "Accept-Encoding": "identity"}
        if had:
            headers["Range"] = f"bytes={had}-"
            headers["If-Range"] = tag.read_text()
        retry_after = None
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT) as response:
                if response.ok:
                    _save(response, partial, tag)
                    tag.unlink(missing_ok=True)
                    return
                if response.status_code == 416:
                    tag.unlink(missing_ok=True)
                    problem = "HTTP 416"
                else:
                    problem, retry_after = _refusal(url, response)
        except requests.RequestException as error:
            problem = type(error).__name__
        if tag.exists() and partial.exists() and partial.stat().st_size > had:
            failures = 0
        failures += 1
        if failures == ATTEMPTS:
            raise SourceError(f"{url} could not be fetched ({problem})")
        time.sleep(seconds_to_wait(retry_after, failures - 1))


def _save(response: requests.Response, partial: Path, tag: Path) -> None:
    resumed = response.status_code == 206
    with partial.open("ab" if resumed else "wb") as file:
        if not resumed:
            etag = response.headers.get("ETag", "")
            tag.unlink(missing_ok=True)
            # If-Range takes no weak tag.
            if validator := response.headers.get("Last-Modified") if etag[:1] != '"' else etag:
                tag.write_text(validator)
        for chunk in response.iter_content(1 << 16):
            file.write(chunk)
            if file.tell() % _LOG_EVERY < len(chunk):
                log.info("%s: %d MB", partial.stem, file.tell() >> 20)
