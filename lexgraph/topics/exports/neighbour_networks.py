"""Neighbours as Gephi shows them: round some words over the decades, or in one decade's whole lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import networkx as nx
import numpy as np

from lexgraph.analysis.layout import MOST_SETTLED, disc, packed, settled
from lexgraph.model.datasets import Neighbour
from lexgraph.model.spaces import Floats, Ints, Space
from lexgraph.output.gephi import NEUTRAL, PALETTE, Columns, Edge, Interval, Network, Node

_CELL = (170, 80)
_LIGHTEST = 1e-6
_EARLY_TO_LATE = np.array([(74, 155, 220), (226, 222, 208), (240, 125, 50)])
_EDGE: Columns = {"weight": "timed", "cosine": "timed", "rank": "timed", "relation": "string"}


class Period(NamedTuple):
    """One decade of the named words' neighbourhoods."""

    interval: Interval
    neighbours: Mapping[str, Sequence[Neighbour]]
    """Those of each named word that has a vector then."""
    space: Space
    """The vectors of those words and of their neighbours."""
    rates: Mapping[str, float]
    """Each named word's rate of change since its first decade."""


def interval_of(decade: int, decades: Sequence[int]) -> Interval:
    """Ten years, or fewer where a dataset's next period starts sooner.

    >>> interval_of(1890, [1890, 1990]), interval_of(1990, [1990, 1995])
    ((1890, 1899), (1990, 1994))
    """
    return decade, min([decade + 10, *(later for later in decades if later > decade)]) - 1


def _edge(source: str, target: str, relation: str, ties: Mapping[Interval, tuple[int | None, float]]) -> Edge:
    cosines = {interval: cosine for interval, (_, cosine) in ties.items()}
    values = {
        # Gephi deletes an edge of weight 0, and its layouts take no negative one.
        "weight": {interval: max(cosine, _LIGHTEST) for interval, cosine in cosines.items()},
        "cosine": cosines,
        "rank": {interval: rank for interval, (rank, _) in ties.items() if rank},
        "relation": relation,
    }
    return Edge(source, target, list(ties), values)


def _edges(periods: Sequence[Period], named: set[str], links: int) -> list[Edge]:
    ties: dict[tuple[str, str], dict[Interval, tuple[int | None, float]]] = defaultdict(dict)
    for interval, neighbours, space, _ in periods:
        for word, listed in neighbours.items():
            for rank, neighbour in enumerate(listed, 1):
                ties[word, neighbour.word][interval] = rank, neighbour.cosine
        others = [word for word in space.words if word not in named]
        vectors = space.vectors[[space.index[word] for word in others]]
        for row, word in enumerate(others if links else ()):
            cosines = vectors @ vectors[row]
            cosines[row] = -np.inf
            for near in np.argsort(-cosines, kind="stable")[: min(links, len(others) - 1)].tolist():
                ties[word, others[near]][interval] = None, float(cosines[near])
    return [_edge(*ends, "neighbour" if ends[0] in named else "link", timed) for ends, timed in ties.items()]


def _in_discs(groups: Sequence[Sequence[str]]) -> dict[str, list[float]]:
    blocks = packed([disc(len(group), _CELL[0]) for group in groups], (2 * _CELL[0], 2 * _CELL[0]))
    return {
        word: point
        for group, block in zip(groups, blocks, strict=True)
        for word, point in zip(group, block.tolist(), strict=True)
    }


def _arranged(
    when: Mapping[str, float], named: set[str], edges: Iterable[Edge]
) -> tuple[dict[str, list[float]], dict[str, int]]:
    """Each word's position and cluster. Linked words lie close, with the earlier ones to the left."""
    words = list(when)
    # Numbers stand for the words, as the order of a set of strings changes from run to run.
    number, graph = {word: n for n, word in enumerate(words)}, nx.empty_graph(len(words))
    for edge in edges:
        # A named word is tied to everything round it, and would pull it all into one ball.
        pull = 0.15 if edge.source in named else 1.0
        graph.add_edge(number[edge.source], number[edge.target], weight=pull)
    groups = sorted(map(sorted, nx.community.louvain_communities(graph, seed=0)), key=lambda g: (-len(g), g))
    cluster = {words[n]: place for place, group in enumerate(groups, 1) for n in group}
    if len(words) > MOST_SETTLED:
        return _in_discs([[words[n] for n in group] for group in groups]), cluster
    lateness = np.array(list(when.values()))
    points = np.array(list(nx.spring_layout(graph, iterations=120, seed=0).values()))
    points = (points - points.mean(axis=0)) / (points.std() or 1)
    if np.ptp(lateness):
        across, up = points.T @ (lateness - lateness.mean())
        angle = np.arctan2(up, across)
        points = points @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
        points[:, 0] += 2 * lateness
    # One far outlier would squeeze all the rest together.
    points = np.arcsinh(points - points.mean(axis=0))
    return dict(zip(words, settled(points, _CELL).tolist(), strict=True)), cluster


def _by_time(lateness: float) -> str:
    return "#" + bytes(int(np.interp(lateness, (0, 0.5, 1), channel)) for channel in _EARLY_TO_LATE.T).hex()


def neighbourhood_network(title: str, periods: Sequence[Period], links: int, by_time: bool) -> Network:
    """A node for each word, present while it is named or a neighbour. Colour shows time or cluster."""
    named = {word for period in periods for word in period.neighbours}
    edges = _edges(periods, named, links)
    present: dict[str, list[int]] = defaultdict(list)
    for place, period in enumerate(periods):
        for word in period.space.words:
            present[word].append(place)
    last = len(periods) - 1
    when = {word: fmean(places) / last if last else 0.5 for word, places in present.items()}
    position, cluster = _arranged(when, named, edges)
    strength = dict.fromkeys(present, 0.0)
    for edge in edges:
        if edge.source in named:
            strength[edge.target] += sum(edge.values["weight"].values())
    # Gephi stretches sizes to run from 4 to 100. Sizes by rank leave few of them too small to see.
    standing = {word: rank / len(strength) for rank, word in enumerate(sorted(strength, key=strength.__getitem__))}

    def node(word: str, places: list[int]) -> Node:
        own = [periods[place] for place in places]
        status = (("passing", "gained"), ("lost", "kept"))[places[0] == 0][places[-1] == last]
        values = {
            "status": "named" if word in named else status if last else "neighbour",
            "cluster": cluster[word],
            "pos": own[-1].space.tags.get(word),
            "first": own[0].interval[0],
            "last": own[-1].interval[0],
            "decades": len(own),
            "frequency": {p.interval: p.space.frequencies[word] for p in own if word in p.space.frequencies},
            "rate": {p.interval: p.rates[word] for p in own if word in p.rates},
        }
        colour = _by_time(when[word]) if by_time else PALETTE[(cluster[word] - 1) % len(PALETTE)]
        size = 8 + 22 * standing[word] ** 0.7
        if word in named:
            size, colour = 38, NEUTRAL
        x, y = position[word]
        return Node(word, word, x, y, size, colour, [period.interval for period in own], values)

    columns: Columns = {
        **dict.fromkeys(("status", "pos"), "string"),
        **dict.fromkeys(("cluster", "first", "last", "decades"), "integer"),
        **dict.fromkeys(("frequency", "rate")[: 1 + by_time], "timed"),
    }
    # Gephi guesses a table's types from its first rows, and only the named words have a rate.
    nodes = (node(word, present[word]) for word in sorted(present, key=lambda word: word not in named))
    return Network(
        title, (), (), node_columns=columns, edge_columns=_EDGE, nodes=nodes, edges=edges, spans_time=last > 0
    )


def lexicon_network(title: str, space: Space, interval: Interval, nearest: Ints, cosines: Floats) -> Network:
    """Every word of a decade, in discs by k-means cluster. The commonest neighbours lie innermost."""
    from scipy.cluster.vq import kmeans, vq

    words = space.words
    centres, _ = kmeans(space.vectors, min(2 * len(PALETTE), 1 + len(words) // 20), iter=1, seed=0)
    cluster = vq(space.vectors, centres)[0]
    chosen = np.bincount(nearest[nearest >= 0], minlength=len(words))
    order = np.argsort(-chosen, kind="stable")
    groups = [[words[row] for row in order[cluster[order] == label]] for label in np.unique(cluster)]
    position = _in_discs(groups)

    def nodes() -> Iterator[Node]:
        sizes = (10 + 30 * np.sqrt(chosen / max(chosen.max(), 1))).tolist()
        for word, label, size in zip(words, cluster.tolist(), sizes, strict=True):
            values = {"cluster": label + 1, "pos": space.tags.get(word), "frequency": space.frequencies.get(word)}
            x, y = position[word]
            yield Node(word, word, x, y, size, PALETTE[label % len(PALETTE)], [interval], values)

    edges = (
        _edge(word, words[row], "neighbour", {interval: (rank, cosine)})
        for word, rows, near in zip(words, nearest, cosines, strict=True)
        for rank, (row, cosine) in enumerate(zip(rows.tolist(), near.tolist(), strict=True), 1)
        if row >= 0
    )
    columns: Columns = {"cluster": "integer", "pos": "string", "frequency": "double"}
    return Network(
        title, (), (), node_columns=columns, edge_columns=_EDGE, nodes=nodes(), edges=edges, spans_time=False
    )
