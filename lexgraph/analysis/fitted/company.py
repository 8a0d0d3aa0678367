"""The concepts that other words have, and which words keep the same company as this one."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import Floats, Ints
from lexgraph.analysis.fitted.holdout import Words
from lexgraph.analysis.fitted.precedents import Precedents
from lexgraph.analysis.fitted.relations import Features, Past
from lexgraph.analysis.fitted.traits import incidence, numbered, traits
from lexgraph.errors import LexgraphError
from lexgraph.records.features import DOUBLING, Feature

POPULAR = Feature("popularity", "is a concept of many words", DOUBLING)


class Company:
    """What `strangers` know. Each count leaves out the word that is asked about, if it is among them."""

    def __init__(self, words: Words) -> None:
        if not words:
            raise LexgraphError("There are no other words to learn from. Load a thesaurus with more words.")
        self.words = words
        self.precedents = Precedents(words)
        named = {traits(sense) for senses in words.values() for sense in senses}
        self.concepts = list({concept.code: concept for concept in sorted(named)}.values())
        self.number = numbered([[concept.code for concept in self.concepts]])
        self.categories = numbered([[concept.main for concept in self.concepts]])
        self.category = np.array([self.categories[concept.main] for concept in self.concepts])
        self._names = list(words)
        self._word = numbered([words])
        own = [{traits(sense) for sense in senses} for senses in words.values()]
        self._holders = incidence([list({c.code for c in held}) for held in own], self.number).T.tocsr()
        self._visitors = incidence([list({c.main for c in held}) for held in own], self.categories).T.tocsr()
        self._size = np.array([len(held) for held in own], np.float32)

    def _others(self, word: str) -> Floats:
        others = np.ones(len(self._names), np.float32)
        if word in self._word:
            others[self._word[word]] = 0
        return others

    def popularity(self, word: str, chosen: Ints) -> Floats:
        """How many other words have each concept."""
        return self._holders[chosen] @ self._others(word)

    def _kinship(self, past: Past) -> tuple[Floats, Floats]:
        """Words × years: the earlier senses whose concept, and whose main category, each other word shares.

        Sharing counts for less with a word of many senses, which shares something with most words.
        """
        own = [traits(sense) for sense in past.senses]
        weight = (self._others(past.senses[0].word) / np.sqrt(self._size))[:, None]
        earlier = (past.earlier / np.sqrt(past.earlier.sum(axis=1, keepdims=True))).T.astype(np.float32)

        def shared(marks: csr_array, holders: csr_array) -> Floats:
            return weight * ((marks @ holders).T @ earlier)

        return (
            shared(incidence([[c.code] for c in own], self.number), self._holders),
            shared(incidence([[c.main] for c in own], self.categories), self._visitors),
        )

    def features(self, past: Past, chosen: Ints) -> Features:
        word = past.senses[0].word
        by_concept, by_category = self._kinship(past)
        categories, category = np.unique(self.category[chosen], return_inverse=True)
        holders, visitors = self._holders[chosen], self._visitors[categories]
        visits = (visitors @ self._others(word)).clip(1)[category]
        return {
            POPULAR: np.log2(self.popularity(word, chosen).clip(1)),
            Feature("popularity", "is in a main category of many words", DOUBLING): np.log2(visits),
            Feature("company", "is held by words that share concepts with this one", DOUBLING): np.log2(
                0.02 + (holders @ by_concept).T
            ),
            Feature("company", "is held by words that share categories with this one", DOUBLING): np.log2(
                0.05 + (holders @ by_category).T
            ),
            Feature("company", "is in a category that similar words have", DOUBLING): np.log2(
                0.02 + (visitors @ by_category)[category].T / visits
            ),
        }

    def examples(self, past: Past, chosen: Ints) -> list[Sequence[str]]:
        """For each concept, up to three words that have it, those most like this word first."""
        kinship = np.add(*self._kinship(past))[:, 0]
        ends, holder = self._holders.indptr, self._holders.indices
        having = (holder[ends[concept] : ends[concept + 1]] for concept in chosen)
        return [[self._names[n] for n in own[np.argsort(-kinship[own], kind="stable")[:3]]] for own in having]
