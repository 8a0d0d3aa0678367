"""Which of its senses a word's usage leans toward, decade by decade."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.drift.anchors import Group

TEMPERATURE = 0.05
"""A lead of this much in cosine multiplies a share by e."""
DOUBT = 1.0
"""The weight of an imagined anchor of average cosine, which draws a group with few anchors to the middle."""
ENOUGH = 2.0
"""The weight of anchors below which the evidence for a share is thin."""

Cosines = Mapping[str, Mapping[int, float]]
"""The cosine of a word with each anchor, in each decade that has both."""


class Leaning(NamedTuple):
    """The arrays have a row for each group and a column for each decade."""

    groups: Sequence[Group]
    decades: Sequence[int]
    shares: Floats
    """NaN where a group has no anchor, or no rival that has one."""
    evidence: Floats
    """The summed weight of the anchors that have a vector."""


def leaning(groups: Sequence[Group], decades: Sequence[int], cosines: Cosines) -> Leaning:
    """share ∝ exp(lean / TEMPERATURE); lean = Σ w (cos - mean cos) / (Σ w + DOUBT) over a group's anchors.

    The mean is over all the word's anchors in the decade. No two decades meet, so none need aligning.
    """
    place = {anchor: row for row, anchor in enumerate(cosines)}
    near = np.array([[found.get(d, np.nan) for d in decades] for found in cosines.values()])
    near = near.reshape(len(place), len(decades))
    present = ~np.isnan(near)
    centred = np.nan_to_num(near - np.nansum(near, axis=0) / np.maximum(present.sum(axis=0), 1))
    evidence, lean = np.zeros((2, len(groups), len(decades)))
    for row, group in enumerate(groups):
        known = [anchor for anchor in group.anchors if anchor in place]
        rows, weights = [place[a] for a in known], np.array([group.anchors[a] for a in known])
        evidence[row] = weights @ present[rows]
        lean[row] = weights @ centred[rows] / (evidence[row] + DOUBT)
    placed = (evidence > 0) & ((evidence > 0).sum(axis=0) > 1)
    pull = np.where(placed, np.exp(lean / TEMPERATURE), np.nan)
    return Leaning(groups, decades, pull / np.nansum(pull, axis=0), evidence)
