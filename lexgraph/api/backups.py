"""Backing up and restoring the graph."""

from pathlib import Path

from lexgraph import places
from lexgraph.api.base import AnyPath, Subject
from lexgraph.api.datasets import describe
from lexgraph.errors import LexgraphError
from lexgraph.output.answer import Answer
from lexgraph.output.files import replacing


class Backups(Subject):
    def backup(self, file: AnyPath, *, force: bool = False) -> Answer:
        """Write the whole graph, users' own nodes included, to one file. `force` replaces a file that exists."""
        from lexgraph.graph.backup import dump

        target = Path(file)
        if target.exists() and not force:
            raise LexgraphError(f"{target} exists. Name another file, or add --force to replace it.")
        with replacing(target) as draft:
            draft.touch()
            dump(self._graph, draft, spare_home=places.home() / "spare")
        return describe(f"Backed up to {target}", self._catalogue().datasets)

    def restore(self, file: AnyPath, *, force: bool = False) -> Answer:
        """Replace the private server's graph by a backup's. Unless forced, the graph must be empty."""
        from lexgraph.graph.backup import restore

        if not self._graph.server:
            raise LexgraphError(
                "Restoring replaces a whole database, which lexgraph does only on its own server. The file is a "
                "Neo4j dump: give it to that server's `neo4j-admin database load`, or import it in Desktop or Aura."
            )
        restore(self._graph, self._graph.server, Path(file), force)
        return describe(f"Restored from {file}", self._catalogue().datasets)
