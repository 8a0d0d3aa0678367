"""Splitting words into training and test sets, so that nothing of a tested word reaches the model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import compress

import numpy as np

from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Ints

SensesByWord = Mapping[str, Sequence[Sense]]

FOLDS = 5

_NUMBERING = re.compile(r"(?: \(\d+\))+$")
_TOKEN = re.compile(r"[^\W\d_]+")


def tokens(text: str) -> list[str]:
    """The runs of letters in a text, in lower case."""
    return _TOKEN.findall(text.casefold())


def row_key(sense: Sense) -> tuple[str, str]:
    """The code and the form less its etymon. They identify a thesaurus row under any headword that lists it."""
    return sense.code, sense.form.partition("<")[0].strip()


def strip_date_clues(senses: Iterable[Sense]) -> list[Sense]:
    """A word's senses in order of year, without the fields from which a model could guess a date.

    Those are the etymon after `<`, the row number, and the "(2)" that tells apart two senses of one name.
    """
    bare = sorted(
        (s._replace(name=_NUMBERING.sub("", s.name), form=row_key(s)[1]) for s in senses),
        key=lambda s: (s.first, s.code, s.form, s.name, s.last is None, s.last, s.date),
    )
    return [sense._replace(row=row) for row, sense in enumerate(bare, 1)]


def stable_hash(text: str) -> int:
    """A hash that, unlike `hash`, is the same in every process. It fits numpy's int64."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def hash_words(words: Iterable[str]) -> Ints:
    """A hash of each spelling, in any letter case. It alone decides a word's fold and its place in a shuffle."""
    return np.array([stable_hash(word.casefold()) for word in words], np.int64)


def folds_by_hash(hashes: Ints) -> Ints:
    return hashes.view(np.uint64) % FOLDS


def order_by_hash(hashes: Ints) -> Ints:
    return np.argsort(hashes.view(np.uint64) // FOLDS, kind="stable")


def shuffled(words: Iterable[str]) -> list[str]:
    """The words in a fixed pseudo-random order."""
    ordered = sorted(words)
    return [ordered[place] for place in order_by_hash(hash_words(ordered)).tolist()]


def fold_of(word: str) -> int:
    """The cross-validation fold of a word."""
    return int(folds_by_hash(hash_words([word]))[0])


def words_in_fold(words: SensesByWord, fold: int) -> SensesByWord:
    return dict(compress(words.items(), folds_by_hash(hash_words(words)) == fold))


def folds(words: SensesByWord) -> list[SensesByWord]:
    """The test set of each round of cross-validation. Empty folds are skipped."""
    return [tested for fold in range(FOLDS) if (tested := words_in_fold(words, fold))]


def without_tested(words: SensesByWord, tested: SensesByWord) -> SensesByWord:
    """`words` less the tested words, in any letter case, and less every row that a tested word also lists."""
    names = {word.casefold() for word in tested}
    tested_rows = {row_key(sense) for senses in tested.values() for sense in senses}
    kept = {
        word: [sense for sense in senses if row_key(sense) not in tested_rows]
        for word, senses in words.items()
        if word.casefold() not in names
    }
    return {word: senses for word, senses in kept.items() if senses}
