"""Runs the site on a port of this machine, in threads of its own."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import waitress
from waitress import wasyncore

from lexgraph.errors import LexgraphError
from lexgraph.explorer.address import Address
from lexgraph.explorer.site import create_app
from lexgraph.graph.connection import Graph
from lexgraph.output.answer import Answer

USUAL_PORT = 7480
_LOOPBACK = "127.0.0.1"
_THREADS = 6
"""As many as a browser has connections to one host."""


@dataclass(repr=False, kw_only=True)
class Site(Answer):
    """A running explorer."""

    stop: Callable[[], None]
    thread: threading.Thread

    def wait(self) -> None:
        """Serve until Ctrl+C is pressed or `stop` is called."""
        with suppress(KeyboardInterrupt):
            # On Windows, Ctrl+C does not interrupt a wait that has no time limit.
            while self.thread.is_alive():
                self.thread.join(0.5)
        self.stop()


def serve(graph: Graph, port: int | None, opening: Address) -> Site:
    listener = _listen(port)
    # The site may outlive the lexicon that started it.
    own = graph.copy()
    # waitress warns whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    connections: dict = {}
    server = waitress.create_server(create_app(own), connections, sockets=[listener], threads=_THREADS)
    thread = threading.Thread(target=server.run, name="lexgraph explorer", daemon=True)
    url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}{opening.url()}"

    def stop() -> None:
        if thread.is_alive():
            server.task_dispatcher.shutdown(timeout=2)
            # Only the thread that watches the sockets may close them.
            server.trigger.pull_trigger(lambda: wasyncore.close_all(connections))
            thread.join()
        own.close()

    thread.start()
    return Site("The explorer", ("url",), [(url,)], stop=stop, thread=thread)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise LexgraphError(f"Cannot listen on port {port}: {error}. Give another --port.") from None
