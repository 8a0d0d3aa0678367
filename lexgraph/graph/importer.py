"""The route into a new store: CSV files, and Neo4j's offline importer."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lexgraph.graph import java
from lexgraph.graph.parts import Part, one_ahead
from lexgraph.graph.store import Store
from lexgraph.progress import say

_TYPES = {pa.string(): "string", pa.float32(): "float", pa.float64(): "double", pa.bool_(): "boolean"}
_ROWS_AT_ONCE = 8_192


def import_parts(store: Store, parts: Iterable[Part], words: int) -> None:
    """`words` is how many distinct words the parts have."""
    files = _Files(store.folder / "import", words)
    for part in one_ahead(parts):
        files.add(part)
    files.add_words()
    say("Importing...")
    java.administer(
        store.folder,
        "import the dataset",
        *("database", "import", "full", "neo4j", "--id-type=actual", "--multiline-fields=false"),
        *files.arguments,
    )
    shutil.rmtree(files.folder)


class _Files:
    """Nodes get the store's own ids, which spares the importer a map. It needs them in order: words first."""

    def __init__(self, folder: Path, words: int) -> None:
        folder.mkdir()
        self.folder = folder
        self.arguments: list[str] = []
        self._words: dict[str, int] = {}
        self._next = words

    def add(self, part: Part) -> None:
        ids = {"Word": np.array([self._words.setdefault(word, len(self._words)) for word in part.words])}
        for label, table in part.nodes.items():
            ids[label] = np.arange(self._next, self._next + len(table))
            self._next += len(table)
            self._write(f"--nodes={label}", {":ID": ids[label]}, table)
        for edges in part.edges:
            ends = {
                ":START_ID": ids[edges.source][edges.table["source"].to_numpy()],
                ":END_ID": ids[edges.target][edges.table["target"].to_numpy()],
            }
            self._write(f"--relationships={edges.type}", ends, edges.table.select(edges.properties))

    def add_words(self) -> None:
        names = pa.table({"name": list(self._words), "folded": [word.casefold() for word in self._words]})
        self._write("--nodes=Word", {":ID": np.arange(len(names))}, names)
        self.arguments.insert(0, self.arguments.pop())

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
