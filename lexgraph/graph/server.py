"""The private Neo4j of one home: started by whichever command needs it, and up until it is stopped.

The graph is the highest-numbered `store-N` folder. A new one is built in `staging` and takes over by
one rename, so a kill at any moment leaves either the old graph or the new.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from lexgraph.graph import java
from lexgraph.graph.store import Ports, Running, Store
from lexgraph.progress import say


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str | None = field(repr=False)
    database: str | None
    """None is the user's home database."""


class Server:
    def __init__(self, home: Path) -> None:
        self.folder = home.expanduser().resolve() / "server"
        self.password_file = self.folder / "password"
        self._staging = Store(self.folder / "staging")

    @property
    def store(self) -> Store:
        return Store(self.folder / f"store-{self._number()}")

    def _number(self) -> int:
        return max(
            (int(folder.name[6:]) for folder in self.folder.glob("store-*") if folder.name[6:].isdigit()), default=0
        )

    def address(self, state: Running) -> Address:
        return Address(f"bolt://127.0.0.1:{state.bolt}", "neo4j", self._password(), "neo4j")

    def _password(self) -> str:
        """Empty if its file is lost."""
        try:
            return self.password_file.read_text(encoding="utf-8-sig").strip()
        except FileNotFoundError:
            return ""

    def start(self) -> Running:
        """The running server, started if need be."""
        if state := self._usable():
            return state
        with self._starting():
            if state := self._usable():
                return state
            say("Starting lexgraph's Neo4j server. It stays up until `lexgraph server stop`.")
            if not self._number():
                self._create()
            elif not self._password():
                self._reset_password()
            return self._launch()

    def restart(self, failed: Running) -> None:
        """Replace a server that is alive but cannot serve, unless that would cut short another command's load."""
        with self._starting():
            if self.store.running() == failed and not self.is_being_written():
                say("Restarting lexgraph's Neo4j server.")
                self.store.stop(gently=False)
                self._launch(mend=True)

    def stop(self) -> bool:
        if not self.folder.exists():
            return False
        with self._starting():
            return self._staging.stop(gently=False) | self.store.stop()

    def erase(self) -> None:
        """Delete the graph of a home that was only borrowed."""
        self.stop()
        shutil.rmtree(self.store.folder, ignore_errors=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only command that changes this home's datasets, having cleared what a killed one left."""
        with self._locked("writing", "Waiting for another lexgraph command to finish writing..."):
            with self._starting():
                self._tidy()
            yield

    @contextmanager
    def staging(self) -> Iterator[Store]:
        """An empty store to build in, discarded unless it is swapped in. Call this while `writing`."""
        self.start()
        self._staging.create()
        try:
            yield self._staging
        finally:
            with self._starting():
                self._tidy()

    def freeze(self) -> None:
        """Close the graph to writes, and hand its user accounts on to the staging store."""
        with self._starting():
            self.store.stop()
            for part in ("dbms", "databases/system", "transactions/system"):
                shutil.copytree(
                    self.store.folder / "data" / part, self._staging.folder / "data" / part, dirs_exist_ok=True
                )
            self._launch(read_only=True)

    @contextmanager
    def paused(self) -> Iterator[Store]:
        """The store, cleanly shut down. Other commands wait, and the first of them starts the server again."""
        self.start()
        with self._starting():
            self.store.stop()
            yield self.store

    def swap(self) -> None:
        self._staging.stop()
        with self._starting():
            self.store.stop(gently=False)
            self._promote()
            self._launch()

    def _promote(self) -> None:
        self._staging.folder.rename(self.folder / f"store-{self._number() + 1}")

    def _usable(self) -> Running | None:
        state = self.store.running() if self._password() else None
        return None if state and state.read_only and not self.is_being_written() else state

    def _launch(self, read_only: bool = False, mend: bool = False) -> Running:
        # Keeping the ports keeps Browser tabs and users' own connections working.
        remembered = self.folder / "ports.json"
        ports: Ports = (0, 0)
        with suppress(OSError, ValueError):
            ports = tuple(json.loads(remembered.read_bytes()))
        state = self.store.start(ports, read_only, mend)
        if (state.bolt, state.http) != ports:
            remembered.write_text(json.dumps([state.bolt, state.http]))
        return state

    def _create(self) -> None:
        self._tidy()
        self._staging.create()
        password = _new_password()
        java.administer(self._staging.folder, "set its password", "dbms", "set-initial-password", password)
        self._save_password(password)
        self._promote()

    def _reset_password(self) -> None:
        """Neo4j's own way to recover a password. Whoever can do this can read the store's files anyway."""
        from neo4j import GraphDatabase

        say(f"{self.password_file} is missing or empty, so the server is getting a new password.")
        password = _new_password()
        with self.store.without_password() as port, GraphDatabase.driver(f"bolt://127.0.0.1:{port}") as driver:
            change = "ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED"
            driver.execute_query(change, password=password, database_="system")
        self._save_password(password)

    def _save_password(self, password: str) -> None:
        self.password_file.touch(0o600)
        self.password_file.write_text(password + "\n")

    def _tidy(self) -> None:
        superseded = [Store(self.folder / f"store-{number}") for number in range(1, self._number())]
        for store in (self._staging, *superseded):
            if store.folder.exists():
                store.stop(gently=False)
                shutil.rmtree(store.folder)
        if (state := self.store.running()) and state.read_only:
            self._launch()

    def _starting(self) -> AbstractContextManager[None]:
        return self._locked("starting", "Waiting for another lexgraph command to start the server...")

    def is_being_written(self) -> bool:
        from filelock import FileLock, Timeout

        with suppress(Timeout), FileLock(self.folder / "writing.lock", timeout=0):
            return False
        return True

    @contextmanager
    def _locked(self, name: str, waiting: str) -> Iterator[None]:
        """The operating system frees a file lock when its holder dies."""
        from filelock import FileLock, Timeout

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(self.folder / f"{name}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            say(waiting)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def _new_password() -> str:
    import secrets

    return secrets.token_hex(16)
