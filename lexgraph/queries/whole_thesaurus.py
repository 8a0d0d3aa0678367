"""All of a dataset's senses, and results that depend on them all, without reading them anew for each question."""

from collections.abc import Callable
from functools import cached_property

from lexgraph.graph.derived import Derived, Values
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense, caveats
from lexgraph.queries.senses import SENSE, by_word
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.watched_rows import WatchedRows

_ALL = f"""
MATCH (d:Dataset {{name: $dataset}})
MATCH (s:Sense {{edition: d.edition}}) WHERE s.first IS NOT NULL
WITH collect(s) AS found
UNWIND range(0, size(found) - 1, 5000) AS i
RETURN [s IN found[i..i + 5000] | {SENSE}] AS senses"""

_LINKS = """
MATCH (d:Dataset {name: $dataset})
MATCH (s:Sense {edition: d.edition})-[e:EXTENDS]->(parent:Sense {edition: d.edition, word: s.word})
WITH collect([s.word, s.row, parent.row, e.distance, e.probability, coalesce(e.chosen, false)]) AS found
UNWIND range(0, size(found) - 1, 5000) AS i
RETURN found[i..i + 5000] AS links"""


def all_links(snapshot: Snapshot, dataset: Dataset) -> WatchedRows:
    """Each EXTENDS edge: its word, the rows of its sense and its parent, its distance, probability and `chosen`."""
    return WatchedRows(snapshot, dataset, "links", _LINKS)


class WholeThesaurus:
    def __init__(self, snapshot: Snapshot, dataset: Dataset) -> None:
        self._graph, self.dataset = snapshot.graph, dataset
        self._senses = WatchedRows(snapshot, dataset, "senses", _ALL)
        snapshot.caveats += self.derived("caveats", lambda: {"notes": caveats(self.words.values())})["notes"]

    @cached_property
    def words(self) -> dict[str, list[Sense]]:
        """The dated senses of every word, alphabetically."""
        return by_word(self._senses.rows())

    def derived(self, name: str, make: Callable[[], Values], *others: WatchedRows) -> Values:
        """A result that `make` works out from `words` and any `others`. It is kept until one of those changes."""
        basis = " ".join(watched.digest for watched in (self._senses, *others))
        return Derived(self._graph, self.dataset, basis).get(name, make)
