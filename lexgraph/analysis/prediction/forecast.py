"""The model of which concept a word reaches next, among all that other words have.

The pools of `emergence` hold only senses that the word is known to gain, so that model never learns which
concepts it will not reach. This one is fitted against concepts drawn at random (negative sampling).
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.prediction import Feature, Fit
from lexgraph.analysis.prediction.features import (
    DOUBLING,
    Features,
    ParsedConcept,
    PeriodCounts,
    WordState,
    concept_features,
    concept_of,
    feature_matrix,
    history_features,
    incidence_matrix,
    index_of,
)
from lexgraph.analysis.prediction.holdout import SensesByWord, shuffled
from lexgraph.analysis.prediction.logit import ChoiceData, Pools
from lexgraph.errors import LexgraphError
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints, Mask

POPULAR = Feature("popularity", "is a concept of many words", DOUBLING)
NEGATIVE_SAMPLES = 250
MOST_YEARS = 12
MOST_ROWS = 600_000
MOST_WORDS = 1_000
_BATCH = 20_000
# The group of features about similar words. Fits kept in graphs store it under this name.
_SIMILAR = "company"


def state_in(senses: Sequence[Sense], years: Ints) -> WordState:
    """A word's state at the end of each year. No year may be before its first sense."""
    senses = [sense for sense in senses if sense.first <= years.max()]
    earlier = np.array([sense.first for sense in senses]) <= years[:, None]
    # A sense in a gap of its record is not living: that it would be revived was not yet known.
    living = earlier & [[sense.attested(year) for sense in senses] for year in years.tolist()]
    return WordState(senses, years, earlier, np.where(living.any(axis=1, keepdims=True), living, earlier))


def first_years(senses: Sequence[Sense]) -> dict[ParsedConcept, int]:
    """The year in which a word first had each of its concepts. The senses must be in order of year."""
    earliest = {sense.code: sense for sense in reversed(senses)}
    return {concept_of(sense): sense.first for sense in earliest.values()}


class ConceptCounts:
    """Which training words have which concepts. Those concepts are the candidates, and `chosen` indexes them.

    Every count leaves out the word that is asked about, if it is a training word.
    """

    def __init__(self, words: SensesByWord) -> None:
        if not words:
            raise LexgraphError("There are no other words to learn from. Load a thesaurus with more words.")
        self.words = words
        self.periods = PeriodCounts(words)
        by_word = [{concept_of(sense) for sense in senses} for senses in words.values()]
        self.concepts = list({concept.code: concept for concept in sorted(set().union(*by_word))}.values())
        self.concept_index = index_of(concept.code for concept in self.concepts)
        self.category_index = index_of(concept.main for concept in self.concepts)
        self.category_of = np.array([self.category_index[concept.main] for concept in self.concepts])
        codes = [list({concept.code for concept in own}) for own in by_word]
        categories = [list({concept.main for concept in own}) for own in by_word]
        self._concept_words = incidence_matrix(codes, self.concept_index).T.tocsr()
        self._category_words = incidence_matrix(categories, self.category_index).T.tocsr()
        self._word_index = index_of(words)
        self._word_sizes = np.array([len(own) for own in by_word], np.float32)

    def _all_but(self, word: str) -> Floats:
        """A vector over the training words: 0 for this word, and 1 for the others."""
        others = np.ones(len(self.words), np.float32)
        if word in self._word_index:
            others[self._word_index[word]] = 0
        return others

    def popularity(self, word: str, chosen: Ints) -> Floats:
        """How many other words have each concept."""
        return self._concept_words[chosen] @ self._all_but(word)

    def unreached(self, state: WordState) -> Mask:
        """Years × concepts: those that the word does not have yet."""
        had = incidence_matrix([[sense.code] for sense in state.senses], self.concept_index)
        return state.earlier.astype(np.float32) @ had == 0

    def in_new_category(self, state: WordState) -> Mask:
        """Years × concepts: those in a main category where the word has had no sense yet, of any part of speech."""
        had = incidence_matrix([[sense.concept.main] for sense in state.senses], self.category_index)
        return (state.earlier.astype(np.float32) @ had == 0)[:, self.category_of]

    def _word_similarity(self, state: WordState) -> tuple[Floats, Floats]:
        """Training words × years: the cosine with this word, by shared concepts and by shared main categories."""
        own = [concept_of(sense) for sense in state.senses]
        weight = (self._all_but(state.senses[0].word) / np.sqrt(self._word_sizes))[:, None]
        earlier = (state.earlier / np.sqrt(state.earlier.sum(axis=1, keepdims=True))).T.astype(np.float32)
        same_concept = incidence_matrix([[c.code] for c in own], self.concept_index) @ self._concept_words
        same_category = incidence_matrix([[c.main] for c in own], self.category_index) @ self._category_words
        return weight * (same_concept.T @ earlier), weight * (same_category.T @ earlier)

    def similar_words(self, state: WordState, groups: Sequence[Ints]) -> list[list[str]]:
        """For each group of concepts, up to three words that have one of them, those most like this word first."""
        names, similarity = list(self.words), np.add(*self._word_similarity(state))[:, 0]
        having = (np.unique(self._concept_words[chosen].indices) for chosen in groups)
        return [[names[n] for n in words[np.argsort(-similarity[words], kind="stable")[:3]]] for words in having]

    def features(self, state: WordState, chosen: Ints, encoded: csr_array) -> Features:
        """All the model's features for some concepts. `encoded` is `periods.encode` of the same concepts."""
        word, concepts = state.senses[0].word, [self.concepts[index] for index in chosen.tolist()]
        by_concept, by_category = self._word_similarity(state)
        categories, category = np.unique(self.category_of[chosen], return_inverse=True)
        with_concept, in_category = self._concept_words[chosen], self._category_words[categories]
        category_size = (in_category @ self._all_but(word)).clip(1)[category]
        counts = {
            POPULAR: self.popularity(word, chosen).clip(1),
            Feature("popularity", "is in a main category of many words", DOUBLING): category_size,
            Feature(_SIMILAR, "is held by words that share concepts with this one", DOUBLING): (
                0.02 + (with_concept @ by_concept).T
            ),
            Feature(_SIMILAR, "is held by words that share categories with this one", DOUBLING): (
                0.05 + (with_concept @ by_category).T
            ),
            Feature(_SIMILAR, "is in a category that similar words have", DOUBLING): (
                0.02 + (in_category @ by_category)[category].T / category_size
            ),
        }
        return (
            history_features(state, concepts)
            | concept_features(concepts, state.years)
            | {feature: np.log2(count) for feature, count in counts.items()}
            | self.periods.features(encoded, state.years, self.words.get(word, ()))
        )

    @cached_property
    def _batches(self) -> list[tuple[Ints, csr_array]]:
        every = np.arange(len(self.concepts))
        return [
            (every[start : start + _BATCH], self.periods.encode(self.concepts[start : start + _BATCH]))
            for start in range(0, len(every), _BATCH)
        ]

    def features_in_batches(self, state: WordState) -> Iterator[Features]:
        """The features of all the concepts, a batch at a time, which bounds memory."""
        return (self.features(state, *batch) for batch in self._batches)


def _training_pools(
    counts: ConceptCounts, word: str, random: np.random.Generator
) -> tuple[Features, Mask, Mask] | None:
    """A word's features, pools and drawn concepts, as years × candidates. None if it gains no other word's concept.

    A pool is one year's new concepts and a random sample of others. The word's state is that of halfway between
    that year and its previous gain.
    """
    gained = {counts.concept_index[concept.code]: year for concept, year in first_years(counts.words[word]).items()}
    own, own_years = np.array(list(gained)), np.array(list(gained.values()))
    gain_years = np.unique(own_years)
    years = np.intersect1d(gain_years[1:], own_years[counts.popularity(word, own) > 0])
    if not len(years):
        return None
    years = random.permutation(years)[:MOST_YEARS]
    negatives = random.choice(len(counts.concepts), min(NEGATIVE_SAMPLES, len(counts.concepts)), replace=False)
    chosen = np.union1d(negatives, own[np.isin(own_years, years)])
    gained_in = np.array([gained.get(index, np.inf) for index in chosen.tolist()])
    eligible = counts.popularity(word, chosen) > 0
    drawn = eligible & (gained_in == years[:, None])
    pool = drawn | (eligible & np.isin(chosen, negatives) & (gained_in > years[:, None]))
    previous = gain_years[np.searchsorted(gain_years, years) - 1]
    state = state_in(counts.words[word], (previous + years) // 2)
    encoded = counts.periods.encode([counts.concepts[index] for index in chosen])
    return counts.features(state, chosen, encoded), pool, drawn


def fit_forecast(counts: ConceptCounts) -> Fit:
    """Fit the model to the training words: in a fixed order, as many as MOST_ROWS and MOST_WORDS allow."""
    random = np.random.default_rng(0)
    blocks: list[Floats] = []
    sizes, draws, rows = [], [], 0
    for word in shuffled(counts.words):
        if rows >= MOST_ROWS or len(blocks) == MOST_WORDS:
            break
        if found := _training_pools(counts, word, random):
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


def concept_weights(fit: Fit, features: Features) -> Floats:
    """Years × concepts: exp(Σ coefficient × feature)."""
    return np.exp(sum(np.float32(fit.coefficients[name]) * values for name, values in features.items()))
