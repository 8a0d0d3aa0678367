"""The route into a new store: CSV files, and Neo4j's offline importer."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lexgraph.graph import java
from lexgraph.graph.parts import Part
from lexgraph.graph.store import Store
from lexgraph.progress import say

_TYPES = {pa.string(): "string", pa.float32(): "float", pa.float64(): "double", pa.bool_(): "boolean"}
_ROWS_AT_ONCE = 8_192


def import_parts(store: Store, parts: Iterable[Part]) -> None:
    files = _Files(store.folder / "import")
    for part in parts:
        files.add(part)
    files.add_words()
    say("Importing...")
    java.administer(
        store.folder,
        "import the dataset",
        *("database", "import", "full", "neo4j", "--id-type=integer", "--multiline-fields=false"),
        *files.arguments,
    )
    shutil.rmtree(files.folder)


class _Files:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.arguments: list[str] = []
        self._words: dict[str, int] = {}
        self._next = 0

    def _new_ids(self, count: int) -> range:
        self._next += count
        return range(self._next - count, self._next)

    def add(self, part: Part) -> None:
        new = [word for word in part.words if word not in self._words]
        self._words.update(zip(new, self._new_ids(len(new)), strict=True))
        ids = {"Word": np.array([self._words[word] for word in part.words])}
        for label, table in part.nodes.items():
            ids[label] = np.array(self._new_ids(len(table)))
            self._write(f"--nodes={label}", {":ID": ids[label]}, table)
        for edges in part.edges:
            ends = {
                ":START_ID": ids[edges.source][edges.table["source"].to_numpy()],
                ":END_ID": ids[edges.target][edges.table["target"].to_numpy()],
            }
            self._write(f"--relationships={edges.type}", ends, edges.table.select(edges.properties))

    def add_words(self) -> None:
        names = pa.table({"name": list(self._words), "folded": [word.casefold() for word in self._words]})
        self._write("--nodes=Word", {":ID": np.array(list(self._words.values()))}, names)

    def _write(self, option: str, ids: dict[str, np.ndarray], properties: pa.Table) -> None:
        kept = {
            f"{name}:{_type_name(column.type)}": column
            for name, column in zip(properties.column_names, properties.columns, strict=True)
            if column.null_count < len(column)
        }
        table = pa.table({**ids, **kept})
        if not len(table):
            return
        file = self.folder / f"{len(self.arguments)}.csv"
        self.arguments.append(f"{option}={self.folder.name}/{file.name}")
        with pa.OSFile(str(file), "wb") as sink:
            sink.write((",".join(table.column_names) + "\n").encode())
            for batch in table.to_batches(_ROWS_AT_ONCE):
                flat = pa.record_batch([_flat(column) for column in batch.columns], names=table.column_names)
                csv.write_csv(flat, sink, csv.WriteOptions(include_header=False, batch_size=_ROWS_AT_ONCE))


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind))


def _type_name(kind: pa.DataType) -> str:
    if _is_list(kind):
        return _type_name(kind.value_type) + "[]"
    return "long" if pa.types.is_integer(kind) else _TYPES[kind]


def _flat(column: pa.Array) -> pa.Array:
    return pc.binary_join(column.cast(pa.list_(pa.string())), ";") if _is_list(column.type) else column
