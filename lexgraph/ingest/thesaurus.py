"""A thesaurus as nodes and edges: the taxonomy, the senses, and each word's historical chain."""

from collections.abc import Iterator

import pyarrow as pa

from lexgraph.analysis.history import history
from lexgraph.analysis.paths import historical_chain
from lexgraph.graph.parts import Edges, Incoming, Part
from lexgraph.notation.codes import TOP_TIERS, Code, parse_code
from lexgraph.records.datasets import Dataset
from lexgraph.records.senses import Sense, Thesaurus

_SENSE_TYPES = pa.schema(
    {name: pa.int64() if name in ("first", "last", "row") else pa.string() for name in Sense._fields}
)


def lay_out_thesaurus(thesaurus: Thesaurus, dataset: Dataset) -> Incoming:
    senses = [sense for listed in thesaurus.senses.values() for sense in listed]
    meant = {sense.code for sense in senses}
    concepts = _with_ancestors(meant | thesaurus.headings.keys())
    words = len(thesaurus.senses)
    described = dataset._replace(words=words, senses=len(senses), concepts=len(meant))
    edges = 3 * len(senses) - words + len(concepts)
    return Incoming(described, _parts(thesaurus, senses, concepts), 1, words + len(senses) + len(concepts), edges)


def _with_ancestors(codes: set[str]) -> list[Code]:
    found: set[Code] = set()
    for code in codes:
        concept: Code | None = parse_code(code)
        while concept and concept not in found:
            found.add(concept)
            concept = concept.parent
    return sorted(found)


def _parts(thesaurus: Thesaurus, senses: list[Sense], concepts: list[Code]) -> Iterator[Part]:
    codes = [str(concept) for concept in concepts]
    place = {code: row for row, code in enumerate(codes)}
    is_hte = all(concept.main[0] in TOP_TIERS for concept in concepts)
    headings = [
        thesaurus.headings.get(code) or (TOP_TIERS[concept.main[0]] if is_hte and not concept.parent else None)
        for code, concept in zip(codes, concepts, strict=True)
    ]
    concept_nodes = pa.table({
        "name": [heading or code for heading, code in zip(headings, codes, strict=True)],
        "heading": pa.array(headings, pa.string()),
        "code": codes,
        "pos": pa.array([concept.pos or None for concept in concepts], pa.string()),
        "tiers": [concept.tiers for concept in concepts],
    })  # fmt: skip
    under = [(row, place[str(parent)]) for row, concept in enumerate(concepts) if (parent := concept.parent)]
    owners = [owner for owner, listed in enumerate(thesaurus.senses.values()) for _ in listed]
    yield Part(
        list(thesaurus.senses),
        {"Sense": pa.table(list(zip(*senses, strict=True)), schema=_SENSE_TYPES), "Concept": concept_nodes},
        [
            Edges("HAS_SENSE", "Word", "Sense", _edges([(owner, row) for row, owner in enumerate(owners)])),
            Edges("MEANS", "Sense", "Concept", _edges([(row, place[sense.code]) for row, sense in enumerate(senses)])),
            Edges("UNDER", "Concept", "Concept", _edges(under)),
            Edges("EXTENDS", "Sense", "Sense", _chains(thesaurus)),
        ],
    )


def _edges(ends: list[tuple[int, int]]) -> pa.Table:
    return pa.table(
        {name: pa.array([pair[n] for pair in ends], pa.int64()) for n, name in enumerate(("source", "target"))}
    )


def _chains(thesaurus: Thesaurus) -> pa.Table:
    ends, distances, before = [], [], -1
    for senses in thesaurus.senses.values():
        for sense, parent, distance in historical_chain(history(senses)) if len(senses) > 1 else ():
            if parent:
                ends.append((before + sense.row, before + parent.row))
                distances.append(distance)
        before += len(senses)
    return _edges(ends).append_column("distance", pa.array(distances, pa.float64()))
