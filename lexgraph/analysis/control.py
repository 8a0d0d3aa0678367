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
    shuffled: float | None
    excess: float | None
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
    """Each word's rate beside the control's, the greatest excess first. Words that the control lacks come last."""
    rows = [
        ControlledRate(word, rate, noise.get(word), rate - noise[word] if word in noise else None, frequencies[word])
        for word, rate in rates.items()
    ]
    return sorted(rows, key=lambda row: (row.excess is None, -(row.excess or 0), row.word))


def summarise(rows: Sequence[ControlledRate]) -> ControlSummary | None:
    """Sum up the words that both corpora have, if any."""
    if not (both := [row for row in rows if row.excess is not None]):
        return None
    _, rates, noise, excess, frequencies = zip(*both, strict=True)
    real, shuffled = fmean(rates), fmean(noise)
    correlations = (spearman(column, frequencies)[0] for column in (rates, noise, excess))
    return ControlSummary(len(both), real, shuffled, shuffled / real if real else None, *correlations)
