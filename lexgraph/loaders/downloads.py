"""Downloads a public dataset into the cache. A file gets its final name only once it has been checked."""

import hashlib
import math
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import pooch
import requests
from filelock import FileLock

from lexgraph import places
from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.files import members
from lexgraph.loaders.sources import Source
from lexgraph.progress import track

_MEGABYTE = 1_000_000
_TIMEOUT_SECONDS = 60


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
    with FileLock(folder.with_name(f"{folder.name}.lock")):
        # These are the partial files of a download that was killed.
        for partial in list(folder.rglob("tmp*")):
            if partial.is_file():
                partial.unlink()
        yield folder


@contextmanager
def downloaded(source: Source) -> Iterator[Path]:
    """The path to load a source from. The cache is checked, and only what it lacks is downloaded."""
    with locked_folder(source) as folder:
        if source.is_zip:
            path = folder / source.url.rpartition("/")[2]
            retrieve(address(source), path, fault_in=lambda file: _zip_error(source, file))
        else:
            path = folder
            for name, digest in source.checksums.items():
                retrieve(address(source) + name, folder / name, digest, is_optional=name in source.optional)
    if source.sheets:
        with TemporaryDirectory(prefix="lexgraph-") as unpacked:
            yield _unpack(path, source.sheets, Path(unpacked))
    else:
        yield path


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
    if file.exists() and fault_in(file):
        file.unlink()

    def download(url: str, partial: str, _: object) -> None:
        with requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response, Path(partial).open("wb") as content:
            response.raise_for_status()
            megabytes = math.ceil(int(response.headers.get("Content-Length", 0)) / _MEGABYTE)
            doing = f"Downloading {label or file.name}" + (f" ({megabytes:,} MB)" if megabytes > 1 else "")
            content.writelines(track(response.iter_content(_MEGABYTE), doing, megabytes or None))
        if fault := fault_in(Path(partial)):
            raise _failure(url, fault)

    # pooch's own notices are addressed to programmers.
    logger = pooch.get_logger()
    was_disabled, logger.disabled = logger.disabled, True
    try:
        pooch.retrieve(url, digest, file.name, file.parent, downloader=download)
    except requests.HTTPError as error:
        answer = cast(requests.Response, error.response)
        if answer.status_code == requests.codes.not_found and is_optional:
            return False
        raise _failure(url, f"the server answered {answer.status_code} {answer.reason}") from None
    except requests.exceptions.ChunkedEncodingError:
        raise _failure(url, "the download was cut off") from None
    except requests.RequestException as error:
        raise _failure(url, f"the connection failed ({error})") from None
    except ValueError:
        raise _failure(url, "it does not match its checksum") from None
    finally:
        logger.disabled = was_disabled
    return True


def _failure(url: str, cause: str) -> LexgraphError:
    return LexgraphError(
        f"Could not fetch {url}: {cause}. Nothing of it was kept, and the graph is unchanged. "
        "Try again, or download it yourself and use `lexgraph load`."
    )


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
        return f"it is no sound zip ({str(error).removeprefix(str(file)).lstrip(':/ ').rstrip('.')})"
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
