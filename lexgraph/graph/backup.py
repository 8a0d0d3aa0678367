"""Backups are Neo4j's own dump files, so they hold everything, and Neo4j's other tools read them."""

import shutil
from contextlib import closing
from pathlib import Path

from lexgraph.errors import InputError, LexgraphError, ServerError
from lexgraph.graph import java
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.copying import copy_graph
from lexgraph.graph.derived import forget_all_but
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.server import Server
from lexgraph.graph.sweep import sweep


def dump(graph: Graph, target: Path, spare_home: Path) -> None:
    """Write the whole graph to a file. Someone else's server is first copied to a private one in a spare home."""
    with sole_writer(graph):
        with locked(graph):
            # A backup that is made before a migration can still be opened by the older release.
            sweep(graph, migrating=False)
            if not graph.server:
                return _dump_a_copy(graph, target, Server(spare_home))
        _dump(graph.server, target)
        graph.server.start()
        return None


def _dump(server: Server, target: Path) -> None:
    with server.staging() as scratch, server.paused() as store:
        target_option = f"--to-path=../{scratch.folder.name}"
        java.administer(store.folder, "dump the graph", "database", "dump", "neo4j", target_option)
        shutil.move(scratch.folder / "neo4j.dump", target)


def _dump_a_copy(graph: Graph, target: Path, spare: Server) -> None:
    with spare.writing(), closing(Graph(spare)) as copy:
        spare.erase()
        try:
            copy_graph(graph, copy)
            _dump(spare, target)
        finally:
            spare.erase()


def restore_dump(graph: Graph, server: Server, file: Path, force: bool) -> None:
    """Open the backup in a store of its own, check it, and only then put it in the graph's place."""
    with file.open("rb") as content, sole_writer(graph), server.staging() as store:
        _refuse_to_replace(graph, force)
        try:
            java.administer(store.folder, "read it", "database", "load", "neo4j", "--from-stdin", source=content)
        except ServerError as error:
            raise InputError(file, f"is not a whole backup. Nothing was changed. {error}") from None
        server.freeze()
        _refuse_to_replace(graph, force)
        with closing(Graph(server.address(store.start()))) as restored:
            try:
                read_catalogue(restored)
            except LexgraphError as error:
                raise InputError(file, str(error)) from None
        server.swap()
        forget_all_but(graph, ())


def _refuse_to_replace(graph: Graph, force: bool) -> None:
    if not force and graph.read("MATCH (n) WHERE NOT n:Lexgraph RETURN 1 LIMIT 1"):
        raise LexgraphError(
            "Restoring replaces the whole graph, and this one is not empty. Nothing was changed. "
            "Restore into another LEXGRAPH_HOME, or add --force."
        )
