"""Which of a corpus's words are names, in a language that may capitalise its nouns too."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from lexgraph.analysis.periods import Sample
from lexgraph.model.corpus import Corpus
from lexgraph.model.spaces import Floats, Ints, Mask

# The share of a word's uses that have a capital where no sentence starts.
_ALWAYS, _MOSTLY, _OFTEN = 0.8, 0.6, 0.4
_COMMON = 1e-4
# The share of a word's uses that follow an article.
_SELDOM_AFTER_ARTICLE, _OFTEN_AFTER_ARTICLE = 0.04, 0.2
_COMMONEST_WORDS, _COMMON_WORDS = 30, 100
_FEWEST_ARTICLES = 3
_WORDS_READ = 10_000
"""How much of each sample is searched for articles."""


def find_names(corpus: Corpus, samples: Sequence[Sample], numbers: Ints, is_bursty: Mask) -> Mask:
    """Whether each of some words is a name.

    A name is nearly always capitalised; or mostly, if it is not common as "Government" is; or often, if it is bursty
    as a character called Rose is. Where nouns have capitals too, as in German, they differ in following articles.
    """
    capitals = corpus.capitalised / np.maximum(1, corpus.capitalised + corpus.uncapitalised)
    share, counts = capitals[numbers], corpus.counts[numbers]
    least = np.where(is_bursty, _OFTEN, np.where(counts < _COMMON * corpus.counts.sum(), _MOSTLY, _ALWAYS))
    is_english_i = np.array([corpus.words[number].split("'")[0] == "i" for number in numbers], bool)
    is_name = (share >= least) & ~is_english_i
    if not len(articles := _articles(corpus, samples, capitals)):
        return is_name
    after = np.zeros(len(corpus.words) + 1)
    for sample in samples:
        for batch in sample.batches(corpus):
            np.add.at(after, batch[1:][np.isin(batch[:-1], articles)], 1.0)
    return is_name & (after[numbers] < counts * np.where(is_bursty, _OFTEN_AFTER_ARTICLE, _SELDOM_AFTER_ARTICLE))


def _articles(corpus: Corpus, samples: Sequence[Sample], capitals: Floats) -> Ints:
    """The common words that a capital often follows, as it does "der" and "des"; none if nouns have no capital.

    Nouns are taken to have one if that happens more often than not after several of the very commonest words.
    """
    starts = [batch[:_WORDS_READ].copy() for sample in samples for batch in islice(sample.batches(corpus), 1)]
    text = np.concatenate(starts)
    before, follows = text[:-1] + 1, np.append(capitals >= _MOSTLY, False)[text[1:]]
    size = len(corpus.words) + 1
    followed = (np.bincount(before, follows, size) / np.bincount(before, minlength=size).clip(1))[1:]
    common = np.argsort(-corpus.counts, kind="stable")[:_COMMON_WORDS]
    common = common[capitals[common] < _OFTEN]
    if (followed[common[:_COMMONEST_WORDS]] > 0.5).sum() < _FEWEST_ARTICLES:
        return common[:0]
    return common[followed[common] >= _OFTEN]
