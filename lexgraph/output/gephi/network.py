"""A drawn graph that may change over time, apart from any file format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, NamedTuple

from lexgraph.output.answer import Answer

Spell = tuple[int, int | None]
"""A run of years, both ends included. An end of None is still open."""
Columns = Mapping[str, Literal["string", "integer", "double", "timed"]]
"""A timed value is a dict from spell to number."""

PALETTE = ("#56b4e9", "#e69f00", "#4cc29b", "#cc79a7", "#e8d94a", "#ec8551", "#9d9be8", "#a6c85a")
NEUTRAL = "#b8c0c8"


class Node(NamedTuple):
    id: str
    label: str
    x: float
    y: float
    size: float
    colour: str
    spells: Sequence[Spell]
    values: Mapping[str, Any]


class Edge(NamedTuple):
    """Gephi merges parallel edges, so a source and a target have at most one. Its values include `weight`."""

    source: str
    target: str
    spells: Sequence[Spell]
    values: Mapping[str, Any]


@dataclass(repr=False, kw_only=True)
class Network(Answer):
    """Nodes and edges are made as they are written, so each can be read once."""

    node_columns: Columns
    edge_columns: Columns
    nodes: Iterable[Node]
    edges: Iterable[Edge]
    has_history: bool = True

    @property
    def description(self) -> str:
        return f"{self.title}. From {self.source}."


def values_of(item: Node | Edge, columns: Columns, dynamic: bool) -> Iterator[tuple[str, Any]]:
    """Each column's value, or None. Where a file has no time, a timed value is the mean over its spells."""
    for name, kind in columns.items():
        value = item.values.get(name)
        if kind == "timed":
            value = (value if dynamic else fmean(value.values())) if value else None
        yield name, value


def merged(spells: Iterable[Spell]) -> list[Spell]:
    """The same years as spells that do not overlap, as Gephi requires.

    >>> merged([(1500, 1600), (1000, 1150), (1600, None), (1700, 1800)])
    [(1000, 1150), (1500, None)]
    """
    result: list[Spell] = []
    for start, end in sorted(spells, key=lambda spell: spell[0]):
        if not result or (result[-1][1] is not None and start > result[-1][1]):
            result.append((start, end))
        elif result[-1][1] is not None and (end is None or end > result[-1][1]):
            result[-1] = (result[-1][0], end)
    return result
