"""A folder of results that a later run replaces, and that may hold a user's files too.

Its record lists each file with a checksum. Only a file that still matches is ours to replace or remove.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from lexgraph.errors import LexgraphError
from lexgraph.output.files import replacing

RECORD = "study.json"


def check_folder(folder: str | PathLike[str] | None) -> None:
    """Refuse, before a long study starts, a folder that cannot be made or written."""
    if folder is not None:
        nearest = next(
            path for path in (Path(folder), *Path(folder).absolute().parents) if os.path.exists(path)
        )  # noqa: PTH110
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            cause = "may not be written" if nearest.is_dir() else "is a file, not a folder"
            raise LexgraphError(f"Cannot write to {folder}: {nearest} {cause}.")


def write_folder(folder: Path, files: Mapping[str, bytes], record: Mapping[str, Any]) -> None:
    """Write the files and their record, and remove those that an earlier run left."""
    new = {(name, _checksum(content)) for name, content in files.items()}
    try:
        earlier = _intact(folder)
        ours = {name for name, _ in earlier}
        if taken := sorted(name for name in files if name not in ours and (folder / name).exists()):
            raise _in_the_way(folder, ", ".join(taken))
        # A run that is cut short leaves old and new files, and the next must know both.
        _write_record(folder, record, earlier | new)
        for name, content in files.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
        for name in ours - set(files):
            (folder / name).unlink()
        _write_record(folder, record, new)
    except OSError as error:
        raise LexgraphError(f"Cannot write to {folder}: {error.strerror or error}") from None


def _intact(folder: Path) -> set[tuple[str, str]]:
    """The name and checksum of each file that an earlier run wrote and nobody has changed."""
    if not (folder / RECORD).exists():
        return set()
    try:
        listed = {
            (file["name"], file["sha256"]) for file in json.loads((folder / RECORD).read_bytes())["files"]
        }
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
