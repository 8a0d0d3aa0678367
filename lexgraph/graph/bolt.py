"""The route into any server: batches of columns through the driver, two parts at once."""

import re
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import numpy as np

from lexgraph.graph.connection import Graph
from lexgraph.graph.parts import Edges, Part
from lexgraph.graph.tables import Table, as_list, batches

_WRITERS = 2
_NODES_AT_ONCE = 4_000
_EDGES_AT_ONCE = 50_000

_WORDS = """
UNWIND $words AS word
MERGE (w:Word {name: word[0]})
SET w.folded = word[1]
RETURN collect(elementId(w))"""

# A list sent through the driver is stored as doubles, unless this procedure stores it.
COMPACT_VECTOR = "CALL db.create.setNodeVectorProperty(n, 'vector', vector)"

# Each node is looked up once for the batch, not once for each of its edges.
_EDGES = """
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id
WITH collect(n) AS nodes
WHERE size(nodes) = size($ids)
UNWIND range(0, size($source) - 1) AS i
WITH i, nodes[$source[i]] AS a, nodes[$target[i]] AS b
CREATE (a)-[:%s %s]->(b)"""


def write_parts(graph: Graph, parts: Iterable[Part]) -> None:
    at_words, abandoned = threading.Lock(), threading.Event()

    def write(part: Part) -> None:
        for _ in _transactions(graph, part, at_words):
            if abandoned.is_set():
                return

    pending: set[Future[None]] = set()
    with ThreadPoolExecutor(_WRITERS) as pool:
        try:
            for part in parts:
                if len(pending) == _WRITERS:
                    done, pending = wait(pending, return_when=FIRST_COMPLETED)
                    for future in done:
                        future.result()
                pending.add(pool.submit(write, part))
            for future in pending:
                future.result()
        finally:
            abandoned.set()


def _transactions(graph: Graph, part: Part, at_words: threading.Lock) -> Iterator[None]:
    """Write a part, pausing after each transaction. Parts meet only at words, so they take turns there."""
    ids: dict[str, list[str]] = {label: [] for label in ("Word", *part.nodes)}
    for start in range(0, len(part.words), _NODES_AT_ONCE):
        words = [(word, word.casefold()) for word in part.words[start : start + _NODES_AT_ONCE]]
        with at_words:
            ids["Word"] += graph.write(_WORDS, words=words)[0][0]
        yield
    for label, table in part.nodes.items():
        for batch in batches(table, _NODES_AT_ONCE):
            ids[label] += _write_nodes(graph, label, batch)
            yield
    for edges in part.edges:
        for start in range(0, len(edges.starts), _EDGES_AT_ONCE):
            with at_words if "Word" in (edges.source, edges.target) else threading.Lock():
                _write_edges(graph, edges, slice(start, start + _EDGES_AT_ONCE), ids)
            yield


def _property_map(names: list[str]) -> str:
    if odd := [name for name in names if not re.fullmatch(r"\w+", name)]:
        raise ValueError(f"{odd} cannot name properties")
    return "{" + ", ".join(f"`{name}`: $columns[{n}][i]" for n, name in enumerate(names)) + "}"


def _write_nodes(graph: Graph, label: str, batch: Table) -> list[str]:
    columns = {name: as_list(column) for name, column in batch.items()}
    vectors = columns.pop("vector", None)
    query = f"""
        UNWIND range(0, size($columns[0]) - 1) AS i
        CREATE (n:{label} {_property_map(list(columns))})
        {f"WITH n, $vectors[i] AS vector {COMPACT_VECTOR}" if vectors else ""}
        RETURN collect(elementId(n))"""
    return list(graph.write(query, columns=list(columns.values()), vectors=vectors)[0][0])


def _write_edges(graph: Graph, edges: Edges, batch: slice, ids: dict[str, list[str]]) -> None:
    sources, source = np.unique(edges.starts[batch], return_inverse=True)
    targets, target = np.unique(edges.ends[batch], return_inverse=True)
    graph.write(
        _EDGES % (edges.type, _property_map(list(edges.properties))),
        ids=[ids[edges.source][row] for row in sources.tolist()] + [ids[edges.target][row] for row in targets.tolist()],
        source=source.tolist(),
        target=(target + len(sources)).tolist(),
        columns=[as_list(column[batch]) for column in edges.properties.values()],
    )
