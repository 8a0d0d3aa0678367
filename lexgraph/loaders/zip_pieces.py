"""Downloads only some members of a zip, by HTTP ranges.

A folder holds pieces of the zip, each named by the position at which it starts: one for each member, still compressed,
and last the index. A piece that is too short is continued. The index has every member's CRC, so it also tells
the version: pieces are added only while the server's index is the same, and are used only if they match it.
"""

import io
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any

import remotezip
from requests import codes

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.files import Member, zip_members
from lexgraph.loaders.transfer import (
    AS_STORED,
    CHUNK,
    NETWORK_ERRORS,
    TIMEOUT_SECONDS,
    FetchError,
    cause_of,
    run_with_progress,
    size_of,
    status_of,
)
from lexgraph.progress import say

LARGEST_INDEX = 32 << 20
_REFUSALS_OF_A_RANGE = (codes.bad_request, codes.range_not_satisfiable, codes.not_implemented)

Choice = Callable[[list[Member]], list[Member]]
"""Picks those members of a zip that are wanted."""


class NoRangesError(Exception):
    """The server sends only whole files."""


def download_pieces(url: str, folder: Path, choose: Choice) -> None:
    """Make the folder hold the chosen members, whole and sound. If it does already, the server is not asked."""
    if not _holds_all(url, folder, choose):
        _download(url, folder, choose)
    if _discard_damaged(url, folder, choose):
        say("Some files are damaged, or the zip changed during the download, so they are fetched again.")
        _download(url, folder, choose)
        if damage := _discard_damaged(url, folder, choose):
            raise FetchError(url, f"it is damaged ({damage[0]})")


@contextmanager
def piece_members(url: str, folder: Path) -> Iterator[list[Member]]:
    """All that the index lists. Only what has been downloaded can be read."""
    with _opened(url, folder) as (files, _):
        yield files


def damage_in(files: list[Member]) -> dict[Member, str]:
    """Read each member to its end, which tests its CRC, and say what is wrong with those that fail."""
    damage = {}

    def read() -> Iterator[int]:
        for file in files:
            try:
                with file.open() as content:
                    while chunk := content.read(16 * CHUNK):
                        yield len(chunk)
            except InputError as error:
                damage[file] = str(error)

    run_with_progress(read(), "Checking the files", sum(file.size for file in files))
    return damage


def _name(url: str) -> Path:
    return Path(url.rpartition("/")[2])


def _holds_all(url: str, folder: Path, choose: Choice) -> bool:
    try:
        return not _lacking(url, folder, choose)
    except LexgraphError:
        # There is no index yet, or the server may have a better one.
        return False


def _download(url: str, folder: Path, choose: Choice) -> None:
    with _plain_errors(url, folder):
        _update_index(url, folder)
        lacking = _lacking(url, folder, choose)
        steps = (step for piece, span in lacking.items() for step in _complete(url, piece, span))
        size = sum(len(span) - size_of(piece) for piece, span in lacking.items())
        run_with_progress(steps, f"Downloading part of {_name(url)}", size)


def _lacking(url: str, folder: Path, choose: Choice) -> dict[Path, range]:
    """The pieces that are absent or short, each with the part of the zip that it should hold."""
    with _opened(url, folder) as (files, spans):
        pieces = {folder / str(spans[file.path].start): spans[file.path] for file in choose(files)}
    return {piece: span for piece, span in pieces.items() if size_of(piece) < len(span)}


def _discard_damaged(url: str, folder: Path, choose: Choice) -> list[str]:
    with _opened(url, folder) as (files, spans):
        damage = damage_in(choose(files))
    for file in damage:
        (folder / str(spans[file.path].start)).unlink(missing_ok=True)
    return list(damage.values())


@contextmanager
def _opened(url: str, folder: Path) -> Iterator[tuple[list[Member], dict[PurePosixPath, range]]]:
    """The members, and where each lies in the zip."""
    path, joined = _name(url), _Joined(folder)
    try:
        archive = zipfile.ZipFile(joined)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FetchError(url, f"it is no sound zip ({error})") from None
    with archive:
        files, entries = zip_members(path, archive, joined.size), archive.infolist()
        if not all(0 <= entry.header_offset < archive.start_dir for entry in entries):
            raise FetchError(url, "it is no sound zip (its index points outside it)")
        ends = dict(pairwise([*sorted({entry.header_offset for entry in entries}), archive.start_dir]))
        spans = {
            PurePosixPath(entry.filename.replace("\\", "/")): range(entry.header_offset, ends[entry.header_offset])
            for entry in entries
        }
        yield files, spans


class _Joined(io.RawIOBase):
    """The pieces as one file, with zeros where nothing has been downloaded."""

    def __init__(self, folder: Path) -> None:
        starts = {int(piece.name): piece for piece in folder.glob("*") if piece.name.isdecimal()}
        self._pieces = {range(start, start + size_of(piece)): piece for start, piece in sorted(starts.items())}
        self.size = max((span.stop for span in self._pieces), default=0)
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self.size)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        start = self._position
        stop = max(start, self.size if size < 0 else min(start + size, self.size))
        content = memoryview(bytearray(stop - start))
        for span, piece in self._pieces.items():
            if shared := range(max(start, span.start), min(stop, span.stop)):
                with piece.open("rb") as held:
                    held.seek(shared.start - span.start)
                    held.readinto(content[shared.start - start : shared.stop - start])
        self._position = stop
        return bytes(content)


class _Fetcher(remotezip.RemoteFetcher):
    """remotezip's requests, with a limit on the index and a check that the right bytes come."""

    def __init__(self, url: str, *_: Any, **__: Any) -> None:
        super().__init__(url, headers=AS_STORED, timeout=TIMEOUT_SECONDS)

    def fetch(self, data_range: tuple[int, int | None], stream: bool = False) -> Any:
        first, last = data_range
        # What is not streamed is the index, which is held in memory.
        if not stream and last is not None and last - first >= LARGEST_INDEX:
            raise zipfile.BadZipFile(f"its index is larger than {LARGEST_INDEX >> 20} MB, the limit")
        try:
            part = super().fetch(data_range, stream)
        except remotezip.RemoteIOError as error:
            # The first request is for the zip's end. remotezip raises this while it handles the error of requests.
            if last is None and status_of(error.__context__) in _REFUSALS_OF_A_RANGE:
                raise NoRangesError from None
            raise
        if last is not None and (part.tell() != first or len(part) > last - first + 1):
            part.close()
            raise NoRangesError
        return part


def _update_index(url: str, folder: Path) -> None:
    """Keep the server's index, and drop the pieces of any other version."""
    say(f"Reading the index of {_name(url)}...")
    with remotezip.RemoteZip(url, fetcher=_Fetcher) as remote:
        start, size = remote.start_dir, remote.size()
    with closing(_Fetcher(url).fetch((start, size - 1))) as part:
        index = part.read()
    if len(index) < size - start:
        raise FetchError(url, "the download was cut off")
    piece = folder / str(start)
    if size_of(piece) == len(index) and piece.read_bytes() == index:
        return
    if folder.exists():
        say("The zip on the server is not the one that was fetched from before, so those files are discarded.")
        shutil.rmtree(folder)
    folder.mkdir()
    piece.write_bytes(index)


def _complete(url: str, piece: Path, span: range) -> Iterator[int]:
    """Download the rest of a piece, and yield the size of each step. After a cut, go on if that brings more."""
    while (before := size_of(piece)) < len(span):
        try:
            rest = _Fetcher(url).fetch((span.start + before, span.stop - 1), stream=True)
            with closing(rest), piece.open("ab") as content:
                while chunk := rest.read(min(CHUNK, len(span) - content.tell())):
                    yield content.write(chunk)
                    if content.tell() == len(span):
                        return
        except NETWORK_ERRORS:
            if size_of(piece) == before:
                raise
        if size_of(piece) == before:
            raise FetchError(url, "the download was cut off", resumes=True)


@contextmanager
def _plain_errors(url: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except remotezip.RangeNotSupported:
        raise NoRangesError from None
    except remotezip.RemoteIOError as error:
        raise FetchError(url, cause_of(error.__context__ or error), folder.exists()) from None
    except NETWORK_ERRORS as error:
        raise FetchError(url, cause_of(error), folder.exists()) from None
    except (remotezip.RemoteZipError, zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise FetchError(url, f"it is no sound zip ({error})") from None
