"""One writer at a time.

The lock is an open transaction that has written to one node. Neo4j rolls it back when its connection
closes, so a holder that dies gives the lock up with no lease to wait out.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from neo4j import Session, Transaction
from neo4j.exceptions import Neo4jError

from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import create_indexes, move_in
from lexgraph.progress import say

_TAKE = "MATCH (lock:Lexgraph {name: 'lock'}) SET lock.held = true"


@contextmanager
def sole_writer(graph: Graph) -> Iterator[None]:
    """Keep out the other commands of a private server's home. Unlike `locked`, this outlasts a restart."""
    # This refuses a newer format, and restarts a server that cannot serve, which is not done during a write.
    read_catalogue(graph)
    with graph.server.writing() if graph.server else nullcontext():
        yield


@contextmanager
def locked(graph: Graph) -> Iterator[Callable[[], object]]:
    """Hold the graph's lock. Gives a function that raises if the lock has been lost with its connection."""
    move_in(graph)
    with graph.session(write=True) as session:
        try:
            _take(session, timeout=2).close()
        except Neo4jError as error:
            if not any(cause in (error.code or "") for cause in ("TimedOut", "LockClientStopped")):
                raise
            say("Waiting for another lexgraph command to finish writing...")
        held = _take(session, timeout=0)
        create_indexes(graph)
        yield lambda: held.run("RETURN 1").consume()


def _take(session: Session, timeout: float) -> Transaction:
    transaction = session.begin_transaction(timeout=timeout)
    transaction.run(_TAKE).consume()
    return transaction
