"""Networks of senses for Gephi: along their chains, or under their concepts."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten
from typing import Any

import numpy as np

from lexgraph.analysis.layout import MOST_ON_GRID, pack_blocks, radial, snap_to_grid
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.choices import MODELS, Model, choose
from lexgraph.model.codes import Code
from lexgraph.model.datasets import Dataset
from lexgraph.model.links import Link, outline
from lexgraph.model.selection import filter_senses
from lexgraph.model.senses import Sense, of_pos, require_pos
from lexgraph.output.figures import GREEN, GREY
from lexgraph.output.gephi import (
    NEUTRAL,
    PALETTE,
    Columns,
    Edge,
    Interval,
    Network,
    Node,
    merge_intervals,
    network_title,
)
from lexgraph.queries.senses import headings, headings_of, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.whole_thesaurus import WholeThesaurus
from lexgraph.queries.words import each_known
from lexgraph.topics.senses import Rule, chain_title, chains_of, choose_rule

_SENSE: Columns = {
    **dict.fromkeys(("word", "sense", "form", "code", "pos", "date", "etymology", "quotation"), "string"),
    **dict.fromkeys(("first", "last", "row"), "integer"),
}
_LINK: Columns = {
    **dict.fromkeys(("weight", "distance", "probability"), "double"),
    **{"doubtful": "boolean", "tied": "integer", "chosen": "boolean", "note": "string"},
}
_DOUBTFUL = "#f2c4a2"
_PRESENT = 2000
_ROW = 60
_CELL = (330, 75)


def read_chains(
    snapshot: Snapshot,
    words: list[str],
    by: Rule | None,
    model: Model | None,
    pos: str | None,
    until: int | None,
    phrases: bool,
    once: bool,
    dataset: DatasetChoice,
) -> Network:
    """The network of the words' chains. No words means all."""
    model = choose("model", model, MODELS) if model else None
    by, thesaurus = choose_rule(by, model), snapshot.dataset("senses", dataset)
    notes: list[str] = []
    found = _senses_of_words(snapshot, thesaurus, words, pos, notes).values()
    kept = [own for senses in found if (own := filter_senses(senses, until, phrases, once))]
    if not (chains := list(filter(None, chains_of(snapshot, thesaurus.name, kept, by, model, notes)))):
        raise NotFoundError("No sense is left to export under these options.")
    what = chain_title(by, model, has_codes=bool(thesaurus.concepts))
    network = chain_network(network_title(what, [links[0].sense.word for links in chains], pos), chains)
    network.notes += notes
    return network


def read_taxonomy(snapshot: Snapshot, words: list[str], pos: str | None, dataset: DatasetChoice) -> Network:
    """The network of the words' senses and the concepts above them. No words means all."""
    thesaurus = snapshot.dataset("senses", dataset)
    if not thesaurus.concepts:
        raise LexgraphError(
            f"{thesaurus.name} is a dictionary with no codes, so it has no taxonomy. Try `export chain`."
        )
    notes: list[str] = []
    senses = _senses_of_words(snapshot, thesaurus, words, pos, notes)
    held = _senses_by_concept([sense for own in senses.values() for sense in own])
    named = headings_of(snapshot, thesaurus, map(str, held)) if words else headings(snapshot, thesaurus)
    network = _taxonomy_network(network_title("Taxonomy of", list(senses), pos), held, named)
    network.notes += notes
    return network


def chain_network(title: str, chains: Sequence[Sequence[Link]]) -> Network:
    """Each word is a block with a line for each sense. Time runs to the right, and the tree downwards."""
    outlines = [[link for _, link in outline(links)] for links in chains]
    blocks = []
    for links in outlines:
        years = np.array([link.sense.first for link in links])
        width = _ROW * max(len(links), 20)
        x = (years - years.min()) / max(int(np.ptp(years)), 1) * width
        blocks.append(np.column_stack([x, -_ROW * np.arange(len(links))]).astype(float))

    def nodes() -> Iterator[Node]:
        for links, block in zip(outlines, pack_blocks(blocks, (15 * _ROW, 3 * _ROW)), strict=True):
            homonyms = list(dict.fromkeys(link.sense.etymology for link in links))
            for (sense, *_), (x, y) in zip(links, block.tolist(), strict=True):
                label = f"{sense.name if sense.code else shorten(sense.name, 70, placeholder='…')} ({sense.since})"
                if len(chains) > 1:
                    label = f"{sense.word}: {label}"
                colour = (
                    _colour(sense.concept) if sense.code else PALETTE[homonyms.index(sense.etymology) % len(PALETTE)]
                )
                yield Node(_id(sense), label, x, y, _size(sense), colour, _intervals(sense), _values(sense))

    edges = (
        _chain_edge(link, link.parent)
        for links in outlines
        for link in links
        if link.parent and not link.shares_nothing
    )
    return Network(
        title, (), (), node_columns=_SENSE, edge_columns=_LINK, nodes=nodes(), edges=edges, has_edge_colours=True
    )


def _chain_edge(link: Link, parent: Sense) -> Edge:
    values = {**link.edge_properties(), "weight": math.exp(-(link.distance or 0))}
    colour = GREEN if link.chosen else GREY
    return Edge(
        _id(parent),
        _id(link.sense),
        _intervals(link.sense),
        values,
        _DOUBTFUL if link.doubtful else colour,
        link.doubtful,
    )


def _taxonomy_network(title: str, held: Mapping[Code, list[Sense]], headings: Mapping[str, str]) -> Network:
    """A tree on rings, with each sense as a leaf. A concept lives while a sense under it does."""
    tree: list[tuple[Code, Sense | None]] = []
    for concept, senses in held.items():
        tree += [(concept, None), *((concept, sense) for sense in senses if sense.concept == concept)]
    points = radial([len(concept.tiers) - (sense is None) for concept, sense in tree], _CELL[1] * 2)
    if len(tree) <= MOST_ON_GRID:
        points = snap_to_grid(points, _CELL)
    lives = {c: merge_intervals((sense.first, sense.last) for sense in senses) for c, senses in held.items()}

    def nodes() -> Iterator[Node]:
        for (concept, sense), (x, y) in zip(tree, (point.tolist() for point in points), strict=True):
            if sense:
                label, values = f"{sense.word} ({sense.since})", {**_values(sense), "category": "sense"}
                yield Node(_id(sense), label, x, y, _size(sense), _colour(concept), _intervals(sense), values)
                continue
            code, count = str(concept), len(held[concept])
            values = {"category": "concept", "code": code, "pos": concept.pos or None, "senses": count}
            values |= {"heading": headings.get(code), "first": lives[concept][0][0], "last": lives[concept][-1][1]}
            size = min(14 + 3 * math.log2(count), 30)
            label = headings.get(code, code)
            if concept.pos and not concept.parent:
                # Each part of speech has a tree of its own, and their tops share a heading.
                label += f" ({concept.pos})"
            yield Node(code, label, x, y, size, NEUTRAL, lives[concept], values)

    def edges() -> Iterator[Edge]:
        for concept, sense in tree:
            if sense:
                yield Edge(_id(sense), str(concept), _intervals(sense), {"weight": 1.0, "relation": "MEANS"})
            elif concept.parent:
                yield Edge(str(concept), str(concept.parent), lives[concept], {"weight": 1.0, "relation": "UNDER"})

    return Network(
        title,
        (),
        (),
        node_columns={"category": "string", **_SENSE, "heading": "string", "senses": "integer"},
        edge_columns={"weight": "double", "relation": "string"},
        nodes=nodes(),
        edges=edges(),
    )


def _id(sense: Sense) -> str:
    return f"{sense.word}#{sense.row}"


def _intervals(sense: Sense) -> list[Interval]:
    return [(sense.first, sense.last)]


def _values(sense: Sense) -> dict[str, Any]:
    return {key: getattr(sense, key, None) for key in _SENSE} | {
        "sense": sense.name,
        "pos": sense.pos or None,
        "code": sense.code or None,
    }


def _size(sense: Sense) -> float:
    """The longer a sense lived, the larger."""
    years = max((sense.last or _PRESENT) - sense.first, 0)
    return 8 + 20 * min(years / 1000, 1) ** 0.4


def _colour(concept: Code) -> str:
    return PALETTE[(concept.main[0] - 1) % len(PALETTE)]


def _senses_by_concept(senses: Sequence[Sense]) -> dict[Code, list[Sense]]:
    """The senses in or under each concept that has any, depth first."""
    held = defaultdict(list)
    for sense in senses:
        concept: Code | None = sense.concept
        while concept:
            held[concept].append(sense)
            concept = concept.parent
    return {c: held[c] for c in sorted(held, key=lambda c: (c.main[0], c.pos, c.main, c.sub))}


def _senses_of_words(
    snapshot: Snapshot, thesaurus: Dataset, words: list[str], pos: str | None, notes: list[str]
) -> dict[str, list[Sense]]:
    if words:
        found = each_known(words, lambda word: require_pos(senses_of(snapshot, thesaurus, word), pos), notes)
    else:
        found = [of_pos(senses, pos) for senses in WholeThesaurus(snapshot, thesaurus).words.values()]
    if not any(found):
        raise NotFoundError(f'{thesaurus.name} has no sense with the part of speech "{pos}".')
    return {senses[0].word: senses for senses in found if senses}
