"""The rows of a query over a whole dataset, which users may edit by Cypher.

A result that is made from them is kept under their digest. To learn that digest they must be read, unless the graph is
lexgraph's own and nothing at all has been written to it since the last reading.
"""

from functools import cached_property
from typing import Any

import numpy as np
import orjson

from lexgraph.graph.derived import Derived, as_json, digest, until_next_write
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import Query
from lexgraph.progress import say
from lexgraph.queries.snapshot import Snapshot

_SENSES_WITH_NOTICE = 200_000


class WatchedRows:
    """`query` takes `$dataset`. The driver's cost is by the record, so each of its records is a list of many rows."""

    def __init__(self, snapshot: Snapshot, dataset: Dataset, name: str, query: str) -> None:
        self._graph, self._dataset, self._name = snapshot.graph, dataset, name
        self._query = Query(query, {"dataset": dataset.name})
        snapshot.queries.append(self._query)
        kept = until_next_write(self._graph, dataset, f"{name}-digest", lambda: {"digest": digest(self._json)})
        self.digest: str = kept["digest"]

    @cached_property
    def _json(self) -> bytes:
        """Sorted, since a rebuilt store may give the same rows in another order."""
        if self._dataset.senses >= _SENSES_WITH_NOTICE:
            say(f"Reading the {self._name} of {self._dataset.name}...")
        # As bytes, each row would hold on to the whole of orjson's buffer.
        rows = self._graph.run(*self._query, lambda found: [as_json(row).decode() for (rows,) in found for row in rows])
        return f"[{','.join(sorted(rows))}]".encode()

    def rows(self) -> list[list[Any]]:
        """lexgraph's own graph keeps a copy, which is quicker to read."""
        if not self._graph.server:
            return orjson.loads(self._json)
        copies = Derived(self._graph, self._dataset, self.digest)
        return orjson.loads(copies.get(self._name, lambda: {"rows": np.frombuffer(self._json, np.uint8)})["rows"].data)
