"""Translates many texts in batches, keeping every answer, so that a run can stop anywhere and nothing is sent twice."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from lexigraph.errors import FormatError, SourceError, UnknownLanguageError
from lexigraph.files.atomic import locked
from lexigraph.files.places import cache_folder
from lexigraph.linguistics.codes import from_tag, require
from lexigraph.progress import log
from lexigraph.translation.services import Service, TooLargeError, open_service

VERSION = 1
# Told how many characters a paid service is about to get. It raises to stop that.
Confirm = Callable[[int], object]
_SECONDS_BETWEEN_LINES = 5


class Job(NamedTuple):
    """Texts, and the languages to translate them from and into."""

    texts: Sequence[str]
    source: str
    target: str


def translate(
    texts: Sequence[str], source: str, target: str, service: Service | str = "apertium", confirm: Confirm | None = None
) -> list[str]:
    """A translation of each text. `service` is a name, or what `open_service` gave."""
    engine = open_service(service) if isinstance(service, str) else service
    return translate_all([Job(texts, source, target)], engine, confirm)[0]


def translate_all(jobs: Sequence[Job], service: Service, confirm: Confirm | None = None) -> list[list[str]]:
    """The translations for each job. What all of them will cost is told once, before anything is sent."""
    offered = service.pairs()
    pairs = [_pair(service, offered, job) for job in jobs]
    with _memory() as memory:
        query = "SELECT text, translation FROM translations WHERE service = ? AND source = ? AND target = ?"
        known: dict[tuple[str, str], dict[str, str]] = {
            pair: dict(memory.execute(query, (service.identity, *pair))) for pair in pairs
        }
        todo: dict[tuple[str, str], dict[str, None]] = {pair: {} for pair in pairs}
        for job, pair in zip(jobs, pairs, strict=True):
            todo[pair] |= dict.fromkeys(text for text in job.texts if text.strip() and text not in known[pair])
        left = sum(len(text) for texts in todo.values() for text in texts)
        if left and service.paid:
            log.warning("%s will be sent %s characters, and may charge for them", service.name, f"{left:,}")
            if confirm:
                confirm(left)
        said = time.monotonic()
        try:
            for pair, texts in todo.items():
                for answers in _send(service, deque(texts), *pair):
                    with memory:
                        rows = [(service.identity, *pair, *answer) for answer in answers.items()]
                        memory.executemany("INSERT INTO translations VALUES (?, ?, ?, ?, ?)", rows)
                    known[pair] |= answers
                    left -= sum(map(len, answers))
                    if time.monotonic() - said > _SECONDS_BETWEEN_LINES:
                        log.info("translating: %s characters to go", f"{left:,}")
                        said = time.monotonic()
        except SourceError as error:
            raise SourceError(
                f"{error}. All answers so far are kept; run it again for the other {left:,} characters"
            ) from None
    return [[known[pair].get(text, text) for text in job.texts] for job, pair in zip(jobs, pairs, strict=True)]


def _pair(service: Service, offered: Sequence[tuple[str, str]], job: Job) -> tuple[str, str]:
    """The service's own codes: the tags that were asked for if it has them, or else its plainest for each language."""
    wanted, asked = (require(job.source), require(job.target)), (job.source.lower(), job.target.lower())
    fitting = [pair for pair in offered if (from_tag(pair[0]), from_tag(pair[1])) == wanted]
    if not fitting:
        raise UnknownLanguageError(f"{service.name} does not translate from {wanted[0]} into {wanted[1]}")
    return min(
        fitting, key=lambda pair: (pair[0].lower() != asked[0], pair[1].lower() != asked[1], len(str(pair)), pair)
    )


def _send(service: Service, texts: deque[str], source: str, target: str) -> Iterator[dict[str, str]]:
    most = service.most_texts
    while texts:
        batch = [texts.popleft()]
        size = len(batch[0])
        while texts and len(batch) < most and (size := size + len(texts[0])) <= service.most_characters:
            batch.append(texts.popleft())
        try:
            found = service.send(batch, source, target)
        except TooLargeError:  # each LibreTranslate server sets its own limits
            if len(batch) == 1:
                raise
            most = len(batch) // 2
            texts.extendleft(reversed(batch))
            continue
        if not isinstance(found, list) or len(found) != len(batch) or not all(isinstance(it, str) for it in found):
            raise SourceError(f"{service.name} did not give one translation for each text")
        yield dict(zip(batch, found, strict=True))


@contextmanager
def _memory() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / f"translations-v{VERSION}.sqlite"
    try:
        # Two runs at once would both pay for the same texts.
        with locked(path), closing(sqlite3.connect(path)) as memory:
            memory.execute(
                "CREATE TABLE IF NOT EXISTS translations (service, source, target, text, translation, "
                "PRIMARY KEY (service, source, target, text)) WITHOUT ROWID"
            )
            yield memory
    except sqlite3.Error as error:
        raise FormatError(f"the translations in {path} cannot be used: {error}") from error
