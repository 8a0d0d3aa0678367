"""The model of which concept a word reaches next, among all that other words have.

The pools of `emergence` hold only senses that the word is known to gain, so that model never learns which
concepts it will not reach. This one is fitted against concepts drawn at random (negative sampling).
"""

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import places_in
from lexgraph.analysis.prediction import Fit
from lexgraph.analysis.prediction.concept_counts import ConceptCounts
from lexgraph.analysis.prediction.features import Features, feature_matrix, state_in
from lexgraph.analysis.prediction.holdout import SensesByWord
from lexgraph.analysis.prediction.logit import ChoiceData, Pools
from lexgraph.errors import LexgraphError
from lexgraph.model.spaces import Floats, Mask

NEGATIVE_SAMPLES = 250
MOST_YEARS = 12
MOST_ROWS = 600_000
MOST_WORDS = 1_000


def _training_pools(
    counts: ConceptCounts, words: SensesByWord, word: str, random: np.random.Generator
) -> tuple[Features, Mask, Mask] | None:
    """A word's features, pools and drawn concepts, as years × candidates. None if it gains no other word's concept.

    A pool is one year's new concepts and a random sample of others. The word's state is that of halfway between
    that year and its previous gain.
    """
    held, held_years = counts.held_by(word)
    if held_years[0] == held_years[-1]:
        return None
    own, firsts = np.unique(held, return_index=True)
    own_years = held_years[firsts]
    gain_years = np.unique(own_years)
    years = np.intersect1d(gain_years[1:], own_years[counts.popularity(word, own) > 0])
    if not len(years):
        return None
    years = random.permutation(years)[:MOST_YEARS]
    negatives = random.choice(counts.size, min(NEGATIVE_SAMPLES, counts.size), replace=False)
    chosen = np.union1d(negatives, own[np.isin(own_years, years)])
    gained_in = np.append(own_years, np.inf)[places_in(own, chosen)]
    eligible = counts.popularity(word, chosen) > 0
    drawn = eligible & (gained_in == years[:, None])
    pool = drawn | (eligible & np.isin(chosen, negatives) & (gained_in > years[:, None]))
    previous = gain_years[np.searchsorted(gain_years, years) - 1]
    state = state_in(counts.table.senses_of(word, words), (previous + years) // 2)
    return counts.features(state, chosen), pool, drawn


def fit_forecast(counts: ConceptCounts, words: SensesByWord) -> Fit:
    """Fit the model to the training words: in a fixed order, as many as MOST_ROWS and MOST_WORDS allow.

    `words` are those that the counts' table was made of.
    """
    random = np.random.default_rng(0)
    blocks: list[Floats] = []
    sizes, draws, rows = [], [], 0
    for word in counts.table.shuffled():
        if rows >= MOST_ROWS or len(blocks) == MOST_WORDS:
            break
        if found := _training_pools(counts, words, word, random):
            features, pool, drawn = found
            drawn_first = np.lexsort([~drawn[pool], np.nonzero(pool)[0]])
            blocks.append(feature_matrix(features, pool)[:, drawn_first])
            sizes.append(pool.sum(axis=1))
            draws.append(drawn.sum(axis=1))
            rows += len(drawn_first)
    if not blocks:
        raise LexgraphError(
            "There is too little to learn from: among the training words, none gains a concept "
            "that another has too. Load a thesaurus with more words."
        )
    pools = Pools(np.concatenate(sizes), np.concatenate(draws))
    word_of_pool = np.repeat(np.arange(len(sizes)), [len(own) for own in sizes])
    no_sparse = csr_array((rows, 0), dtype=np.float32)
    return ChoiceData(list(features), np.hstack(blocks), no_sparse, pools, word_of_pool).fit_with_best_ridge()
