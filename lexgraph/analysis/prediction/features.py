"""The features that both fitted models use, by what they are computed from.

history_features    how a candidate relates to the word's earlier senses
concept_features    the candidate's own concept, and the year

A feature's values are an array of years × candidates, or one that broadcasts to that shape.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexgraph.analysis.arrays import places_in
from lexgraph.analysis.history import padded_distances
from lexgraph.analysis.prediction import Feature
from lexgraph.analysis.prediction.concepts import Concepts, bags, concept_of, stems_of
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints, Mask

Features = dict[Feature, Floats | Mask]

DOUBLING = "each doubling"
NEAREST = Feature("similarity", "is close to a living sense", "each 0.1 less distance")

_DISTANCE_DECAY = 8
_RECENCY_YEARS = 80


@dataclass(frozen=True)
class WordState:
    """The senses that a word had in each of several years."""

    senses: Sequence[Sense]
    years: Ints
    earlier: Mask
    """Years × senses: those gained by then. Features read `senses` only through this mask or `living`."""
    living: Mask
    """Years × senses: those still in use then."""

    @cached_property
    def concepts(self) -> Concepts:
        return Concepts.of(list(map(concept_of, self.senses)))

    @cached_property
    def recency(self) -> Floats:
        """Years × senses: a weight for each earlier sense, which decays from 1 with its age."""
        age = self.years[:, None] - np.array([sense.first for sense in self.senses])
        return (self.earlier * np.exp(-age.clip(0) / _RECENCY_YEARS)).astype(np.float32)


def state_in(senses: Sequence[Sense], years: Ints) -> WordState:
    """A word's state at the end of each year. No year may be before its first sense."""
    senses = [sense for sense in senses if sense.first <= years.max()]
    earlier = np.array([sense.first for sense in senses]) <= years[:, None]
    # A sense in a gap of its record is not living: that it would be revived was not yet known.
    living = earlier & [[sense.attested(year) for sense in senses] for year in years.tolist()]
    return WordState(senses, years, earlier, np.where(living.any(axis=1, keepdims=True), living, earlier))


def index_of[T: Hashable](items: Iterable[T]) -> dict[T, int]:
    """Number the distinct items in order of first appearance."""
    return {item: index for index, item in enumerate(dict.fromkeys(items))}


def equality_matrix(rows: Ints, columns: Ints) -> Floats:
    """Rows × columns: 1 where the two values are equal."""
    return (rows[:, None] == columns).astype(np.float32)


def feature_matrix(features: Features, wanted: Mask) -> Floats:
    """Features × the wanted cells of years × candidates."""
    cells = np.empty((len(features), np.count_nonzero(wanted)), np.float32)
    for line, values in zip(cells, features.values(), strict=True):
        line[:] = np.broadcast_to(values, wanted.shape)[wanted]
    return cells


def centuries_after_1600(years: Ints) -> Floats:
    return (years[:, None] - 1600) / 100


def history_features(state: WordState, candidates: Concepts) -> Features:
    """How like the word's earlier senses each candidate is, in taxonomy, part of speech and wording."""
    own = state.concepts
    living, recency = state.living.astype(np.float32), state.recency
    distance = padded_distances(own.tiers, candidates.tiers).astype(np.float32)
    close = np.exp(-_DISTANCE_DECAY * distance)
    two, three, main, pos, word_class = (
        equality_matrix(getattr(own, field), getattr(candidates, field))
        for field in ("two", "three", "main", "pos", "word_class")
    )
    wording = _heading_cosines(state.senses[0].word, own, candidates)

    def largest_living(pairs: Floats) -> Floats:
        return np.array([pairs[alive].max(axis=0) for alive in state.living])

    return {
        NEAREST: 10 * largest_living(-distance),
        Feature("similarity", "has many living senses near it", DOUBLING): np.log2(living @ close),
        Feature("similarity", "is in a living sense's two-tier domain"): living @ two > 0,
        Feature("similarity", "is in a living sense's three-tier domain"): living @ three > 0,
        Feature("similarity", "is in a living sense's main category"): living @ main > 0,
        Feature("similarity", "has the very tiers of a living sense"): living @ (distance == 0) > 0,
        Feature("part of speech", "is of a word class that the word has had"): state.earlier @ word_class > 0,
        Feature("part of speech", "has the part of speech of many living senses", DOUBLING): np.log2(1 + living @ pos),
        Feature("recency", "is near recent senses", DOUBLING): np.log2(0.02 + recency @ close),
        Feature("recency", "is of the word class of recent senses", DOUBLING): np.log2(0.3 + recency @ word_class),
        Feature("headings", "is worded like a living sense", "each 0.1 of cosine"): 10 * largest_living(wording),
        Feature("headings", "is worded like many living senses", DOUBLING): np.log2(1 + living @ wording),
    }


def _heading_cosines(word: str, own: Concepts, candidates: Concepts) -> Floats:
    """Own concepts × candidates: the cosine between their headings, as bags of stems."""
    # A heading may contain the word itself only because the word later gained that sense, which would leak the answer.
    stems = np.setdiff1d(own.stems, np.array(stems_of(word), np.int64))
    ours, theirs = (bags(side.stem_counts, places_in(stems, side.stems), len(stems)) for side in (own, candidates))
    sizes = np.diff(ours.indptr).clip(1)[:, None] * candidates.stem_counts.clip(1)
    return (theirs @ ours.T.toarray()).T / np.sqrt(sizes, dtype=np.float32)


def concept_features(candidates: Concepts, years: Ints) -> Features:
    """Each candidate's depth in the taxonomy and the length of its headings. The word plays no part."""
    main, sub = candidates.main_depth, candidates.depth - candidates.main_depth
    sub_by_century = sub * centuries_after_1600(years)
    # A category lists its general sub-categories first.
    place, stems = candidates.place.clip(1), candidates.stem_counts.clip(1)
    return {
        Feature("depth", "has a deep main category", "each tier"): main,
        Feature("depth", "is a deep sub-category", "each tier"): sub,
        Feature("depth", "is a deep sub-category, in later times", "each tier and century after 1600"): sub_by_century,
        Feature("depth", "stands late among its category's sub-categories", DOUBLING): np.log2(place),
        Feature("headings", "has long headings", DOUBLING): np.log2(stems),
        Feature("headings", "is headed by several synonyms", DOUBLING): np.log2(candidates.synonyms),
    }
