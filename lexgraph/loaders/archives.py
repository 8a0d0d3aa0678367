"""A folder or a zip, read alike. A zip is never unpacked, so no name in it can reach the disk."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from lexgraph.errors import InputError

MOST_MEMBERS = 100_000
LARGEST_EXPANSION = 200


class Member(NamedTuple):
    path: PurePosixPath
    """Its path within the folder or zip."""
    label: str
    """How an error names it."""
    size: int
    opener: Callable[[], IO[bytes]]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as content:
                yield content
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(self.label, f"cannot be read: {error}") from None


@contextmanager
def members(path: Path, depth: int) -> Iterator[list[Member]]:
    """The files of a zip, or those of a folder down to a depth."""
    if path.is_dir():
        files = [file for level in range(depth) for file in path.glob("*/" * level + "*") if file.is_file()]
        yield _visible([_on_disk(path, file) for file in files])
        return
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise InputError(
            path, "is neither a folder nor a whole zip. If it is a download, it may be cut short."
        ) from None
    with archive:
        yield _visible([_zipped(path, archive, entry) for entry in _checked(path, archive) if not entry.is_dir()])


def _on_disk(folder: Path, file: Path) -> Member:
    inner = PurePosixPath(*file.relative_to(folder).parts)
    return Member(inner, str(file), file.stat().st_size, lambda: file.open("rb"))


def _checked(path: Path, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    entries = archive.infolist()
    if len(entries) > MOST_MEMBERS:
        raise InputError(path, f"holds more than {MOST_MEMBERS:,} files, the limit for a zip")
    # zipfile stops reading a member at its declared size, so the declared sizes bound the work.
    if sum(entry.file_size for entry in entries) > max(LARGEST_EXPANSION * path.stat().st_size, 256 << 20):
        raise InputError(path, f"expands to more than {LARGEST_EXPANSION} times its size, the limit for a zip")
    return entries


def _zipped(path: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    inner = PurePosixPath(entry.filename.replace("\\", "/"))
    if inner.is_absolute() or ".." in inner.parts:
        raise InputError(path, f'holds "{entry.filename}", a path that leaves the zip\'s folder')
    # zipfile does not bound what one read of the other methods expands to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(path, f'compresses "{entry.filename}" by a method other than deflate. Unpack it first.')
    return Member(inner, f"{path}/{inner}", entry.file_size, partial(archive.open, entry))


def _visible(found: list[Member]) -> list[Member]:
    return sorted(
        (member for member in found if not any(part.startswith((".", "__MACOSX")) for part in member.path.parts)),
        key=lambda member: member.path,
    )
