"""The route into a new store: CSV files, and Neo4j's offline importer."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from lexgraph.graph import java
from lexgraph.graph.parts import Part, one_ahead
from lexgraph.graph.store import Store
from lexgraph.graph.tables import Column, Table, as_list, batches, first_value, length
from lexgraph.model.spaces import Ints
from lexgraph.progress import say

_TYPES = {"U": "string", "b": "boolean", "i": "long", "u": "long", "f": "double"}
"""By numpy's letter for each kind of value."""
_VALUES_AT_ONCE = 5_000
"""Few, as Python's lock is held while they are formatted, and the search for neighbours needs it meanwhile."""


class Import:
    """The input of one run of the importer.

    Nodes get the store's own ids, which spares the importer a map. It needs them in order, so the first `words`
    ids are set aside for the distinct words of the parts.
    """

    def __init__(self, store: Store, words: int) -> None:
        self._store, self._folder = store, store.folder / "import"
        self._folder.mkdir()
        self._arguments: list[str] = []
        self._latest: dict[str, tuple[str, Path]] = {}
        """For nodes, and for each type of edge: the option and header of the latest file, and that file."""
        self.nodes, self.edges = words, 0
        self.words: dict[str, int] = {}
        """The id of each word of the parts."""

    def add_parts(self, parts: Iterable[Part]) -> None:
        for part in one_ahead(parts):
            ids = {"Word": np.array([self.words.setdefault(word, len(self.words)) for word in part.words], int)}
            ids |= {label: self.add_nodes([label], table) for label, table in part.nodes.items()}
            for type, source, target, starts, ends, properties in part.edges:
                self.add_edges(type, ids[source][starts], ids[target][ends], properties)

    def add_nodes(self, labels: Sequence[str], table: Table) -> Ints:
        """Gives their ids."""
        ids = np.arange(self.nodes, self.nodes + length(table))
        self.nodes += len(ids)
        self._write(f"--nodes={':'.join(labels)}", {":ID": ids}, table)
        return ids

    def add_edges(self, type: str, starts: Ints, ends: Ints, table: Table) -> None:
        self.edges += len(starts)
        self._write(f"--relationships={type}", {":START_ID": starts, ":END_ID": ends}, table)

    def run(self) -> None:
        others, self._arguments, self._latest = self._arguments, [], {}
        names = {"name": list(self.words), "folded": [word.casefold() for word in self.words]}
        self._write("--nodes=Word", {":ID": np.arange(len(self.words))}, names)
        if arguments := self._arguments + others:
            say("Importing...")
            options = ("--id-type=actual", "--multiline-fields=false")
            command = ("database", "import", "full", "neo4j", *options, *arguments)
            java.administer(self._store.folder, "import the dataset", *command)
        shutil.rmtree(self._folder)

    def _write(self, option: str, ids: Table, properties: Table) -> None:
        if not length(ids):
            return
        examples = {name: first_value(column) for name, column in properties.items()}
        typed = {f"{name}:{_type(value)}": properties[name] for name, value in examples.items() if value is not None}
        width = len(ids) + sum(map(np.size, examples.values()))
        header = ",".join([*ids, *typed]) + "\n"
        # Each file costs the importer time, so one is continued where the order of the nodes allows.
        kind = "nodes" if ":ID" in ids else option
        if kind not in self._latest or self._latest[kind][0] != option + header:
            file = self._folder / f"{len(list(self._folder.iterdir()))}.csv"
            file.write_bytes(header.encode())
            self._arguments.append(f"{option}={self._folder.name}/{file.name}")
            self._latest[kind] = option + header, file
        with self._latest[kind][1].open("ab") as lines:
            for batch in batches({**ids, **typed}, 1 + _VALUES_AT_ONCE // width):
                lines.write(b"\n".join(map(b",".join, zip(*map(_cells, batch.values()), strict=True))) + b"\n")


def _type(value: Any) -> str:
    array = np.asarray(value)
    return ("float" if array.dtype == np.float32 else _TYPES[array.dtype.kind]) + "[]" * array.ndim


def _cells(column: Column) -> list[bytes]:
    """A missing value is an empty cell. Lists hold numbers, and are not empty."""
    example = first_value(column)
    if isinstance(example, str):
        return [b"" if text is None else b'"%s"' % text.replace('"', '""').encode() for text in as_list(column)]
    # JSON writes numbers and booleans as the importer reads them, and orjson is many times as fast as `str`.
    values = np.ascontiguousarray(column) if isinstance(column, np.ndarray) else column
    written = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
    if np.ndim(example):
        return written.replace(b"null", b"[]")[1:-1].replace(b",", b";").split(b"];[")
    return written.replace(b"null", b"").split(b",")
