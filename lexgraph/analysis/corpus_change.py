"""From a corpus to each period's vectors, and to the test and the date of every word's change."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from lexgraph.analysis.common_drift import drift_of, fit_drift
from lexgraph.analysis.contexts import sample_vectors, styles_of, train_contexts
from lexgraph.analysis.periods import Sample, period_sizes
from lexgraph.analysis.shuffling import compare_periods, pairs_of, period_vectors, shuffled_periods
from lexgraph.analysis.vocabulary import Vocabulary
from lexgraph.model.changes import SIGNIFICANT, UNKNOWN, ShuffleTest
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import Corpus
from lexgraph.model.periods import Period
from lexgraph.model.spaces import Floats, Ints, Mask, Space

_NUMBERS_AT_ONCE = 40_000_000
_THREADS = 2
_MOST_DRIFT_WORDS = 4_000


class Division(NamedTuple):
    """A corpus's periods, with their samples and words."""

    periods: Sequence[Period]
    samples: Sequence[Sample]
    vocabulary: Vocabulary

    def has_texts_to_shuffle(self) -> Mask:
        cut = [sample.period for sample in self.samples if sample.is_passage]
        return ~np.isin(range(len(self.periods)), cut)


class _Rows(NamedTuple):
    """Some of the words of one period. Without the test there are only vectors."""

    vectors: Floats
    shuffled: Floats | None = None
    comparisons: Floats | None = None
    """Words × earlier periods × the fields of `Comparisons`."""


def measure_corpus(corpus: Corpus, division: Division, settings: TrainingSettings, test: bool) -> list[Space]:
    """A space for each period. With `test`, each holds its words' tests against every earlier period."""
    # Each period's blocks are let go as its space is made, so that nothing is in memory twice.
    waiting = deque(zip(*_blocks(corpus, division, settings, test), strict=True))
    numbers, counts, present, *_ = division.vocabulary
    spaces = []
    for place, size in enumerate(period_sizes(corpus.texts, division.periods)):
        vectors, shuffled, comparisons = zip(*waiting.popleft(), strict=True)
        rows = present[:, place]
        words = [corpus.words[number] for number in numbers[rows]]
        spaces.append(
            Space(
                division.periods[place].first,
                words,
                np.concatenate(vectors),
                frequencies=dict(zip(words, (counts[rows, place] / size).tolist(), strict=True)),
                tests=_tests(np.concatenate(comparisons), division, place) if test and place else {},
                shuffled=np.concatenate(shuffled) if test else None,
            )
        )
    return spaces


def _blocks(corpus: Corpus, division: Division, settings: TrainingSettings, test: bool) -> Iterator[list[_Rows]]:
    """Measure a block of words at a time, as all words' vectors in all samples would not fit in memory."""
    samples, vocabulary = division.samples, division.vocabulary
    contexts = train_contexts(corpus, samples, vocabulary.contexts, settings)
    styles = styles_of(corpus, samples, contexts)
    periods, has_texts = np.array([sample.period for sample in samples]), division.has_texts_to_shuffle()
    count = len(division.periods)
    starts = np.searchsorted(periods, range(count + 1))
    step = max(1, _NUMBERS_AT_ONCE // (len(samples) * settings.dimensions))

    def in_blocks(items: Ints) -> list[Ints]:
        return np.array_split(items, -(-len(items) // step))

    def by_period(vectors: Floats, weights: Floats) -> tuple[Floats, Floats]:
        return period_vectors(vectors, weights, periods, count), np.add.reduceat(weights, starts[:-1], axis=1)

    def survey(numbers: Ints) -> tuple[Floats, Floats]:
        return by_period(*sample_vectors(corpus, samples, contexts, styles, numbers))

    def measure(rows: Ints, drift: Floats | None) -> list[_Rows]:
        vectors, weights = sample_vectors(corpus, samples, contexts, styles, vocabulary.numbers[rows])
        if drift is not None:
            for period, shift in enumerate(drift_of(*by_period(vectors, weights), drift)):
                vectors[:, starts[period] : starts[period + 1]] -= shift[:, None]
        means = unit(period_vectors(vectors, weights, periods, count))
        present = list(enumerate(vocabulary.present[rows].T))
        if not test:
            return [_Rows(means[held, place]) for place, held in present]
        comparisons = np.stack(compare_periods(vectors, weights, periods, has_texts, settings.seed), axis=-1)
        dealt = shuffled_periods(weights, periods, settings.seed)
        shuffled, (later, _) = unit(period_vectors(vectors, weights, dealt, count)), pairs_of(count)
        return [
            _Rows(means[held, place], shuffled[held, place], comparisons[np.ix_(held, later == place)])
            for place, held in present
        ]

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(_THREADS) as threads:
        drift = None
        if corpus.is_small:
            surveyed = zip(*threads.map(survey, in_blocks(_drift_words(vocabulary))), strict=True)
            drift = fit_drift(*map(np.concatenate, surveyed))
        yield from threads.map(partial(measure, drift=drift), in_blocks(np.arange(len(vocabulary.numbers))))


def _drift_words(vocabulary: Vocabulary) -> Ints:
    """An even sample of the words that the most periods have."""
    periods = vocabulary.present.sum(axis=1)
    widespread = vocabulary.numbers[2 * periods > periods.max()]
    return widespread[:: -(-len(widespread) // _MOST_DRIFT_WORDS)]


def unit(vectors: Floats) -> Floats:
    """Vectors of length 1. One with no direction, as of a word that only stands alone, points along the first axis."""
    vectors[..., 0] += ~vectors.any(axis=-1)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _tests(comparisons: Floats, division: Division, place: int) -> dict[str, Floats]:
    """Each field of ShuffleTest, for one period's words × earlier periods."""
    distance, shuffled, band, p, turn = np.moveaxis(comparisons, -1, 0)
    present, has_texts = division.vocabulary.present, division.has_texts_to_shuffle()
    in_both = present[present[:, place], :place]
    has_p = in_both & has_texts[place] & has_texts[:place]
    q = np.ones_like(p)
    for earlier, rows in enumerate(has_p.T):
        q[rows, earlier] = stats.false_discovery_control(p[rows, earlier]) if rows.any() else 1
    # With no q, a turn needs a distance as far beyond the band as the band is beyond the usual noise.
    has_turn = in_both & np.where(has_p, q < SIGNIFICANT, distance > 2 * band - shuffled)
    known = zip((distance, shuffled, band, p, q, turn), (*[in_both] * 3, has_p, has_p, has_turn), strict=True)
    return dict(
        zip(ShuffleTest._fields, (np.where(mask, values, np.float32(UNKNOWN)) for values, mask in known), strict=True)
    )
