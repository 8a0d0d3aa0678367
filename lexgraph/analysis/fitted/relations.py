"""How candidate concepts stand to the senses that a word already has. Features are years × candidates."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexgraph.analysis.arrays import Floats, Ints, Mask
from lexgraph.analysis.fitted.traits import Traits, incidence, numbered, stems, traits
from lexgraph.analysis.taxonomy import distances
from lexgraph.records.features import DOUBLING, Feature
from lexgraph.records.senses import Sense

Features = dict[Feature, Floats | Mask]

NEAREST = Feature("similarity", "is close to a living sense", "each 0.1 less distance")
_SHARPNESS = 8
_MEMORY = 80


@dataclass(frozen=True)
class Past:
    """A word as it stood in each of several years."""

    senses: Sequence[Sense]
    years: Ints
    earlier: Mask
    """Years × senses: those that it had gained. Every feature sees the senses through this or `living`."""
    living: Mask

    @cached_property
    def fresh(self) -> Floats:
        """The earlier senses, fading with age."""
        age = self.years[:, None] - np.array([sense.first for sense in self.senses])
        return (self.earlier * np.exp(-age.clip(0) / _MEMORY)).astype(np.float32)


def alike(own: Sequence[Hashable], candidates: Sequence[Hashable]) -> Floats:
    """Senses × candidates: 1 where the two are equal."""
    number = numbered([own])
    theirs = np.array([number.get(value, -1) for value in candidates])
    return (np.array([number[value] for value in own])[:, None] == theirs).astype(np.float32)


def _largest(members: Mask, pairs: Floats) -> Floats:
    return np.array([pairs[row].max(axis=0) for row in members])


def relations(past: Past, candidates: Sequence[Traits]) -> Features:
    own = [traits(sense) for sense in past.senses]
    living = past.living.astype(np.float32)
    distance = distances([a.tiers for a in own], [b.tiers for b in candidates]).astype(np.float32)
    close = np.exp(-_SHARPNESS * distance)
    two, three, main = (
        alike([a.main[:depth] for a in own], [b.main[:depth] for b in candidates]) for depth in (2, 3, None)
    )
    pos = alike([a.pos for a in own], [b.pos for b in candidates])
    word_class = alike([a.word_class for a in own], [b.word_class for b in candidates])
    return {
        NEAREST: 10 * _largest(past.living, -distance),
        Feature("similarity", "has many living senses near it", DOUBLING): np.log2(living @ close),
        Feature("similarity", "is in a living sense's two-tier domain"): living @ two > 0,
        Feature("similarity", "is in a living sense's three-tier domain"): living @ three > 0,
        Feature("similarity", "is in a living sense's main category"): living @ main > 0,
        Feature("similarity", "has the very tiers of a living sense"): living @ (distance == 0) > 0,
        Feature("part of speech", "is of a word class that the word has had"): past.earlier @ word_class > 0,
        Feature("part of speech", "has the part of speech of many living senses", DOUBLING): np.log2(1 + living @ pos),
        Feature("recency", "is near recent senses", DOUBLING): np.log2(0.02 + past.fresh @ close),
        Feature("recency", "is of the word class of recent senses", DOUBLING): np.log2(0.3 + past.fresh @ word_class),
        **_depth(past, candidates),
        **_headings(past, own, candidates),
    }


def centuries(years: Ints) -> Floats:
    return (years[:, None] - 1600) / 100


def _depth(past: Past, candidates: Sequence[Traits]) -> Features:
    main = np.array([len(concept.main) for concept in candidates])
    sub = np.array([len(concept.tiers) for concept in candidates]) - main
    # A category lists its general sub-categories first.
    place = np.array([(concept.tiers[len(concept.main) :] or (1,))[0] for concept in candidates])
    return {
        Feature("depth", "has a deep main category", "each tier"): main,
        Feature("depth", "is a deep sub-category", "each tier"): sub,
        Feature("depth", "is a deep sub-category, in later times", "each tier and century after 1600"): sub
        * centuries(past.years),
        Feature("depth", "stands late among its category's sub-categories", DOUBLING): np.log2(place.clip(1)),
    }


def _headings(past: Past, own: Sequence[Traits], candidates: Sequence[Traits]) -> Features:
    # Modern editors head a concept with the word because it came to mean that, so that match is hindsight.
    itself = stems(past.senses[0].word)
    bags, theirs = ([[stem for stem in a.stems if stem not in itself] for a in own], [b.stems for b in candidates])
    columns = numbered(bags)
    shared = (incidence(theirs, columns) @ incidence(bags, columns).T.toarray()).T
    sizes, their_sizes = (np.array([len(bag) or 1 for bag in side], np.float32) for side in (bags, theirs))
    cosine = shared / np.sqrt(sizes[:, None] * their_sizes)
    synonyms = np.array([concept.name.rpartition("›")[2].count("/") + 1 for concept in candidates])
    return {
        Feature("headings", "is worded like a living sense", "each 0.1 of cosine"): 10 * _largest(past.living, cosine),
        Feature("headings", "is worded like many living senses", DOUBLING): np.log2(1 + past.living @ cosine),
        Feature("headings", "has long headings", DOUBLING): np.log2(their_sizes),
        Feature("headings", "is headed by several synonyms", DOUBLING): np.log2(synonyms),
    }


def stacked(features: Features, wanted: Mask) -> Floats:
    """Features × the wanted cells of years × candidates."""
    cells = np.empty((len(features), np.count_nonzero(wanted)), np.float32)
    for line, values in zip(cells, features.values(), strict=True):
        line[:] = np.broadcast_to(values, wanted.shape)[wanted]
    return cells
