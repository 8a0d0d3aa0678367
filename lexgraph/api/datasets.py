"""Listing, choosing and dropping datasets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexgraph.api.base import Subject, answers
from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import make_default
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.records.datasets import Dataset

if TYPE_CHECKING:
    from lexgraph.graph.parts import Incoming

_COUNTS = ("words", "senses", "concepts", "usages", "decades")


def describe(title: str, datasets: Iterable[Dataset]) -> Answer:
    rows, notes = [], []
    for dataset in datasets:
        counts = (dataset.words, dataset.senses, dataset.concepts, sum(dataset.sizes), len(dataset.decades))
        span = f"{show_year(dataset.decades[0])}–{show_year(dataset.decades[-1])}" if dataset.decades else None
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
        """Delete a dataset and its control. It stops if that would destroy a user's edits, unless forced."""
        from lexgraph.graph.writing import drop_dataset

        dataset = self._named(name)
        drop_dataset(self._graph, dataset.name, force, self._lay_out_again)
        return describe(f"Dropped {dataset.name}. What remains", self._catalogue().datasets)

    def _lay_out_again(self, dataset: Dataset) -> "Incoming | None":
        """Stored senses, with their first years, concepts' names and chains worked out afresh, so that edits show."""
        from lexgraph.ingest.thesaurus import lay_out_thesaurus
        from lexgraph.notation.dates import parse_dates
        from lexgraph.queries.senses import headings, senses_by_word
        from lexgraph.records.senses import Sense, Thesaurus

        def redated(sense: Sense) -> Sense:
            try:
                return sense._replace(first=parse_dates(sense.date).first)
            except ValueError:
                return sense

        if dataset.kind != "senses":
            return None
        try:
            words = {word: list(map(redated, senses)) for word, senses in senses_by_word(self._graph, dataset).items()}
            again = lay_out_thesaurus(Thesaurus(words, headings(self._graph, dataset)), dataset)
            return again._replace(parts=list(again.parts))
        except (TypeError, ValueError, LookupError, AttributeError):
            raise LexgraphError(
                f'"{dataset.name}" holds values that no load wrote, so it has been edited. Nothing was changed. '
                "Add --force to drop it all the same."
            ) from None
