"""Which earlier sense each sense extends, and how surely.

A conditional logit weighs each surely earlier sense by its wording, its place in the taxonomy and its age.
`scripts/fit_links.py` fits it to the links that people made in ChainNet, and docs/links.md gives the method.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.history import distances
from lexgraph.analysis.wording import FITTED, cosines, distances_between, wording_of, wording_vectors
from lexgraph.model.links import Alternative, Link
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints

NEARLY_IDENTICAL = 0.9
"""The cosine of wording from which two senses count as one candidate."""
HALVED_AFTER = 25
"""A sense last attested this many years ago has half a living one's weight, and after twice as many a third."""
EVIDENCE = ("wording", "wording and taxonomy", "taxonomy")
"""What a sense may offer besides its date. Each has its own coefficients."""
WORDING, BOTH, TAXONOMY = range(len(EVIDENCE))

_ALTERNATIVES = 3
_BLOCK = 200
"""Senses are weighed this many at a time, so that memory does not grow with the square of their number."""


class Coefficients(NamedTuple):
    """The terms of a candidate's log weight. Each is a column, with a row for each kind of `EVIDENCE`."""

    cosine: Floats
    distance: Floats
    """In the taxonomy."""
    log_rank: Floats
    oldest: Floats


def likely_links(homonyms: Iterable[Sequence[Sense]]) -> Iterator[list[Link]]:
    """For the dated senses of each word and etymology, a link for every sense, by first year and then row.

    A sense that no other surely precedes is a root. No link depends on a later sense. Of equally likely parents the
    earlier is taken, then the first by name, code and part of speech, and last the earlier row.
    """
    for senses in homonyms:
        ordered = sorted(senses, key=lambda s: (s.first, s.arose_by, s.name, s.code, s.word_class or "", s.row))
        oldest_by = min((sense.arose_by for sense in senses), default=0)
        links = [Link(sense) for sense in ordered if sense.first <= oldest_by]
        if len(links) < len(ordered):
            links += _extensions(ordered, roots=len(links))
        yield sorted(links, key=lambda link: (link.sense.first, link.sense.row))


def pool_leaders(senses: Sequence[Sense], vectors: Floats) -> Ints:
    """For senses in order of age, the place of the first of each one's pool of nearly identical senses.

    A sense joins the first leader that it is nearly identical to, so a pool cannot drift from sense to sense.
    """
    leaders = np.arange(len(senses))
    for start in range(0, len(senses), _BLOCK):
        end = start + _BLOCK
        alike = cosines(vectors[start:end], vectors[:end]) >= NEARLY_IDENTICAL
        for place in (start + np.flatnonzero(alike.sum(axis=1) > 1)).tolist():
            leaders[place] = (alike[place - start] & (leaders[:end] == np.arange(alike.shape[1]))).argmax()
    # A wording with no vector can still be repeated word for word.
    seen: dict[object, int] = {}
    for place in np.flatnonzero(~vectors.any(axis=1)).tolist():
        leaders[place] = seen.setdefault(_meaning(senses[place]), place)
    return leaders


def ages(first: Ints, arose_by: Ints, leaders: Ints) -> tuple[Floats, Floats]:
    """For senses in order of age, the log of each one's rank, and its share in being the oldest.

    A pool counts once. Senses with no sure order take the mean of their ranks, and divide the share.
    """
    older = np.sort(arose_by[leaders]).searchsorted(first)
    not_later = first[leaders].searchsorted(arose_by, side="right")
    is_oldest = first <= arose_by.min()
    return np.log((older + 1 + not_later) / 2), is_oldest / np.count_nonzero(is_oldest[leaders])


def lapse(first: Ints, last: Floats) -> Floats:
    """What each of some senses loses in log weight, as the parent of each of others, by having fallen out of use."""
    return np.log1p(np.maximum(first[:, None] - last, 0) / HALVED_AFTER)


@cache
def coefficients() -> Coefficients:
    fitted = json.loads((FITTED / "coefficients.json").read_text("utf-8"))
    return Coefficients(*(np.array([[fitted[kind][term]] for kind in EVIDENCE]) for term in Coefficients._fields))


def _meaning(sense: Sense) -> object:
    return sense.code and sense.concept.tiers, tuple(wording_of(sense))


def _extensions(senses: Sequence[Sense], roots: int) -> Iterator[Link]:
    """The links of senses in order of age, after the roots."""
    first, arose_by = np.array([(sense.first, sense.arose_by) for sense in senses]).T
    last = np.array([np.inf if sense.last is None else sense.last for sense in senses])
    tiers = [sense.concept.tiers for sense in senses] if all(sense.code for sense in senses) else None
    vectors = wording_vectors(senses)
    pools = pool_leaders(senses, vectors)
    # A sense worded by the headword alone, as `Hand` of *hand* is, can be compared only with the headword left in.
    bare = ~vectors.any(axis=1)
    whole = wording_vectors(senses, with_headword=True) if bare.any() else vectors
    evidence = np.where(whole.any(axis=1), BOTH, TAXONOMY) if tiers else np.full(len(senses), WORDING)

    fit = coefficients()
    log_rank, oldest = ages(first, arose_by, np.flatnonzero(pools == np.arange(len(senses))))
    prior = fit.log_rank * log_rank + fit.oldest * oldest

    for start in range(roots, len(senses), _BLOCK):
        later, earlier = slice(start, start + _BLOCK), slice(start + _BLOCK)
        cosine = cosines(vectors[later], vectors[earlier])
        if bare.any():
            cosine = np.where(bare[later, None] | bare[earlier], cosines(whole[later], whole[earlier]), cosine)
        kind = evidence[later]
        score = prior[kind, earlier] + fit.cosine[kind] * cosine - lapse(first[later], last[earlier])
        if tiers:
            distance = distances(tiers[later], tiers[earlier])
            score += fit.distance[kind] * distance
        else:
            distance = distances_between(vectors[later], vectors[earlier])
        weights = np.exp(score) * (arose_by[earlier] < first[later, None])
        yield from _likeliest(senses[later], senses, weights, pools[earlier], distance)


def _likeliest(
    children: Sequence[Sense], senses: Sequence[Sense], weights: Floats, pools: Ints, distance: Floats
) -> Iterator[Link]:
    """Each child's link, from its row of weights. A pool weighs as much as its heaviest member, who stands for it."""
    order = pools.argsort(kind="stable")
    starts = pools[order].searchsorted(np.flatnonzero(pools == np.arange(len(pools))))
    # Summed from left to right, the zeros of later senses cannot change the rounding.
    total = np.maximum.reduceat(weights[:, order], starts, axis=1).cumsum(axis=1)[:, -1:]
    chances, rows = weights / total, np.arange(len(children))
    parents = chances.argmax(axis=1)
    tied = np.count_nonzero(chances * (pools == pools[parents, None]), axis=1) - 1
    places = []
    for _ in range(min(1 + _ALTERNATIVES, len(starts))):
        best = chances.argmax(axis=1)
        places.append(zip(best.tolist(), chances[rows, best].tolist(), strict=True))
        chances[pools == pools[best, None]] = 0
    for child, apart, ties, (parent, probability), *others in zip(
        children, distance[rows, parents].tolist(), tied.tolist(), *places, strict=True
    ):
        alternatives = tuple(Alternative(senses[other], chance) for other, chance in others if chance)
        yield Link(child, senses[parent], apart, probability, ties, alternatives)
