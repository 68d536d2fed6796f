"""Downloads that resume, and are verified before they count."""

import hashlib
from pathlib import Path

import requests

from lexigraph.errors import SourceError
from lexigraph.files.atomic import locked
from lexigraph.files.limits import LARGEST_DOWNLOAD
from lexigraph.progress import log
from lexigraph.sources.web import CHUNK, TIMEOUT, PassingError, check_status, persist, too_large, user_agent

_LOG_EVERY = 50 << 20


def download(url: str, path: Path, checksum: tuple[str, str] | None = None, most: int = LARGEST_DOWNLOAD) -> Path:
    """Fetch `url` to `path` unless it is there. `checksum` is a hashlib algorithm and a hex digest; `most` is bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    with locked(path):
        if path.exists():
            return path
        log.info("downloading %s", url)
        persist(url, _Transfer(url, partial, most).attempt)
        if checksum:
            with partial.open("rb") as file:
                found = hashlib.file_digest(file, checksum[0]).hexdigest()
            if found != checksum[1].lower():
                partial.unlink()
                raise SourceError(f"{url} does not match its {checksum[0]} checksum; the download was discarded")
        partial.replace(path)
    return path


class _Transfer:
    """The part of a file that has arrived, and beside it the tag of the version that it is from."""

    def __init__(self, url: str, partial: Path, most: int) -> None:
        self._url, self._partial, self._tag, self._most = url, partial, partial.with_suffix(".etag"), most

    def _kept(self) -> int:
        # Without a tag, the rest could come from a newer file than the start did.
        has_tag = self._tag.exists() and self._tag.stat().st_size
        return self._partial.stat().st_size if has_tag and self._partial.exists() else 0

    def _discard(self) -> None:
        self._tag.unlink(missing_ok=True)
        self._partial.unlink(missing_ok=True)

    def attempt(self) -> None:
        headers, had = {"User-Agent": user_agent(), "Accept-Encoding": "identity"}, self._kept()
        if had:
            headers |= {"Range": f"bytes={had}-", "If-Range": self._tag.read_text("latin-1")}
        try:
            with requests.get(self._url, headers=headers, stream=True, timeout=TIMEOUT) as response:
                is_rest = response.headers.get("Content-Range", "").startswith(f"bytes {had}-")
                if response.status_code == 416 or (response.status_code == 206 and not is_rest):
                    self._discard()
                    raise PassingError("the download cannot be resumed")
                check_status(self._url, response)
                if response.status_code != 206:
                    self._start(response)
                self._save(response)
        except requests.RequestException as error:
            raise PassingError(type(error).__name__, gained=self._kept() > had) from error
        self._tag.unlink(missing_ok=True)

    def _start(self, response: requests.Response) -> None:
        self._discard()
        etag = response.headers.get("ETag", "")
        # If-Range takes no weak tag, and ranges count the bytes of an answer before it is unpacked.
        tag = etag if etag.startswith('"') else response.headers.get("Last-Modified")
        if tag and response.headers.get("Content-Encoding", "identity") == "identity":
            self._tag.write_text(tag, "latin-1")

    def _save(self, response: requests.Response) -> None:
        length = response.headers.get("Content-Length", "")
        with self._partial.open("ab") as file:
            promised = file.tell() + int(length) if length.isdecimal() else 0
            for chunk in response.iter_content(CHUNK):
                if max(promised, file.tell() + len(chunk)) > self._most:
                    break
                file.write(chunk)
                if file.tell() % _LOG_EVERY < len(chunk):
                    log.info("%s: %d MB", self._partial.stem, file.tell() >> 20)
            else:
                return
        self._discard()
        raise too_large(self._url, self._most)
