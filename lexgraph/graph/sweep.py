"""Deletes what no dataset shows: the editions that were superseded, dropped or left half written."""

from lexgraph.graph.catalogue import forget_edition, read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import OWNED
from lexgraph.progress import say

BARE_WORD = "(size(labels(w)) = 1 AND size(keys(w)) = 2 AND w.name IS NOT NULL AND w.folded IS NOT NULL)"
"""A word that lexgraph made, and that nobody has added to."""

_UNUSED_WORDS = f"""
MATCH (w:Word) WHERE COUNT {{ (w)--() }} = 0 AND {BARE_WORD}
CALL (w) {{ DELETE w }} IN TRANSACTIONS OF 10000 ROWS"""


def sweep(graph: Graph) -> None:
    """Call this under the write lock. A sweep that is cut short is finished by the next."""
    for edition in read_catalogue(graph).unpublished:
        for label in OWNED:
            # A usage has some 200 edges, and a transaction holds all that it deletes in memory.
            batch = 250 if label == "Usage" else 10_000
            delete = f"MATCH (n:{label} {{edition: $edition}}) WITH n LIMIT $batch DETACH DELETE n RETURN count(*)"
            deleted = 0
            while count := graph.write(delete, edition=edition, batch=batch)[0][0]:
                deleted += count
                if deleted % (40 * batch) == 0:
                    say(f"Clearing old {label} nodes: {deleted:,}")
        graph.run(_UNUSED_WORDS, {}, list, write=True)
        forget_edition(graph, edition)
