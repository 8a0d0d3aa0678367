"""What the fitted models know of concepts, as arrays. Codes, domains and stems are hashes, so any two sets compare."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import places_in, runs, starts_of
from lexgraph.analysis.history import Tiers, padded_tiers
from lexgraph.analysis.prediction.holdout import stable_hash, tokens
from lexgraph.model.codes import parse_code
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Ints

_STOP_WORD = re.compile("an?|and|as|at|be|by|etc|for|from|in|of|on|one|or|other|s|specific|the|to|types?|with")
# A crude stem, which joins "govern", "governing" and "government" in any language with suffixes.
_STEM_LETTERS = 5

_hash = lru_cache(maxsize=1 << 17)(stable_hash)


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
    stems: tuple[int, ...]
    """The stems of the words in its headings."""


def concept_of(sense: Sense) -> ParsedConcept:
    return parse_concept(sense.code, sense.name)


@lru_cache(maxsize=1 << 18)
def parse_concept(code: str, name: str) -> ParsedConcept:
    concept = parse_code(code)
    word_class = "v" if concept.pos.startswith("v") else concept.pos
    stems = () if name == code else stems_of(name)
    return ParsedConcept(code, name, concept.tiers, concept.main, concept.pos, word_class, stems)


def stems_of(text: str) -> tuple[int, ...]:
    return tuple(sorted({_hash(word[:_STEM_LETTERS]) for word in tokens(text) if not _STOP_WORD.fullmatch(word)}))


class Concepts(NamedTuple):
    """Each array but the last has an entry for each concept."""

    code: Ints
    main: Ints
    five: Ints
    three: Ints
    two: Ints
    """Its main category, and its domains of five, three and two tiers."""
    pos: Ints
    word_class: Ints
    depth: Ints
    main_depth: Ints
    place: Ints
    """Its first tier below the main category, or 1."""
    synonyms: Ints
    """How many its last heading lists."""
    tiers: Ints
    stem_counts: Ints
    stem_starts: Ints
    all_stems: Ints

    @classmethod
    def of(cls, concepts: Sequence[ParsedConcept]) -> Concepts:
        described = np.array(list(map(_numbers, concepts)), np.int64).reshape(-1, cls._fields.index("tiers"))
        counts = np.array([len(concept.stems) for concept in concepts], int)
        stems = np.array([stem for concept in concepts for stem in concept.stems], np.int64)
        tiers = padded_tiers([concept.tiers for concept in concepts])
        return cls._make([*described.T.copy(), tiers, counts, starts_of(counts), stems])

    @property
    def size(self) -> int:
        return len(self.code)

    @property
    def stems(self) -> Ints:
        """Each concept's, one after another."""
        return self.all_stems[runs(self.stem_starts, self.stem_counts)]

    @property
    def key_counts(self) -> Ints:
        """Concepts × five scopes: how many `keys` each has."""
        return np.column_stack([np.ones((self.size, 4), np.int32), self.stem_counts.astype(np.int32)])

    @property
    def keys(self) -> Ints:
        """What senses are counted under. For each concept in turn: its code, its three domains, and its stems."""
        counts = self.key_counts
        starts, keys = starts_of(counts.ravel()).reshape(counts.shape), np.empty(counts.sum(), np.int64)
        keys[starts[:, :-1]] = np.column_stack([self.code, self.five, self.three, self.two])
        keys[runs(starts[:, -1], self.stem_counts)] = self.stems
        return keys

    def only(self, rows: Ints) -> Concepts:
        return Concepts._make([*(array[rows] for array in self[:-1]), self.all_stems])


def _numbers(concept: ParsedConcept) -> tuple[int, ...]:
    """The fields of `Concepts` before its tiers."""
    sub = concept.tiers[len(concept.main) :]
    return (
        *(_hash(concept.code), *_domains(concept.main), _hash(concept.pos), _hash(concept.word_class)),
        *(len(concept.tiers), len(concept.main), sub[0] if sub else 1, concept.name.rpartition("›")[2].count("/") + 1),
    )


@lru_cache(maxsize=1 << 16)
def _domains(main: Tiers) -> tuple[int, ...]:
    return tuple(_hash(f"{depth} {main[:depth]}") for depth in (None, 5, 3, 2))


def bags(sizes: Ints, places: Ints, columns: int) -> csr_array:
    """Bags × columns, from the places of each bag's items in turn: 1 where the bag holds the item. -1 is left out."""
    is_known = places >= 0
    ends = np.append(0, np.cumsum(is_known))[np.append(0, np.cumsum(sizes))].astype(np.int32)
    return csr_array((np.ones(ends[-1], np.float32), places[is_known].astype(np.int32), ends), (len(sizes), columns))


def narrowed(matrix: csr_array, columns: Ints) -> csr_array:
    """Some sorted columns of a matrix of ones. Its own indexing would take time for each column that it has."""
    return bags(np.diff(matrix.indptr), places_in(columns, matrix.indices), len(columns))
