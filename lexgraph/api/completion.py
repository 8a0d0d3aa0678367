"""What a shell offers at the Tab key. It never waits for a server to start, and never fails."""

from contextlib import suppress

from lexgraph.api.base import Subject
from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.queries.words import words_beginning


class Completion(Subject):
    def _is_up(self) -> bool:
        return not self._graph.server or self._graph.server.store.running() is not None

    def complete_word(self, beginning: str) -> list[str]:
        with suppress(LexgraphError):
            if self._is_up():
                return words_beginning(self._graph, beginning)
        return []

    def complete_dataset(self, beginning: str) -> list[str]:
        with suppress(LexgraphError):
            if self._is_up():
                datasets = read_catalogue(self._graph).datasets
                return [dataset.name for dataset in datasets if dataset.name.startswith(beginning)]
        return []
