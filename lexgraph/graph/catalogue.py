"""Which datasets are published. Each change here is one small transaction, made under the write lock."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import FORMAT, check_format
from lexgraph.model.datasets import Dataset

_READ = """
MATCH (f:Lexgraph {name: 'format'})
RETURN f.version, f.editions, f.unpublished,
       COLLECT { MATCH (d:Dataset) WHERE d.edition IS NOT NULL RETURN properties(d) ORDER BY d.name }"""

_RESERVE = """
MATCH (f:Lexgraph {name: 'format'})
SET f.editions = $edition, f.unpublished = f.unpublished + $edition"""

_FORGET = "MATCH (f:Lexgraph {name: 'format'}) SET f.unpublished = [e IN f.unpublished WHERE e <> $edition]"

_CHOOSE = "MATCH (d:Dataset {kind: $kind}) WHERE d.edition IS NOT NULL SET d.default = (d.name = $default)"

_REMOVE = """
MATCH (f:Lexgraph {name: 'format'})
CALL (f) {
  MATCH (old:Dataset) WHERE old.name IN $removed
  SET f.unpublished = f.unpublished + old.edition
  DETACH DELETE old
}"""

# Releases up to 0.3.0 kept fitted models in `fitted`.
_PUBLISH = f"""{_REMOVE}
MERGE (new:Dataset {{name: $dataset.name}})
SET f.unpublished = [e IN f.unpublished + [new.edition] WHERE e <> $dataset.edition]
SET new += $dataset, new.fitted = null, f.editions = $dataset.edition
WITH new
{_CHOOSE}"""

_WITHDRAW = f"""{_REMOVE}
WITH f
{_CHOOSE}"""


class Catalogue(NamedTuple):
    datasets: tuple[Dataset, ...] = ()
    editions: int = 0
    """How many editions have ever been begun."""
    unpublished: tuple[int, ...] = ()
    """Editions whose nodes may be in the graph, though no dataset shows them: half written, or superseded."""
    format: int = FORMAT

    @property
    def needs_sweep(self) -> bool:
        return bool(self.unpublished) or self.format < FORMAT

    def named(self, name: str) -> Dataset | None:
        return next((dataset for dataset in self.datasets if dataset.name == name), None)

    def find(self, name: str) -> Dataset:
        """The dataset that a user means, in any letter case. An unknown name raises NotFoundError."""
        alike = [dataset for dataset in self.datasets if dataset.name.casefold() == name.casefold()]
        if found := self.named(name) or (alike[0] if len(alike) == 1 else None):
            return found
        names = ", ".join(dataset.name for dataset in self.datasets)
        hint = f"The graph has: {names}." if names else "The graph is empty. Run `lexgraph demo` for the starter."
        raise NotFoundError(f'There is no dataset "{name}". {hint}')

    def of_kind(self, kind: str) -> list[Dataset]:
        return [dataset for dataset in self.datasets if dataset.kind == kind]

    def with_control(self, name: str) -> list[Dataset]:
        """The dataset of a name, if there is one, and its shuffled control, which lives and dies with it."""
        dataset, control = self.named(name), self.named(f"{name}-shuffled")
        if not dataset:
            return []
        return [dataset, control] if control and control.control else [dataset]

    def check_replaceable(self, new: Dataset, force: bool) -> None:
        """Refuse to put a dataset in place of one from another source, unless forced, or of another kind at all."""
        old = self.named(new.name)
        if old and old.kind != new.kind:
            raise LexgraphError(f'"{old.name}" is a dataset of {old.kind}. Load this one under another --name.')
        if old and old.origin and old.origin != new.origin and not force:
            raise LexgraphError(
                f'"{old.name}" comes from another source ({old.source}, loaded on {old.loaded[:10]}), and this load '
                "would destroy it. Nothing was changed. Choose another --name, or add --force to replace it."
            )


def read_catalogue(graph: Graph) -> Catalogue:
    for version, editions, unpublished, datasets in graph.run(_READ, {}, list):
        check_format(version)
        return Catalogue(tuple(map(_dataset, datasets)), editions, tuple(unpublished), version)
    return Catalogue()


def _dataset(stored: dict[str, Any]) -> Dataset:
    values = (stored.get(key, Dataset._field_defaults.get(key)) for key in Dataset._fields)
    return Dataset._make(tuple(value) if isinstance(value, list) else value for value in values)


def reserve_edition(graph: Graph, edition: int) -> None:
    graph.write(_RESERVE, edition=edition)


def forget_edition(graph: Graph, edition: int) -> None:
    graph.write(_FORGET, edition=edition)


def publish(graph: Graph, catalogue: Catalogue, dataset: Dataset) -> None:
    """Show a dataset in place of any of its name. The first real one of a kind takes over as the default."""
    removed = [control.name for control in catalogue.with_control(dataset.name)[1:]]
    others = [other for other in catalogue.of_kind(dataset.kind) if other.name not in removed]
    default = next((other.name for other in others if other.default), dataset.name)
    if _is_real(dataset) and not any(map(_is_real, others)):
        default = dataset.name
    stamped = dataset._replace(loaded=datetime.now(UTC).isoformat(timespec="seconds"))
    graph.write(_PUBLISH, dataset=stamped._asdict(), removed=removed, kind=dataset.kind, default=default)


def withdraw(graph: Graph, catalogue: Catalogue, dataset: Dataset) -> None:
    removed = [each.name for each in catalogue.with_control(dataset.name)]
    others = [other for other in catalogue.of_kind(dataset.kind) if other.name not in removed and not other.control]
    default = min(others, key=lambda other: (not other.default, not _is_real(other), other.edition), default=dataset)
    graph.write(_WITHDRAW, removed=removed, kind=dataset.kind, default=default.name)


def make_default(graph: Graph, dataset: Dataset) -> None:
    graph.write(_CHOOSE, kind=dataset.kind, default=dataset.name)


def _is_real(dataset: Dataset) -> bool:
    return not (dataset.is_starter or dataset.control)
