"""Slow results, kept in files beside the graph. Each can be made again, so losing one costs only time."""

import hashlib
import shutil
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import orjson

from lexgraph import places
from lexgraph.graph.connection import Graph
from lexgraph.model.datasets import Dataset
from lexgraph.progress import say

Values = dict[str, Any]
"""Arrays, and anything that JSON holds, by name."""

_JSON = "json"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


class Derived:
    """The files of one load of a dataset. A result is used only by the release that made it, on the same `basis`."""

    def __init__(self, graph: Graph, dataset: Dataset, basis: str = "") -> None:
        self._folder = _root(graph) / _folder_name(dataset)
        self._key = f"{version('lexgraph')} {basis}"

    def get(self, name: str, make: Callable[[], Values]) -> Values:
        if (values := self._read(name)) is None:
            self._write(name, values := make())
        return values

    def _read(self, name: str) -> Values | None:
        file = self._folder / f"{name}.npz"
        with suppress(OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile), np.load(file) as kept:
            if kept["key"] == self._key:
                arrays = {name: kept[name] for name in kept if name not in ("key", _JSON)}
                return arrays | dict(orjson.loads(kept[_JSON].data))
        return None

    def _write(self, name: str, values: Values) -> None:
        arrays: Values = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        others = as_json({name: value for name, value in values.items() if name not in arrays})
        arrays |= {"key": self._key, _JSON: np.frombuffer(others, np.uint8)}
        try:
            # A dataset's licence may forbid others to read it.
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(exist_ok=True)
            with TemporaryDirectory(dir=self._folder) as draft:
                np.savez(Path(draft, "draft.npz"), **arrays)
                Path(draft, "draft.npz").replace(self._folder / f"{name}.npz")
        except OSError as error:
            say(f"A result could not be kept in {self._folder}, so it will be made again: {error.strerror}")


def until_next_write(graph: Graph, dataset: Dataset, name: str, make: Callable[[], Values]) -> Values:
    """A result that any edit might change. It is kept only for lexgraph's own server."""
    # The state is taken first, so a write during `make` leaves what is kept out of date.
    state = graph.state()
    return Derived(graph, dataset, state).get(name, make) if state else make()


def as_json(value: Any) -> bytes:
    """A named tuple becomes a list. Any other value that JSON lacks, which only an edit can give, becomes text."""
    return orjson.dumps(value, default=lambda other: list(other) if isinstance(other, tuple) else str(other))


def as_columns(rows: Iterable[Sequence[Any]]) -> list[Any]:
    """Columns are far quicker than rows to read again."""
    return list(zip(*rows, strict=True))


def as_rows(kind: Any, columns: Sequence[Sequence[Any]]) -> list[Any]:
    """The named tuples of a kind that `as_columns` was given."""
    return list(map(kind._make, zip(*columns, strict=True)))


def forget_all_but(graph: Graph, datasets: Iterable[Dataset]) -> None:
    """Delete the files of whatever was dropped or replaced."""
    wanted = set(map(_folder_name, datasets))
    for folder in _root(graph).glob("*"):
        if folder.name not in wanted:
            shutil.rmtree(folder, ignore_errors=True)


def _root(graph: Graph) -> Path:
    if graph.server:
        return graph.server.folder / "derived"
    return places.cache() / "derived" / digest(as_json([graph.address.uri, graph.address.database]))


def _folder_name(dataset: Dataset) -> str:
    return digest(as_json([dataset.name, dataset.edition, dataset.loaded]))
