"""Which of a corpus's words get a vector in which period."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.change import USUAL_K, words_needed
from lexgraph.analysis.names import find_names
from lexgraph.analysis.periods import Sample
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import END, Corpus
from lexgraph.model.spaces import Floats, Ints, Mask

_FEWEST_USERS, _ENOUGH_USERS = 3, 10
_COVERED = 0.6
_BURSTY = 0.1


class Vocabulary(NamedTuple):
    numbers: Ints
    """The corpus's numbers of the words that have a vector in some period, in alphabetical order."""
    counts: Ints
    """Words × periods."""
    present: Mask
    """Words × periods."""
    contexts: Ints
    """The numbers of all words that are common enough to be contexts, the commonest first."""
    names: list[str]
    """Those that were left out, the commonest first."""

    def is_thin(self, sizes: Sequence[int], settings: TrainingSettings) -> list[bool]:
        """Whether each period, given its running words, has vectors for nothing but its very commonest words."""
        words, covered = self.present.sum(axis=0), (self.counts * self.present).sum(axis=0) / sizes
        return list((words < 2) | (words < min(words_needed(USUAL_K), settings.vocabulary)) & (covered < _COVERED))


def choose_vocabulary(corpus: Corpus, samples: Sequence[Sample], settings: TrainingSettings) -> Vocabulary:
    enough = np.flatnonzero(corpus.counts >= settings.min_count).tolist()
    common = np.array(sorted(enough, key=lambda number: (-corpus.counts[number], corpus.words[number])), int)
    counts, used_by, burstiness = _count(corpus, samples, common)
    is_name = np.zeros(len(common), bool) if settings.names else find_names(corpus, samples, common, burstiness >= 1)
    present = (counts >= settings.min_count) & (used_by >= users_needed(samples, settings)) & ~is_name[:, None]
    for in_period, counted in zip(present.T, counts.T, strict=True):
        rows = np.flatnonzero(in_period)
        in_period[rows[np.argsort(-counted[rows], kind="stable")[settings.vocabulary :]]] = False
    kept = np.array(sorted(np.flatnonzero(present.any(axis=1)), key=lambda row: corpus.words[common[row]]), int)
    names = [corpus.words[number] for number in common[is_name]]
    return Vocabulary(common[kept], counts[kept], present[kept], common[~is_name], names)


def users_needed(samples: Sequence[Sample], settings: TrainingSettings) -> Ints:
    """How many of each period's samples must use a word: ten, or a quarter of them, or half of `min_count` if less.

    A word that fewer use says more about their authors than about the period.
    """
    quarters = np.bincount([sample.period for sample in samples]) // 4
    return np.minimum(quarters, settings.min_count // 2).clip(_FEWEST_USERS, _ENOUGH_USERS)


def rows_of(corpus: Corpus, numbers: Ints) -> Ints:
    """For each of the corpus's numbers, and for END, its place in `numbers`, or -1."""
    rows = np.full(len(corpus.words) + 1, -1, np.int32)
    rows[numbers] = np.arange(len(numbers))
    return rows


def _count(corpus: Corpus, samples: Sequence[Sample], numbers: Ints) -> tuple[Ints, Ints, Floats]:
    """Each word's uses, and the samples that use it, by period; and its burstiness, which is 1 or more if bursty.

    Burstiness is the chance that two uses lie in one sample, which does not depend on a word's frequency. It is
    measured against a tenth or, where there are few samples, three times that of any two words.
    """
    rows = rows_of(corpus, numbers)
    counts, used_by = np.zeros((2, len(numbers), samples[-1].period + 1), np.int64)
    pairs, sizes = np.zeros(len(numbers)), []
    for sample in samples:
        uses = np.zeros(len(numbers) + 1, np.int64)
        for batch in sample.batches(corpus):
            np.add.at(uses, rows[batch[batch != END]], 1)
        sizes.append(uses.sum())
        uses = uses[:-1]
        counts[:, sample.period] += uses
        used_by[:, sample.period] += uses > 0
        pairs += uses * (uses - 1.0)
    totals = counts.sum(axis=1)
    by_chance = ((np.array(sizes) / sum(sizes)) ** 2).sum()
    return counts, used_by, pairs / np.maximum(1, totals * (totals - 1.0)) / max(_BURSTY, 3 * by_chance)
