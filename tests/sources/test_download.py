"""Downloads from a server on loopback that misbehaves."""

import gzip
import hashlib
import random
import time
from email.utils import formatdate

import pytest

from lexigraph.errors import SourceError
from lexigraph.files.limits import LARGEST_ANSWER
from lexigraph.sources.download import download
from lexigraph.sources.web import ATTEMPTS, ask

DATA = random.Random(0).randbytes(600_000)
CHECKSUM = ("sha256", hashlib.sha256(DATA).hexdigest())


@pytest.fixture
def fetch(server, tmp_path):
    server.files["/f"] = DATA
    return lambda checksum=CHECKSUM: download(f"{server.url}/f", tmp_path / "f", checksum).read_bytes()


def test_a_dropped_connection_resumes(server, fetch):
    server.faults["/f"] = ["drop", "drop"]
    assert fetch() == DATA
    starts = [int(request.headers.get("Range", "bytes=0-")[6:-1]) for request in server.requests]
    assert len(starts) == 3 and 0 == starts[0] < starts[1] < starts[2]
    assert fetch() == DATA and len(server.requests) == 3


def test_a_later_run_resumes_unless_the_file_changed(server, fetch, tmp_path):
    for after in (DATA, DATA[::-1]):
        server.files["/f"], server.faults["/f"] = DATA, ["drop"] + [(503, {})] * (ATTEMPTS - 1)
        with pytest.raises(SourceError, match="HTTP 503"):
            fetch(None)
        assert not (tmp_path / "f").exists()
        server.files["/f"] = after
        assert fetch(None) == after
        assert "Range" in server.requests[-1].headers
        (tmp_path / "f").unlink()


def test_retry_after_is_obeyed(server, fetch):
    server.faults["/f"] = [(429, {"Retry-After": 7}), (503, {"Retry-After": formatdate(time.time() + 90, usegmt=True)})]
    assert fetch() == DATA
    assert server.waits == [7, pytest.approx(90, abs=30)]
    server.faults["/f"] = [(429, {"Retry-After": 3})]
    assert ask(f"{server.url}/f").content == DATA
    assert server.waits[2:] == [3]


def test_a_long_pause_is_left_to_the_user(server, fetch):
    server.faults["/f"] = [(429, {"Retry-After": 86400})]
    with pytest.raises(SourceError, match="pause of 86400 s"):
        fetch()


def test_a_wrong_checksum_leaves_nothing(fetch, tmp_path):
    with pytest.raises(SourceError, match="does not match its sha256"):
        fetch(("sha256", "0" * 64))
    assert not list(tmp_path.glob("f*"))
    assert fetch() == DATA


def test_a_refusal_is_not_repeated(server, fetch):
    server.faults["/f"] = [(403, {})]
    with pytest.raises(SourceError, match="HTTP 403"):
        fetch()
    assert len(server.requests) == 1


def test_a_part_from_the_wrong_place_is_not_appended(server, fetch):
    server.faults["/f"] = ["drop", (206, {"Content-Range": "bytes 0-9/600000"}, b"0123456789", 10)]
    assert fetch(None) == DATA


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_download_past_its_limit_is_refused_and_leaves_nothing(server, tmp_path, is_packed):
    body = gzip.compress(bytes(1_000_000)) if is_packed else DATA
    server.faults["/f"] = [(200, {"Content-Encoding": "gzip"} if is_packed else {}, body, len(body))]
    with pytest.raises(SourceError, match="more than 100,000 bytes, which is the limit"):
        download(f"{server.url}/f", tmp_path / "f", most=100_000)
    assert not list(tmp_path.glob("f*"))


def test_a_listing_past_the_limit_is_refused(server):
    body = gzip.compress(bytes(LARGEST_ANSWER + 1), 1)
    server.faults["/f"] = [(200, {"Content-Encoding": "gzip"}, body, len(body))]
    with pytest.raises(SourceError, match="which is the limit"):
        ask(f"{server.url}/f")
