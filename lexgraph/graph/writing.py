"""Adds, replaces and drops datasets, all or nothing, by the quicker of two routes.

In place: write a new edition through Bolt, publish it, and sweep the old one.
Rebuilding, on a private server: import the new edition and the rest of the graph into an empty
store, and swap the stores. Neo4j's importer is ten times as fast as Bolt, but only makes new stores.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

import numpy as np

from lexgraph.errors import LexgraphError, ServerError
from lexgraph.graph import catalogue, checksums
from lexgraph.graph.bolt import write_parts
from lexgraph.graph.carrying import carry
from lexgraph.graph.catalogue import Catalogue, read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.copying import copy_graph
from lexgraph.graph.derived import forget_all_but
from lexgraph.graph.edits import EditsError, find_deletions, find_edits, refusal
from lexgraph.graph.importer import Import
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.parts import Incoming, Part, Tally
from lexgraph.graph.server import Server
from lexgraph.graph.stored import Baseline, forget_baseline, keep_baseline, kept_baseline
from lexgraph.graph.sweep import sweep
from lexgraph.model.choices import Route
from lexgraph.model.datasets import Dataset
from lexgraph.progress import say, track

_FORMAT_1_THESAURUS_TERMS = (
    "As its source's. The Historical Thesaurus of English is © University of Glasgow: not for redistribution."
)
"""The licence that format 1 gave every table of senses. A reload words it otherwise, and loses no edit by that."""

_COUNT = "RETURN COUNT { () }, COUNT { ()-[]->() }"

Rebuild = Callable[[Dataset], Incoming | None]
"""Lays a stored dataset out afresh from its own values, if that can be done."""


def write_dataset(graph: Graph, new: Incoming, force: bool, route: Route = "auto") -> tuple[Catalogue, Catalogue]:
    """Put a dataset in place of any of its name, and drop that one's control. Returns the old and new catalogues."""
    return _replace(graph, lambda before: _Change(graph, before, new.dataset.name, new, force), route)


def drop_dataset(graph: Graph, name: str, force: bool, lay_out_again: Rebuild) -> Catalogue:
    """Delete a dataset and its control. One stored without checksums is compared with `lay_out_again` of it."""
    return _replace(graph, lambda before: _Change(graph, before, name, None, force, lay_out_again), "auto")[1]


def _replace(graph: Graph, plan: Callable[[Catalogue], _Change], route: Route) -> tuple[Catalogue, Catalogue]:
    with sole_writer(graph):
        with locked(graph) as check_lock:
            change = plan(sweep(graph))
            if change.new:
                change.check_nodes()
            server = graph.server if _choose_route(graph, change, route) == "bulk" else None
            if not server:
                after = change.in_place(check_lock)
        if server:
            after = change.rebuild(server)
        forget_all_but(graph, after.datasets)
    return change.before, after


class _Change:
    """One load, reload or drop. `old` is what it removes, and `new` what it writes."""

    def __init__(
        self,
        graph: Graph,
        before: Catalogue,
        name: str,
        new: Incoming | None,
        force: bool,
        lay_out_again: Rebuild | None = None,
    ) -> None:
        if new:
            before.check_replaceable(new.dataset, force)
        self.graph, self.before, self.new, self.force, self.lay_out_again = graph, before, new, force, lay_out_again
        self.old = before.with_control(name if new else before.find(name).name)
        self.tally = Tally(new.dataset._replace(edition=before.editions + 1)) if new else None
        self.checksums = [checksums.of_dataset(new.dataset)] if new else []

    def check_nodes(self) -> None:
        """A quick first look, so that most refusals come before the long work."""
        for old in [] if self.force else self.old:
            baseline = kept_baseline(self.graph, old.edition)
            # The refusal names every edit, so it comes from the whole check.
            if baseline and find_edits(self.graph, old, baseline, self._drops(old), edges=False):
                self.check()

    def check(self) -> list[Baseline]:
        """Refuse to destroy any edit. Gives a baseline for each old edition that was stored without one."""
        made = []
        for old in [] if self.force else self.old:
            baseline = kept_baseline(self.graph, old.edition)
            stand_in = None if baseline else self._stand_in(old)
            edits = find_edits(self.graph, old, baseline or stand_in, self._drops(old))
            if baseline:
                find_deletions(self.graph, baseline, edits)
            if edits:
                raise refusal(self.graph, edits, not self.new, is_certain=not stand_in)
            if not baseline:
                made.append(Baseline(old.edition, np.sort(np.concatenate(edits.checksums)), old.properties))
        return made

    def _drops(self, old: Dataset) -> bool:
        return not self.new or old.name != self.new.dataset.name

    def _stand_in(self, old: Dataset) -> Baseline | None:
        """What to compare a dataset with that has no checksums. Nothing is lost if a reload writes it all again."""
        if not self._drops(old):
            new = self._new_baseline()
            if self.new and old.source == self.new.dataset.source and old.licence == _FORMAT_1_THESAURUS_TERMS:
                return new._replace(checksums=np.sort(np.concatenate([new.checksums, checksums.of_dataset(old)])))
            return new
        if not (self.lay_out_again and (again := self.lay_out_again(old))):
            return None
        found = [each for part in Tally(old).stamp(again.parts) for each in checksums.of_part(part)]
        return Baseline(old.edition, np.sort(np.concatenate([checksums.of_dataset(old), *found])), old.properties)

    def _parts(self) -> Iterator[Part]:
        if self.new and self.tally:
            doing = f"Writing {self.new.dataset.name}"
            for part in self.tally.stamp(track(self.new.parts, doing, self.new.part_count)):
                self.checksums += checksums.of_part(part)
                yield part

    def _new_baseline(self) -> Baseline:
        assert self.tally
        dataset = self.tally.result()
        return Baseline(dataset.edition, np.sort(np.concatenate(self.checksums)), dataset.properties)

    def _commit(self, graph: Graph) -> Catalogue:
        if self.tally:
            keep_baseline(graph, self._new_baseline())
            catalogue.publish(graph, self.before, self.tally.result())
        else:
            catalogue.withdraw(graph, self.before, self.old[0])
        # Without its baseline, an edition is swept with whatever was added to it.
        for old in self.old if self.force else []:
            forget_baseline(graph, old.edition)
        return sweep(graph)

    def in_place(self, check_lock: Callable[[], object]) -> Catalogue:
        if self.tally:
            catalogue.reserve_edition(self.graph, self.tally.dataset.edition)
        write_parts(self.graph, self._parts())
        try:
            for baseline in self.check():
                keep_baseline(self.graph, baseline)
        except EditsError:
            sweep(self.graph)
            raise
        check_lock()
        return self._commit(self.graph)

    def rebuild(self, server: Server) -> Catalogue:
        with server.staging() as store:
            files = Import(store, self.new.dataset.words if self.new else 0)
            files.add_parts(self._parts())
            say("Rebuilding the graph, which is closed to writes until this ends...")
            server.freeze()
            # Nothing keeps out a lexgraph that reaches this server by --uri meanwhile.
            if read_catalogue(self.graph) != self.before:
                raise LexgraphError("Another command changed the datasets meanwhile. Run this one again.")
            self.check()
            remainder = carry(self.graph, files, without=[old.edition for old in self.old])
            with store.abandoned_if_full():
                files.run()
                with closing(Graph(server.address(store.start()))) as rebuilt:
                    if tuple(rebuilt.read(_COUNT)[0]) != (files.nodes, files.edges):
                        raise ServerError("The imported graph is not whole, so it was discarded. Nothing was changed.")
                    copy_graph(self.graph, rebuilt, remainder)
                    after = self._commit(rebuilt)
            server.swap()
        return after


def _choose_route(graph: Graph, change: _Change, route: Route) -> Literal["bolt", "bulk"]:
    server = graph.server
    if not server:
        if route == "bulk":
            raise LexgraphError("The bulk route needs lexgraph's own server. Leave out --route or --uri.")
        return "bolt"
    new = Size(change.new.nodes, change.new.edges, change.new.numbers, change.new.text) if change.new else Size()
    old = Size(sum(each.nodes for each in change.old), sum(each.edges for each in change.old))
    nodes, edges = graph.read(_COUNT)[0]
    quicker = rebuilding_is_quicker(new, old, Size(nodes - old.nodes, edges - old.edges))
    options = {"auto": (quicker, not quicker), "bolt": (False,), "bulk": (True,)}[route]
    needs = {rebuilding: room_needed(server, new, old, rebuilding) for rebuilding in options}
    for rebuilding, needed in needs.items():
        if not needed or has_room(server, needed):
            return "bulk" if rebuilding else "bolt"
    raise no_room(server, min(needs.values()), new)


class Size(NamedTuple):
    nodes: int = 0
    edges: int = 0
    numbers: int = 0
    text: int = 0

    @property
    def stored(self) -> int:
        """Bytes in a store, indexes included."""
        return 450 * self.nodes + 78 * self.edges + 5 * self.numbers + self.text

    @property
    def written(self) -> int:
        """Bytes as the importer's input."""
        return 150 * self.nodes + 37 * self.edges + 11 * self.numbers + self.text


def rebuilding_is_quicker(new: Size, old: Size, kept: Size) -> bool:
    """Whether to import `new` and copy `kept` beside it, or to write `new` and delete `old` in place."""
    in_place = (new.nodes + old.nodes) / 20e3 + (new.edges + old.edges) / 110e3 + new.numbers / 3e6 + new.text / 100e6
    imported = new.nodes / 150e3 + new.edges / 1e6 + new.numbers / 5e6 + new.text / 35e6
    return 25 + imported + kept.nodes / 40e3 + kept.edges / 200e3 < in_place


def room_needed(server: Server, new: Size, old: Size, rebuilding: bool) -> int:
    if rebuilding:
        return new.stored + max(new.written, server.store.size() - old.stored)
    # Until the next checkpoint, the transaction log holds each record too, before and after.
    return new.stored + min(3 * new.stored, 4 << 30)


def has_room(server: Server, needed: int) -> bool:
    return needed + (32 << 20) <= shutil.disk_usage(server.folder).free


def no_room(server: Server, needed: int, new: Size) -> LexgraphError:
    free = shutil.disk_usage(server.folder).free
    return LexgraphError(
        f"This needs {_bytes(needed + (32 << 20))} of disk while it runs ({_bytes(new.stored)} once loaded), and "
        f"{server.folder} has {_bytes(free)} free. Nothing was changed. Free some, set LEXGRAPH_HOME to a larger "
        "disk or, for vectors, load less with --decades or --top."
    )


def _bytes(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
