"""One writer at a time.

The lock is an open transaction that has written to one node. Neo4j rolls it back when its connection
closes, so a holder that dies gives the lock up with no lease to wait out.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from neo4j import Session, Transaction
from neo4j.exceptions import DriverError, Neo4jError

from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import create_indexes, create_schema
from lexgraph.progress import say

HEARTBEAT = 20
"""The seconds between queries on the lock's connection. Servers and firewalls cut one that is idle."""

_TAKE = "MATCH (lock:Lexgraph {name: 'lock'}) SET lock.held = true"
_HOLDERS = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.lexgraph = 'lock' RETURN count(*)"


class LockHeldError(LexgraphError):
    """Another command is writing, and the caller chose not to wait."""


@contextmanager
def sole_writer(graph: Graph, wait: bool = True) -> Iterator[None]:
    """Keep out the other commands of a private server's home. Unlike `locked`, this outlasts a restart."""
    # This refuses a newer format, and restarts a server that cannot serve, which is not done during a write.
    read_catalogue(graph)
    if not wait and graph.server and graph.server.is_being_written():
        raise LockHeldError
    with graph.server.writing() if graph.server else nullcontext():
        yield


@contextmanager
def locked(graph: Graph, wait: bool = True) -> Iterator[Callable[[], None]]:
    """Hold the graph's lock. Gives a function that raises if the lock has been lost with its connection."""
    # Asking is instant, where a try for the lock takes seconds to time out. Other users' holders may not show.
    if not wait and graph.run(_HOLDERS, {}, list)[0][0]:
        raise LockHeldError
    create_schema(graph)
    with graph.session(write=True) as session:
        try:
            _take(session, timeout=2).close()
        except Neo4jError as error:
            if not any(cause in (error.code or "") for cause in ("TimedOut", "LockClientStopped")):
                raise
            if not wait:
                raise LockHeldError from None
            say("Waiting for another lexgraph command to finish writing...")
        with _kept_alive(_take(session, timeout=0)) as check:
            create_indexes(graph)
            yield check


def _take(session: Session, timeout: float) -> Transaction:
    transaction = session.begin_transaction({"lexgraph": "lock"}, timeout)
    transaction.run(_TAKE).consume()
    return transaction


@contextmanager
def _kept_alive(transaction: Transaction) -> Iterator[Callable[[], None]]:
    done, in_use = threading.Event(), threading.Lock()

    def check() -> None:
        with in_use:
            transaction.run("RETURN 1").consume()

    def beat() -> None:
        # A failure here leaves the transaction failed, so the holder's own check reports it.
        with suppress(DriverError, Neo4jError):
            while not done.wait(HEARTBEAT):
                check()

    heart = threading.Thread(target=beat, daemon=True)
    heart.start()
    try:
        yield check
    finally:
        done.set()
        heart.join()
