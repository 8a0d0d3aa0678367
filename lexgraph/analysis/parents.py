"""Which earlier sense each sense extends, and how surely: a conditional logit fitted to people's links."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lexgraph.analysis.history import distances
from lexgraph.analysis.wording import wording_distances
from lexgraph.model.links import Alternative, Link
from lexgraph.model.senses import Sense


def likely_links(homonyms: Iterable[Sequence[Sense]]) -> Iterator[list[Link]]:
    """For the dated senses of each word and etymology, a link for every sense, by first year and then row."""
    for senses in homonyms:
        yield _links(sorted(senses, key=lambda sense: (sense.first, sense.row)))


def _links(senses: list[Sense]) -> list[Link]:
    if len(senses) < 2:
        return [Link(sense) for sense in senses]
    distance = wording_distances(senses, senses)
    score = -6 * distance
    if all(sense.code for sense in senses):
        tiers = [sense.concept.tiers for sense in senses]
        distance = distances(tiers, tiers)
        score -= 1.1 * distance
    first = np.array([sense.first for sense in senses])
    arose_by = np.array([sense.arose_by for sense in senses])
    rank = np.searchsorted(first, first) + 1
    weights = np.exp(score - 0.5 * np.log(rank) + 1.3 * (rank == 1)) * (arose_by < first[:, None])
    links = []
    for sense, weight, apart in zip(senses, weights, distance, strict=True):
        if not weight.any():
            links.append(Link(sense))
            continue
        chance = weight / weight.sum()
        best, *others = np.argsort(-chance, kind="stable")[:4]
        runners_up = tuple(Alternative(senses[other], float(chance[other])) for other in others if chance[other])
        links.append(Link(sense, senses[best], float(apart[best]), float(chance[best]), 0, runners_up))
    return links
