"""Starting and stopping the private server."""

from lexgraph.api.base import Subject
from lexgraph.errors import LexgraphError
from lexgraph.graph.server import Server
from lexgraph.output.answer import Answer


class Serving(Subject):
    def _private_server(self) -> Server:
        if not self._graph.server:
            raise LexgraphError("That is for lexgraph's own server, but --uri or LEXGRAPH_URI names another.")
        return self._graph.server

    def server_start(self) -> Answer:
        """Start the private server now. Any question does so when it needs to."""
        self._private_server().start()
        # This clears up after a killed load.
        self._catalogue()
        return self.server_status()

    def server_stop(self) -> Answer:
        server = self._private_server()
        self._graph.close()
        server.stop()
        return self.server_status()

    def server_status(self) -> Answer:
        """Whether the private server runs, and where. This never starts it."""
        server = self._private_server()
        state = server.store.running()
        where = (
            (server.address(state).uri, f"http://127.0.0.1:{state.http}/browser/", state.pid) if state else (None,) * 3
        )
        columns = ("status", "uri", "browser", "pid", "user", "password_file", "home")
        row = ("running" if state else "stopped", *where, "neo4j", str(server.password_file), str(server.folder.parent))
        return Answer(f"lexgraph's Neo4j server is {row[0]}", columns, [row], upright=True)
