"""Finds what users have changed in a dataset or added to it, which replacing or dropping it would destroy."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from lexgraph.errors import LexgraphError
from lexgraph.graph import checksums
from lexgraph.graph.checksums import Hashes
from lexgraph.graph.connection import Graph, UnreadableValueError
from lexgraph.graph.schema import EDGES, KEYS, OWNED
from lexgraph.graph.stored import Baseline, Found, Reader, id_batches, readers
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import cypher_literal
from lexgraph.progress import track

_MOST_NAMED = 12
_MOST_IN_QUERY = 1_000

_ON_DATASET = """
MATCH (d:Dataset {name: $name})
RETURN size(labels(d)) > 1 OR any(key IN keys(d) WHERE NOT key IN $keys) OR EXISTS { (d)--() }"""

_OUR_EDGE = " OR ".join(
    f"(r:{type} AND a:{source} AND b:{target} AND b.edition = $edition AND (a:Word OR a.edition = $edition))"
    for type, (source, target) in EDGES.items()
)
_WITH_OTHER_EDGES = f"""
MATCH (n:%s {{edition: $edition}})-[r]-()
WITH n, r, startNode(r) AS a, endNode(r) AS b WHERE NOT coalesce({_OUR_EDGE}, false)
RETURN DISTINCT elementId(n)"""

_KEYS_BY_ID = """
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id
WITH n WHERE $label IN labels(n)
RETURN [key IN $keys | CASE WHEN n[key] IS :: STRING | INTEGER THEN n[key] END]"""


class EditsError(LexgraphError):
    """A load or a drop was refused, as it would destroy a user's edits."""


@dataclass
class Edits:
    """How a dataset differs from its baseline. It is false if it does not."""

    dataset: Dataset
    ids: set[str] = field(default_factory=set)
    """The nodes that were edited, or whose edges were."""
    names: set[str] = field(default_factory=set)
    """The words and codes concerned, as far as they are known."""
    on_dataset_node: bool = False
    on_unknown: bool = False
    """Whether something was deleted or added that cannot be named."""
    checksums: list[Hashes] = field(default_factory=list)
    """Of all that was read, edited or not."""

    def __bool__(self) -> bool:
        return bool(self.ids or self.names or self.on_dataset_node or self.on_unknown)


def find_edits(graph: Graph, dataset: Dataset, baseline: Baseline | None, dropping: bool, edges: bool = True) -> Edits:
    """Compare a dataset with a baseline. With none, only additions show.

    Reading the edges is the slow part, so a first look can leave them out.
    """
    edits = Edits(dataset, checksums=[checksums.of_dataset(dataset)])
    node_readers, edge_readers = readers(dataset.properties)
    ends = 0
    for reader in node_readers + edge_readers if edges else node_readers:
        for found in _read(graph, reader, dataset.edition, edits):
            is_edited = found.has_additions | ~baseline.holds(found.checksums) if baseline else found.has_additions
            for row in np.flatnonzero(is_edited).tolist():
                edits.ids.add(found.ids[row])
                edits.names.add(str(found.names[row]))
            edits.checksums.append(found.checksums)
            ends += found.edges * (1 if reader.type and "Word" in EDGES[reader.type] else 2)
    if edges:
        _find_other_edges(graph, [reader.label for reader in node_readers], ends, edits)
        edits.on_unknown = ends > dataset.ends
    if baseline and not baseline.holds(edits.checksums[0]).all():
        edits.on_dataset_node = True
    if dropping and graph.read(_ON_DATASET, name=dataset.name, keys=[*Dataset._fields, "fitted"])[0][0]:
        edits.on_dataset_node = True
    return edits


def _read(graph: Graph, reader: Reader, edition: int, edits: Edits) -> Iterator[Found]:
    def read(ids: list[str]) -> list[Found]:
        try:
            return [reader.found(graph.read(reader.query(), ids=ids, edition=edition, known=reader.properties)[0][0])]
        except UnreadableValueError:
            # lexgraph writes no such value. Halving the batch finds the node that has it.
            if len(ids) > 1:
                return read(ids[::2]) + read(ids[1::2])
            edits.ids.update(ids)
            return []

    batches = list(id_batches(graph, reader.label, edition))
    # The server reads one batch while Python decodes another.
    pool = ThreadPoolExecutor(3)
    try:
        results = pool.map(read, batches)
        doing = f"Checking {edits.dataset.name} for edits ({reader.type or reader.label})"
        for found in track(results, doing, len(batches)) if len(batches) > 20 else results:
            yield from found
    finally:
        pool.shutdown(cancel_futures=True)


def _find_other_edges(graph: Graph, labels: list[str], ends: int, edits: Edits) -> None:
    """Degrees are stored, so counting tells at once whether there is any edge but the `ends` that were read."""
    edition = edits.dataset.edition
    degrees = "MATCH (n:%s {edition: $edition}) RETURN sum(COUNT { (n)--() })"
    if sum(graph.read(degrees % label, edition=edition)[0][0] for label in labels) != ends:
        for label in labels:
            edits.ids.update(id for (id,) in graph.read(_WITH_OTHER_EDGES % label, edition=edition))


def find_deletions(graph: Graph, baseline: Baseline, edits: Edits) -> None:
    """Add what the baseline has and the graph, read whole, no longer does."""
    missing = np.setdiff1d(baseline.checksums, np.concatenate(edits.checksums))
    if not len(missing):
        return
    edits.on_unknown = True
    for names in ("MATCH (n:Word) RETURN collect(n.name)", "MATCH (n:Concept) RETURN collect(n.code)"):
        listed = np.array(graph.read(names)[0][0], object)
        edits.names.update(listed[np.isin(checksums.name_hashes(listed.tolist()), checksums.name_halves(missing))])


def refusal(graph: Graph, edits: Edits, dropping: bool, is_certain: bool) -> EditsError:
    """The error that names the edits. Without the checksums of its own load, a difference may not be an edit."""
    dataset, ids = edits.dataset, sorted(edits.ids)[:_MOST_IN_QUERY]
    keys = {
        label: [row[0] for row in graph.read(_KEYS_BY_ID, ids=ids, label=label, keys=KEYS[label])] for label in OWNED
    }
    names = edits.names | {str(key[0]) for listed in keys.values() for key in listed}
    places = [_some(names)] if names else []
    tests = [
        f"(n:{label} AND [{', '.join(f'n.{key}' for key in KEYS[label])}] IN {cypher_literal(sorted(listed, key=str))})"
        for label, listed in keys.items()
        if listed
    ]
    if not tests and names:
        tests.append(f"coalesce(n.word, n.code, n.name) IN {cypher_literal(sorted(names)[:_MOST_IN_QUERY])}")
    if edits.on_dataset_node:
        places.append("its Dataset node")
        tests.append("n:Dataset")
    message = (
        f'{"Dropping" if dropping else "Reloading"} "{dataset.name}" would destroy '
        f"{'edits' if is_certain else 'what may be edits'} of your own, to {' and '.join(places) or 'its edges'}. "
    )
    if not is_certain:
        message += "It was stored without checksums, so an edit cannot be told from a change of its source. "
    message += "Nothing was changed. "
    message += "Add" if dropping else "Load it under another --name, or add"
    message += " --force to go ahead and lose them."
    if tests:
        message += (
            f" This query finds {'them' if len(ids) == len(edits.ids) else f'the first {len(ids):,}'}:\n"
            f"MATCH (n:{'|'.join(OWNED)}|Dataset) WHERE n.edition = {dataset.edition} AND ({' OR '.join(tests)}) "
            "RETURN n, [(n)-[r:!SIMILAR]-(m) | [r, m.name]] AS edges"
        )
    return EditsError(message)


def _some(names: Iterable[str]) -> str:
    # Words come before codes.
    ordered = sorted(names, key=lambda name: (name[:1].isdigit(), name))
    more = f" and {len(ordered) - _MOST_NAMED:,} more" if len(ordered) > _MOST_NAMED else ""
    return ", ".join(f'"{name}"' for name in ordered[:_MOST_NAMED]) + more
