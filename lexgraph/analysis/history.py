"""A word's record as a series of steps, at each of which some senses are drawn from those still to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexgraph.analysis.arrays import Floats, Ints, Mask
from lexgraph.analysis.taxonomy import distances
from lexgraph.model.choices import Protocol
from lexgraph.model.dates import names_old_english
from lexgraph.model.senses import Sense


@dataclass(frozen=True)
class History:
    """Senses in recorded order. Step t draws `senses[starts[t]:starts[t + 1]]` from `senses[starts[t]:]`."""

    senses: Sequence[Sense]
    starts: Ints
    """One entry for each step, then the number of senses. The first year's senses come before the first."""
    known: Mask
    """Steps × senses: the set S that a step extends."""
    rank: Ints
    """Senses of equal rank are equally old. The progenitors have rank 0; S's latest have its highest."""

    @cached_property
    def distance(self) -> Floats:
        tiers = [sense.concept.tiers for sense in self.senses]
        return distances(tiers, tiers)

    @property
    def roots(self) -> int:
        """How many senses date from the first year."""
        return int(self.starts[0])

    @property
    def has_evidence(self) -> bool:
        """The last step takes the whole pool, so only the steps before it tell models apart."""
        return len(self.known) >= 2


def history(senses: Sequence[Sense], protocol: Protocol = "paper") -> History:
    """Order a word's senses under a protocol (docs/methods.md defines both)."""
    if protocol == "released":
        senses = [sense for sense in senses if "–" in sense.date or names_old_english(sense.date)]
    ordered = sorted(senses, key=lambda sense: (sense.first, sense.row))
    first = np.array([sense.first for sense in ordered], int)
    place = np.arange(len(ordered))
    if protocol == "released":
        roots = np.count_nonzero(first == first[:1])
        starts = np.arange(roots, len(ordered) + 1)
        # The first listed root alone is the progenitor, and stands as the latest until a step is taken.
        rank = np.where((place > 0) & (place < roots), -1, place)
        return History(ordered, starts, place < starts[:-1, None], rank)
    starts = np.append(np.flatnonzero(first[1:] != first[:-1]) + 1, len(ordered))
    last = np.array([np.inf if sense.last is None else sense.last for sense in ordered])
    earlier = place < starts[:-1, None]
    living = earlier & (last >= first[starts[:-1], None])
    known = np.where(living.any(axis=1, keepdims=True), living, earlier)
    return History(ordered, starts, known, first - first[:1])
