"""Downloads one whole file, resuming after a cut. It gets its final name only once it has been checked."""

import hashlib
import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
import urllib3

from lexgraph.errors import LexgraphError
from lexgraph.progress import track

TIMEOUT_SECONDS = 60
CHUNK = 1 << 16
AS_STORED = {"Accept-Encoding": "identity"}
"""Positions in a file mean nothing if the server compresses it on the way."""
_MEGABYTE = 1_000_000


class FetchError(LexgraphError):
    def __init__(self, url: str, cause: str, resumes: bool = False) -> None:
        again = "Run the command again to resume" if resumes else "Try again"
        super().__init__(
            f"Could not fetch {url}: {cause}. The graph is unchanged. "
            f"{again}, or download it yourself and use `lexgraph load`."
        )


NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)


def cause_of(error: BaseException) -> str:
    """Put one of the `NETWORK_ERRORS` into words."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError | urllib3.exceptions.ProtocolError):
        return "the download was cut off"
    return f"the connection failed ({error})"


def status_of(error: BaseException | None) -> int | None:
    return error.response.status_code if isinstance(error, requests.HTTPError) and error.response is not None else None


def size_of(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def run_with_progress(steps: Iterable[int], doing: str, size: int) -> None:
    """Run steps that each yield how many bytes they handled, and show the megabytes. A `size` of 0 is unknown."""

    def megabytes() -> Iterator[int]:
        done = 0
        for step in steps:
            yield from range(math.ceil(done / _MEGABYTE), math.ceil((done + step) / _MEGABYTE))
            done += step

    total = math.ceil(size / _MEGABYTE)
    for _ in track(megabytes(), f"{doing} ({total:,} MB)" if total > 1 else doing, total or None):
        pass


def retrieve(
    url: str,
    file: Path,
    digest: str | None = None,
    *,
    label: str = "",
    fault_in: Callable[[Path], str | None] = lambda _: None,
    is_optional: bool = False,
) -> bool:
    """Download a file unless a sound copy is there. False if it is optional and the server has none."""
    if file.exists():
        if not (_mismatch(file, digest) or fault_in(file)):
            return True
        file.unlink()
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = _Partial(file)
    try:
        _complete(partial, url, label or file.name)
    except NETWORK_ERRORS as error:
        if not partial.resumable_size():
            partial.discard()
        if is_optional and status_of(error) == requests.codes.not_found:
            return False
        raise FetchError(url, cause_of(error), resumes=partial.content.exists()) from None
    if fault := _mismatch(partial.content, digest) or fault_in(partial.content):
        partial.discard()
        raise FetchError(url, fault)
    partial.content.replace(file)
    partial.discard()
    return True


def _mismatch(file: Path, digest: str | None) -> str | None:
    if digest is None:
        return None
    with file.open("rb") as content:
        return (
            None if hashlib.file_digest(content, "sha256").hexdigest() == digest else "it does not match its checksum"
        )


class _Partial:
    """The beginning of a file and, if the server can send the rest, which version of the file it is."""

    def __init__(self, file: Path) -> None:
        self.content = file.with_name(f"{file.name}.part")
        self.version = file.with_name(f"{file.name}.version")

    def resumable_size(self) -> int:
        return size_of(self.content) if size_of(self.version) else 0

    def discard(self) -> None:
        self.version.unlink(missing_ok=True)
        self.content.unlink(missing_ok=True)


def _complete(partial: _Partial, url: str, label: str) -> None:
    """Go on after each cut, for as long as that brings more."""
    while True:
        before = partial.resumable_size()
        try:
            with _rest_of(partial, url) as response, partial.content.open("ab") as content:
                length = response.headers.get("Content-Length", "")
                doing = f"Downloading the rest of {label}" if content.tell() else f"Downloading {label}"
                written = map(content.write, response.iter_content(CHUNK))
                return run_with_progress(written, doing, int(length) if length.isdecimal() else 0)
        except NETWORK_ERRORS:
            if partial.resumable_size() <= before:
                raise


@contextmanager
def _rest_of(partial: _Partial, url: str) -> Iterator[requests.Response]:
    """A response to append to the partial file, which is emptied if the server cannot continue that version."""
    if held := partial.resumable_size():
        # The last byte comes again, as a server refuses the empty rest of a file that is whole.
        start = held - 1
        asked = AS_STORED | {"Range": f"bytes={start}-"}
        with requests.get(url, headers=asked, stream=True, timeout=TIMEOUT_SECONDS) as response:
            if response.status_code != requests.codes.range_not_satisfiable:
                response.raise_for_status()
            continues = response.headers.get("Content-Range", "").startswith(f"bytes {start}-")
            if continues and _version(response) == partial.version.read_bytes():
                os.truncate(partial.content, start)
                yield response
                return
    with requests.get(url, headers=AS_STORED, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        partial.discard()
        if response.headers.get("Accept-Ranges") == "bytes":
            partial.version.write_bytes(_version(response))
        yield response


def _version(response: requests.Response) -> bytes:
    """What tells this version of a file from any other. It is empty if nothing does."""
    if "Content-Encoding" in response.headers:
        return b""
    return (response.headers.get("ETag", "") + response.headers.get("Last-Modified", "")).encode()
