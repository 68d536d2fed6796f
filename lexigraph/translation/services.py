"""The translation engines. Each knows its own languages, limits and errors, and nothing of caching."""

import ipaddress
import json
import os
import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import MaxRetryError

from lexigraph.errors import InputError, SourceError
from lexigraph.sources.web import BUSY, PassingError, persist, read_body, user_agent

T = TypeVar("T")
_TIMEOUT = 300
# Both services count requests by the minute, and LibreTranslate bans those who keep asking.
_RATE_PAUSE = "60"
_NOT_AS_EXPECTED = (ValueError, LookupError, TypeError, RecursionError)


class TooLargeError(SourceError):
    """A request that the service refused for its size."""


class Service(ABC):
    """An engine, and how much it takes in one request. Translations are cached under its `identity`."""

    name: str
    identity: str
    paid = False
    most_texts, most_characters = 128, 5000

    @abstractmethod
    def pairs(self) -> list[tuple[str, str]]:
        """What it translates from and into, in its own codes. Asking is free."""

    @abstractmethod
    def send(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        """A translation of each text."""


class Apertium(Service):
    """The `apertium` program on this machine."""

    name = identity = "apertium"
    most_texts, most_characters = 20_000, 500_000

    def __init__(self, url: str | None = None) -> None:
        if url:
            raise InputError("apertium runs on this machine and takes no URL")

    def pairs(self) -> list[tuple[str, str]]:
        return re.findall(r"(?m)^\s*([a-z]{2,3})-([a-z]{2,3}(?:_\w+)?)\s*$", self._run("-l"))

    def send(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        # It ends a sentence at an empty line, so no text is read as the context of another.
        lines = [" ".join(text.replace("\0", " ").split()) for text in texts]
        found = self._run("-u", f"{source}-{target}", text="\n\n".join(lines) + "\n")
        return [text.strip() for text in found.removesuffix("\n").split("\n\n")]

    def _run(self, *arguments: str, text: str = "") -> str:
        try:
            done = subprocess.run(
                ["apertium", *arguments], input=text, capture_output=True, encoding="utf-8", errors="replace"
            )
        except FileNotFoundError as error:
            raise SourceError(
                "apertium is not installed; Debian has it, with pairs such as apertium-eng-spa"
            ) from error
        if done.returncode:
            raise SourceError(f"apertium failed: {' '.join((done.stderr or done.stdout).split()):.200}")
        return done.stdout


class _Remote(Service):
    """A service that answers in JSON. Its key comes from the environment, and goes into no URL or message."""

    key_variable: str

    def __init__(self, url: str) -> None:
        self._key = os.environ.get(self.key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise InputError(f"{self.key_variable} holds characters that no key has")
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.username:
            raise InputError(f"the URL must be http(s)://HOST[/PATH]; a key goes in {self.key_variable}")
        if self._key and parts.scheme == "http" and not _is_local(parts.hostname):
            raise InputError(f"the key in {self.key_variable} would travel unencrypted; use an https URL")
        self._url, self.paid = url.rstrip("/"), bool(self._key)
        self.identity = f"{self.name} {self._url}"
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent()

    def _ask(self, path: str, read: Callable[[Any], T], body: dict[str, Any] | None = None) -> T:
        """GET, or POST a body, waiting out whatever passes with time."""
        url = self._url + path

        def attempt() -> T:
            try:
                # A redirect would take the key along to wherever it leads.
                with self._session.request(
                    "POST" if body else "GET", url, json=body, stream=True, timeout=_TIMEOUT, allow_redirects=False
                ) as response:
                    content = read_body(url, response)
            except requests.RequestException as error:
                # Only a failure to connect is wrapped like this; after any other, the request may have arrived.
                if body and self.paid and not any(isinstance(cause, MaxRetryError) for cause in error.args):
                    raise SourceError(
                        f"the connection to {self.name} dropped; the last {sum(map(len, body['q'])):,} characters "
                        "may have been charged, so they were not sent again"
                    ) from None
                raise
            if response.status_code != 200:
                raise self._refusal(response, content)
            try:
                return read(json.loads(content))
            except _NOT_AS_EXPECTED:
                raise SourceError(f"{self._url} does not answer as {self.name} does") from None

        return persist(self.name, attempt)

    def _refusal(self, response: requests.Response, content: bytes) -> Exception:
        """What went wrong, as an error that says whether trying again can help."""
        try:
            error = json.loads(content)["error"]
            said = str(error["message"] if isinstance(error, dict) else error)
        except _NOT_AS_EXPECTED:
            said = response.reason or ""
        said = re.sub(r"[\s\x00-\x1f]+", " ", said.replace(self._key, "[key]") if self._key else said)
        status, pause = response.status_code, response.headers.get("Retry-After")
        problem = f"HTTP {status}: {said:.200}"
        if status in (403, 429) and re.search(r"(?i)daily|per (1 )?day", said):
            return SourceError(f"the quota at {self.name} is used up ({problem})")
        if status == 429 or (status == 403 and "rate limit" in said.lower()):
            return PassingError(problem, pause or _RATE_PAUSE)
        if status in BUSY:
            return PassingError(problem, pause)
        too_large = status == 413 or (status == 400 and re.search(r"(?i)exceeds|too (many|long|large)", said))
        return (TooLargeError if too_large else SourceError)(f"{self.name} answered {problem}")


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Google(_Remote):
    """Google Cloud Translation, version 2."""

    name, key_variable = "google", "LEXIGRAPH_GOOGLE_KEY"

    def __init__(self, url: str | None = None) -> None:
        super().__init__(url or "https://translation.googleapis.com/language/translate/v2")
        if not self._key:
            raise InputError(f"google needs an API key in the environment variable {self.key_variable}")
        self._session.headers["X-goog-api-key"] = self._key

    def pairs(self) -> list[tuple[str, str]]:
        codes = self._ask("/languages", lambda reply: [str(it["language"]) for it in reply["data"]["languages"]])
        return [(source, target) for source in codes for target in codes]

    def send(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        body = {"q": texts, "source": source, "target": target, "format": "text"}
        return self._ask("", lambda reply: [it["translatedText"] for it in reply["data"]["translations"]], body)


class LibreTranslate(_Remote):
    """A LibreTranslate server. One that is given a key is taken to be paid for."""

    name, key_variable = "libretranslate", "LEXIGRAPH_LIBRETRANSLATE_KEY"

    def __init__(self, url: str | None = None) -> None:
        if not url:
            raise InputError("libretranslate needs its server's URL; give it with --url")
        super().__init__(url)

    def pairs(self) -> list[tuple[str, str]]:
        return self._ask(
            "/languages", lambda reply: [(str(it["code"]), str(to)) for it in reply for to in it["targets"]]
        )

    def send(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        body = {"q": texts, "source": source, "target": target, "format": "text"}
        key = {"api_key": self._key} if self._key else {}
        found: list[str] = self._ask("/translate", lambda reply: reply["translatedText"], body | key)
        return found


SERVICES: dict[str, Callable[[str | None], Service]] = {it.name: it for it in (Apertium, Google, LibreTranslate)}


def open_service(name: str, url: str | None = None) -> Service:
    """One of `SERVICES`. `url` is a LibreTranslate server's, or a gateway's to Google."""
    if name not in SERVICES:
        raise InputError(f"unknown service {name!r}; choose one of {', '.join(SERVICES)}")
    return SERVICES[name](url)
