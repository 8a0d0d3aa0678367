"""All of a dataset's senses, and results that depend on them all, without reading them anew for each question.

Users can edit senses by Cypher, so what is kept belongs to a digest of the senses. To learn that digest they must be
read, unless the graph is lexgraph's own and nothing at all has been written to it since the last reading.
"""

from collections.abc import Callable
from functools import cached_property

from lexgraph.graph.derived import Derived, Values, as_json, digest
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense, caveats
from lexgraph.model.text import Query
from lexgraph.queries.senses import SENSE, take_senses
from lexgraph.queries.snapshot import Snapshot

# The driver's cost is by the row, so rows hold thousands of senses.
_ALL = f"""
MATCH (d:Dataset {{name: $dataset}})
MATCH (s:Sense {{edition: d.edition}}) WHERE s.first IS NOT NULL
WITH collect(s) AS found
UNWIND range(0, size(found) - 1, 5000) AS i
RETURN [s IN found[i..i + 5000] | {SENSE}] AS senses"""


class WholeThesaurus:
    def __init__(self, snapshot: Snapshot, dataset: Dataset) -> None:
        self._graph, self.dataset = snapshot.graph, dataset
        self._query = Query(_ALL, {"dataset": dataset.name})
        # The state is taken first, so a write during the reading makes what is kept out of date.
        state = self._graph.state()
        summary = Derived(self._graph, dataset, state).get("summary", self._summary) if state else self._summary()
        self._derived = Derived(self._graph, dataset, summary["digest"])
        if state and "words" in vars(self):
            self._derived.write("senses", {"words": self.words})
        snapshot.queries.append(self._query)
        snapshot.caveats += summary["caveats"]

    def _summary(self) -> Values:
        self.words = self._read()
        return {"digest": digest(as_json(self.words)), "caveats": caveats(self.words.values())}

    def _read(self) -> dict[str, list[Sense]]:
        return self._graph.run(*self._query, take_senses)

    @cached_property
    def words(self) -> dict[str, list[Sense]]:
        """The dated senses of every word, alphabetically."""
        if kept := self._derived.read("senses"):
            return {word: list(map(Sense._make, senses)) for word, senses in kept["words"].items()}
        return self._read()

    def derived(self, name: str, make: Callable[[], Values]) -> Values:
        """A result that `make` works out from `words`. It is kept until the senses change."""
        return self._derived.get(name, make)
