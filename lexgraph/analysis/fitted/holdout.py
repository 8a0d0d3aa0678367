"""What a model may see: senses without their tell-tale fields, and training words apart from tested ones."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b

from lexgraph.analysis.fitted.traits import words_in
from lexgraph.records.senses import Sense

Words = Mapping[str, Sequence[Sense]]

FOLDS = 5

_NUMBERING = re.compile(r"(?: \(\d+\))+$")


def blind(senses: Iterable[Sense]) -> list[Sense]:
    """A word's senses in order of year, less all that betrays a date by another route.

    That is the etymon after `<`, the row number, and the number that tells two senses of one name apart,
    which follows the rows.
    """
    bare = sorted(
        (s._replace(name=_NUMBERING.sub("", s.name), form=entry(s)[1]) for s in senses),
        key=lambda s: (s.first, s.code, s.form, s.name, s.last is None, s.last, s.date),
    )
    return [sense._replace(row=row) for row, sense in enumerate(bare, 1)]


def entry(sense: Sense) -> tuple[str, str]:
    """What one row of the thesaurus has in common under every headword that lists it."""
    return sense.code, sense.form.partition("<")[0].strip()


def _lot(word: str) -> int:
    """A fixed random number for a word, which nothing in its record or in any other can move."""
    return int.from_bytes(blake2b(word.casefold().encode(), digest_size=8).digest())


def fold_of(word: str) -> int:
    return _lot(word) % FOLDS


def shuffled(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (_lot(word) // FOLDS, word))


def apart(words: Words, tested: Words) -> dict[str, Sequence[Sense]]:
    """The words to train on: none that is tested, and no row that a tested word lists too."""
    names = {word.casefold() for word in tested}
    entries = {entry(sense) for senses in tested.values() for sense in senses}
    kept = {
        word: [sense for sense in senses if entry(sense) not in entries]
        for word, senses in words.items()
        if word.casefold() not in names
    }
    return {word: senses for word, senses in kept.items() if senses}


def strangers(words: Words, tested: Words) -> dict[str, Sequence[Sense]]:
    """Those of `apart`, blinded, less every phrase with a tested word in it, and with no row twice.

    "take up" tells where *up* will go whether or not it is listed there. Dropping it either way also
    keeps what is dropped from telling anything.
    """
    names = {word.casefold() for word in tested}
    seen: set[tuple[str, str]] = set()
    kept: dict[str, Sequence[Sense]] = {}
    for word, senses in sorted(apart(words, tested).items()):
        own = [s for s in blind(senses) if entry(s) not in seen and names.isdisjoint(words_in(s.form))]
        seen.update(map(entry, own))
        if own:
            kept[word] = own
    return kept


def fold_mates(words: Words, fold: int) -> Words:
    return {word: senses for word, senses in words.items() if fold_of(word) == fold}


def folds(words: Words) -> Iterator[Words]:
    """The words that each round of a cross-validation tests."""
    return filter(None, (fold_mates(words, fold) for fold in range(FOLDS)))
