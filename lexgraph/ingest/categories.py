"""Categories as nodes and edges: each member's ratings are properties of its MEMBER_OF edge."""

from collections.abc import Sequence

import pyarrow as pa

from lexgraph.graph.parts import Edges, Incoming, Part
from lexgraph.records.categories import Category
from lexgraph.records.datasets import Dataset


def lay_out_categories(categories: Sequence[Category], dataset: Dataset, are_norms: bool) -> Incoming:
    """Norms are marked, so that a list of a user's called "birds" is never taken for Rosch's."""
    words = len({word for category in categories for word in category.members})
    return Incoming(
        dataset._replace(words=words),
        [_part(category, are_norms) for category in categories],
        len(categories),
        nodes=words + len(categories),
        edges=sum(len(category.members) for category in categories),
    )


def _part(category: Category, are_norms: bool) -> Part:
    members = category.members.values()
    edges = pa.table({
        "source": pa.array(range(len(members)), pa.int64()),
        "target": pa.repeat(0, len(members)),
        **{key: pa.array([known.get(key) for known in members], pa.float64()) for key in category.predictors},
    })  # fmt: skip
    node = pa.table({"name": [category.name], "origin": ["norms" if are_norms else "list"]})
    return Part(list(category.members), {"Category": node}, [Edges("MEMBER_OF", "Word", "Category", edges)])
