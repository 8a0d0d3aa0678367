"""The user's own Cypher."""

from typing import Any

from lexgraph.api.base import Subject
from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import Catalogue
from lexgraph.graph.connection import QueryRefusedError
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.schema import create_schema
from lexgraph.graph.sweep import sweep
from lexgraph.graph.values import plain_table
from lexgraph.output.answer import Answer
from lexgraph.records.queries import Query


class Cypher(Subject):
    def cypher(self, query: str, parameters: dict[str, Any] | None = None, *, write: bool = False) -> Answer:
        """Run a query. The server refuses any that writes, unless `write` is true."""
        parameters = parameters or {}
        while True:
            before = self._settled()
            if write and self._graph.server:
                create_schema(self._graph)
            try:
                columns, rows, changes = self._graph.run(query, parameters, plain_table, write)
            except QueryRefusedError as error:
                if error.code.endswith("AccessMode"):
                    raise LexgraphError(
                        "That query writes, and nothing was changed. Add --write to allow it."
                    ) from None
                raise
            if write or self._catalogue() == before:
                notes = [f"{name.replace('_', ' ')}: {count:,}" for name, count in changes.items()]
                return Answer("Result", columns, rows, notes, queries=[Query(query, parameters)])

    def _settled(self) -> Catalogue:
        """A raw query would see half-written nodes. So wait for a running load, and sweep after a killed one."""
        while (catalogue := self._catalogue()).unpublished:
            with sole_writer(self._graph), locked(self._graph):
                sweep(self._graph)
        return catalogue
