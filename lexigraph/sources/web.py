"""What all requests share: who is asking, trying again, and a limit on the answer."""

import os
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from typing import NamedTuple, TypeVar

import requests

from lexigraph import __version__
from lexigraph.errors import SourceError
from lexigraph.files.limits import LARGEST_ANSWER
from lexigraph.progress import log

T = TypeVar("T")
ATTEMPTS = 5
BUSY = (429, 500, 502, 503, 504)
TIMEOUT = 60
CHUNK = 1 << 16
_LONGEST_WAIT = 600


class NotFoundError(SourceError):
    """The server has no such file."""


class PassingError(Exception):
    """A problem that may pass. `retry_after` is the server's header; an attempt that `gained` ground is not counted."""

    def __init__(self, problem: str, retry_after: str | None = None, gained: bool = False) -> None:
        super().__init__(problem)
        self.retry_after, self.gained = retry_after, gained


class Answer(NamedTuple):
    headers: Mapping[str, str]
    content: bytes


def _contact() -> str:
    contact = os.environ.get("LEXIGRAPH_CONTACT", "").strip()
    return contact if contact.isascii() and contact.isprintable() else ""


def require_contact() -> None:
    if not _contact():
        raise SourceError(
            "Wikimedia asks who is calling: set LEXIGRAPH_CONTACT to your own e-mail or web address, in ASCII"
        )


def user_agent() -> str:
    """Wikimedia counts requests by the contact in this header, so it must be the operator's own."""
    return f"lexigraph/{__version__}" + (f" ({contact})" if (contact := _contact()) else "")


def _seconds_to_wait(retry_after: str | None, failures: int) -> float:
    """What a Retry-After header asks for, as seconds or a date; without one, a doubling pause."""
    if retry_after is None:
        return 0.125 * 2.0**failures
    try:
        seconds = (
            int(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - time.time()
        )
    except ValueError:
        return _seconds_to_wait(None, failures)
    if seconds > _LONGEST_WAIT:
        raise SourceError(f"the server asks for a pause of {seconds:.0f} s; run the command again after that")
    return max(seconds, 0)


def persist(name: str, attempt: Callable[[], T]) -> T:
    """Call `attempt` until it meets neither a `PassingError` nor a failed connection."""
    failures = 0
    while True:
        try:
            return attempt()
        except PassingError as error:
            problem = error
        except requests.RequestException as error:
            problem = PassingError(type(error).__name__)  # its message may hold a secret of the request
        failures = 1 if problem.gained else failures + 1
        if failures == ATTEMPTS:
            raise SourceError(f"{name} failed {ATTEMPTS} times ({problem})")
        seconds = _seconds_to_wait(problem.retry_after, failures)
        log.info("%s: %s; trying again in %.0f s", name, problem, seconds)
        time.sleep(seconds)


def check_status(url: str, response: requests.Response) -> None:
    if response.status_code in BUSY:
        raise PassingError(f"HTTP {response.status_code}", response.headers.get("Retry-After"))
    if not response.ok:
        kind = NotFoundError if response.status_code == 404 else SourceError
        raise kind(f"{url} answered HTTP {response.status_code}")


def too_large(url: str, most: int) -> SourceError:
    return SourceError(f"{url} sends more than {most:,} bytes, which is the limit")


def read_body(url: str, response: requests.Response) -> bytes:
    """All of a streamed answer."""
    body = bytearray()
    for chunk in response.iter_content(CHUNK):
        body += chunk
        if len(body) > LARGEST_ANSWER:
            raise too_large(url, LARGEST_ANSWER)
    return bytes(body)


def ask(url: str, method: str = "GET") -> Answer:
    """A small answer that must be fresh, such as a listing."""

    def attempt() -> Answer:
        headers = {"User-Agent": user_agent()}
        with requests.request(method, url, headers=headers, stream=True, timeout=TIMEOUT) as response:
            check_status(url, response)
            return Answer(response.headers, read_body(url, response))

    return persist(url, attempt)
