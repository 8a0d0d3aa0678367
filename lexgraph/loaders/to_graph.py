"""Turns vectors and categories into the nodes and edges of a dataset."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from lexgraph.analysis.change import USUAL_K, words_needed
from lexgraph.analysis.knn import Nearest, nearest
from lexgraph.analysis.ranking import Turnover, shared_rows
from lexgraph.errors import LexgraphError
from lexgraph.graph.parts import Edges, Incoming, Part
from lexgraph.graph.tables import Column, Table
from lexgraph.model.changes import UNKNOWN
from lexgraph.model.choices import STORED_NEIGHBOURS
from lexgraph.model.datasets import Category, Dataset
from lexgraph.model.spaces import Floats, Space, pack_directions


def check_top(top: int) -> None:
    if not 0 <= top <= STORED_NEIGHBOURS:
        raise LexgraphError(f"--top is from 0 to {STORED_NEIGHBOURS}. Any larger k is answered by an exact scan.")


def lay_out_spaces(spaces: Sequence[Space], dataset: Dataset, top: int) -> Incoming:
    """One part for each decade. Neighbours are found only when its part is asked for, to save memory."""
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
        _decade_parts(spaces, numbers, top),
        len(spaces),
        nodes=sum(sizes) + len(vocabulary),
        edges=sum(size * (1 + min(top, size - 1)) for size in sizes),
        numbers=sum(array.size for space in spaces for array in (space.vectors, *space.tests.values()))
        + STORED_NEIGHBOURS * sum(sizes),
    )


def _decade_parts(spaces: Sequence[Space], numbers: dict[str, int], top: int) -> Iterator[Part]:
    """Where there is no test, each usage holds its word's rate at every step so far, which is the word's noise."""
    steps = np.full((len(numbers), len(spaces) - 1), UNKNOWN, float)
    is_tested = any(space.tests for space in spaces)
    before = None
    for place, space in enumerate(spaces):
        found, lists = nearest(space.vectors, STORED_NEIGHBOURS), space.tests
        if before and not is_tested:
            earlier, number = spaces[place - 1], np.array([numbers[word] for word in space.words])
            if min(len(earlier.words), len(space.words)) >= words_needed(USUAL_K):
                shared = shared_rows(earlier.words, space.words)
                steps[number[shared[1]], place - 1] = Turnover(
                    before.rows[shared[0]], found.rows[shared[1]], shared
                ).rate
            lists = {"steps": steps[number, :place]}
        yield _decade_part(space, found, dict(lists), numbers, top)
        before = found


def _decade_part(space: Space, found: Nearest, lists: dict[str, Floats], numbers: dict[str, int], top: int) -> Part:
    count = len(space.words)
    each = np.arange(count, dtype=np.int32)
    rows, cosines = found
    number = np.array([numbers[word] for word in space.words], np.int32)
    frequency = np.array([space.frequencies.get(word, np.nan) for word in space.words], float)
    place = np.empty(count, np.int32)
    place[np.argsort(-frequency, kind="stable")] = each
    usages: dict[str, Column] = {
        "name": space.words,
        "decade": np.full(count, space.decade),
        "pos": [space.tags.get(word) for word in space.words],
        "frequency": np.where(np.isnan(frequency), np.array(None), frequency).tolist(),
        "place": place,
        "number": number,
        "nearest": number[rows],
        "vector": space.vectors,
        **{name: values.astype(float) for name, values in lists.items()},
    }
    if space.shuffled is not None:
        usages["shuffled_vector"] = pack_directions(space.shuffled)
    top = min(top, rows.shape[1])
    similar: Table = {
        "decade": np.full(count * top, space.decade, np.int16),
        "rank": np.tile(np.arange(1, top + 1, dtype=np.int16), count),
        # Eight places are all that float32 has, and both routes then store the same double.
        "cosine": cosines[:, :top].ravel().astype(float).round(8),
    }
    edges = [
        Edges("USED_AS", "Word", "Usage", each, each, {}),
        Edges("SIMILAR", "Usage", "Usage", each.repeat(top), rows[:, :top].ravel(), similar),
    ]
    return Part(space.words, {"Usage": usages}, edges)


def one_after_another(first: Incoming, second: Incoming) -> Incoming:
    """Two layouts as one load. The second's dataset describes both."""
    return Incoming(
        second.dataset,
        chain(first.parts, second.parts),
        first.part_count + second.part_count,
        first.nodes + second.nodes,
        first.edges + second.edges,
        first.numbers + second.numbers,
        first.text + second.text,
    )


def lay_out_categories(categories: Sequence[Category], dataset: Dataset, are_norms: bool) -> Incoming:
    """Norms are marked, so that a list of a user's called "birds" is never taken for Rosch's."""
    words = len({word for category in categories for word in category.members})
    return Incoming(
        dataset._replace(words=words),
        [_category_part(category, are_norms) for category in categories],
        len(categories),
        nodes=words + len(categories),
        edges=sum(len(category.members) for category in categories),
    )


def _category_part(category: Category, are_norms: bool) -> Part:
    members = category.members.values()
    values = {key: [float(known[key]) if key in known else None for known in members] for key in category.predictors}
    edges = Edges("MEMBER_OF", "Word", "Category", np.arange(len(members)), np.zeros(len(members), int), values)
    node = {"name": [category.name], "origin": ["norms" if are_norms else "list"]}
    return Part(list(category.members), {"Category": node}, [edges])
