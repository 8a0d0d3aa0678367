"""Finds what users have added to a dataset's nodes and edges, which deleting the dataset would destroy."""

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import OWNED
from lexgraph.records.datasets import Dataset

_ON_NODES = """
MATCH (n:%(label)s {edition: $edition})
RETURN count(CASE WHEN size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $keys) THEN 1 END),
       sum(COUNT { (n)--() }), sum(%(known)s)"""

_ON_EDGES = """
MATCH (n:%(label)s {edition: $edition})
CALL (n) { MATCH (n)<-[r]-() WHERE any(key IN keys(r) WHERE NOT key IN $keys[type(r)]) RETURN r }
RETURN count(r)"""

_ON_DATASET = """
MATCH (d:Dataset {name: $name})
RETURN size(labels(d)) > 1 OR any(key IN keys(d) WHERE NOT key IN $keys) OR EXISTS { (d)--() }"""

MADE_BY_LEXGRAPH = (*Dataset._fields, "fitted")
"""The properties of a Dataset node that are not a user's."""


def refuse_to_destroy(graph: Graph, dataset: Dataset, dropping: bool, on_edges: bool = True) -> None:
    """Reading every edge's properties is the slow part, so a first look can leave it out."""

    def keys(owner: str) -> list[str]:
        return [name.partition(".")[2] for name in dataset.properties if name.startswith(f"{owner}.")]

    changed_nodes = changed_edges = ends = ends_of_our_types = 0
    for label, types in OWNED.items():
        known = " + ".join(f"COUNT {{ (n)-[:{kind}]-() }}" for kind in types)
        nodes, degree, our_degree = graph.read(
            _ON_NODES % {"label": label, "known": known}, edition=dataset.edition, keys=keys(label)
        )[0]
        changed_nodes, ends, ends_of_our_types = (changed_nodes + nodes, ends + degree, ends_of_our_types + our_degree)
        if on_edges:
            by_type = {kind: keys(kind) for kind in types}
            changed_edges += graph.read(_ON_EDGES % {"label": label}, edition=dataset.edition, keys=by_type)[0][0]
    if dropping:
        changed_nodes += graph.read(_ON_DATASET, name=dataset.name, keys=MADE_BY_LEXGRAPH)[0][0]
    found = {
        "properties or labels of your own on %s of its nodes": changed_nodes,
        "properties of your own on %s of its edges": changed_edges,
        "edges of your own that end at its nodes (%s ends)": ends - min(ends_of_our_types, dataset.ends),
    }
    if losses := [text % f"{count:,}" for text, count in found.items() if count]:
        raise LexgraphError(
            f'{"Dropping" if dropping else "Reloading"} "{dataset.name}" would destroy {" and ".join(losses)}. '
            f"Nothing was changed. {'' if dropping else 'Load it under another --name, or '}"
            f"{'Add' if dropping else 'add'} --force to go ahead and lose them."
        )
