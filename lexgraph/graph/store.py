"""One folder of Neo4j's files, and the server process on it."""

import json
import os
import shutil
import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from lexgraph.errors import ServerError
from lexgraph.graph import java
from lexgraph.graph.jars import release
from lexgraph.progress import say

Ports = tuple[int, int]

_START_WITHIN = 600
_STOP_WITHIN = 300

_LAUNCHER = (
    "-Dorg.codehaus.janino.UnitCompiler.defaultTargetVersion=8",
    *("org.codehaus.janino.SimpleCompiler", "Launcher.java", "Launcher"),
)
_IDLE_SECONDS = 60
_FRUGAL = (
    *("-XX:+UseG1GC", f"-XX:G1PeriodicGCInterval={_IDLE_SECONDS * 1000}"),
    # Concurrent collections leave most of what a large query used.
    "-XX:-G1PeriodicGCInvokesConcurrent",
    *("-XX:MinHeapFreeRatio=10", "-XX:MaxHeapFreeRatio=30", f"-XX:TrimNativeHeapInterval={_IDLE_SECONDS * 1000}"),
)
"""An idle server collects its garbage, and gives the free memory back to the system."""
_READ_ONLY = {"server.databases.default_to_read_only": "true"}
_CUT_TORN_LOG = {"internal.dbms.tx_log.fail_on_corrupted_log_files": "false"}
_NO_PASSWORD = {"dbms.security.auth_enabled": "false", "server.http.enabled": "false"}


class Running(NamedTuple):
    pid: int
    bolt: int
    http: int
    read_only: bool
    keep_running: str
    """The name of the file that keeps it running. See Launcher.java."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._state = folder / "running.json"
        self._stop = folder / "stop"
        self._console = folder / "console.log"
        self._log = folder / "logs" / "neo4j.log"

    def create(self) -> None:
        (self.folder / "conf").mkdir(parents=True, exist_ok=True)
        (self.folder / "conf" / "neo4j.conf").touch()

    def running(self) -> Running | None:
        """The server, if one has finished starting on this store and is alive."""
        with suppress(OSError, ValueError, TypeError):
            state = Running(*json.loads(self._state.read_bytes()))
            if (self.folder / state.keep_running).exists() and java.is_running(self.folder, state.pid):
                return state
        return None

    def start(self, preferred: Ports = (0, 0), read_only: bool = False, mend: bool = False) -> Running:
        """Start a server, in place of anything that a killed command left on the store.

        A full disk can tear the last transaction in the log, which was never acknowledged, and Neo4j then will
        not open the database. To `mend` is to let it cut that end off, and keep it in an archive.
        """
        archived = self._archives()
        state = self._launch(preferred, (_READ_ONLY if read_only else {}) | (_CUT_TORN_LOG if mend else {}))
        state = state._replace(read_only=read_only)
        self._state.write_text(json.dumps(state))
        for archive in self._archives() - archived:
            say(f"Neo4j's log ended in a torn transaction, as a full disk leaves it. That is now in {archive}.")
        return state

    @contextmanager
    def without_password(self) -> Iterator[int]:
        """Serve Bolt alone, with no password, on the port that this gives. The server cannot outlive this process."""
        try:
            yield self._launch((0, 0), _NO_PASSWORD, f"-Dlexgraph.owner={os.getpid()}").bolt
        finally:
            self.stop()

    def _launch(self, preferred: Ports, settings: dict[str, str], *options: str) -> Running:
        for _ in range(3):
            self.stop()
            if state := self._attempt(_free_ports(preferred), settings, options):
                return state
            # Another program can take a port between our choosing it and Neo4j's binding it.
            if "already in use" not in self._said():
                break
        self.stop()
        raise ServerError(
            f"Neo4j did not start. Its logs are in {self.folder}, and end:\n{java.log_tail(self._said())}"
        )

    def _archives(self) -> set[Path]:
        return set(self.folder.glob("data/*/neo4j/corrupted-*/*"))

    def _said(self) -> str:
        """Neo4j writes to the console until it has read its settings, and then to its log."""
        logs = [log for log in (self._console, self._log) if log.exists()]
        return "\n".join(log.read_text(encoding="utf-8", errors="replace") for log in logs)

    def _attempt(self, ports: Ports, settings: dict[str, str], options: tuple[str, ...]) -> Running | None:
        (self.folder / "conf" / "neo4j.conf").write_text(configuration(*ports, settings), encoding="utf-8")
        shutil.copyfile(Path(__file__).with_name("Launcher.java"), self.folder / "Launcher.java")
        # The name is new each time, so that no other home moved to this place can keep the server running.
        keep_running = self.folder / f"keep-running-{os.urandom(8).hex()}"
        keep_running.touch()
        self._log.unlink(missing_ok=True)
        # The empty path is the working directory. Neo4j refuses "." as not normalised.
        neo4j = (release().main, "--home-dir=", "--config-dir=conf")
        process = java.launch(
            self.folder, [f"-Xmx{heap()}", *_FRUGAL, *options, *_LAUNCHER, keep_running.name, *neo4j], self._console
        )
        deadline = time.monotonic() + _START_WITHIN
        while process.poll() is None and time.monotonic() < deadline:
            if " Started." in self._said():
                return Running(process.pid, *ports, False, keep_running.name)
            time.sleep(0.05)
        return None

    def stop(self, gently: bool = True) -> bool:
        """End whatever runs on the store, and tell whether anything did. Only a gentle stop writes a checkpoint."""
        self._state.unlink(missing_ok=True)
        for keep_running in self.folder.glob("keep-running-*"):
            keep_running.replace(self._stop)
        ran = java.end(self.folder, after=_STOP_WITHIN if gently and self._stop.exists() else 0)
        self._stop.unlink(missing_ok=True)
        return ran

    @contextmanager
    def abandoned_if_full(self) -> Iterator[None]:
        """Kill what runs on this store if the disk fills. Neo4j would wait without end, or have no room to say why."""
        done, full = threading.Event(), threading.Event()

        def watch() -> None:
            while not done.wait(0.05):
                if shutil.disk_usage(self.folder).free < 1 << 20:
                    full.set()
                    self.stop(gently=False)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            if full.is_set():
                raise ServerError(f"The disk of {self.folder.parent} filled up. Nothing was changed.")

    def size(self) -> int:
        return sum(file.stat().st_size for file in (self.folder / "data").rglob("*") if file.is_file())


def _free_ports(preferred: Ports) -> Ports:
    with ExitStack() as held:

        def hold(port: int) -> int:
            try:
                return held.enter_context(socket.create_server((HOST, port))).getsockname()[1]
            except OSError:
                if not port:
                    raise
                return hold(0)

        return hold(preferred[0]), hold(preferred[1])


HOST = "127.0.0.1"


def heap() -> str:
    return f"{min(max(psutil.virtual_memory().total // 6 >> 20, 1024), 4096)}m"


def configuration(bolt: int, http: int, overrides: Mapping[str, str]) -> str:
    sockets = " ".join(f"ws://{host}:{bolt}" for host in (HOST, "localhost"))
    settings = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f":{bolt}",
        "server.bolt.advertised_address": f":{bolt}",
        "server.http.listen_address": f":{http}",
        "server.http.advertised_address": f":{http}",
        "server.http.enabled": "true",
        "server.bolt.enabled": "true",
        "server.memory.pagecache.size": f"{min(psutil.virtual_memory().total // 4 >> 20, 8192)}m",
        # The HTTP port answers pages of any origin, so the password is all that keeps them out.
        "dbms.security.auth_enabled": "true",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Browser calls outside hosts whatever the settings above say, unless a policy confines it.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
            "img-src 'self' data: blob:; font-src 'self' data:; worker-src 'self' blob:; "
            f"connect-src 'self' {sockets}; object-src 'none'; frame-ancestors 'none'; form-action 'self'"
        ),
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.preallocate": "false",
        **release().settings,
        **overrides,
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())
