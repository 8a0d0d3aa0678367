"""The connection: runs Cypher, and turns the driver's failures into lexgraph's."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import neo4j
from neo4j import exceptions

from lexgraph import places
from lexgraph.errors import ServerError
from lexgraph.graph.server import Address, Server
from lexgraph.graph.store import Running
from lexgraph.model.text import Query
from lexgraph.places import AnyPath

# The seconds between tries of a read. A server that has answered before may be restarting, or electing a leader.
_PAUSES = (0.2, 0.2)
_PAUSES_FOR_A_KNOWN_SERVER = (0.2, 1, 2, 4, 8, 8)
# Aura cuts a connection that is idle for 60 minutes, and advises a lifetime of 50.
_CONNECTION_LIFETIME = 50 * 60


class ServerLostError(ServerError):
    """The server went away, or its database did."""


class QueryRefusedError(ServerError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"Neo4j refused the query: {message}")
        self.code = code


class UnreadableValueError(ServerError):
    """A result holds a value that Python has no form for."""


class Graph:
    """A database at an address, or the one on a private server. It connects at the first query."""

    def __init__(self, where: Address | Server) -> None:
        self._where = where
        self.server = where if isinstance(where, Server) else None
        self._connection: tuple[neo4j.Driver, Address, Running | None] | None = None
        # A load writes from several threads, and each may find that the server has gone.
        self._connecting = threading.RLock()
        self._has_answered = False
        # Where a program has set up no logging, Python would print the driver's account of each retry.
        self._silencer = logging.NullHandler()

    def copy(self) -> Graph:
        """The same database by a connection of its own, which closing this one leaves open."""
        return Graph(self._where)

    def close(self) -> None:
        if self._connection:
            self._connection[0].close()
        self._connection = None
        logging.getLogger("neo4j").removeHandler(self._silencer)

    @property
    def address(self) -> Address:
        return self._connect()[1]

    def _connect(self) -> tuple[neo4j.Driver, Address, Running | None]:
        where = self._where
        with self._connecting:
            if self._connection and isinstance(where, Server) and where.store.running() != self._connection[2]:
                self.close()
            if not self._connection:
                state = None
                if isinstance(where, Server):
                    state = where.start()
                    where = where.address(state)
                self._connection = _driver(where), where, state
                logging.getLogger("neo4j").addHandler(self._silencer)
            return self._connection

    @contextmanager
    def session(self, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        driver, address, _ = self._connect()
        with (
            _translated(address),
            driver.session(
                database=address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=fetch_size,
                # On a cluster, a read then waits for this connection's earlier writes.
                bookmark_manager=driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session
        self._has_answered = True

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.run(query, parameters, list)

    def run[T](
        self, query: str, parameters: dict[str, Any], take: Callable[[neo4j.Result], T], write: bool = False
    ) -> T:
        """Run a query in a transaction of its own. A read is tried again if the server is lost."""
        pauses = list(_PAUSES_FOR_A_KNOWN_SERVER if self._has_answered and not self.server else _PAUSES)
        while True:
            try:
                with self.session(write) as session:
                    return take(session.run(query, parameters))
            except ServerLostError:
                if write or not pauses:
                    raise
                state = self._connection and self._connection[2]
                time.sleep(pauses.pop(0))
                if not pauses and self.server and state and not self._can_serve():
                    self.server.restart(state)

    def _can_serve(self) -> bool:
        try:
            with self.session() as session:
                session.run("MATCH (n) RETURN 1 LIMIT 1").consume()
        except ServerLostError:
            return False
        return True

    def state(self) -> str | None:
        """A text that changes with every write. Another's server has none, as a restored backup could repeat it."""
        if not self.server:
            return None
        # A bookmark names the database and its last transaction. Restoring a backup makes a new store.
        with self.session() as session:
            session.run("RETURN 1").consume()
            return " ".join([self.server.store.folder.name, *sorted(session.last_bookmarks().raw_values)])

    def stream(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Rows as they come, for a result too large to hold."""
        with self.session(fetch_size=5000) as session:
            yield from session.run(query, parameters)

    def write(self, query: str, take: Callable[[neo4j.Result], Any] = list, /, **parameters: Any) -> Any:
        """Run a query and commit it. If `take` raises on reading the result, the query is rolled back."""
        with self.session(write=True) as session:
            return session.execute_write(lambda transaction: take(transaction.run(query, parameters)))

    def write_together(self, queries: Sequence[Query]) -> None:
        """Run queries in one transaction."""
        with self.session(write=True) as session:
            session.execute_write(lambda transaction: [transaction.run(*query).consume() for query in queries])


def is_unreadable(value: Any) -> bool:
    """Whether a property is, or lists, a value that Python has no form for, such as a date before the year 1.

    Inside a node, an edge or a map, the driver does not always raise for one, but leaves its error in its place.
    """
    if isinstance(value, list):
        # A property's list is of one type, so a long vector need not be read through.
        return bool(value) and not isinstance(value[0], str | int | float) and any(map(is_unreadable, value))
    return isinstance(getattr(value, "error", None), Exception)


def open_graph(
    home: AnyPath | None = None,
    uri: str | None = None,
    user: str | None = None,
    password: str | None = None,
    database: str | None = None,
) -> Graph:
    """The graph at `uri`, or else the private one in `home`. The LEXGRAPH_ variables give what is left out."""
    setting = os.environ.get
    if uri := uri or (setting("LEXGRAPH_URI") if home is None else None):
        user, database = user or setting("LEXGRAPH_USER") or "neo4j", database or setting("LEXGRAPH_DATABASE")
        return Graph(Address(uri, user, password or setting("LEXGRAPH_PASSWORD"), database or None))
    return Graph(Server(places.home() if home is None else Path(home)))


def _driver(address: Address) -> neo4j.Driver:
    try:
        if not address.uri.startswith(("bolt", "neo4j")):
            raise ValueError
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=None if address.password is None else (address.user, address.password),
            connection_timeout=10,
            connection_acquisition_timeout=30,
            max_connection_lifetime=_CONNECTION_LIFETIME,
            liveness_check_timeout=60,
            max_transaction_retry_time=2,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except exceptions.ConfigurationError, ValueError:
        # The URI is not repeated, as people put passwords in it.
        raise ServerError(
            "That URI is not a Neo4j address. Write it as bolt://host:7687 or neo4j+s://host, "
            "and give the user and password in LEXGRAPH_USER and LEXGRAPH_PASSWORD."
        ) from None


@contextmanager
def _translated(address: Address) -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError:
        raise ServerError(
            f'{address.uri} did not accept the password of user "{address.user}". Set LEXGRAPH_USER and '
            "LEXGRAPH_PASSWORD. For lexgraph's own server, correct the file that `lexgraph server status` names, "
            "or delete that file to get a new password."
        ) from None
    except exceptions.Neo4jError as error:
        code, message = error.code or "", error.message or ""
        if code.startswith("Neo.DatabaseError.Transaction") or code.endswith("DatabaseUnavailable"):
            raise ServerLostError(f"The database at {address.uri} cannot serve. Is its disk full? {message}") from None
        raise QueryRefusedError(code, message) from None
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.ConnectionPoolError) as error:
        cause = str(error).splitlines()[-1]
        raise ServerLostError(
            f"Cannot reach Neo4j at {address.uri}. Is it running, and is that its Bolt port? ({cause})"
        ) from None
    except exceptions.BrokenRecordError as error:
        raise UnreadableValueError(
            f"The result holds a value that Python cannot, such as a date before the year 1 ({error.__cause__}). "
            "Return it as text, with toString()."
        ) from None
    except exceptions.DriverError as error:
        raise ServerError(f"Neo4j's driver failed: {error}") from None
