"""Finds the uses of a word or phrase: first in the index, and then, for those that are wanted, in their passages."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.arrays import places_in
from lexgraph.analysis.keywords import phrase_end, spans_of
from lexgraph.errors import LexgraphError
from lexgraph.model.corpus import Passage
from lexgraph.model.datasets import Dataset
from lexgraph.model.running_text import WINDOW, WORD, normal_form, tokenise
from lexgraph.model.spaces import Ints, Mask
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.texts import Entry, entries, not_in_texts, passages_at, positions

LONGEST_PHRASE = 10
_HYPHENS = str.maketrans("\u2010\u2011", "--")


class Hit(NamedTuple):
    """A use, and where it is in its passage's text."""

    passage: Passage
    start: int
    end: int


class Search:
    """A use of a phrase is known by the number of the use of its first word."""

    def __init__(self, snapshot: Snapshot, dataset: Dataset, typed: str) -> None:
        self.snapshot, self.dataset = snapshot, dataset
        self.words = tokenise(typed)
        if not 1 <= len(self.words) <= LONGEST_PHRASE:
            raise LexgraphError(
                f'Cannot search for "{typed[:60]}". Give a word, or a phrase of up to {LONGEST_PHRASE}. '
                "Numbers and punctuation are not indexed."
            )
        if "*" in typed:
            raise LexgraphError(f'A search takes no wildcards, so "{typed[:60]}" would miss uses. Ask for each form.')
        spans = [found.span() for found in WORD.finditer(typed)]
        spelling = _spelling(typed[spans[0][0] : spans[-1][1]])
        self.is_hyphenated = "-" in spelling
        self.phrase = spelling if self.is_hyphenated else " ".join(self.words)
        self._entries = entries(snapshot, dataset, self.words)
        for word in self.words:
            if word not in self._entries:
                raise not_in_texts(snapshot, dataset, word)
        self.first: Entry = self._entries[self.words[0]]
        self._positions: Ints = np.empty(0, np.int64)
        self._known = range(0)
        """The uses of the first word whose positions have been read, from the start of a period."""

    def uses(self, decades: Sequence[int], near: Search | None = None) -> dict[int, Ints]:
        """The uses in each of some periods or, with `near`, those that are near a use of another word or phrase."""
        periods = [self.dataset.decades.index(decade) for decade in decades]
        ranges = [self.first.uses_in(period) for period in periods]
        uses = np.concatenate([np.arange(each.start, each.stop) for each in ranges])
        wanted = [(word, uses_between(self._entries[word], periods[0], periods[-1])) for word in self.words[1:]]
        for offset, following in enumerate(positions(self.snapshot, self.dataset, wanted), 1):
            uses = uses[places_in(following, self.positions(uses) + offset) >= 0]
        if self.is_hyphenated:
            # The index has no punctuation, so only the passages can tell "to-day" from "day to day".
            written = (_spelling(passage.text[start:end]) for passage, start, end in self.hits(uses))
            uses = uses[np.fromiter((each.startswith(self.phrase) for each in written), bool)]
        if near:
            others = near.positions(np.concatenate(list(near.uses(decades).values())))
            uses = uses[self.are_near(uses, others, len(near.words))]
        bounds = np.searchsorted(uses, [each.start for each in ranges[1:]])
        return dict(zip(decades, np.split(uses, bounds), strict=True))

    def are_near(self, uses: Ints, others: Ints, length: int = 1) -> Mask:
        """Whether each use is near, but not at, one of the positions of another phrase of `length` words."""
        first = self.positions(uses)
        last = first + len(self.words) - 1

        def any_between(low: Ints, high: Ints) -> Mask:
            return np.searchsorted(others, low) < np.searchsorted(others, high, side="right")

        return any_between(first - length + 1 - WINDOW, first - length) | any_between(last + 1, last + WINDOW)

    def positions(self, uses: Ints) -> Ints:
        if len(uses) and not (self._known.start <= uses[0] and uses[-1] < self._known.stop):
            starts = np.cumsum([0, *self.first.counts])
            self._known = range(starts[starts <= uses[0]].max(), uses[-1] + 1)
            (self._positions,) = positions(self.snapshot, self.dataset, [(self.first.word, self._known)])
        return self._positions[uses - self._known.start]

    def hits(self, uses: Ints) -> list[Hit]:
        """Read the passages of some uses, which are in order. A passage's nth position is the nth use in its text."""
        places = self.positions(uses)
        passages = passages_at(self.snapshot, self.dataset, places)
        starts = [passage.start for passage in passages]
        firsts = np.searchsorted(self._positions, starts) + self._known.start
        hits = []
        for passage, first, (low, high) in zip(
            passages, firsts.tolist(), pairwise([*np.searchsorted(places, starts).tolist(), len(uses)]), strict=True
        ):
            spans = list(spans_of(self.first.word, passage.text))
            for use in uses[low:high].tolist():
                if use - first >= len(spans):
                    raise self._edited()
                start, end = spans[use - first]
                if len(self.words) > 1:
                    end = phrase_end(passage.text, end, len(self.words) - 1)
                hits.append(Hit(passage, start, end))
        if len(hits) != len(uses):
            raise self._edited()
        return hits

    def _edited(self) -> LexgraphError:
        return LexgraphError(
            f'The passages of {self.dataset.name} lack a use of "{self.phrase}" that its index has, so they have been '
            "edited. Correct the corpus's files, and load it again with --force."
        )


def _spelling(written: str) -> str:
    return " ".join(normal_form(written).translate(_HYPHENS).split())


def uses_between(entry: Entry, first: int, last: int) -> range:
    """A word's uses from one period to another, which are given by their places among the dataset's."""
    return range(entry.uses_in(first).start, entry.uses_in(last).stop)


def spread(uses: Ints, most: int) -> Ints:
    """At most so many of the uses, evenly spaced."""
    return uses if len(uses) <= most else uses[np.arange(most) * len(uses) // most]
