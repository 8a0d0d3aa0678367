"""From a corpus to each period's vectors, and to the test and the date of every word's change."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

from lexgraph.analysis.contexts import sample_vectors, styles_of, train_contexts
from lexgraph.analysis.periods import Sample, period_sizes
from lexgraph.analysis.shuffling import Comparisons, compare_periods, pairs_of, period_vectors, shuffled_periods
from lexgraph.analysis.vocabulary import Vocabulary
from lexgraph.model.changes import SIGNIFICANT, UNKNOWN, ShuffleTest
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import Corpus
from lexgraph.model.periods import Period
from lexgraph.model.spaces import Floats, Mask, Space

_NUMBERS_AT_ONCE = 40_000_000
_THREADS = 2


class Division(NamedTuple):
    """A corpus's periods, with their samples and words."""

    periods: Sequence[Period]
    samples: Sequence[Sample]
    vocabulary: Vocabulary

    def has_texts_to_shuffle(self) -> Mask:
        cut = [sample.period for sample in self.samples if sample.is_passage]
        return ~np.isin(range(len(self.periods)), cut)


class _Block(NamedTuple):
    vectors: Floats
    """Words × periods × dimensions, of unit length."""
    shuffled: Floats | None = None
    comparisons: Comparisons | None = None


def measure_corpus(corpus: Corpus, division: Division, settings: TrainingSettings, test: bool) -> list[Space]:
    """A space for each period. With `test`, each holds its words' tests against every earlier period."""
    blocks = list(_blocks(corpus, division, settings, test))
    _, counts, present, *_ = division.vocabulary
    words = np.array([corpus.words[number] for number in division.vocabulary.numbers], object)
    tests = _tests(blocks, division) if test else {}
    later, _ = pairs_of(len(division.periods))
    spaces = []
    for place, size in enumerate(period_sizes(corpus.texts, division.periods)):
        rows = np.flatnonzero(present[:, place])
        names = words[rows].tolist()
        dealt = [block.shuffled[:, place] for block in blocks if block.shuffled is not None]
        spaces.append(
            Space(
                division.periods[place].first,
                names,
                np.concatenate([block.vectors[:, place] for block in blocks])[rows],
                frequencies=dict(zip(names, (counts[rows, place] / size).tolist(), strict=True)),
                tests={name: values[np.ix_(rows, later == place)] for name, values in tests.items() if place},
                shuffled=np.concatenate(dealt)[rows] if dealt else None,
            )
        )
    return spaces


def _blocks(corpus: Corpus, division: Division, settings: TrainingSettings, test: bool) -> Iterator[_Block]:
    """Measure a block of words at a time, as all words' vectors in all samples would not fit in memory."""
    samples, vocabulary = division.samples, division.vocabulary
    contexts = train_contexts(corpus, samples, vocabulary.contexts, settings)
    styles = styles_of(corpus, samples, contexts)
    periods, has_texts = np.array([sample.period for sample in samples]), division.has_texts_to_shuffle()
    step = max(1, _NUMBERS_AT_ONCE // (len(samples) * settings.dimensions))

    def measure(start: int) -> _Block:
        rows = slice(start, start + step)
        vectors, weights = sample_vectors(corpus, samples, contexts, styles, vocabulary.numbers[rows])
        means = unit(period_vectors(vectors, weights, periods, len(division.periods)))
        if not test:
            return _Block(means)
        comparisons = compare_periods(vectors, weights, periods, has_texts, settings.seed)
        dealt = shuffled_periods(weights, periods, settings.seed)
        shuffled = unit(period_vectors(vectors, weights, dealt, len(division.periods)))
        return _Block(means, shuffled, comparisons)

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(_THREADS) as threads:
        yield from threads.map(measure, range(0, len(vocabulary.numbers), step))


def unit(vectors: Floats) -> Floats:
    """Vectors of length 1. One with no direction, as of a word that only stands alone, points along the first axis."""
    vectors[..., 0] += ~vectors.any(axis=-1)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _tests(blocks: Sequence[_Block], division: Division) -> dict[str, Floats]:
    """Each field of ShuffleTest, as words × pairs."""
    parts = [block.comparisons for block in blocks if block.comparisons]
    distance, shuffled, band, p, turn = map(np.concatenate, zip(*parts, strict=True))
    later, earlier = pairs_of(len(division.periods))
    present, has_texts = division.vocabulary.present, division.has_texts_to_shuffle()
    in_both = present[:, later] & present[:, earlier]
    has_p = in_both & has_texts[later] & has_texts[earlier]
    q = np.ones_like(p)
    for pair, rows in enumerate(has_p.T):
        q[rows, pair] = stats.false_discovery_control(p[rows, pair]) if rows.any() else 1
    # With no q, a turn needs a distance as far beyond the band as the band is beyond the usual noise.
    has_turn = in_both & np.where(has_p, q < SIGNIFICANT, distance > 2 * band - shuffled)
    known = zip((distance, shuffled, band, p, q, turn), (*[in_both] * 3, has_p, has_p, has_turn), strict=True)
    return dict(
        zip(ShuffleTest._fields, (np.where(mask, values, np.float32(UNKNOWN)) for values, mask in known), strict=True)
    )
