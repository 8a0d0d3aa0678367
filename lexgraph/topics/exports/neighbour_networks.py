"""Networks of neighbours for Gephi: around some words over the decades, or in one decade's whole lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import networkx as nx
import numpy as np

from lexgraph.analysis.change import rate_of_change, words_needed
from lexgraph.analysis.layout import MOST_ON_GRID, disc, pack_blocks, snap_to_grid
from lexgraph.analysis.networks import communities, kmeans_clusters, layout_by_time, nearest_links
from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Neighbour
from lexgraph.model.decades import (
    DecadeChoice,
    choose_periods,
    describe_periods,
    period_label,
    period_noun,
    period_years,
)
from lexgraph.model.spaces import Floats, Ints, Space
from lexgraph.output.gephi import NEUTRAL, PALETTE, Columns, Edge, Interval, Network, Node, network_title
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.spaces import space_of
from lexgraph.queries.usages import competitors
from lexgraph.queries.words import each_known
from lexgraph.topics.neighbours import neighbours

_CELL = (170, 80)
_LEAST_WEIGHT = 1e-6
_EARLY_TO_LATE = np.array([(74, 155, 220), (226, 222, 208), (240, 125, 50)])
_EDGE: Columns = {"weight": "timed", "cosine": "timed", "rank": "timed", "relation": "string"}
_MOST_NODES = 5_000
"""The limit on the named words times k."""
_MOST_LINKS = 20
_MOST_K_FOR_ALL = 100


class Period(NamedTuple):
    """One period of the named words' neighbourhoods."""

    interval: Interval
    neighbours: Mapping[str, Sequence[Neighbour]]
    """Those of each named word that has a vector then."""
    space: Space
    """The vectors of those words and of their neighbours."""
    rates: Mapping[str, float]
    """Each named word's rate of change since its first decade."""


def read_neighbourhoods(
    snapshot: Snapshot,
    words: list[str],
    decade: DecadeChoice,
    k: int,
    links: int,
    pos: str | None,
    by_time: bool,
    dataset: DatasetChoice,
) -> Network:
    """The network of the words and their neighbours, coloured by time or else by cluster."""
    if not 0 <= links <= _MOST_LINKS:
        raise LexgraphError(f"--links is from 0 to {_MOST_LINKS}.")
    if len(words) * k > _MOST_NODES:
        raise LexgraphError(
            f"The words times k may be at most {_MOST_NODES:,}. "
            "For a decade's whole lexicon, run `lexgraph export neighbours --all`."
        )
    vectors = snapshot.dataset("vectors", dataset)
    notes: list[str] = []
    asked = each_known(words, lambda word: snapshot.ask(neighbours, word, decade, k=k, pos=pos, dataset=dataset), notes)
    found = {answer.word: answer.by_decade for answer in asked}
    decades = sorted({decade for by_decade in found.values() for decade in by_decade})
    periods = []
    for when in decades:
        near = {word: by_decade[when] for word, by_decade in found.items() if when in by_decade}
        now = {word: [neighbour.word for neighbour in near[word]] for word in near}
        first = {word: [neighbour.word for neighbour in found[word][min(found[word])]] for word in near}
        rates = {word: rate_of_change(first[word], now[word]) for word in near if now[word]}
        if min(vectors.sizes[vectors.decades.index(d)] for d in (decades[0], when)) < words_needed(k):
            rates = {}
            notes.append(
                f"Where a {period_noun(vectors)} has too few words for {k} neighbours, no rate of change is given."
            )
        space = space_of(snapshot, vectors, when, set(near).union(*now.values()))
        periods.append(Period(period_years(vectors, when), near, space, rates))
    title = network_title("Change of" if by_time else "Neighbours of", list(found), pos)
    network = _neighbourhood_network(f"{title} {describe_periods(vectors, decades)}", periods, links, by_time)
    network.notes += dict.fromkeys(notes + [note for answer in asked for note in answer.notes])
    return network


def read_whole_decade(
    snapshot: Snapshot, decade: DecadeChoice, k: int, pos: str | None, dataset: DatasetChoice
) -> Network:
    """The network of every word of one decade, with edges to its k neighbours."""
    from lexgraph.analysis.knn import nearest

    vectors = snapshot.dataset("vectors", dataset)
    tags, notes = competitors(vectors, k, pos)
    when, *others = choose_periods(vectors, decade)
    if others:
        raise LexgraphError(f"--all writes one {period_noun(vectors)}. Name it, as in --decade {others[-1]}.")
    if k > _MOST_K_FOR_ALL:
        raise LexgraphError(f"With --all, k is at most {_MOST_K_FOR_ALL}.")
    space = space_of(snapshot, vectors, when)
    title = f"{network_title('Neighbours of', space.words, pos)} in {period_label(vectors, when)}"
    found = nearest(space.vectors, k, among=space.tagged(tags))
    network = _lexicon_network(title, space, period_years(vectors, when), *found)
    network.notes += notes
    return network


def _neighbourhood_network(title: str, periods: Sequence[Period], links: int, by_time: bool) -> Network:
    """A node for each word, present while it is named or a neighbour. Colour shows time or cluster."""
    named = {word for period in periods for word in period.neighbours}
    edges = _edges(periods, named, links)
    present: dict[str, list[int]] = defaultdict(list)
    for place, period in enumerate(periods):
        for word in period.space.words:
            present[word].append(place)
    last = len(periods) - 1
    when = {word: fmean(places) / last if last else 0.5 for word, places in present.items()}
    position, cluster = _arrange(when, named, edges)
    strength = dict.fromkeys(present, 0.0)
    for edge in edges:
        if edge.source in named:
            strength[edge.target] += sum(edge.values["weight"].values())
    # Gephi stretches sizes to run from 4 to 100. Sizes by rank leave few of them too small to see.
    size_rank = {word: rank / len(strength) for rank, word in enumerate(sorted(strength, key=strength.__getitem__))}

    def node(word: str, places: list[int]) -> Node:
        own = [periods[place] for place in places]
        if word in named:
            status = "named"
        elif not last:
            status = "neighbour"
        elif places[0] == 0:
            status = "kept" if places[-1] == last else "lost"
        else:
            status = "gained" if places[-1] == last else "passing"
        values = {
            "status": status,
            "cluster": cluster[word],
            "pos": own[-1].space.tags.get(word),
            "first": own[0].interval[0],
            "last": own[-1].interval[0],
            "decades": len(own),
            "frequency": {p.interval: p.space.frequencies[word] for p in own if word in p.space.frequencies},
            "rate": {p.interval: p.rates[word] for p in own if word in p.rates},
        }
        colour = _time_colour(when[word]) if by_time else PALETTE[(cluster[word] - 1) % len(PALETTE)]
        size = 8 + 22 * size_rank[word] ** 0.7
        if word in named:
            size, colour = 38, NEUTRAL
        x, y = position[word]
        return Node(word, word, x, y, size, colour, [period.interval for period in own], values)

    columns: Columns = {
        **dict.fromkeys(("status", "pos"), "string"),
        **dict.fromkeys(("cluster", "first", "last", "decades"), "integer"),
        **dict.fromkeys(("frequency", "rate") if by_time else ("frequency",), "timed"),
    }
    # Gephi guesses a table's types from its first rows, and only the named words have a rate.
    nodes = (node(word, present[word]) for word in sorted(present, key=lambda word: word not in named))
    return Network(
        title, (), (), node_columns=columns, edge_columns=_EDGE, nodes=nodes, edges=edges, spans_time=last > 0
    )


def _lexicon_network(title: str, space: Space, interval: Interval, nearest: Ints, cosines: Floats) -> Network:
    """Every word of a decade, in discs by k-means cluster. The commonest neighbours lie innermost."""
    words = space.words
    cluster = kmeans_clusters(space.vectors, 2 * len(PALETTE))
    chosen = np.bincount(nearest[nearest >= 0], minlength=len(words))
    order = np.argsort(-chosen, kind="stable")
    groups = [[words[row] for row in order[cluster[order] == label]] for label in np.unique(cluster)]
    position = _in_discs(groups)

    def nodes() -> Iterator[Node]:
        sizes = (10 + 30 * np.sqrt(chosen / max(int(chosen.max()), 1))).tolist()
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


def _edge(source: str, target: str, relation: str, by_interval: Mapping[Interval, tuple[int | None, float]]) -> Edge:
    cosines = {interval: cosine for interval, (_, cosine) in by_interval.items()}
    values = {
        # Gephi deletes an edge of weight 0, and its layouts take no negative one.
        "weight": {interval: max(cosine, _LEAST_WEIGHT) for interval, cosine in cosines.items()},
        "cosine": cosines,
        "rank": {interval: rank for interval, (rank, _) in by_interval.items() if rank},
        "relation": relation,
    }
    return Edge(source, target, list(by_interval), values)


def _edges(periods: Sequence[Period], named: set[str], links: int) -> list[Edge]:
    by_interval: dict[tuple[str, str], dict[Interval, tuple[int | None, float]]] = defaultdict(dict)
    for interval, lists, space, _ in periods:
        for word, listed in lists.items():
            for rank, neighbour in enumerate(listed, 1):
                by_interval[word, neighbour.word][interval] = rank, neighbour.cosine
        others = [word for word in space.words if word not in named]
        vectors = space.vectors[[space.index[word] for word in others]]
        for row, near, cosine in nearest_links(vectors, links):
            by_interval[others[row], others[near]][interval] = None, cosine
    return [_edge(*ends, "neighbour" if ends[0] in named else "link", timed) for ends, timed in by_interval.items()]


def _in_discs(groups: Sequence[Sequence[str]]) -> dict[str, list[float]]:
    blocks = pack_blocks([disc(len(group), _CELL[0]) for group in groups], (2 * _CELL[0], 2 * _CELL[0]))
    return {
        word: point
        for group, block in zip(groups, blocks, strict=True)
        for word, point in zip(group, block.tolist(), strict=True)
    }


def _arrange(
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
    groups = communities(graph)
    cluster = {words[n]: place for place, group in enumerate(groups, 1) for n in group}
    if len(words) > MOST_ON_GRID:
        return _in_discs([[words[n] for n in group] for group in groups]), cluster
    points = layout_by_time(graph, np.array(list(when.values())))
    return dict(zip(words, snap_to_grid(points, _CELL).tolist(), strict=True)), cluster


def _time_colour(lateness: float) -> str:
    return "#" + bytes(int(np.interp(lateness, (0, 0.5, 1), channel)) for channel in _EARLY_TO_LATE.T).hex()
