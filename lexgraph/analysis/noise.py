"""Change beyond noise where there are no texts to shuffle, as in HistWords.

A word's rate from one decade to the next is nearly all noise. So its noise is its own median rate over those steps,
or that of its peers in frequency if theirs is higher. One-word commands import this, so it must not import numpy.
"""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from lexgraph.model.changes import UNKNOWN

PEER_GROUP = 100
FEWEST_STEPS = 3
"""With fewer, a word's median step may be its change, so it has no noise of its own."""

_DECISIVE = 3.0
_MAD_TO_DEVIATION = 1.4826
_LEAST_DEVIATION = 0.02


class History:
    """A word's rate over a span, and at each step within it. A step is UNKNOWN if a decade lacks the word."""

    def __init__(self, rate: float, steps: Sequence[float]) -> None:
        self.rate, self.steps = rate, steps
        known = [step for step in steps if step != UNKNOWN]
        self.own_noise = median(known) if len(known) >= FEWEST_STEPS else None


class PeerNoise(NamedTuple):
    whole: float
    steps: Sequence[float]
    """The peers' median at each step. Thin decades are noisy for every word."""


def peer_places(place: int, size: int, has_frequencies: bool) -> Sequence[int]:
    """The places, in a decade of `size` words, of a word's peers: its hundred by frequency, or else an even sample.

    >>> peer_places(250, 5_000, True), peer_places(250, 5_000, False)
    (range(200, 300), range(0, 5000, 50))
    """
    if not has_frequencies:
        return range(0, size, max(1, size // PEER_GROUP))
    first = max(0, min(place - place % PEER_GROUP, size - PEER_GROUP))
    return range(first, min(size, first + PEER_GROUP))


def whole_noise(peers: Sequence[History]) -> float:
    """The median of the peers' own noise. One that has none, as where there are only two decades, gives its rate."""
    return median([peer.rate if peer.own_noise is None else peer.own_noise for peer in peers])


def peer_noise(peers: Sequence[History]) -> PeerNoise:
    whole = whole_noise(peers)
    by_step = zip(*(peer.steps for peer in peers), strict=True)
    return PeerNoise(whole, [median([rate for rate in step if rate != UNKNOWN] or [whole]) for step in by_step])


def noise_of(word: History, peers: float) -> float:
    return max(word.own_noise or 0.0, peers)


def decisive_step(word: History, peers: PeerNoise) -> int | None:
    """The step at which a word that changed beyond its noise moved most beyond its peers, if that step stands out.

    >>> decisive_step(History(0.9, [0.31, 0.29, 0.6, 0.3]), PeerNoise(0.3, [0.3] * 4))
    2
    """
    beyond = {step: rate - peers.steps[step] for step, rate in enumerate(word.steps) if rate != UNKNOWN}
    if len(beyond) < FEWEST_STEPS or word.rate <= noise_of(word, peers.whole):
        return None
    usual, greatest = median(beyond.values()), max(beyond, key=beyond.__getitem__)
    deviation = max(_LEAST_DEVIATION, _MAD_TO_DEVIATION * median(abs(value - usual) for value in beyond.values()))
    return greatest if beyond[greatest] - usual > _DECISIVE * deviation else None
