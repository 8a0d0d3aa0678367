"""The connection: runs Cypher, and turns the driver's failures into lexgraph's."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from lexgraph.errors import ServerError
from lexgraph.graph.address import Address
from lexgraph.graph.server import Server
from lexgraph.graph.store import Running
from lexgraph.records.queries import Query

T = TypeVar("T")


class ServerLostError(ServerError):
    """The server went away, or its database did."""


class QueryRefusedError(ServerError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"Neo4j refused the query: {message}")
        self.code = code


class Graph:
    """A database at an address, or the one on a private server. It connects at the first query."""

    def __init__(self, where: Address | Server) -> None:
        self._where = where
        self.server = where if isinstance(where, Server) else None
        self.log: list[Query] | None = None
        """While this is a list, it gathers the queries that `read` runs."""
        self._connection: tuple[neo4j.Driver, Address, Running | None] | None = None

    def close(self) -> None:
        if self._connection:
            self._connection[0].close()
        self._connection = None

    @property
    def address(self) -> Address:
        return self._connect()[1]

    def _connect(self) -> tuple[neo4j.Driver, Address, Running | None]:
        where = self._where
        if self._connection and isinstance(where, Server) and where.store.running() != self._connection[2]:
            self.close()
        if not self._connection:
            state = None
            if isinstance(where, Server):
                state = where.start()
                where = where.address(state)
            self._connection = _driver(where), where, state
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

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.gather(query, list, **parameters)

    def gather(self, query: str, take: Callable[[neo4j.Result], T], /, **parameters: Any) -> T:
        """Read rows into a compact form as they come."""
        if self.log is not None:
            self.log.append(Query(query, parameters))
        return self.run(query, parameters, take)

    def run(self, query: str, parameters: dict[str, Any], take: Callable[[neo4j.Result], T], write: bool = False) -> T:
        """Run a query in a transaction of its own. A read outlasts a private server's restart."""
        tries = 3 if self.server and not write else 1
        while True:
            state = self._connect()[2]
            try:
                with self.session(write) as session:
                    return take(session.run(query, parameters))
            except ServerLostError:
                tries -= 1
                if not (tries and self.server and state):
                    raise
                time.sleep(0.2)
                if tries == 1:
                    self.server.restart(state)

    def stream(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Rows as they come, for a result too large to hold."""
        with self.session(fetch_size=5000) as session:
            yield from session.run(query, parameters)

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        with self.session(write=True) as session:
            return session.execute_write(lambda transaction: list(transaction.run(query, parameters)))


def _driver(address: Address) -> neo4j.Driver:
    try:
        if not address.uri.startswith(("bolt", "neo4j")):
            raise ValueError
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=None if address.password is None else (address.user, address.password),
            connection_timeout=10,
            connection_acquisition_timeout=30,
            max_transaction_retry_time=2,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError):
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
            "LEXGRAPH_PASSWORD or, for lexgraph's own server, correct the file that `lexgraph server status` names."
        ) from None
    except exceptions.Neo4jError as error:
        code, message = error.code or "", error.message or ""
        if code.startswith("Neo.DatabaseError.Transaction") or code.endswith("DatabaseUnavailable"):
            raise ServerLostError(f"The database at {address.uri} cannot serve. Is its disk full? {message}") from None
        raise QueryRefusedError(code, message) from None
    except exceptions.DriverError as error:
        cause = str(error).splitlines()[-1]
        raise ServerLostError(
            f"Cannot reach Neo4j at {address.uri}. Is it running, and is that its Bolt port? ({cause})"
        ) from None
