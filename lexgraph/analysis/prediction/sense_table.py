"""A thesaurus as arrays, from which any set of words can be held out in a moment."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexgraph.analysis.arrays import places_in, runs
from lexgraph.analysis.prediction.concepts import Concepts, ParsedConcept, parse_concept
from lexgraph.analysis.prediction.holdout import (
    SensesByWord,
    folds_by_hash,
    hash_words,
    order_by_hash,
    row_key,
    stable_hash,
    strip_date_clues,
    tokens,
)
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Ints, Mask


class Senses(NamedTuple):
    """An entry for each sense. They are in order of word, and then as `strip_date_clues` leaves them."""

    word: Ints
    place: Ints
    """Among all its word's senses."""
    concept: Ints
    row: Ints
    first: Ints


class SenseTable(NamedTuple):
    senses: Senses
    words: Sequence[str]
    """Sorted. A word stays here when its senses are held out, and so do its concepts and rows."""
    word_hashes: Ints
    concepts: Concepts
    codes: Sequence[str]
    names: Sequence[str]
    """The concepts, in order of code. A code is repeated for each name that senses give it."""
    key_hashes: Ints
    key_places: Ints
    """The concepts' distinct keys, sorted; and the place among those of each of `concepts.keys`."""
    row_hashes: Ints
    """Sorted."""
    mentioned: Ints
    mentioning: Ints
    """The hash of each token of each row's form, and that row."""

    @classmethod
    def of(cls, words: SensesByWord) -> SenseTable:
        names = sorted(words)
        senses = [sense for word in names for sense in strip_date_clues(words[word])]
        sizes = np.array([len(words[word]) for word in names], int)
        concepts = {concept: n for n, concept in enumerate(sorted({(sense.code, sense.name) for sense in senses}))}
        row_hashes, examples, rows = np.unique(hash_rows(senses), return_index=True, return_inverse=True)
        in_form = {form: list(map(stable_hash, tokens(form))) for form in {sense.form for sense in senses}}
        mentions = [in_form[senses[example].form] for example in examples.tolist()]
        described = Concepts.of([parse_concept(*concept) for concept in concepts])
        key_hashes, key_places = np.unique(described.keys, return_inverse=True)
        columns = (
            np.arange(len(names)).repeat(sizes),
            runs(np.zeros_like(sizes), sizes),
            np.array([concepts[sense.code, sense.name] for sense in senses], int),
            rows,
            np.array([sense.first for sense in senses], int),
        )
        return cls(
            Senses._make(column.astype(np.int32) for column in columns),
            names,
            hash_words(names),
            described,
            [code for code, _ in concepts],
            [name for _, name in concepts],
            key_hashes,
            key_places.astype(np.int32),
            row_hashes,
            np.array([token for row in mentions for token in row], np.int64),
            np.arange(len(mentions)).repeat(list(map(len, mentions))),
        )

    def as_dict(self) -> dict[str, Any]:
        """Its arrays and lists, by name."""
        nested = {f"{part}.{name}": array for part in _NESTED for name, array in getattr(self, part)._asdict().items()}
        return {name: value for name, value in self._asdict().items() if name not in _NESTED} | nested

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> SenseTable:
        nested = {part: kind._make(values[f"{part}.{name}"] for name in kind._fields) for part, kind in _NESTED.items()}
        return cls._make((values | nested)[name] for name in cls._fields)

    def concept(self, index: int) -> ParsedConcept:
        return parse_concept(self.codes[index], self.names[index])

    def index_of(self, word: str) -> int:
        """The word's place in `words`, or -1."""
        place = bisect_left(self.words, word)
        return place if place < len(self.words) and self.words[place] == word else -1

    def span(self, word: str) -> slice:
        """Where the word's senses lie. It may have none."""
        return slice(*np.searchsorted(self.senses.word, np.arange(2, dtype=np.int32) + self.index_of(word)))

    def senses_of(self, word: str, words: SensesByWord) -> list[Sense]:
        """Those of a word's senses that are not held out, given the words that the table was made of."""
        stripped = strip_date_clues(words[word])
        return [stripped[place] for place in self.senses.place[self.span(word)].tolist()]

    def shuffled(self) -> list[str]:
        """The words that have senses, in the order of `holdout.shuffled`."""
        present = np.flatnonzero(np.bincount(self.senses.word))
        return [self.words[word] for word in present[order_by_hash(self.word_hashes[present])].tolist()]

    def without(self, tested: SensesByWord) -> SenseTable:
        """What a forecast learns from. It is as `holdout.without_tested`, less repeated rows and tested words' phrases.

        The phrase "take up" shows a future concept of *up*, even if it is listed only under *take*.
        """
        rows = places_in(self.row_hashes, hash_rows(sense for senses in tested.values() for sense in senses))
        return self._without(hash_words(tested), rows[rows >= 0])

    def without_fold(self, fold: int) -> SenseTable:
        is_tested = folds_by_hash(self.word_hashes) == fold
        return self._without(self.word_hashes[is_tested], self.senses.row[is_tested[self.senses.word]])

    def _without(self, words: Ints, rows: Ints) -> SenseTable:
        senses, is_tested_row = self.senses, np.zeros(len(self.row_hashes), bool)
        is_tested_row[rows] = is_tested_row[self.mentioning[np.isin(self.mentioned, words)]] = True
        is_kept: Mask = ~np.isin(self.word_hashes, words)[senses.word] & ~is_tested_row[senses.row]
        first_to_list = np.full(len(self.row_hashes), len(self.words), np.int32)
        np.minimum.at(first_to_list, senses.row[is_kept], senses.word[is_kept])
        is_kept &= first_to_list[senses.row] == senses.word
        return self._replace(senses=Senses._make(column[is_kept] for column in senses))


_NESTED: dict[str, Any] = {"senses": Senses, "concepts": Concepts}


def hash_rows(senses: Iterable[Sense]) -> Ints:
    return np.array([stable_hash("\n".join(row_key(sense))) for sense in senses], np.int64)
