"""Which earlier sense each sense extends, and how surely.

A conditional logit weighs each surely earlier sense by its wording, its place in the taxonomy and its age.
`scripts/fit_links.py` fits the coefficients, and docs/links.md gives the method.
"""

import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.history import padded_distances, padded_tiers
from lexgraph.analysis.wording import FITTED, cosines, distances_between, wording_of, wording_vectors
from lexgraph.model.links import Alternative, Link
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints, Mask

EVIDENCE = ("wording", "wording and taxonomy", "taxonomy")
"""What a sense may offer besides its date. Each has its own coefficients."""
_WORDING, _BOTH, _TAXONOMY = range(len(EVIDENCE))

_NEARLY_IDENTICAL = 0.9
"""The cosine of wording from which two senses count as one candidate."""
_FILED_TWICE = 0.5
"""The same, for a thesaurus's rows of one form, date and part of speech: one sense, filed under two headings."""
_GENERATION = 25
"""The unit of `Terms.lapse`, in years."""
_ALTERNATIVES = 3
_BLOCK = 32
"""Senses are weighed this many at a time, so that memory does not grow with the square of their number."""


class Terms(NamedTuple):
    """The terms of a candidate's log weight, or their coefficients. Each broadcasts to later senses × candidates."""

    cosine: Floats
    """Between the wordings."""
    distance: Floats
    """In the taxonomy, or 0 with no codes."""
    log_rank: Floats
    """Of the candidate, by age."""
    oldest: Floats
    """Its share in being the oldest sense."""
    lapse: Floats
    """log(1 + the generations since it was last attested)."""
    other_pos: Floats
    """Whether it has another part of speech."""
    namesake: Floats
    """Whether the headword alone words it, as with `Hand` of *hand*."""


class Candidates:
    """The senses of one word and etymology, in order of age, each a possible parent of the later ones."""

    def __init__(self, senses: Iterable[Sense]) -> None:
        self.senses = senses = sorted(senses, key=_by_age)
        self._first, self._arose_by = np.array([(sense.first, sense.arose_by) for sense in senses]).T
        self._last = np.array([np.inf if sense.last is None else sense.last for sense in senses])
        self._pos = _numbered("v" if sense.pos.startswith("v") else sense.pos for sense in senses)
        self._has_pos = np.array([bool(sense.pos) for sense in senses])
        self._has_codes = all(sense.code for sense in senses)
        self._tiers = padded_tiers([sense.concept.tiers for sense in senses if self._has_codes])

        self.vectors = wording_vectors(senses)
        """Without the headword, which would make all the senses that mention it alike."""
        self._bare = np.count_nonzero(self.vectors, axis=1) == 0
        self._compared = self.vectors.copy()
        bare = [senses[place] for place in np.flatnonzero(self._bare).tolist()]
        self._compared[self._bare] = wording_vectors(bare, with_headword=True)
        worded = self._compared.any(axis=1)
        self._namesake = self._bare & worded
        self.evidence = np.where(worded, _BOTH, _TAXONOMY) if self._has_codes else np.full(len(senses), _WORDING)
        """For each sense, a place in `EVIDENCE`."""
        self.pools = self._pool_leaders()
        """For each sense, the place of the first of those that are nearly identical to it."""
        leaders = np.flatnonzero(self.pools == np.arange(len(senses)))
        self._log_rank, self._oldest = _ages(self._first, self._arose_by, leaders)

    def precede(self, later: slice) -> Mask:
        """Some senses × all up to the last of them: whether the second surely arose before the first."""
        return self._arose_by[: later.stop] < self._first[later, None]

    def terms(self, later: slice) -> Terms:
        """For the same pairs as `precede`."""
        earlier = slice(later.stop)
        # Successive senses share few years, and logarithms are slow.
        years, year = np.unique(self._first[later], return_inverse=True)
        return Terms(
            cosine=cosines(self._compared[later], self._compared[earlier]),
            distance=padded_distances(self._tiers[later], self._tiers[earlier]) if self._has_codes else np.zeros(1),
            log_rank=self._log_rank[earlier],
            oldest=self._oldest[earlier],
            lapse=np.log1p(np.maximum(years[:, None] - self._last[earlier], 0) / _GENERATION)[year],
            other_pos=(self._pos[later, None] != self._pos[earlier])
            & self._has_pos[later, None]
            & self._has_pos[earlier],
            namesake=self._namesake[earlier],
        )

    def links(self, later: slice) -> Iterator[Link]:
        """The links of some senses, none of them a root."""
        terms, kind = self.terms(later), self.evidence[later]
        score = np.zeros(terms.cosine.shape)
        for coefficient, term in zip(_coefficients(), terms, strict=True):
            score += coefficient[kind] * term
        apart = (
            terms.distance if self._has_codes else distances_between(self.vectors[later], self.vectors[: later.stop])
        )
        weights = np.exp(score) * self.precede(later)
        return _likeliest(self.senses[later], self.senses, weights, self.pools[: later.stop], apart)

    def _pool_leaders(self) -> Ints:
        """A sense joins the first leader that it is nearly identical to, so a pool cannot drift from sense to sense."""
        senses, leaders = self.senses, np.arange(len(self.senses))
        entry = _numbered((s.form, s.date, s.pos) if self._has_codes else place for place, s in enumerate(senses))
        # A wording with no vector of its own can still be repeated word for word.
        meaning = _numbered(_meaning(s) if self._bare[place] else place for place, s in enumerate(senses))
        for start in range(0, len(senses), _BLOCK):
            later, earlier = slice(start, start + _BLOCK), slice(start + _BLOCK)
            cosine = cosines(self._compared[later], self._compared[earlier])
            alike = (cosine >= _NEARLY_IDENTICAL) & ~self._bare[later, None] & ~self._bare[earlier]
            alike |= (cosine >= _FILED_TWICE) & (entry[later, None] == entry[earlier])
            alike |= meaning[later, None] == meaning[earlier]
            for place in (start + np.flatnonzero(alike.sum(axis=1) > 1)).tolist():
                leaders[place] = (alike[place - start] & (leaders[earlier] == np.arange(alike.shape[1]))).argmax()
        return leaders


def likely_links(homonyms: Iterable[Sequence[Sense]]) -> Iterator[list[Link]]:
    """For the dated senses of each word and etymology, a link for every sense, by first year and then row.

    A sense that no other surely precedes is a root. No link depends on a later sense. Of equally likely parents the
    earlier is taken, then the first by name.
    """
    for senses in homonyms:
        oldest_by = min((sense.arose_by for sense in senses), default=0)
        links = [Link(sense) for sense in senses if sense.first <= oldest_by]
        if len(links) < len(senses):
            candidates = Candidates(senses)
            for start in range(len(links), len(senses), _BLOCK):
                links += candidates.links(slice(start, start + _BLOCK))
        yield sorted(links, key=lambda link: (link.sense.first, link.sense.row))


@cache
def _coefficients() -> Terms:
    """Each is a column, with a row for each kind of `EVIDENCE`."""
    fitted = json.loads((FITTED / "coefficients.json").read_text("utf-8"))
    return Terms(*(np.array([[fitted[kind][term]] for kind in EVIDENCE]) for term in Terms._fields))


def _by_age(sense: Sense) -> tuple[int | str, ...]:
    """The row comes last, so that the order of a file's rows changes no link."""
    return sense.first, sense.arose_by, sense.name, sense.code, sense.pos, sense.date, sense.form, sense.row


def _meaning(sense: Sense) -> Hashable:
    return sense.code and sense.concept.tiers, tuple(wording_of(sense))


def _numbered(keys: Iterable[Hashable]) -> Ints:
    """A number for each key, the same for equal ones."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _ages(first: Ints, arose_by: Ints, leaders: Ints) -> tuple[Floats, Floats]:
    """For senses in order of age, the log of each one's rank, and its share in being the oldest.

    A pool counts once. Senses with no sure order take the mean of their ranks, and divide the share.
    """
    older = np.sort(arose_by[leaders]).searchsorted(first)
    not_later = first[leaders].searchsorted(arose_by, side="right")
    is_oldest = first <= arose_by.min()
    return np.log((older + 1 + not_later) / 2), is_oldest / np.count_nonzero(is_oldest[leaders])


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
