"""The first argument of every question: the graph, one state of its datasets, and a log of what was read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Protocol

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.catalogue import Catalogue, read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.model.choices import Kind
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import Query

DatasetChoice = str | Sequence[str] | None
"""The name of a dataset, or one name for each kind. None is the default of each kind."""

_FILLED_BY = {
    "senses": "`lexgraph demo` for the starter, `lexgraph load hte PATH` or `lexgraph fetch`",
    "vectors": "`lexgraph demo` for the starter, `lexgraph load corpus PATH` or `lexgraph fetch`",
    "categories": "`lexgraph load norms PATH`, `lexgraph load category FILE --name NAME` or `lexgraph fetch`",
}


class _Answer(Protocol):
    datasets: Sequence[Dataset]
    queries: Sequence[Query]
    notes: list[str]


@dataclass
class Snapshot:
    graph: Graph
    catalogue: Catalogue
    datasets: list[Dataset] = field(default_factory=list)
    """The datasets that have been used. The answer names them."""
    queries: list[Query] = field(default_factory=list)
    """The queries that have been run. `--cypher` prints them."""
    caveats: list[str] = field(default_factory=list)
    """What a reader must know of the data that were read. These join the answer's notes."""

    def read(self, query: str, /, **parameters: Any) -> list[Any]:
        """Run and log a query, and return its rows."""
        return self.gather(query, list, **parameters)

    def gather[T](self, query: str, take: Callable[[Any], T], /, **parameters: Any) -> T:
        """Run and log a query. `take` turns its rows, as they arrive, into a compact form."""
        self.queries.append(Query(query, parameters))
        return self.graph.run(query, parameters, take)

    def ask[**P, A: _Answer](
        self, question: Callable[Concatenate[Snapshot, P], A], /, *arguments: P.args, **options: P.kwargs
    ) -> A:
        """Answer a question as part of another. Its answer names only the datasets and queries that it used."""
        inner = Snapshot(self.graph, self.catalogue)
        try:
            answer = question(inner, *arguments, **options)
        finally:
            self.datasets += [dataset for dataset in inner.datasets if dataset not in self.datasets]
            self.queries += inner.queries
            self.caveats += inner.caveats
        answer.datasets, answer.queries = tuple(inner.datasets), tuple(inner.queries)
        answer.notes += [caveat for caveat in dict.fromkeys(inner.caveats) if caveat not in answer.notes]
        return answer

    def chosen(self, choice: DatasetChoice) -> list[Dataset]:
        """The datasets that a choice names. An unknown name raises NotFoundError."""
        return [self.catalogue.find(name) for name in ([choice] if isinstance(choice, str) else choice or ())]

    def dataset(self, kind: Kind, choice: DatasetChoice) -> Dataset:
        """The chosen dataset of a kind, or else the default. If there is neither, it raises NotFoundError."""
        if dataset := self.dataset_if_any(kind, choice):
            return dataset
        raise NotFoundError(f"The graph has no {kind} yet. Run {_FILLED_BY[kind]}.")

    def dataset_if_any(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        chosen = {dataset for dataset in self.chosen(choice) if dataset.kind == kind}
        if len(chosen) > 1:
            raise LexgraphError(f"Name one dataset of {kind}, not {' and '.join(sorted(d.name for d in chosen))}.")
        dataset = next(iter(chosen or (d for d in self.catalogue.of_kind(kind) if d.default)), None)
        if dataset and dataset not in self.datasets:
            self.datasets.append(dataset)
        return dataset

    def dataset_to_join(self, kind: Kind, choice: DatasetChoice) -> Dataset:
        """As `dataset`, for an answer that joins senses to vectors. The starter joins other data only if named."""
        if starter := self.unwanted_starter(kind, choice):
            raise NotFoundError(
                f"The default {kind} are the starter's, which do not join other data unasked. Load or fetch "
                f"{kind}, or add --dataset {starter.name}."
            )
        return self.dataset(kind, choice)

    def dataset_to_join_if_any(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        return None if self.unwanted_starter(kind, choice) else self.dataset_if_any(kind, choice)

    def unwanted_starter(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        """The starter's dataset of a kind, if only its being the default would join it to other data."""
        chosen = self.chosen(choice)
        used = {d.kind: d for d in [*(d for d in self.catalogue.datasets if d.default), *chosen]}
        own, other = used.get(kind), used.get("vectors" if kind == "senses" else "senses")
        return own if own and own.is_starter and own not in chosen and other and not other.is_starter else None


def ask[**P, A: _Answer](
    graph: Graph, question: Callable[Concatenate[Snapshot, P], A], /, *arguments: P.args, **options: P.kwargs
) -> A:
    """Answer a question from one state of the datasets.

    An answer takes several queries, and a reload may be published between two. The question is then asked again.
    """
    while True:
        snapshot = Snapshot(graph, current_catalogue(graph))
        try:
            answer = snapshot.ask(question, *arguments, **options)
        except Exception:
            if not _is_out_of_date(snapshot):
                raise
        else:
            if not _is_out_of_date(snapshot):
                _refuse_unused(snapshot, options.get("dataset"))  # type: ignore[arg-type]
                return answer


def _is_out_of_date(snapshot: Snapshot) -> bool:
    if not snapshot.datasets:
        return False
    editions = {dataset.edition for dataset in read_catalogue(snapshot.graph).datasets}
    return any(used.edition not in editions for used in snapshot.datasets)


def _refuse_unused(snapshot: Snapshot, choice: DatasetChoice) -> None:
    """Refuse a choice of the wrong kind, so that the default's answer does not pass for the chosen dataset's."""
    chosen = snapshot.chosen(choice)
    if chosen and snapshot.datasets and not set(chosen) & set(snapshot.datasets):
        kinds = " or ".join(dict.fromkeys(used.kind for used in snapshot.datasets))
        raise LexgraphError(f'"{chosen[0].name}" is a dataset of {chosen[0].kind}, and this needs one of {kinds}.')
