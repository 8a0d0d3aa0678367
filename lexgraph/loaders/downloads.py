"""The cache of public datasets: where each lies, and what has to be downloaded before it can be loaded."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from lexgraph import places
from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.files import Member, members
from lexgraph.loaders.sources import Source
from lexgraph.loaders.transfer import retrieve
from lexgraph.loaders.zip_pieces import Choice, NoRangesError, damage_in, download_pieces, piece_members
from lexgraph.progress import say, track


def address(source: Source) -> str:
    """The source's URL or, under LEXGRAPH_MIRROR, the mirror's followed by the source's host and path."""
    mirror = os.environ.get("LEXGRAPH_MIRROR", "").strip()
    if not mirror:
        return source.url
    # The address is shown and is stored in the graph, so it may hold no password.
    if not mirror.lower().startswith(("http://", "https://")) or set(mirror) & set("@?#"):
        raise LexgraphError(
            "LEXGRAPH_MIRROR must be a plain http:// or https:// address. A password belongs in ~/.netrc."
        )
    return f"{mirror.rstrip('/')}/{source.url.partition('://')[2]}"


def folder_of(source: Source) -> Path:
    """Each address has a folder of its own, so that a mirror's file never passes for the source's."""
    return places.cache() / "datasets" / f"{source.name}-{hashlib.sha256(address(source).encode()).hexdigest()[:8]}"


@contextmanager
def locked_folder(source: Source) -> Iterator[Path]:
    """The source's folder, in which no other process downloads meanwhile."""
    folder = folder_of(source)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another fetch of {source.name}...")
        held = lock.acquire()
    with held:
        # Releases up to 0.2 left these when a download was killed, and they cannot be resumed.
        for leftover in list(folder.rglob("tmp*")):
            if leftover.is_file():
                leftover.unlink()
        yield folder


@contextmanager
def downloaded(source: Source) -> Iterator[Path]:
    """The path to load all of a source from. The cache is checked, and only what it lacks is downloaded."""
    with locked_folder(source) as folder:
        if source.is_zip:
            path = folder / source.file_name
            retrieve(address(source), path, label=source.name, fault_in=lambda file: _zip_error(source, file))
        else:
            path = folder
            for name, digest in source.checksums.items():
                retrieve(address(source) + name, folder / name, digest, is_optional=name in source.optional)
    if source.sheets:
        with TemporaryDirectory(prefix="lexgraph-") as unpacked:
            yield _unpack(path, source.sheets, Path(unpacked))
    else:
        yield path


@contextmanager
def downloaded_members(source: Source, choose: Choice) -> Iterator[list[Member]]:
    """The members of a source's zip, of which the chosen can be read. If the server allows, no others are fetched."""
    url, fault_in = address(source), partial(_damage_in_chosen, choose)
    with locked_folder(source) as folder:
        whole, pieces = folder / source.file_name, folder / "pieces"
        if whole.exists() and (fault := fault_in(whole)):
            say(f"The copy of {whole.name} in the cache is discarded, as {fault}.")
            whole.unlink()
        if not whole.exists():
            try:
                download_pieces(url, pieces, choose)
            except NoRangesError:
                say("The server does not send parts of a file, so all of the zip is downloaded.")
                retrieve(url, whole, fault_in=fault_in)
        if whole.exists():
            shutil.rmtree(pieces, ignore_errors=True)
        with members(whole, depth=0) if whole.exists() else piece_members(url, pieces) as files:
            yield files


def _damage_in_chosen(choose: Choice, file: Path) -> str | None:
    try:
        with members(file, depth=0) as inside:
            try:
                chosen = choose(inside)
            except LexgraphError:
                # A zip that lacks a decade is still worth keeping. The load will say what is wrong.
                return None
            return next((f"it is damaged ({cause})" for cause in damage_in(chosen).values()), None)
    except InputError as error:
        return _unsound(file, error)


def _unsound(file: Path, error: InputError) -> str:
    return f"it is no sound zip ({str(error).removeprefix(str(file)).lstrip(':/ ').rstrip('.')})"


def _zip_error(source: Source, file: Path) -> str | None:
    """Read a zip to its end, which tests each member's CRC, and compare those whose checksum is known.

    A zip that GitHub makes of a commit is not always the same bytes, but its members are.
    """
    found = {}
    try:
        with members(file, depth=0) as inside:
            for member in track(inside, f"Checking {source.name}"):
                with member.open() as content:
                    digest = hashlib.file_digest(content, "sha256")  # type: ignore[call-overload]
                found["/".join(member.path.parts[1:])] = digest.hexdigest()
    except InputError as error:
        return _unsound(file, error)
    for name, expected in source.checksums.items():
        if found.get(name) != expected:
            return f"{name} does not match its checksum" if name in found else f"it lacks {name}"
    return None


def _unpack(file: Path, sheets: str, folder: Path) -> Path:
    with members(file, depth=0) as inside:
        for member in inside:
            if member.path.parts[1:-1] == (sheets,) and member.path.suffix == ".xlsx":
                with member.open() as content, (folder / member.path.name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
    return folder
