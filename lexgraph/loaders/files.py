"""Opening files, and listing folders and zips, with errors that name the file.

No name in a zip ever reaches the disk.
"""

import codecs
import gzip
import io
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TextIO, cast

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, errors_in

MOST_MEMBERS = 100_000
LARGEST_EXPANSION = 200
MOST_FILES = 2_000_000
_ALWAYS_ALLOWED = 256 << 20
"""The size to which even a tiny archive may expand."""

_BEGINNING = 4096
# A lone surrogate, which no decoded text holds.
_UNDECODABLE = "\udfff"
_README_OR_LICENCE = re.compile(r"(readme|licen[cs]e|copying)(\..*)?", re.IGNORECASE)


class Member(NamedTuple):
    """A file with its `path` within a folder or zip, and the `label` that errors give it."""

    path: PurePosixPath
    label: str
    size: int
    opener: Callable[[], IO[bytes]]
    on_disk: Path | None = None
    """Where it lies, unless it is in a zip or a gzip."""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as content:
                yield content
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(self.label, f"cannot be read: {error}") from None

    def first_bytes(self) -> bytes:
        with self.open() as content:
            return content.read(_BEGINNING)

    @contextmanager
    def open_text(self, encoding: str) -> Iterator[TextIO]:
        """As the function `open_text`."""
        with self.open() as content, _decoded(content, encoding, self.label, self.opener) as text:
            yield text


@contextmanager
def open_text(given: Input) -> Iterator[TextIO]:
    """Open a file in its encoding, past any byte-order mark, and name it in any failure to read it."""
    if given.path is None:
        raise InputError(given, "is a list or a frame, where only a file will do")
    if given.text is not None:
        yield io.StringIO(given.text, newline="")
        return
    opener = cast(Callable[[], IO[bytes]], partial(given.path.open, "rb"))
    try:
        with opener() as content, _decoded(content, given.encoding, given, opener) as text:
            yield text
    except OSError as error:
        raise InputError(given, error.strerror or str(error)) from None


@contextmanager
def _decoded(content: IO[bytes], encoding: str, label: object, reopen: Callable[[], IO[bytes]]) -> Iterator[TextIO]:
    try:
        with io.TextIOWrapper(content, encoding, newline="") as text:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
    except UnicodeError:
        cause = (
            f"is not {encoding.upper()} text. Name its encoding with --encoding, such as cp1252 (Windows), "
            "mac-roman, latin-1 or utf-16, or save it as UTF-8."
        )
        raise InputError(label, cause, _undecodable_line(reopen(), encoding)) from None


def _undecodable_line(content: IO[bytes], encoding: str) -> int:
    """Find the first bad line. Text is decoded a block at a time, so the error itself does not tell the line."""
    codecs.register_error("lexgraph.mark", lambda error: (_UNDECODABLE, cast(UnicodeDecodeError, error).end))
    with suppress(UnicodeError), io.TextIOWrapper(content, encoding, errors="lexgraph.mark") as text:
        return next((number for number, line in enumerate(text, 1) if _UNDECODABLE in line), 1)
    return 1


def first_bytes(file: Path) -> bytes:
    """Enough of a file's beginning to tell what it is."""
    with errors_in(file), file.open("rb") as stream:
        return stream.read(_BEGINNING)


def check_size(file: Path, limit: int, what: str) -> None:
    if file.is_file() and file.stat().st_size > limit:
        raise InputError(file, f"is larger than {limit >> 20} MB, the limit for {what}")


def is_hidden(file: Path) -> bool:
    """Whether a file is hidden, or is the lock that an office program leaves beside an open one."""
    return file.name.startswith((".", "~$"))


def walk(folder: Path) -> Iterator[Path]:
    """Yield the visible files at any depth, in order. A link to a folder is yielded, not followed."""
    with errors_in(folder):
        entries = sorted(entry for entry in folder.iterdir() if not is_hidden(entry))
    for entry in entries:
        yield from walk(entry) if entry.is_dir() and not entry.is_symlink() else [entry]


def find_files(folder: Path, endings: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    """The files that have these endings, and the others. READMEs and licences are in neither list."""
    if not folder.is_dir():
        cause = "is a file. Name the folder that it is in." if folder.exists() else "there is no such folder"
        raise InputError(folder, cause)
    wanted, others = [], []
    for number, file in enumerate(walk(folder)):
        if number == MOST_FILES:
            raise InputError(folder, f"holds more than {MOST_FILES:,} files, the limit")
        if _README_OR_LICENCE.fullmatch(file.name):
            continue
        if file.is_dir():
            raise InputError(file, "is a link to a folder. Put the folder itself here, or link its files.")
        if not file.name.lower().endswith(endings):
            others.append(file)
        elif file.is_file():
            wanted.append(file)
        else:
            raise InputError(file, "is a broken link or a device, not a file")
    return wanted, others


@contextmanager
def members(path: Path, depth: int) -> Iterator[list[Member]]:
    """The visible files of a zip, or those of a folder down to a depth, in order."""
    if path.is_dir():
        files = [file for level in range(depth) for file in path.glob("*/" * level + "*") if file.is_file()]
        yield _visible(_folder_member(path, file) for file in files)
        return
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile, OSError, ValueError, NotImplementedError:
        cause = "is neither a folder nor a whole zip. If it is a download, it may be cut short."
        raise InputError(path, cause) from None
    with archive:
        yield zip_members(path, archive, path.stat().st_size)


def zip_members(path: Path, archive: zipfile.ZipFile, size: int) -> list[Member]:
    """The visible files of an open zip of this size, if it is within the limits."""
    entries = archive.infolist()
    if len(entries) > MOST_MEMBERS:
        raise InputError(path, f"holds more than {MOST_MEMBERS:,} files, the limit for a zip")
    # zipfile stops reading a member at its declared size, so the declared sizes bound the work.
    if sum(entry.file_size for entry in entries) > max(LARGEST_EXPANSION * size, _ALWAYS_ALLOWED):
        raise InputError(path, f"expands to more than {LARGEST_EXPANSION} times its size, the limit for a zip")
    return _visible(_zip_member(path, archive, entry) for entry in entries if not entry.is_dir())


def _folder_member(folder: Path, file: Path) -> Member:
    inner = PurePosixPath(*file.relative_to(folder).parts)
    return Member(inner, str(file), file.stat().st_size, lambda: file.open("rb"), file)


def _zip_member(path: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    inner = PurePosixPath(entry.filename.replace("\\", "/"))
    if inner.is_absolute() or ".." in inner.parts:
        raise InputError(path, f'holds "{entry.filename}", a path that leaves the zip\'s folder')
    # zipfile does not bound what one read of the other methods expands to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(path, f'compresses "{entry.filename}" by a method other than deflate. Unpack it first.')
    return Member(inner, f"{path}/{inner}", entry.file_size, partial(archive.open, entry))


def _visible(found: Iterable[Member]) -> list[Member]:
    shown = [file for file in found if not any(part.startswith((".", "__MACOSX")) for part in file.path.parts)]
    return sorted(shown, key=lambda file: file.path)


@contextmanager
def files_in(path: Path) -> Iterator[list[Member]]:
    """The files of a folder or zip at any depth, or the one file named, with each gzip as the file that it holds.

    Hidden files, READMEs and licences are left out, and so is the one folder that holds all of a zip.
    """
    with ExitStack() as stack:
        if path.is_dir():
            found = [_folder_member(path, file) for file in find_files(path, ("",))[0]]
        elif path.suffix.lower() == ".zip" or not path.exists():
            zipped = stack.enter_context(members(path, 0))
            found = [file for file in zipped if not _README_OR_LICENCE.fullmatch(file.path.name)]
            found = [file for file in found if not is_hidden(Path(file.path.name))]
            if len({file.path.parts[0] for file in found}) == 1 and len(found[0].path.parts) > 1:
                found = [file._replace(path=PurePosixPath(*file.path.parts[1:])) for file in found]
        elif path.is_file():
            found = [_folder_member(path.parent, path)]
        else:
            raise InputError(path, "is a device, not a file")
        expansion = _Expansion(sum(file.size for file in found) if path.is_dir() else path.stat().st_size)
        yield [_gunzipped(file, expansion) if file.path.suffix.lower() == ".gz" else file for file in found]


class _Expansion:
    """How far a set of gzips has expanded. Their declared sizes cannot be trusted, so this counts as they are read."""

    def __init__(self, packed_size: int) -> None:
        self._left = max(LARGEST_EXPANSION * packed_size, _ALWAYS_ALLOWED)
        self._reached: dict[str, int] = {}

    def reach(self, label: str, position: int) -> None:
        before = self._reached.get(label, 0)
        self._reached[label] = max(before, position)
        self._left -= self._reached[label] - before
        if self._left < 0:
            raise InputError(label, f"expands to more than {LARGEST_EXPANSION} times its size, the limit for a gzip")


def _gunzipped(file: Member, expansion: _Expansion) -> Member:
    return Member(file.path.with_suffix(""), file.label, file.size, lambda: cast(IO[bytes], _Gzip(file, expansion)))


class _Gzip(gzip.GzipFile):
    """A gzip that counts what it gives. Its readers ask for a bounded amount at a time."""

    def __init__(self, file: Member, expansion: _Expansion) -> None:
        self._label, self._expansion, self._packed = file.label, expansion, file.opener()
        super().__init__(fileobj=self._packed, mode="rb")

    def read(self, size: int | None = -1) -> bytes:
        return self._counted(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._counted(super().read1(size))

    def close(self) -> None:
        super().close()
        self._packed.close()

    def _counted(self, content: bytes) -> bytes:
        self._expansion.reach(self._label, self.tell())
        return content


@dataclass(frozen=True)
class _Unpacked(Input):
    """A temporary copy, which messages call by its place in the archive."""

    label: str = ""

    def __str__(self) -> str:
        return self.label


@contextmanager
def as_table(file: Member, encoding: str) -> Iterator[Input]:
    """A file as the readers of tables take it. They need it on the disk, so a packed one is copied there."""
    if file.on_disk:
        yield Input(file.on_disk, encoding)
        return
    with tempfile.TemporaryDirectory(prefix="lexgraph-") as folder:
        copy = Path(folder, "table").with_suffix(file.path.suffix)
        with file.open() as content, copy.open("wb") as target:
            shutil.copyfileobj(content, target)
        yield _Unpacked(copy, encoding, label=file.label)
