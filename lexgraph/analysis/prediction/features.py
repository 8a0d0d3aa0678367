"""The features that both fitted models use, by what they are computed from.

history_features    how a candidate relates to the word's earlier senses
concept_features    the candidate's own concept, and the year
PeriodCounts        when other words gained senses like the candidate

A feature's values are an array of years × candidates, or one that broadcasts to that shape.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.history import Tiers, distances
from lexgraph.analysis.prediction import Feature
from lexgraph.analysis.prediction.holdout import SensesByWord, row_key, tokens
from lexgraph.model.codes import parse_code
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints, Mask

T = TypeVar("T", bound=Hashable)
Features = dict[Feature, Floats | Mask]

DOUBLING = "each doubling"
NEAREST = Feature("similarity", "is close to a living sense", "each 0.1 less distance")

_STOP_WORD = re.compile("an?|and|as|at|be|by|etc|for|from|in|of|on|one|or|other|s|specific|the|to|types?|with")
# A crude stem, which joins "govern", "governing" and "government" in any language with suffixes.
_STEM_LETTERS = 5
_DISTANCE_DECAY = 8
_RECENCY_YEARS = 80
_SCOPES = ("concept", "five-tier domain", "three-tier domain", "two-tier domain", "headings' topics")
_PERIODS = ("before that year", "in that very year", "around that year")
# For each period, what is added to a count and to its expectation, so that a few senses count for little.
_SMOOTHING = np.array([1, 0.5, 1], np.float32)[:, None]
_AROUND_YEARS = 30


class ParsedConcept(NamedTuple):
    """A concept's code and headings, parsed once."""

    code: str
    name: str
    tiers: Tiers
    main: Tiers
    """The tiers of its main category, before the `|`."""
    pos: str
    word_class: str
    """The part of speech, with all kinds of verb as one."""
    stems: tuple[str, ...]
    """The stems of the words in its headings."""


def concept_of(sense: Sense) -> ParsedConcept:
    return _parse_concept(sense.code, sense.name)


@lru_cache(maxsize=1 << 18)
def _parse_concept(code: str, name: str) -> ParsedConcept:
    concept = parse_code(code)
    word_class = "v" if concept.pos.startswith("v") else concept.pos
    stems = () if name == code else _stems(name)
    return ParsedConcept(code, name, concept.tiers, concept.main, concept.pos, word_class, stems)


def _stems(text: str) -> tuple[str, ...]:
    return tuple(sorted({word[:_STEM_LETTERS] for word in tokens(text) if not _STOP_WORD.fullmatch(word)}))


@dataclass(frozen=True)
class WordState:
    """The senses that a word had in each of several years."""

    senses: Sequence[Sense]
    years: Ints
    earlier: Mask
    """Years × senses: those gained by then. Features read `senses` only through this mask or `living`."""
    living: Mask
    """Years × senses: those still in use then."""

    @cached_property
    def recency(self) -> Floats:
        """Years × senses: a weight for each earlier sense, which decays from 1 with its age."""
        age = self.years[:, None] - np.array([sense.first for sense in self.senses])
        return (self.earlier * np.exp(-age.clip(0) / _RECENCY_YEARS)).astype(np.float32)


def index_of(items: Iterable[T]) -> dict[T, int]:
    """Number the distinct items in order of first appearance."""
    return {item: index for index, item in enumerate(dict.fromkeys(items))}


def incidence_matrix(bags: Sequence[Sequence[T]], columns: dict[T, int]) -> csr_array:
    """Bags × columns: 1 where the bag holds the item. Items with no column are left out."""
    column = np.array([columns.get(item, -1) for bag in bags for item in bag], np.int32)
    row = np.repeat(np.arange(len(bags), dtype=np.int32), [len(bag) for bag in bags])
    known = column >= 0
    return csr_array((np.ones(known.sum(), np.float32), (row[known], column[known])), (len(bags), len(columns)))


def equality_matrix(rows: Sequence[Hashable], columns: Sequence[Hashable]) -> Floats:
    """Rows × columns: 1 where the two values are equal."""
    index = index_of(rows)
    theirs = np.array([index.get(value, -1) for value in columns])
    return (np.array([index[value] for value in rows])[:, None] == theirs).astype(np.float32)


def feature_matrix(features: Features, wanted: Mask) -> Floats:
    """Features × the wanted cells of years × candidates."""
    cells = np.empty((len(features), np.count_nonzero(wanted)), np.float32)
    for line, values in zip(cells, features.values(), strict=True):
        line[:] = np.broadcast_to(values, wanted.shape)[wanted]
    return cells


def centuries_after_1600(years: Ints) -> Floats:
    return (years[:, None] - 1600) / 100


def history_features(state: WordState, candidates: Sequence[ParsedConcept]) -> Features:
    """How like the word's earlier senses each candidate is, in taxonomy, part of speech and wording."""
    own = [concept_of(sense) for sense in state.senses]
    living, recency = state.living.astype(np.float32), state.recency
    distance = distances([a.tiers for a in own], [b.tiers for b in candidates]).astype(np.float32)
    close = np.exp(-_DISTANCE_DECAY * distance)
    two, three, main = (
        equality_matrix([a.main[:depth] for a in own], [b.main[:depth] for b in candidates]) for depth in (2, 3, None)
    )
    pos = equality_matrix([a.pos for a in own], [b.pos for b in candidates])
    word_class = equality_matrix([a.word_class for a in own], [b.word_class for b in candidates])
    wording = _heading_cosines(state.senses[0].word, own, candidates)

    def largest_living(pairs: Floats) -> Floats:
        return np.array([pairs[alive].max(axis=0) for alive in state.living])

    return {
        NEAREST: 10 * largest_living(-distance),
        Feature("similarity", "has many living senses near it", DOUBLING): np.log2(living @ close),
        Feature("similarity", "is in a living sense's two-tier domain"): living @ two > 0,
        Feature("similarity", "is in a living sense's three-tier domain"): living @ three > 0,
        Feature("similarity", "is in a living sense's main category"): living @ main > 0,
        Feature("similarity", "has the very tiers of a living sense"): living @ (distance == 0) > 0,
        Feature("part of speech", "is of a word class that the word has had"): state.earlier @ word_class > 0,
        Feature("part of speech", "has the part of speech of many living senses", DOUBLING): np.log2(1 + living @ pos),
        Feature("recency", "is near recent senses", DOUBLING): np.log2(0.02 + recency @ close),
        Feature("recency", "is of the word class of recent senses", DOUBLING): np.log2(0.3 + recency @ word_class),
        Feature("headings", "is worded like a living sense", "each 0.1 of cosine"): 10 * largest_living(wording),
        Feature("headings", "is worded like many living senses", DOUBLING): np.log2(1 + living @ wording),
    }


def _heading_cosines(word: str, own: Sequence[ParsedConcept], candidates: Sequence[ParsedConcept]) -> Floats:
    """Own concepts × candidates: the cosine between their headings, as bags of stems."""
    # A heading may contain the word itself only because the word later gained that sense, which would leak the answer.
    itself = _stems(word)
    ours = [[stem for stem in concept.stems if stem not in itself] for concept in own]
    theirs = [concept.stems for concept in candidates]
    columns = index_of(chain.from_iterable(ours))
    shared = (incidence_matrix(theirs, columns) @ incidence_matrix(ours, columns).T.toarray()).T
    return shared / np.sqrt(_sizes(ours)[:, None] * _sizes(theirs))


def _sizes(bags: Sequence[Sequence[Hashable]]) -> Floats:
    """The size of each bag, or 1 for an empty one, so that it can divide."""
    return np.array([len(bag) or 1 for bag in bags], np.float32)


def concept_features(candidates: Sequence[ParsedConcept], years: Ints) -> Features:
    """Each candidate's depth in the taxonomy and the length of its headings. The word plays no part."""
    main = np.array([len(concept.main) for concept in candidates])
    sub = np.array([len(concept.tiers) for concept in candidates]) - main
    sub_by_century = sub * centuries_after_1600(years)
    # A category lists its general sub-categories first.
    place = np.array([(concept.tiers[len(concept.main) :] or (1,))[0] for concept in candidates])
    synonyms = np.array([concept.name.rpartition("›")[2].count("/") + 1 for concept in candidates])
    return {
        Feature("depth", "has a deep main category", "each tier"): main,
        Feature("depth", "is a deep sub-category", "each tier"): sub,
        Feature("depth", "is a deep sub-category, in later times", "each tier and century after 1600"): sub_by_century,
        Feature("depth", "stands late among its category's sub-categories", DOUBLING): np.log2(place.clip(1)),
        Feature("headings", "has long headings", DOUBLING): np.log2(_sizes([c.stems for c in candidates])),
        Feature("headings", "is headed by several synonyms", DOUBLING): np.log2(synonyms),
    }


def _keys_by_scope(concept: ParsedConcept) -> list[Sequence[Hashable]]:
    """For each of _SCOPES, the keys under which a concept is counted: its code, a domain, or its stems."""
    return [[(concept.code,)], *([(depth, concept.main[:depth])] for depth in (5, 3, 2)), concept.stems]


class PeriodCounts:
    """The training words' senses, counted by first year and by concept, domain and heading stem (the keys).

    The counts cover all years, those after the year asked about too. A row under two headwords counts once.
    """

    def __init__(self, words: SensesByWord) -> None:
        rows = {row_key(sense): sense for senses in words.values() for sense in senses}
        concepts = index_of(map(concept_of, rows.values()))
        keys = [list(chain.from_iterable(_keys_by_scope(concept))) for concept in concepts]
        self._row_index = index_of(rows)
        self._key_index = index_of(chain.from_iterable(keys))
        self._row_keys = incidence_matrix(keys, self._key_index)[[concepts[concept_of(s)] for s in rows.values()]]
        self._years, self._row_year = np.unique([sense.first for sense in rows.values()], return_inverse=True)
        self._counts = self._count(np.arange(len(rows)))
        self._year_shares = np.bincount(self._row_year).astype(np.float32) / len(rows)

    def _count(self, rows: Ints) -> csr_array:
        """Keys × years: how many of these rows have each key and first year."""
        cells = self._row_keys[rows].tocoo()
        place = cells.col, self._row_year[rows][cells.row]
        return csr_array((cells.data, place), (len(self._key_index), len(self._years)))

    def encode(self, candidates: Sequence[ParsedConcept]) -> csr_array:
        """(Candidates × scopes) × keys: the input of `features`, which can be reused for any word and year."""
        bags = [keys for concept in candidates for keys in _keys_by_scope(concept)]
        encoded = incidence_matrix(bags, self._key_index)
        encoded.data *= np.repeat(_sizes(bags) ** -0.5, np.diff(encoded.indptr))
        return encoded

    def features(self, encoded: csr_array, years: Ints, excluded: Sequence[Sense]) -> Features:
        """For each scope and period, log2 of the observed count over that expected from the scope's size.

        `excluded` are the word's own senses. They are not counted, so a training word is treated like a new one.
        """
        keys, column = np.unique(encoded.indices, return_inverse=True)
        counts = self._counts[keys]
        if rows := {self._row_index[key] for key in map(row_key, excluded) if key in self._row_index}:
            counts = counts - self._count(np.array(sorted(rows)))[keys]
        gap = self._years[:, None] - years
        around = np.where(gap == 0, 0, np.exp(-abs(gap) / _AROUND_YEARS))
        periods = np.hstack([gap < 0, gap == 0, around], dtype=np.float32)
        shape = len(_PERIODS), len(years)
        observed = (counts @ periods).reshape(-1, *shape)
        expected = counts.sum(axis=1)[:, None, None] * (self._year_shares @ periods).reshape(shape)
        excess = np.log2((observed + _SMOOTHING) / (expected + _SMOOTHING)).reshape(len(keys), periods.shape[1])
        narrowed = csr_array((encoded.data, column, encoded.indptr), (encoded.shape[0], len(keys)))
        values: Floats = (narrowed @ excess).reshape(-1, len(_SCOPES), *shape)
        return {
            Feature("other words", f"other words reached its {scope} {period}", DOUBLING): values[:, s, p].T
            for s, scope in enumerate(_SCOPES)
            for p, period in enumerate(_PERIODS)
        }
