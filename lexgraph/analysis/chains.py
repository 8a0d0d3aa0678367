"""Whole chains of words: by meaning, with the user's own links, or by one of the paper's rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.history import History, histories, sense_distances
from lexgraph.analysis.models import TIE, scores
from lexgraph.analysis.parents import likely_links
from lexgraph.analysis.paths import historical_chain, predicted_path, spanning_cost
from lexgraph.model.choices import MODELS, Model
from lexgraph.model.links import Alternative, ChosenLink, Link
from lexgraph.model.senses import Sense, by_homonym

_RUNNERS_UP = 3


def meaning_chains(words: Iterable[Sequence[Sense]], chosen: Iterable[ChosenLink] = ()) -> Iterator[list[Link]]:
    """Each word's likeliest links, oldest sense first, with a tree for each homonym. The user's links prevail."""
    choices: dict[str, list[ChosenLink]] = {}
    for choice in chosen:
        choices.setdefault(choice.word, []).append(choice)
    homonyms = [by_homonym(senses) for senses in words]
    trees = likely_links(senses for word in homonyms for senses in word)
    for word in homonyms:
        links = [_without_odds(link) if link.sense.quoted else link for link in _oldest_first(islice(trees, len(word)))]
        own = choices.get(links[0].sense.word)
        yield _overruled(links, own) if own else links


def paper_chain(senses: Sequence[Sense], model: Model | None = None) -> list[Link]:
    """The historical chain by the paper's rule, with its ties counted, or else the path that a model predicts."""
    records = histories(senses)
    if model:
        return [link for record in records for link in predicted_path(record, model)]
    return _oldest_first(_with_ties(record, historical_chain(record)) for record in records)


class PaperFigures(NamedTuple):
    cost: float
    spanning_cost: float
    scores: dict[str, float]
    has_evidence: bool


def paper_figures(senses: Sequence[Sense], path: Sequence[Link] | None = None) -> PaperFigures:
    """The cost of a path, by default the paper's historical chain; the cheapest path's; and the five scores."""
    records = histories(senses)
    path = path or [link for record in records for link in historical_chain(record)]
    return PaperFigures(
        sum(link.distance or 0.0 for link in path),
        sum(map(spanning_cost, records)),
        dict(zip(MODELS, summed_scores(records), strict=True)),
        any(record.has_evidence for record in records),
    )


def summed_scores(records: Iterable[History]) -> list[float]:
    """Each model's score for a word. Its homonyms' histories are independent, so their scores add up."""
    return sum(map(scores, records), np.zeros(len(MODELS))).tolist()


def _without_odds(link: Link) -> Link:
    """A probability takes the order of the senses as known, and a quotation does not give that."""
    others = tuple(Alternative(other.sense) for other in link.alternatives)
    return link._replace(probability=None, tied=None, alternatives=others)


def _oldest_first(trees: Iterable[list[Link]]) -> list[Link]:
    return sorted((link for tree in trees for link in tree), key=lambda link: (link.sense.first, link.sense.row))


def _with_ties(record: History, links: list[Link]) -> list[Link]:
    """`links` are in the order of the record's senses."""
    counted = links[: record.roots]
    for known, (start, end) in zip(record.known, pairwise(record.starts.tolist()), strict=True):
        living = [record.senses[place] for place in np.flatnonzero(known).tolist()]
        for link, distance in zip(links[start:end], sense_distances(record.senses[start:end], living), strict=True):
            nearest = (living[place] for place in np.flatnonzero(distance <= distance.min() + TIE).tolist())
            others = [sense for sense in nearest if sense != link.parent]
            counted.append(link._replace(tied=len(others), alternatives=tuple(map(Alternative, others[:_RUNNERS_UP]))))
    return counted


def _overruled(links: list[Link], chosen: Sequence[ChosenLink]) -> list[Link]:
    """Put the user's links first. If a likely link would then close a circle, its runner-up stands in."""
    senses = [link.sense for link in links]
    settled: dict[int, Link] = {}

    def closes_circle(sense: Sense, parent: Sense | None) -> bool:
        while parent and parent != sense:
            parent = settled[parent.row].parent if parent.row in settled else None
        return parent is not None

    for link in [*filter(None, (choice.among(senses) for choice in chosen)), *links]:
        if link.sense.row in settled:
            continue
        if closes_circle(link.sense, link.parent):
            open_to_it = [other for other in link.alternatives if not closes_circle(link.sense, other.sense)]
            link = Link(link.sense)
            if open_to_it:
                (parent, probability), *rest = open_to_it
                link = Link(link.sense, parent, None, probability, 0, tuple(rest))
        if link.parent and link.distance is None:
            link = link._replace(distance=float(sense_distances([link.sense], [link.parent])[0, 0]))
        settled[link.sense.row] = link
    return [settled[sense.row] for sense in senses]
