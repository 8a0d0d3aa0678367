"""Listing, choosing and dropping datasets."""

from collections.abc import Iterable

from lexgraph.api.base import Subject, answers
from lexgraph.graph.catalogue import make_default
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.output.answer import Answer
from lexgraph.records.datasets import Dataset

_COUNTS = ("words", "senses", "concepts", "usages", "decades")


def describe(title: str, datasets: Iterable[Dataset]) -> Answer:
    rows, notes = [], []
    for dataset in datasets:
        counts = (dataset.words, dataset.senses, dataset.concepts, sum(dataset.sizes), len(dataset.decades))
        span = f"{dataset.decades[0]}–{dataset.decades[-1]}" if dataset.decades else None
        about = (dataset.source, dataset.licence, dataset.loaded, dataset.illustrative)
        rows.append((dataset.name, dataset.kind, dataset.default, *(count or None for count in counts), span, *about))
        if dataset.illustrative:
            notes.append(f"{dataset.name} is illustrative: {dataset.source}.")
    shown = ("name", "kind", "default", *_COUNTS, "span")
    return Answer(title, (*shown, "source", "licence", "loaded", "illustrative"), rows, notes, shown=shown)


class Datasets(Subject):
    @answers
    def datasets(self) -> Answer:
        """What the graph holds, and which dataset of each kind answers by default."""
        answer = describe("Datasets", self._catalogue().datasets)
        if not answer.rows:
            answer.notes.append("The graph is empty. Run `lexgraph demo`, `lexgraph load` or `lexgraph fetch`.")
        return answer

    def use(self, name: str) -> Answer:
        """Make a dataset the default of its kind."""
        dataset = self._named(name)
        with sole_writer(self._graph), locked(self._graph):
            make_default(self._graph, self._named(dataset.name))
        return describe(f"{dataset.name} is now the default for {dataset.kind}", self._catalogue().datasets)

    def drop(self, name: str, *, force: bool = False) -> Answer:
        """Delete a dataset. It stops if that would destroy anything that a user added, unless forced."""
        from lexgraph.graph.writing import replace_dataset

        dataset = self._named(name)
        replace_dataset(self._graph, dataset.name, None, force)
        return describe(f"Dropped {dataset.name}. What remains", self._catalogue().datasets)
