"""Turns a thesaurus or a dictionary into the nodes and edges of a dataset."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from lexgraph.analysis.chains import meaning_chains
from lexgraph.graph.links import as_edges, edge_table
from lexgraph.graph.parts import Edges, Incoming, Part
from lexgraph.graph.tables import Column, Table
from lexgraph.model.captions import captions
from lexgraph.model.codes import TOP_TIERS, Code, parse_code
from lexgraph.model.datasets import Dataset
from lexgraph.model.links import ChosenLink
from lexgraph.model.senses import Sense, Thesaurus, UndatedSense
from lexgraph.model.spaces import Ints

Choices = Callable[[], Iterable[ChosenLink]]
"""Reads the user's links. It is called only as the edges are written, when no other can be added."""

_SENSE_PROPERTIES = tuple("pos" if field == "word_class" else field for field in Sense._fields)
"""The properties of a Sense node, in the order of the fields of `Sense`."""


def lay_out_thesaurus(thesaurus: Thesaurus, dataset: Dataset, chosen: Choices = list) -> Incoming:
    senses = [sense for listed in thesaurus.senses.values() for sense in listed]
    meant = {sense.code for sense in senses} - {""}
    concepts = _with_ancestors(meant | thesaurus.headings.keys())
    words = list(dict.fromkeys([*thesaurus.senses, *(sense.word for sense in thesaurus.undated)]))
    count = len(senses) + len(thesaurus.undated)
    described = dataset._replace(
        words=len(words), senses=count, concepts=len(meant), citation=dataset.citation or thesaurus.citation
    )
    edges = count + 2 * len(senses) - len(thesaurus.senses) + len(concepts)
    parts = _thesaurus_parts(thesaurus, words, senses, concepts, chosen)
    return Incoming(described, parts, 1, len(words) + count + len(concepts), edges)


def _with_ancestors(codes: set[str]) -> list[Code]:
    found: set[Code] = set()
    for code in codes:
        concept: Code | None = parse_code(code)
        while concept and concept not in found:
            found.add(concept)
            concept = concept.parent
    return sorted(found)


def _thesaurus_parts(
    thesaurus: Thesaurus, words: list[str], senses: list[Sense], concepts: list[Code], chosen: Choices
) -> Iterator[Part]:
    codes = [str(concept) for concept in concepts]
    place = {code: row for row, code in enumerate(codes)}
    is_hte = all(concept.main[0] in TOP_TIERS for concept in concepts)
    headings = [
        thesaurus.headings.get(code) or (TOP_TIERS[concept.main[0]] if is_hte and not concept.parent else None)
        for code, concept in zip(codes, concepts, strict=True)
    ]
    concept_nodes: Table = {
        "name": [heading or code for heading, code in zip(headings, codes, strict=True)],
        "heading": headings,
        "code": codes,
        "pos": [concept.pos or None for concept in concepts],
        "tiers": [concept.tiers for concept in concepts],
    }
    under = [(row, place[str(parent)]) for row, concept in enumerate(concepts) if (parent := concept.parent)]
    owner = {word: row for row, word in enumerate(words)}
    every: list[Sense | UndatedSense] = [*senses, *thesaurus.undated]
    has_sense = [(owner[sense.word], row) for row, sense in enumerate(every)]
    means = [(row, place[sense.code]) for row, sense in enumerate(senses) if sense.code]
    yield Part(
        words,
        {"Sense": _sense_nodes(senses, thesaurus.undated), "Concept": concept_nodes},
        [
            Edges("HAS_SENSE", "Word", "Sense", *_ends(has_sense), {}),
            Edges("MEANS", "Sense", "Concept", *_ends(means), {}),
            Edges("UNDER", "Concept", "Concept", *_ends(under), {}),
            _extends(thesaurus, senses, chosen()),
        ],
    )


def _sense_nodes(senses: list[Sense], undated: Sequence[UndatedSense]) -> Table:
    rows = [
        (s.word, s.name, s.word, "", s.date, None, None, s.row, s.etymology, s.word_class, None, None, None)
        for s in undated
    ]
    columns: dict[str, Column] = dict(zip(_SENSE_PROPERTIES, zip(*senses, *rows, strict=True), strict=True))
    columns["code"] = tuple(code or None for code in columns["code"])
    # These two are for Browser, whose style and queries cannot call Python.
    obsolete = [*(sense.obsolete or None for sense in senses), *(None for _ in undated)]
    return {**columns, "obsolete": obsolete, "browser_caption": _captions([*senses, *undated])}


def _captions(senses: Sequence[Sense | UndatedSense]) -> list[str]:
    by_word = defaultdict(list)
    for sense in senses:
        by_word[sense.word].append(sense)
    remaining = {word: iter(captions(own)) for word, own in by_word.items()}
    return [next(remaining[sense.word]) for sense in senses]


def _ends(pairs: list[tuple[int, int]]) -> tuple[Ints, Ints]:
    starts, ends = np.array(pairs, int).reshape(-1, 2).T
    return starts, ends


def _extends(thesaurus: Thesaurus, senses: list[Sense], chosen: Iterable[ChosenLink]) -> Edges:
    chains = meaning_chains((listed for listed in thesaurus.senses.values() if len(listed) > 1), chosen)
    edges = [edge for links in chains for edge in as_edges(links)]
    return edge_table(edges, {(sense.word, sense.row): place for place, sense in enumerate(senses)})
