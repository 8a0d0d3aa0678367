"""Measured change against a shuffled-time control (Dubossarsky, Weinshall & Grossman 2017).

In the control no word changes, so what it measures is the noise of sampling and training.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from lexgraph.analysis.significance import spearman


class ControlledRate(NamedTuple):
    word: str
    real: float
    shuffled: float
    excess: float
    frequency: float | None


class ControlSummary(NamedTuple):
    words: int
    mean_real: float
    mean_shuffled: float
    noise_share: float | None
    """The mean shuffled rate over the mean real one. Near 1, the lexicon's change is nearly all noise."""
    real_with_frequency: float | None
    shuffled_with_frequency: float | None
    excess_with_frequency: float | None
    """Spearman's ρ, as are the two before it. A "law" that the control obeys too is an artefact."""


def against_control(
    rates: Mapping[str, float], noise: Mapping[str, float], frequencies: Mapping[str, float | None]
) -> list[ControlledRate]:
    """Each word's rate beside the control's, the greatest excess first."""
    rows = [
        ControlledRate(word, rate, noise[word], rate - noise[word], frequencies[word]) for word, rate in rates.items()
    ]
    return sorted(rows, key=lambda row: (-row.excess, row.word))


def summarise(rows: Sequence[ControlledRate]) -> ControlSummary:
    """Sum up one word or more."""
    _, rates, noise, excess, frequencies = zip(*rows, strict=True)
    real, shuffled = fmean(rates), fmean(noise)
    correlations = (spearman(column, frequencies)[0] for column in (rates, noise, excess))
    return ControlSummary(len(rows), real, shuffled, shuffled / real if real else None, *correlations)
