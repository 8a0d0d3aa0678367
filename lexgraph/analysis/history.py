"""A word's recorded history: the distances between its senses, and the steps in which they arose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lexgraph.errors import LexgraphError
from lexgraph.model.choices import Protocol
from lexgraph.model.dates import names_old_english
from lexgraph.model.senses import Sense, by_homonym
from lexgraph.model.spaces import Floats, Ints, Mask

Tiers = tuple[int, ...]


def taxonomic_distance(shared: Any, depth_a: Any, depth_b: Any) -> Any:
    """d = 1 - 2p / (l1 + l2), for depths l1 and l2 with p leading tiers in common. It takes numbers or arrays."""
    return 1 - 2 * shared / (depth_a + depth_b)


def distances(rows: Sequence[Tiers], columns: Sequence[Tiers]) -> Floats:
    """The `taxonomic_distance` between each of some codes and each of others.

    >>> distances([(3, 13, 4)], [(3, 13, 4), (3,), (1, 13, 4)]).tolist()
    [[0.0, 0.5, 1.0]]
    """
    return padded_distances(padded_tiers(rows), padded_tiers(columns))


def padded_tiers(codes: Sequence[Tiers]) -> Ints:
    """Codes × tiers, with -1 after the last."""
    width = max(map(len, codes), default=0)
    return np.array([tiers + (-1,) * (width - len(tiers)) for tiers in codes], np.int32).reshape(len(codes), width)


def padded_distances(rows: Ints, columns: Ints) -> Floats:
    """As `distances`, for `padded_tiers`."""
    shared = np.zeros((len(rows), len(columns)), np.uint8)
    same = np.ones(shared.shape, bool)
    for tier_a, tier_b in zip(np.where(rows < 0, -2, rows).T, columns.T.copy(), strict=False):
        same &= tier_a[:, None] == tier_b
        shared += same
    return taxonomic_distance(shared, (rows >= 0).sum(axis=1)[:, None], (columns >= 0).sum(axis=1))


def sense_distances(rows: Sequence[Sense], columns: Sequence[Sense]) -> Floats:
    """From 0 to 1: in the taxonomy or, for a dictionary's senses, which have no codes, in wording."""
    if rows[0].code:
        return distances([sense.concept.tiers for sense in rows], [sense.concept.tiers for sense in columns])
    from lexgraph.analysis.wording import wording_distances

    return wording_distances(rows, columns)


def closest_senses(a: Sequence[Sense], b: Sequence[Sense]) -> tuple[float, Sense, Sense]:
    """Two words are as similar as their most similar pair of senses: exp(-d), and that pair."""
    between = sense_distances(a, b)
    i, j = divmod(int(between.argmin()), len(b))
    return float(np.exp(-between[i, j])), a[i], b[j]


@dataclass(frozen=True)
class History:
    """Senses in recorded order. Step t draws `senses[starts[t]:starts[t + 1]]` from `senses[starts[t]:]`."""

    senses: Sequence[Sense]
    starts: Ints
    """Where each step starts, and last the number of senses. The first year's senses, the roots, precede step 0."""
    known: Mask
    """Steps × senses: S, the set of senses that the word has at each step."""
    rank: Ints
    """Senses of equal rank are equally old. The progenitors have rank 0, and later senses a higher one."""

    @cached_property
    def distance(self) -> Floats:
        return sense_distances(self.senses, self.senses)

    @property
    def has_codes(self) -> bool:
        return bool(self.senses[0].code)

    @property
    def roots(self) -> int:
        """How many senses date from the first year."""
        return int(self.starts[0])

    @property
    def has_evidence(self) -> bool:
        """Whether it can tell models apart. That takes two steps, because the last is certain under any model."""
        return len(self.known) >= 2


def histories(senses: Sequence[Sense], protocol: Protocol = "paper") -> list[History]:
    """A history for each homonym. A quotation's year does not say when a sense arose, so such senses are left out."""
    return [history(own, protocol) for own in by_homonym(sense for sense in senses if not sense.quoted)]


def history(senses: Sequence[Sense], protocol: Protocol = "paper") -> History:
    """Order a word's senses under a protocol (docs/methods.md defines both)."""
    if protocol == "released":
        if senses and not senses[0].code:
            raise LexgraphError("The released protocol is for a thesaurus's rows. For a dictionary, use the paper's.")
        senses = [sense for sense in senses if "–" in sense.date or names_old_english(sense.date)]
    ordered = sorted(senses, key=lambda sense: (sense.first, sense.row))
    first = np.array(_step_years(ordered), int)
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


def _step_years(ordered: Sequence[Sense]) -> list[int]:
    """Each sense's first year. Vague dates that overlap have no order, so all of them take the earliest."""
    years: list[int] = []
    reach = 0
    for sense in ordered:
        is_later = not years or sense.first > reach
        years.append(sense.first if is_later else years[-1])
        reach = sense.arose_by if is_later else max(reach, sense.arose_by)
    return years
