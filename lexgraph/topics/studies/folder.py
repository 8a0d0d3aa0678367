"""Writes a study's results to a folder without destroying another study's results or the user's files.

study.json names the study and lists each file with its checksum. A file is replaced or removed only if it still
has that checksum, and only by the same study, unless the user gives --force.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.output.files import atomic_write
from lexgraph.output.formats import readable

RECORD, PAGE = "study.json", "index.html"
_MEASUREMENTS = "words.csv"
"""A study's statistics all follow from this table, so a reload that leaves it unchanged has changed nothing."""


class _EarlierRun(NamedTuple):
    """What study.json says about the run that wrote it."""

    study: str
    parameters: dict[str, Any]
    datasets: list[dict[str, Any]]
    files: set[tuple[str, str]]
    """The name and checksum of each listed file that is still there."""


def check_folder(folder: Path, record: Mapping[str, Any], names: Iterable[str], force: bool) -> None:
    """Refuse a folder that cannot be written, that holds another study, or where `names` are a user's files."""
    with _reporting_os_errors(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise OSError(f"{nearest} {'may not be written' if nearest.is_dir() else 'is not a folder'}")
        earlier, wanted = _read_record(folder), {PAGE, *names}
        if earlier:
            difference = _difference(earlier, record)
            if difference is None:
                wanted |= {name for name, _ in earlier.files}
            elif not force:
                raise _another_study_error(folder, difference)
        _replaceable(folder, earlier, wanted)


def write_folder(folder: Path, files: Mapping[str, bytes], record: Mapping[str, Any], force: bool) -> None:
    """Write the files and their record, and remove those that an earlier run left."""
    new = {(name, _checksum(content)) for name, content in files.items()}
    with _reporting_os_errors(folder):
        earlier = _read_record(folder)
        if earlier and not force and (why := _difference(earlier, record) or _changed_data(earlier, record, new)):
            raise _another_study_error(folder, why)
        old = _replaceable(folder, earlier, files)
        # A run that is cut short leaves old and new files, and the next must know both.
        _write_record(folder, record, old | new)
        for name, content in files.items():
            with atomic_write(folder / name) as draft:
                draft.write_bytes(content)
        for name in {name for name, _ in old} - set(files):
            (folder / name).unlink()
        _write_record(folder, record, new)


@contextmanager
def _reporting_os_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LexgraphError(f"Cannot write to {folder}: {error.strerror or error}") from None


def _read_record(folder: Path) -> _EarlierRun | None:
    """Read study.json. Return None if it is absent, or if all the files that it lists are."""
    if not (folder / RECORD).exists():
        return None
    present = {path.name for path in folder.iterdir() if path.is_file()}
    try:
        record = json.loads((folder / RECORD).read_bytes())
        files = {(file["name"], file["sha256"]) for file in record["files"] if file["name"] in present}
        earlier = _EarlierRun(record["study"], dict(record["parameters"]), list(map(dict, record["datasets"])), files)
    except ValueError, LookupError, TypeError:
        raise _overwrite_error(folder, RECORD) from None
    return earlier if files else None


def _difference(earlier: _EarlierRun, record: Mapping[str, Any]) -> str | None:
    """Describe how the earlier study differs from this one, if it does, by the parameters that it recorded."""
    if earlier.study != record["study"]:
        return f"“{earlier.study}”"
    if _sources(earlier.datasets) != _sources(record["datasets"]):
        return "this one on " + " and ".join(f"{name} from {source}" for name, source in _sources(earlier.datasets))
    for name, value in earlier.parameters.items():
        if record["parameters"].get(name) != value:
            if name.endswith("checksum"):
                return f"this one with other {name.removesuffix('_checksum')}"
            return f"this one with {name} = {'none' if value is None else readable(value)}"
    return None


def _changed_data(earlier: _EarlierRun, record: Mapping[str, Any], new: set[tuple[str, str]]) -> str | None:
    """Describe the difference if a dataset has been reloaded and now gives other measurements."""
    loads = [dataset.get("loaded") for dataset in earlier.datasets]
    reloaded = [dataset["name"] for dataset in record["datasets"] if dataset["loaded"] not in loads]
    measured = {file for file in earlier.files if file[0] == _MEASUREMENTS}
    if reloaded and not measured & new:
        return f"this one before a reload changed {' or '.join(reloaded)}"
    return None


def _sources(datasets: Iterable[Mapping[str, Any]]) -> list[tuple[str, str]]:
    return sorted((str(dataset.get("name")), str(dataset.get("source"))) for dataset in datasets)


def _replaceable(folder: Path, earlier: _EarlierRun | None, wanted: Iterable[str]) -> set[tuple[str, str]]:
    """Return the earlier run's unedited files. Raise if any other file has one of the `wanted` names."""
    listed = earlier.files if earlier else set()
    intact = {(name, checksum) for name, checksum in listed if _checksum((folder / name).read_bytes()) == checksum}
    if taken := sorted(n for n in set(wanted) - {name for name, _ in intact} if (folder / n).exists()):
        raise _overwrite_error(folder, ", ".join(taken))
    return intact


def _write_record(folder: Path, record: Mapping[str, Any], files: set[tuple[str, str]]) -> None:
    listed = [{"name": name, "sha256": checksum} for name, checksum in sorted(files)]
    with atomic_write(folder / RECORD) as draft:
        draft.write_text(json.dumps({**record, "files": listed}, indent=2) + "\n", encoding="utf-8")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _another_study_error(folder: Path, which: str) -> LexgraphError:
    return LexgraphError(
        f"{folder} holds the results of another study ({which}). Nothing was written. Name another folder "
        "with -o, or add --force to delete those results."
    )


def _overwrite_error(folder: Path, names: str) -> LexgraphError:
    return LexgraphError(
        f"The study would overwrite {names} in {folder}, which it did not write or which you have "
        "changed since. Nothing was written. Move what you want to keep, or name another folder with -o."
    )
