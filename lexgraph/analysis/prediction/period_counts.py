"""The features that tell when other words gained senses like a candidate."""

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import places_in
from lexgraph.analysis.prediction import Feature
from lexgraph.analysis.prediction.concepts import Concepts, bags, narrowed
from lexgraph.analysis.prediction.features import DOUBLING, Features
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.model.spaces import Floats, Ints

_SCOPES = ("concept", "five-tier domain", "three-tier domain", "two-tier domain", "headings' topics")
_PERIODS = ("before that year", "in that very year", "around that year")
# For each period, what is added to a count and to its expectation, so that a few senses count for little.
_SMOOTHING = np.array([1, 0.5, 1], np.float32)[:, None]
_AROUND_YEARS = 30


class PeriodCounts:
    """The training words' senses, counted by first year and by concept, domain and heading stem (the keys).

    The counts cover all years, those after the year asked about too. A row under two headwords counts once.
    """

    def __init__(self, table: SenseTable) -> None:
        self._keys, sizes, places = table.key_hashes, table.concepts.key_counts, table.key_places
        self._encoded = self._weighted(sizes, places)
        self._concept_keys = bags(sizes.sum(axis=1), places, len(self._keys))
        latest = np.full(len(table.row_hashes), -1)
        np.maximum.at(latest, table.senses.row, np.arange(len(table.senses.row)))
        counted = latest[latest >= 0]
        self._row_hashes, self._row_concept = table.row_hashes[latest >= 0], table.senses.concept[counted]
        first = table.senses.first[counted]
        self._years, self._row_year = np.unique(first, return_inverse=True)
        cells = np.ones(len(counted), np.float32), (self._row_concept, self._row_year.astype(np.int32))
        self._counts = self._concept_keys.T.tocsr() @ csr_array(cells, (table.concepts.size, len(self._years)))
        self._totals = self._counts.sum(axis=1)
        self._year_shares = np.bincount(self._row_year).astype(np.float32) / len(counted)

    def _weighted(self, sizes: Ints, places: Ints) -> csr_array:
        encoded = bags(sizes.ravel(), places, len(self._keys))
        encoded.data *= np.repeat(sizes.ravel().clip(1).astype(np.float32) ** -0.5, np.diff(encoded.indptr))
        return encoded

    def encode(self, candidates: Concepts) -> csr_array:
        """(Candidates × scopes) × keys: the input of `features`, which can be reused for any word and year."""
        return self._weighted(candidates.key_counts, places_in(self._keys, candidates.keys))

    def encoded(self, concepts: Ints) -> csr_array:
        """As `encode`, for some of the table's own concepts."""
        return self._encoded[(concepts[:, None] * len(_SCOPES) + np.arange(len(_SCOPES))).ravel()]

    def features(self, encoded: csr_array, years: Ints, excluded: Ints) -> Features:
        """For each scope and period, log2 of the observed count over that expected from the scope's size.

        `excluded` has the hashes of the word's own rows. They are not counted, so a training word is like a new one.
        """
        keys, column = np.unique(encoded.indices, return_inverse=True)
        rows = places_in(self._row_hashes, np.unique(excluded))
        rows = rows[rows >= 0]
        own = narrowed(self._concept_keys[self._row_concept[rows]], keys).T
        gap = self._years[:, None] - years
        around = np.where(gap == 0, 0, np.exp(-abs(gap) / _AROUND_YEARS))
        periods = np.hstack([gap < 0, gap == 0, around], dtype=np.float32)
        shape = len(_PERIODS), len(years)
        observed = (self._counts[keys] @ periods - own @ periods[self._row_year[rows]]).reshape(-1, *shape)
        expected = (self._totals[keys] - own.sum(axis=1))[:, None, None] * (self._year_shares @ periods).reshape(shape)
        excess = np.log2((observed + _SMOOTHING) / (expected + _SMOOTHING)).reshape(len(keys), periods.shape[1])
        by_key = csr_array((encoded.data, column, encoded.indptr), (encoded.shape[0], len(keys)))
        values: Floats = (by_key @ excess).reshape(-1, len(_SCOPES), *shape)
        return {
            Feature("other words", f"other words reached its {scope} {period}", DOUBLING): values[:, s, p].T
            for s, scope in enumerate(_SCOPES)
            for p, period in enumerate(_PERIODS)
        }
