"""Decades of vectors as nodes and edges: the usages, and each one's nearest neighbours."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexgraph.analysis.knn import nearest
from lexgraph.errors import LexgraphError
from lexgraph.graph.parts import Edges, Incoming, Part
from lexgraph.records.choices import STORED_NEIGHBOURS
from lexgraph.records.datasets import Dataset
from lexgraph.records.spaces import Space


def lay_out_spaces(spaces: Sequence[Space], dataset: Dataset, top: int) -> Incoming:
    """Neighbours are found a decade at a time, as the parts are asked for."""
    for space in spaces:
        if len(space.words) < 2:
            raise LexgraphError(f"{dataset.source}: {space.decade} has only one word, which can have no neighbours.")
    vocabulary = sorted({word for space in spaces for word in space.words})
    numbers = {word: number for number, word in enumerate(vocabulary)}
    sizes = tuple(len(space.words) for space in spaces)
    described = dataset._replace(
        words=len(vocabulary),
        decades=tuple(space.decade for space in spaces),
        sizes=sizes,
        tags=tuple(sorted({tag for space in spaces for tag in space.tags.values()})),
        top=top,
    )
    return Incoming(
        described,
        (_part(space, numbers, top) for space in spaces),
        len(spaces),
        nodes=sum(sizes) + len(vocabulary),
        edges=sum(size * (1 + min(top, size - 1)) for size in sizes),
        numbers=sum(space.vectors.size for space in spaces) + STORED_NEIGHBOURS * sum(sizes),
    )


def _part(space: Space, numbers: dict[str, int], top: int) -> Part:
    count = len(space.words)
    each = np.arange(count, dtype=np.int32)
    rows, cosines = nearest(space.vectors, STORED_NEIGHBOURS)
    number = np.array([numbers[word] for word in space.words], np.int32)
    frequency = np.array([space.frequencies.get(word, np.nan) for word in space.words], float)
    place = np.empty(count, np.int32)
    place[np.argsort(-frequency, kind="stable")] = each
    usages = pa.table({
        "name": space.words,
        "decade": pa.repeat(space.decade, count),
        "pos": pa.array([space.tags.get(word) for word in space.words], pa.string()),
        "frequency": pa.array(frequency, from_pandas=True),
        "place": place,
        "number": number,
        "nearest": _lists(number[rows]),
        "vector": _lists(space.vectors),
    })  # fmt: skip
    top = min(top, rows.shape[1])
    similar = pa.table({
        "source": each.repeat(top),
        "target": rows[:, :top].ravel(),
        "decade": np.full(count * top, space.decade, np.int16),
        "rank": np.tile(np.arange(1, top + 1, dtype=np.int16), count),
        # Eight places are all that float32 has, and both routes then store the same double.
        "cosine": cosines[:, :top].ravel().astype(float).round(8),
    })  # fmt: skip
    used_as = pa.table({"source": each, "target": each})
    return Part(
        space.words,
        {"Usage": usages},
        [Edges("USED_AS", "Word", "Usage", used_as), Edges("SIMILAR", "Usage", "Usage", similar)],
    )


def _lists(matrix: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1])
