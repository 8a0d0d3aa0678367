"""All of a dataset's senses, and results that depend on them all, without reading them anew for each question.

Users can edit senses by Cypher, so what is kept belongs to a digest of the senses. To learn that digest they must be
read, unless the graph is lexgraph's own and nothing at all has been written to it since the last reading.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from lexgraph.graph.derived import Derived, Values, as_columns, as_json, as_rows, digest
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense, caveats
from lexgraph.model.text import Query
from lexgraph.progress import say
from lexgraph.queries.senses import SENSE, take_senses
from lexgraph.queries.snapshot import Snapshot

_SENSES_WITH_NOTICE = 200_000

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
        self._state = self._graph.state()
        summary = self.until_next_write("summary", self._summary)
        self._derived = Derived(self._graph, dataset, summary["digest"])
        snapshot.queries.append(self._query)
        snapshot.caveats += summary["caveats"]

    def _summary(self) -> Values:
        """Read the senses, and keep a copy where the graph's state can tell that it is current."""
        if self.dataset.senses >= _SENSES_WITH_NOTICE:
            say(f"Reading all of {self.dataset.name}...")
        self.words = self._read()
        basis = digest(as_json(self.words))
        if self._state:
            columns = as_columns(sense for own in self.words.values() for sense in own)
            Derived(self._graph, self.dataset, basis).write("senses", {"columns": columns})
        return {"digest": basis, "caveats": caveats(self.words.values())}

    def _read(self) -> dict[str, list[Sense]]:
        return self._graph.run(*self._query, take_senses)

    @cached_property
    def words(self) -> dict[str, list[Sense]]:
        """The dated senses of every word, alphabetically."""
        if kept := self._derived.read("senses"):
            senses = as_rows(Sense, kept["columns"])
            return {word: list(own) for word, own in groupby(senses, attrgetter("word"))}
        return self._read()

    def derived(self, name: str, make: Callable[[], Values]) -> Values:
        """A result that `make` works out from `words`. It is kept until the senses change."""
        return self._derived.get(name, make)

    def until_next_write(self, name: str, make: Callable[[], Values]) -> Values:
        """A result that depends on more than the senses. It is kept only for lexgraph's own server."""
        return Derived(self._graph, self.dataset, self._state).get(name, make) if self._state else make()
