"""The flows as a network for Gephi."""

import math
from collections import defaultdict

from lexgraph.analysis.flows import Domain, Flow
from lexgraph.model.codes import Code
from lexgraph.output.gephi import PALETTE, Edge, Network, Node, merge_intervals
from lexgraph.topics.flows.answer import Flows, examples

_SPACING = 90
_LEAST_WEIGHT = 1e-6
"""Gephi deletes an edge of weight 0."""


def network_of(flows: Flows, has_timeline: bool) -> Network:
    """Domains on a circle in the taxonomy's order, coloured by their top tier, with an edge for each flow.

    An edge's weight is its links: of each century on a timeline, and otherwise of all.
    """
    flows.require_flows()
    centuries: dict[tuple[Domain, Domain], list[Flow]] = defaultdict(list)
    for flow in flows.by_century:
        centuries[flow.source, flow.target].append(flow)
    lent: dict[Domain, float] = defaultdict(float)
    borrowed: dict[Domain, float] = defaultdict(float)
    edges = []
    for flow in flows.overall:
        lent[flow.source] += flow.links
        borrowed[flow.target] += flow.links
        own = centuries[flow.source, flow.target]
        timed = {(f.century, f.century + 99): max(f.links, _LEAST_WEIGHT) for f in own if f.century is not None}
        values = {
            "weight": dict(sorted(timed.items())) if has_timeline else max(flow.links, _LEAST_WEIGHT),
            "century": own[0].century,
            "links": flow.links,
            "expected": flow.expected,
            "score": flow.score,
            "examples": "; ".join(examples(flow)),
        }
        edges.append(Edge(str(Code(flow.source)), str(Code(flow.target)), merge_intervals(timed), values))

    domains = sorted(flows.names)
    radius = _SPACING * max(len(domains) / math.tau, 2)
    largest = max(flows.sizes[domain] for domain in domains)
    nodes = []
    for place, domain in enumerate(domains):
        angle, senses = math.tau * place / len(domains), flows.sizes[domain]
        position = radius * math.sin(angle), radius * math.cos(angle)
        size, colour = 8 + 30 * math.sqrt(senses / largest), PALETTE[(domain[0] - 1) % len(PALETTE)]
        values = {"heading": flows.names[domain], "senses": senses, "lent": lent[domain], "borrowed": borrowed[domain]}
        nodes.append(Node(str(Code(domain)), flows.label(domain), *position, size, colour, (), values))

    return Network(
        flows.title,
        (),
        [],
        flows.notes,
        datasets=flows.datasets,
        queries=flows.queries,
        node_columns={"heading": "string", "senses": "integer", "lent": "double", "borrowed": "double"},
        edge_columns={
            "weight": "timed" if has_timeline else "double",
            "century": "integer",
            **dict.fromkeys(("links", "expected", "score"), "double"),
            "examples": "string",
        },
        nodes=nodes,
        edges=edges,
    )
