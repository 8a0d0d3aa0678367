"""Adds, replaces and drops datasets, all or nothing, by the quicker of two routes.

In place: write a new edition through Bolt, publish it, and sweep the old one.
Rebuilding, on a private server: import the new edition into an empty store, copy the rest of the graph
there, and swap the stores. Neo4j's importer is ten times as fast as Bolt, but only makes new stores.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph import catalogue, costs
from lexgraph.graph.annotations import refuse_to_destroy
from lexgraph.graph.bolt import write_parts
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.copying import copy_graph
from lexgraph.graph.importer import import_parts
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.parts import Incoming, Part, Tally
from lexgraph.graph.server import Server
from lexgraph.graph.sweep import sweep
from lexgraph.progress import say, track
from lexgraph.records.choices import Route
from lexgraph.records.datasets import Dataset


def replace_dataset(graph: Graph, name: str, new: Incoming | None, force: bool, route: Route = "auto") -> None:
    """Put a new dataset, or none, in place of any of this name."""
    with sole_writer(graph):
        with locked(graph) as check_lock:
            sweep(graph)
            change = _Change(graph, name, new, force)
            change.check(on_edges=False)
            if _choose_route(graph, change, route) == "bolt" or not graph.server:
                return change.in_place(check_lock)
        return change.rebuild(graph.server)


class _Change:
    def __init__(self, graph: Graph, name: str, new: Incoming | None, force: bool) -> None:
        self.graph, self.new, self.force = graph, new, force
        self.before = read_catalogue(graph)
        self.old = self.before.named(name)
        self.tally = Tally(new.dataset._replace(edition=self.before.editions + 1)) if new else None
        if not (self.old or new):
            raise NotFoundError(f'There is no dataset "{name}".')
        if self.old and new and self.old.kind != new.dataset.kind:
            raise LexgraphError(f'"{name}" is a dataset of {self.old.kind}. Load this one under another --name.')

    def check(self, on_edges: bool = True) -> None:
        if self.old and not self.force:
            refuse_to_destroy(self.graph, self.old, dropping=not self.new, on_edges=on_edges)

    def _parts(self) -> Iterator[Part]:
        if self.new and self.tally:
            yield from self.tally.stamp(track(self.new.parts, f"Writing {self.new.dataset.name}", self.new.part_count))

    def _commit(self, graph: Graph) -> None:
        if self.tally:
            catalogue.publish(graph, self.tally.result())
        elif self.old:
            catalogue.withdraw(graph, self.old)

    def in_place(self, check_lock: Callable[[], object]) -> None:
        if self.tally:
            catalogue.reserve_edition(self.graph, self.tally.dataset.edition)
        write_parts(self.graph, self._parts())
        self.check()
        check_lock()
        self._commit(self.graph)
        sweep(self.graph)

    def rebuild(self, server: Server) -> None:
        with server.staging() as store:
            if self.new:
                import_parts(store, self._parts(), self.new.dataset.words)
            say("Copying the rest of the graph, which is closed to writes until this ends...")
            server.freeze()
            # Nothing keeps out a lexgraph that reaches this server by --uri during the import.
            if read_catalogue(self.graph) != self.before:
                raise LexgraphError("Another command changed the datasets meanwhile. Run this one again.")
            self.check()
            with store.abandoned_if_full(), closing(Graph(server.address(store.start()))) as rebuilt:
                copy_graph(self.graph, rebuilt, without=[self.old.edition] if self.old else [])
                self._commit(rebuilt)
                sweep(rebuilt)
            server.swap()


def _choose_route(graph: Graph, change: _Change, route: Route) -> Literal["bolt", "bulk"]:
    server = graph.server
    if not server:
        if route == "bulk":
            raise LexgraphError("The bulk route needs lexgraph's own server. Leave out --route or --uri.")
        return "bolt"
    new = costs.Size(change.new.nodes, change.new.edges, change.new.numbers) if change.new else costs.Size()
    old = _size(change.old)
    nodes, edges = graph.read("RETURN COUNT { () }, COUNT { ()-[]->() }")[0]
    quicker = costs.rebuilding_is_quicker(new, old, costs.Size(nodes - old.nodes, edges - old.edges))
    options = {"auto": (quicker, not quicker), "bolt": (False,), "bulk": (True,)}[route]
    needs = {rebuilding: costs.room_needed(server, new, old, rebuilding) for rebuilding in options}
    for rebuilding, needed in needs.items():
        if not needed or costs.has_room(server, needed):
            return "bulk" if rebuilding else "bolt"
    raise costs.no_room(server, min(needs.values()), new)


def _size(dataset: Dataset | None) -> costs.Size:
    return costs.Size(dataset.nodes, dataset.edges) if dataset else costs.Size()
