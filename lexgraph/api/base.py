"""What every subject of `Lexicon` stands on: the graph, the choice of dataset, and whole answers."""

import functools
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from lexgraph import places
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.address import Address
from lexgraph.graph.catalogue import Catalogue, read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.server import Server
from lexgraph.output.answer import Answer
from lexgraph.records.choices import Kind
from lexgraph.records.datasets import Dataset

DatasetChoice = str | Sequence[str] | None
"""The name of a dataset, or one name for each kind. None is the default of each kind."""
AnyPath = str | os.PathLike[str]

_FILLED_BY = {
    "senses": "`lexgraph demo` for the starter, `lexgraph load hte PATH` or `lexgraph fetch`",
    "vectors": "`lexgraph demo` for the starter, `lexgraph load histwords PATH` or `lexgraph fetch`",
    "categories": "`lexgraph load norms PATH`, `lexgraph load category FILE --name NAME` or `lexgraph fetch`",
}


class Subject:
    def __init__(
        self,
        home: AnyPath | None = None,
        *,
        uri: str | None = None,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        """Use the server at `uri`, else the private one in `home`. The LEXGRAPH_ variables give what is left out."""
        setting = os.environ.get
        if uri := uri or (setting("LEXGRAPH_URI") if home is None else None):
            user, database = (user or setting("LEXGRAPH_USER") or "neo4j", database or setting("LEXGRAPH_DATABASE"))
            self._graph = Graph(Address(uri, user, password or setting("LEXGRAPH_PASSWORD"), database or None))
        else:
            self._graph = Graph(Server(places.home() if home is None else Path(home)))
        self._snapshot: Catalogue | None = None
        self._consulted: list[Dataset] = []

    def close(self) -> None:
        """Close the connection. The private server stays up."""
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _catalogue(self) -> Catalogue:
        if self._snapshot:
            return self._snapshot
        catalogue = read_catalogue(self._graph)
        if catalogue.unpublished:
            from lexgraph.graph.sweep import sweep_if_idle

            sweep_if_idle(self._graph)
            return read_catalogue(self._graph)
        return catalogue

    def _named(self, name: str) -> Dataset:
        catalogue = self._catalogue()
        alike = [dataset for dataset in catalogue.datasets if dataset.name.casefold() == name.casefold()]
        if found := catalogue.named(name) or (alike[0] if len(alike) == 1 else None):
            return found
        names = ", ".join(dataset.name for dataset in catalogue.datasets)
        hint = f"The graph has: {names}." if names else f"The graph is empty. Run {_FILLED_BY['senses']}."
        raise NotFoundError(f'There is no dataset "{name}". {hint}')

    def _chosen(self, choice: DatasetChoice) -> list[Dataset]:
        return [self._named(name) for name in ([choice] if isinstance(choice, str) else choice or ())]

    def _dataset_if_any(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        """The chosen dataset of a kind, else the default. The answer being made will name it."""
        chosen = {dataset for dataset in self._chosen(choice) if dataset.kind == kind}
        if len(chosen) > 1:
            raise LexgraphError(f"Name one dataset of {kind}, not {' and '.join(sorted(d.name for d in chosen))}.")
        dataset = next(iter(chosen or (d for d in self._catalogue().of_kind(kind) if d.default)), None)
        if dataset and dataset not in self._consulted:
            self._consulted.append(dataset)
        return dataset

    def _dataset(self, kind: Kind, choice: DatasetChoice) -> Dataset:
        if dataset := self._dataset_if_any(kind, choice):
            return dataset
        raise NotFoundError(f"The graph has no {kind} yet. Run {_FILLED_BY[kind]}.")


S = TypeVar("S", bound=Subject)
T = TypeVar("T")
P = ParamSpec("P")
A = TypeVar("A", bound=Answer)


def answers(question: Callable[Concatenate[S, P], A]) -> Callable[Concatenate[S, P], A]:
    """Make a method answer from one state of the datasets, and name them and its queries in the answer.

    An answer takes several queries, and a reload may be published between two. The method is then run again.
    """

    @functools.wraps(question)
    def answer(self: S, /, *arguments: P.args, **options: P.kwargs) -> A:
        graph, outer_log, outer_consulted = self._graph, self._graph.log, self._consulted
        is_outermost = self._snapshot is None
        try:
            while True:
                self._snapshot, self._consulted, graph.log = self._catalogue(), [], []
                try:
                    result = question(self, *arguments, **options)
                except Exception:
                    if not (is_outermost and _is_stale(self)):
                        raise
                else:
                    if not (is_outermost and _is_stale(self)):
                        break
                self._snapshot = None
            result.datasets, result.queries = tuple(self._consulted), tuple(graph.log)
            if is_outermost:
                _refuse_unused(self, options.get("dataset"))  # type: ignore[arg-type]
            return result
        finally:
            if is_outermost:
                self._snapshot, self._consulted, graph.log = None, [], None
            else:
                self._consulted = list(dict.fromkeys(outer_consulted + self._consulted))
                graph.log = (outer_log or []) + (graph.log or [])

    return answer


def _is_stale(subject: Subject) -> bool:
    if not subject._consulted:
        return False
    now = read_catalogue(subject._graph)
    return any(
        (now.named(used.name) or used._replace(edition=0)).edition != used.edition for used in subject._consulted
    )


def _refuse_unused(subject: Subject, choice: DatasetChoice) -> None:
    """A choice that steered nothing is a slip, and the default's answer must not pass for the chosen one's."""
    chosen = subject._chosen(choice)
    if chosen and subject._consulted and not set(chosen) & set(subject._consulted):
        kinds = " or ".join(dict.fromkeys(used.kind for used in subject._consulted))
        raise LexgraphError(f'"{chosen[0].name}" is a dataset of {chosen[0].kind}, and this needs one of {kinds}.')


def listed(words: Iterable[str | Iterable[str]]) -> list[str]:
    """Words given one by one or in lists, each once."""
    return list(dict.fromkeys(word for item in words for word in ([item] if isinstance(item, str) else item)))


def each_known(words: Iterable[str], look_up: Callable[[str], T], notes: list[str]) -> list[T]:
    """What `look_up` finds for each word. An unknown word is named in the notes, unless none is known."""
    found, failures = [], []
    for word in words:
        try:
            found.append(look_up(word))
        except NotFoundError as error:
            failures.append(str(error))
    if failures and not found:
        raise NotFoundError("\n".join(dict.fromkeys(failures)))
    notes += [f"Left out: {failure}" for failure in failures]
    return found
