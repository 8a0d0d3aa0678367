"""Which training words have which concepts, and the features of a forecast, which are made from that."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import places_in
from lexgraph.analysis.prediction import Feature, Fit
from lexgraph.analysis.prediction.concepts import Concepts, ParsedConcept, bags, narrowed
from lexgraph.analysis.prediction.features import DOUBLING, Features, WordState, concept_features, history_features
from lexgraph.analysis.prediction.period_counts import PeriodCounts
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.errors import LexgraphError
from lexgraph.model.spaces import Floats, Ints, Mask

POPULAR = Feature("popularity", "is a concept of many words", DOUBLING)
_BATCH = 50_000
_SIMILAR = "company"


def _holders(held: Ints, word: Ints, shape: tuple[int, int]) -> csr_array:
    """Concepts or categories × words, from each sense's: 1 where the word has it."""
    matrix = csr_array((np.ones(len(word), np.float32), (held, word)), shape)
    matrix.data[:] = 1
    return matrix


def _numbered(items: Ints) -> tuple[Ints, Ints, Ints]:
    """Number the distinct items in order of appearance. Gives them sorted, their numbers, and each item's number."""
    distinct, firsts, inverse = np.unique(items, return_index=True, return_inverse=True)
    numbers = firsts.argsort().argsort()
    return distinct, np.append(numbers, -1), numbers[inverse]


class ConceptCounts:
    """The training words' concepts are the candidates, and `chosen` indexes them.

    Every count leaves out the word that is asked about, if it is a training word.
    """

    def __init__(self, table: SenseTable) -> None:
        senses, words = table.senses, len(table.words)
        if not len(senses.word):
            raise LexgraphError("There are no other words to learn from. Load a thesaurus with more words.")
        self.table, self.periods = table, PeriodCounts(table)
        present = np.flatnonzero(np.bincount(senses.concept))
        codes = table.concepts.code[present]
        # A code that senses name in several ways is one candidate, with the last of its names.
        self._in_table = present[np.append(codes[1:] != codes[:-1], True)]
        self.size = len(self._in_table)
        self._codes, self._code_numbers, _ = _numbered(table.concepts.code[self._in_table])
        self._mains, self._main_numbers, self.category_of = _numbered(table.concepts.main[self._in_table])
        self.categories = len(self._mains)
        self._candidate = np.searchsorted(self._in_table, np.arange(table.concepts.size)).astype(np.int32)[
            senses.concept
        ]
        self._concept_words = _holders(self._candidate, senses.word, (self.size, words))
        self._category_words = _holders(self.category_of[self._candidate], senses.word, (self.categories, words))
        named = _holders(senses.concept, senses.word, (table.concepts.size, words))
        self._word_sizes = np.bincount(named.indices, minlength=words).astype(np.float32)

    def concept(self, candidate: int) -> ParsedConcept:
        return self.table.concept(int(self._in_table[candidate]))

    def candidates_of(self, concepts: Concepts) -> Ints:
        """The index of each concept among the candidates, or -1."""
        return self._code_numbers[places_in(self._codes, concepts.code)]

    def categories_of(self, concepts: Concepts) -> Ints:
        """The index of each concept's main category among the candidates', or -1."""
        return self._main_numbers[places_in(self._mains, concepts.main)]

    def held_by(self, word: str) -> tuple[Ints, Ints]:
        """The candidate and the first year of each of a training word's senses, in order of year."""
        span = self.table.span(word)
        return self._candidate[span], self.table.senses.first[span]

    def popularity(self, word: str, chosen: Ints) -> Floats:
        """How many other words have each concept."""
        return _others(self._concept_words, chosen, self.held_by(word)[0])

    def unreached(self, state: WordState) -> Mask:
        """Years × concepts: those that the word does not have yet."""
        return state.earlier.astype(np.float32) @ _one_each(self.candidates_of(state.concepts), self.size) == 0

    def in_new_category(self, state: WordState) -> Mask:
        """Years × concepts: those in a main category where the word has had no sense yet, of any part of speech."""
        had = _one_each(self.categories_of(state.concepts), self.categories)
        return (state.earlier.astype(np.float32) @ had == 0)[:, self.category_of]

    def _word_similarity(self, state: WordState) -> tuple[Ints, Floats, Floats]:
        """The words that share a main category with this one. And for those × years, their cosine with it by shared
        concepts, and by shared main categories."""
        concept, category = self.candidates_of(state.concepts), self.categories_of(state.concepts)
        same_concept, same_category = self._concept_words[concept], self._category_words[category]
        alike = np.setdiff1d(same_category.indices, [self.table.index_of(state.senses[0].word)])
        earlier = (state.earlier / np.sqrt(state.earlier.sum(axis=1, keepdims=True))).T.astype(np.float32)
        by_concept, by_category = (
            narrowed(same, alike).T @ (earlier * (own >= 0)[:, None]) / np.sqrt(self._word_sizes[alike, None])
            for same, own in ((same_concept, concept), (same_category, category))
        )
        return alike, by_concept, by_category

    def similar_words(self, state: WordState, groups: Sequence[Ints]) -> list[list[str]]:
        """For each group of concepts, up to three words that have one of them, those most like this word first."""
        alike, by_concept, by_category = self._word_similarity(state)
        similarity = np.zeros(len(self.table.words), np.float32)
        similarity[alike] = (by_concept + by_category)[:, 0]
        having = (np.unique(self._concept_words[chosen].indices) for chosen in groups)
        return [[self.table.words[n] for n in own[np.argsort(-similarity[own], kind="stable")[:3]]] for own in having]

    def features(self, state: WordState, chosen: Ints) -> Features:
        """All the model's features for some concepts."""
        word, concepts = state.senses[0].word, self.table.concepts.only(self._in_table[chosen])
        alike, by_concept, by_category = self._word_similarity(state)
        categories, category = np.unique(self.category_of[chosen], return_inverse=True)
        with_concept = narrowed(self._concept_words[chosen], alike)
        in_category = narrowed(self._category_words[categories], alike)
        own_categories = self.category_of[self.held_by(word)[0]]
        category_size = _others(self._category_words, categories, own_categories).clip(1)[category]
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
        own_rows = self.table.row_hashes[self.table.senses.row[self.table.span(word)]]
        return (
            history_features(state, concepts)
            | concept_features(concepts, state.years)
            | {feature: np.log2(count) for feature, count in counts.items()}
            | self.periods.features(self.periods.encoded(self._in_table[chosen]), state.years, own_rows)
        )

    def features_in_batches(self, state: WordState) -> Iterator[Features]:
        """The features of all the concepts, a batch at a time, which bounds memory."""
        every = np.arange(self.size)
        return (self.features(state, every[start : start + _BATCH]) for start in range(0, self.size, _BATCH))


def _others(holders: csr_array, chosen: Ints, own: Ints) -> Floats:
    """How many words hold each of some concepts or categories, less the word whose own are given."""
    return (holders.indptr[chosen + 1] - holders.indptr[chosen] - np.isin(chosen, own)).astype(np.float32)


def _one_each(places: Ints, columns: int) -> csr_array:
    return bags(np.ones(len(places), int), places, columns)


def concept_weights(fit: Fit, features: Features) -> Floats:
    """Years × concepts: exp(Σ coefficient × feature)."""
    return np.exp(sum(np.float32(fit.coefficients[name]) * values for name, values in features.items()))
