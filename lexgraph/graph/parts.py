"""A dataset's nodes and edges as tables, the one form that both routes into the graph take."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexgraph.graph.tables import Table, first_value, length
from lexgraph.model.datasets import Dataset
from lexgraph.model.spaces import Ints


class Edges(NamedTuple):
    type: str
    source: str
    target: str
    """The labels at its ends."""
    starts: Ints
    ends: Ints
    """The rows of those ends among the part's words or nodes."""
    properties: Table


class Part(NamedTuple):
    """A piece of a dataset that no edge leaves. Its words are shared with the rest of the graph."""

    words: Sequence[str]
    nodes: dict[str, Table]
    """The properties of its nodes, by label. A column `vector` is stored as float32."""
    edges: Sequence[Edges]


class Incoming(NamedTuple):
    """A dataset about to be written, with enough of its size to choose a route and check the disk."""

    dataset: Dataset
    parts: Iterable[Part]
    part_count: int
    nodes: int
    edges: int
    numbers: int = 0
    """How many numbers its nodes hold in lists."""
    text: int = 0
    """How many bytes of long texts they hold."""


@dataclass
class Tally:
    """Stamps parts with their dataset as they pass, and keeps count of what they hold."""

    dataset: Dataset
    nodes: int = 0
    edges: int = 0
    ends: int = 0
    properties: set[str] = field(default_factory=set)

    def stamp(self, parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            nodes = {label: self._stamped(table) for label, table in part.nodes.items()}
            for label, table in nodes.items():
                self.nodes += length(table)
                self._note(label, table)
            for edges in part.edges:
                self.edges += len(edges.starts)
                self.ends += len(edges.starts) * (2 - (edges.source, edges.target).count("Word"))
                self._note(edges.type, edges.properties)
            yield part._replace(nodes=nodes)

    def _stamped(self, table: Table) -> Table:
        count = length(table)
        return {**table, "dataset": [self.dataset.name] * count, "edition": np.full(count, self.dataset.edition)}

    def _note(self, owner: str, table: Table) -> None:
        self.properties.update(f"{owner}.{name}" for name, column in table.items() if first_value(column) is not None)

    def result(self) -> Dataset:
        return self.dataset._replace(
            nodes=self.nodes, edges=self.edges, ends=self.ends, properties=tuple(sorted(self.properties))
        )


def one_ahead[T](batches: Iterable[T]) -> Iterator[T]:
    remaining = iter(batches)
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(lambda: next(remaining, None))
        while (batch := coming.result()) is not None:
            coming = thread.submit(lambda: next(remaining, None))
            yield batch
