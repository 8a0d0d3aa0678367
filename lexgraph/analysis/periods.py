"""Dividing a corpus into periods, and each period into the samples whose disagreement is its noise."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexgraph.model.corpus import Corpus, Text
from lexgraph.model.periods import Period
from lexgraph.model.spaces import Ints

ENOUGH_WORDS = 2_000_000
ENOUGH_TEXTS = 30
"""A period with this much needs no pooling."""
FEWEST_TEXTS = 5
"""A period with fewer has too few to shuffle, so they are cut into passages."""

_USUAL_MOST_PERIODS = 20
_SMALL_CORPUS_SHARE = 1 / 5
_PASSAGES = 20
_MOST_SAMPLES = 400
_WORDS_AT_ONCE = 1 << 20


class Piece(NamedTuple):
    """One of the equal parts of a text, or the whole of it."""

    text: int
    part: int = 0
    parts: int = 1


class Sample(NamedTuple):
    """What the test takes as one witness: a text, a bundle of texts where they are many, or a passage where few."""

    period: int
    pieces: Sequence[Piece]
    is_passage: bool = False

    def batches(self, corpus: Corpus) -> Iterator[Ints]:
        """Its words' numbers, a bounded amount at a time."""
        for text, part, parts in self.pieces:
            numbers = corpus.numbers(text)
            numbers = numbers[len(numbers) * part // parts : len(numbers) * (part + 1) // parts]
            for start in range(0, len(numbers), _WORDS_AT_ONCE):
                yield numbers[start : start + _WORDS_AT_ONCE]


def spans_of(texts: Sequence[Text], years: int) -> list[Period]:
    """The periods of a fixed length that hold any text. Each starts at a multiple of the length."""
    return [Period(first, first + years - 1) for first in sorted({text.year // years * years for text in texts})]


def default_periods(texts: Sequence[Text]) -> list[Period]:
    """Decades where they have enough text, and runs of decades where they have not.

    In a small corpus, a fifth of it counts as enough.
    """
    periods, total = spans_of(texts, 10), sum(text.size for text in texts)
    words = min(ENOUGH_WORDS, total * _SMALL_CORPUS_SHARE)
    count = min(ENOUGH_TEXTS, len(texts) * _SMALL_CORPUS_SHARE)
    if len(periods) > _USUAL_MOST_PERIODS:
        words = max(words, total / _USUAL_MOST_PERIODS)
    if total >= ENOUGH_WORDS * len(texts):
        # Files so large are whole collections, each of which is enough.
        count = 1
    by_period = texts_by_period(texts, periods)
    sizes = {
        first: (sum(texts[text].size for text in held), len(held))
        for (first, _), held in zip(periods, by_period, strict=True)
    }

    def is_thin(period: Period) -> bool:
        held = [size for first, size in sizes.items() if period.first <= first <= period.last]
        return bool((np.sum(held, axis=0) < (words, count)).any())

    while len(periods) > 2 and any(thin := [is_thin(period) for period in periods]):
        periods = pool_one(periods, thin)
    return periods


def pool_one(periods: Sequence[Period], thin: Sequence[bool]) -> list[Period]:
    """Join one thin period to a neighbour: a thin one if there is one, or else the one that makes the shorter period.

    The outermost goes first, as the two ends are compared by default.
    """
    last = len(periods) - 1
    place = min((place for place in range(last + 1) if thin[place]), key=lambda place: min(place, last - place))
    low = min(
        (low for low in (place - 1, place) if 0 <= low < last),
        key=lambda low: (not (thin[low] and thin[low + 1]), periods[low + 1].last - periods[low].first),
    )
    return [*periods[:low], Period(periods[low].first, periods[low + 1].last), *periods[low + 2 :]]


def texts_by_period(texts: Sequence[Text], periods: Sequence[Period]) -> list[list[int]]:
    """The numbers of each period's texts, in order of year. Every text lies in a period."""
    firsts = [period.first for period in periods]
    held: list[list[int]] = [[] for _ in periods]
    for number in sorted(range(len(texts)), key=lambda number: texts[number].year):
        held[bisect_right(firsts, texts[number].year) - 1].append(number)
    return held


def period_sizes(texts: Sequence[Text], periods: Sequence[Period]) -> list[int]:
    """Each period's running words."""
    return [sum(texts[text].size for text in held) for held in texts_by_period(texts, periods)]


def samples_of(texts: Sequence[Text], periods: Sequence[Period]) -> list[Sample]:
    """Each period's samples. Their number is bounded, so that the test's cost does not grow with the texts'."""
    by_period = texts_by_period(texts, periods)
    most = len(texts) if len(texts) <= _MOST_SAMPLES else max(_PASSAGES, _MOST_SAMPLES // len(periods))
    samples = []
    for period, held in enumerate(by_period):
        if len(held) >= FEWEST_TEXTS:
            bundles = np.array_split(held, min(most, len(held)))
            samples += [Sample(period, [Piece(text) for text in bundle.tolist()]) for bundle in bundles]
            continue
        size = sum(texts[text].size for text in held)
        for text in held:
            parts = max(1, round(_PASSAGES * texts[text].size / size))
            samples += [Sample(period, [Piece(text, part, parts)], is_passage=True) for part in range(parts)]
    return samples
