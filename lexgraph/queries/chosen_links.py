"""The links that the user has set or cut. Their nodes belong to no edition, so they outlive reloads."""

from collections.abc import Callable, Sequence
from typing import Any

from lexgraph.graph.catalogue import Catalogue
from lexgraph.graph.connection import Graph
from lexgraph.model.links import ChosenLink, SenseKey
from lexgraph.queries.snapshot import Snapshot

_CHOSEN = """
MATCH (c:ChosenLink {dataset: $dataset}) WHERE $words IS NULL OR c.word IN $words
RETURN c.word, c.sense, c.parent, c.note ORDER BY c.made, c.word"""


def chosen_links(snapshot: Snapshot, dataset: str, words: Sequence[str] | None = None) -> list[ChosenLink]:
    """The choices for these words, spelt exactly, or for all, in the order in which they were made."""
    return list(map(_chosen, snapshot.read(_CHOSEN, dataset=dataset, words=words)))


def chosen_for_load(graph: Graph, dataset: str) -> Callable[[], list[ChosenLink]]:
    """A function that reads a dataset's choices when a load comes to its edges."""
    return lambda: chosen_links(Snapshot(graph, Catalogue()), dataset)


def _chosen(row: Sequence[Any]) -> ChosenLink:
    word, sense, parent, note = row
    return ChosenLink(word, SenseKey(*sense), SenseKey(*parent) if parent else None, note)
