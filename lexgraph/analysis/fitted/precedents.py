"""When other words gained senses like a candidate: its part of the taxonomy has its own busy periods."""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import Floats, Ints
from lexgraph.analysis.fitted.holdout import Words, entry
from lexgraph.analysis.fitted.relations import Features
from lexgraph.analysis.fitted.traits import Traits, incidence, numbered, traits
from lexgraph.records.features import DOUBLING, Feature
from lexgraph.records.senses import Sense

GROUP = "other words"

_CIRCLES = ("concept", "five-tier domain", "three-tier domain", "two-tier domain", "headings' topics")
_TIMES = ("before that year", "in that very year", "around that year")
# What is added to a count and to its expectation, so that a circle with few senses says little.
_PRIOR = np.array([1, 0.5, 1], np.float32)[:, None]
_AROUND = 30


def _circles(concept: Traits) -> list[Sequence[Hashable]]:
    """The sets of senses that a concept belongs to, in the order of _CIRCLES."""
    return [[(concept.code,)], *([(depth, concept.main[:depth])] for depth in (5, 3, 2)), concept.stems]


class Precedents:
    """The training words' senses, counted by circle and year. A row under two headwords counts once."""

    def __init__(self, words: Words) -> None:
        rows = {entry(sense): sense for senses in words.values() for sense in senses}
        self._row = numbered([rows])
        concepts = numbered([map(traits, rows.values())])
        bags = [[key for circle in _circles(concept) for key in circle] for concept in concepts]
        self._columns = numbered(bags)
        self._members = incidence(bags, self._columns)[[concepts[traits(s)] for s in rows.values()]]
        self._years, self._year = np.unique([sense.first for sense in rows.values()], return_inverse=True)
        self._counts = self._tally(np.arange(len(rows)))
        self._overall = np.bincount(self._year).astype(np.float32) / len(rows)

    def _tally(self, rows: Ints) -> csr_array:
        """Circles × years."""
        cells = self._members[rows].tocoo()
        place = cells.col, self._year[rows][cells.row]
        return csr_array((cells.data, place), (len(self._columns), len(self._years)))

    def locate(self, candidates: Sequence[Traits]) -> csr_array:
        """A line for each candidate and kind of circle, marking the circles that it is in."""
        bags = [circle for concept in candidates for circle in _circles(concept)]
        located = incidence(bags, self._columns)
        share = np.array([len(bag) or 1 for bag in bags], np.float32) ** -0.5
        located.data *= np.repeat(share, np.diff(located.indptr))
        return located

    def features(self, located: csr_array, years: Ints, own: Sequence[Sense]) -> Features:
        """How far each circle's count at each time exceeds what its size would give.

        The word's own rows are taken out, so a training word meets the counts as a new word would.
        """
        circles, column = np.unique(located.indices, return_inverse=True)
        counts = self._counts[circles]
        if rows := {self._row[key] for key in map(entry, own) if key in self._row}:
            counts = counts - self._tally(np.array(sorted(rows)))[circles]
        gap = self._years[:, None] - years
        times = np.hstack([gap < 0, gap == 0, np.exp(-abs(gap) / _AROUND) * (gap != 0)], dtype=np.float32)
        shape = len(_TIMES), len(years)
        observed = (counts @ times).reshape(-1, *shape)
        expected = counts.sum(axis=1)[:, None, None] * (self._overall @ times).reshape(shape)
        excess = np.log2((observed + _PRIOR) / (expected + _PRIOR)).reshape(len(circles), times.shape[1])
        narrowed = csr_array((located.data, column, located.indptr), (located.shape[0], len(circles)))
        values: Floats = (narrowed @ excess).reshape(-1, len(_CIRCLES), *shape)
        return {
            Feature(GROUP, f"other words reached its {circle} {time}", DOUBLING): values[:, c, t].T
            for c, circle in enumerate(_CIRCLES)
            for t, time in enumerate(_TIMES)
        }
