"""A folder of results that a later run replaces, and that may hold a user's files too.

Its record lists each file with a checksum. Only a file that still matches is ours to replace or remove.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from lexgraph.errors import LexgraphError
from lexgraph.output.files import replacing

RECORD, PAGE = "study.json", "index.html"


def check_folder(folder: str | PathLike[str] | None, *names: str) -> None:
    """Refuse, before a long study starts, a folder that it cannot write or where `names` are a user's."""
    if folder is None:
        return
    with _reporting(Path(folder)):
        nearest = next(path for path in (Path(folder), *Path(folder).absolute().parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise OSError(f"{nearest} {'may not be written' if nearest.is_dir() else 'is not a folder'}")
        _replaceable(Path(folder), [PAGE, *names])


def write_folder(folder: Path, files: Mapping[str, bytes], record: Mapping[str, Any]) -> None:
    """Write the files and their record, and remove those that an earlier run left."""
    new = {(name, _checksum(content)) for name, content in files.items()}
    with _reporting(folder):
        earlier = _replaceable(folder, files)
        # A run that is cut short leaves old and new files, and the next must know both.
        _write_record(folder, record, earlier | new)
        for name, content in files.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
        for name in {name for name, _ in earlier} - set(files):
            (folder / name).unlink()
        _write_record(folder, record, new)


@contextmanager
def _reporting(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LexgraphError(f"Cannot write to {folder}: {error.strerror or error}") from None


def _replaceable(folder: Path, wanted: Iterable[str]) -> set[tuple[str, str]]:
    """An earlier run's files, once it is clear that no other file has a wanted name."""
    earlier = _intact(folder)
    if taken := sorted(n for n in set(wanted) - {name for name, _ in earlier} if (folder / n).exists()):
        raise _in_the_way(folder, ", ".join(taken))
    return earlier


def _intact(folder: Path) -> set[tuple[str, str]]:
    """The name and checksum of each file that an earlier run wrote and nobody has changed."""
    if not (folder / RECORD).exists():
        return set()
    try:
        listed = {(file["name"], file["sha256"]) for file in json.loads((folder / RECORD).read_bytes())["files"]}
    except (ValueError, LookupError, TypeError):
        raise _in_the_way(folder, RECORD) from None
    names = {name for name, _ in listed}
    present = (path for path in folder.iterdir() if path.name in names and path.is_file())
    return listed & {(path.name, _checksum(path.read_bytes())) for path in present}


def _write_record(folder: Path, record: Mapping[str, Any], files: set[tuple[str, str]]) -> None:
    listed = [{"name": name, "sha256": checksum} for name, checksum in sorted(files)]
    with replacing(folder / RECORD) as draft:
        draft.write_text(json.dumps({**record, "files": listed}, indent=2) + "\n")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _in_the_way(folder: Path, names: str) -> LexgraphError:
    return LexgraphError(
        f"The study would overwrite {names} in {folder}, which it did not write or which you have "
        "changed since. Nothing was written. Move what you want to keep, or name another folder with -o."
    )
