"""Deletes what no dataset shows: the editions that were superseded, dropped or left half written."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from lexgraph.graph.catalogue import Catalogue, forget_edition, read_catalogue
from lexgraph.graph.connection import Graph, QueryRefusedError, UnreadableValueError
from lexgraph.graph.lock import LockHeldError, locked, sole_writer
from lexgraph.graph.schema import FORMAT, OWNED
from lexgraph.progress import say, track

if TYPE_CHECKING:
    from lexgraph.graph.stored import Baseline, Reader

BARE_WORD = "(size(labels(w)) = 1 AND size(keys(w)) = 2 AND w.name IS NOT NULL AND w.folded IS NOT NULL)"
"""A word that lexgraph made, and that nobody has added to."""

_UNUSED_WORDS = f"""
MATCH (w:Word) WHERE COUNT {{ (w)--() }} = 0 AND {BARE_WORD}
CALL (w) {{ SET w.name = w.name WITH w WHERE COUNT {{ (w)--() }} = 0 AND {BARE_WORD} DELETE w }}
IN TRANSACTIONS OF 10000 ROWS"""

_SET_ASIDE = "MATCH (n:%s {edition: $edition}) SET n:LexgraphKept REMOVE n.edition RETURN count(n)"


class _EditedError(Exception):
    """Rolls back the deletion of a batch."""


def current_catalogue(graph: Graph) -> Catalogue:
    """Read the catalogue. First sweep, if there is need, unless a load is running or the graph is read-only."""
    catalogue = read_catalogue(graph)
    if catalogue.needs_sweep:
        with suppress(LockHeldError, QueryRefusedError), sole_writer(graph, wait=False), locked(graph, wait=False):
            return sweep(graph)
    return catalogue


def sweep(graph: Graph, migrating: bool = True) -> Catalogue:
    """Delete the unpublished editions, migrate an older format, and return the catalogue. Call it under the write lock.

    A sweep that is cut short is finished by the next.
    """
    catalogue = read_catalogue(graph)
    for edition in catalogue.unpublished:
        from lexgraph.graph.stored import forget_baseline, kept_baseline

        if baseline := kept_baseline(graph, edition):
            _delete_unedited(graph, baseline)
            forget_baseline(graph, edition)
        else:
            _delete_all(graph, edition)
        graph.run(_UNUSED_WORDS, {}, list, write=True)
        forget_edition(graph, edition)
    if migrating and catalogue.format < FORMAT:
        from lexgraph.graph.migration import migrate

        migrate(graph, catalogue.datasets)
        return read_catalogue(graph)
    return catalogue._replace(unpublished=())


def _delete_all(graph: Graph, edition: int) -> None:
    for label in OWNED:
        # A usage has some 200 edges, and a transaction holds all that it deletes in memory.
        batch = 250 if label == "Usage" else 10_000
        delete = f"MATCH (n:{label} {{edition: $edition}}) WITH n LIMIT $batch DETACH DELETE n RETURN count(*)"
        deleted = 0
        while count := graph.write(delete, edition=edition, batch=batch)[0][0]:
            deleted += count
            if deleted % (40 * batch) == 0:
                say(f"Clearing old {label} nodes: {deleted:,}")


def _delete_unedited(graph: Graph, baseline: Baseline) -> None:
    """A user may have edited the edition since it was checked, so each deletion checks again under its own locks."""
    from lexgraph.graph.stored import id_batches, readers

    node_readers, edge_readers = readers(baseline.properties)
    ids = {reader.label: list(id_batches(graph, reader.label, baseline.edition)) for reader in node_readers}
    steps = [(reader, batch) for reader in edge_readers + node_readers for batch in ids[reader.label]]
    for reader, batch in track(steps, "Clearing the old edition") if len(steps) > 20 else steps:
        _delete_batch(graph, reader, batch, baseline)
    if kept := sum(graph.write(_SET_ASIDE % label, edition=baseline.edition)[0][0] for label in ids):
        say(
            f"The old edition was edited while it was being removed, so {kept:,} of its nodes were kept, outside any "
            "dataset. This query finds them: MATCH (n:LexgraphKept) RETURN n"
        )


def _delete_batch(graph: Graph, reader: Reader, ids: list[str], baseline: Baseline) -> None:
    def check(result: Any) -> None:
        found = reader.found(result.single()[0])
        if found.has_additions.any() or not baseline.holds(found.checksums).all():
            raise _EditedError

    try:
        graph.write(reader.query(deleting=True), check, ids=ids, edition=baseline.edition, known=reader.properties)
    except _EditedError, UnreadableValueError:
        for half in (ids[::2], ids[1::2]) if len(ids) > 1 else ():
            _delete_batch(graph, reader, half, baseline)
