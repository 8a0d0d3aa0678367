"""Words' change beyond noise: from a corpus's stored test or, for other vectors, from their rates step by step."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from lexgraph.analysis.change import USUAL_K, rate_of_change, words_needed
from lexgraph.analysis.noise import History, PeerNoise, decisive_step, noise_of, peer_noise, peer_places, whole_noise
from lexgraph.model.changes import UNKNOWN, Score, ShuffleTest, is_tested
from lexgraph.model.datasets import Dataset, NeighbourCriteria, Usage
from lexgraph.queries.changes import neighbours_at, numbered_neighbours, stored_steps, tests_between
from lexgraph.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from lexgraph.queries.spaces import Vocabulary


class Scoring:
    """Scores words between two periods, either of which may be the earlier.

    A score does not depend on -k or --pos, since noise is stored for the usual neighbours alone.
    """

    def __init__(self, snapshot: Snapshot, measure: NeighbourCriteria, first: int, last: int) -> None:
        self.snapshot, self.dataset = snapshot, measure.dataset
        self.early, self.late = sorted((first, last))
        self.sizes = dict(zip(self.dataset.decades, self.dataset.sizes, strict=True))
        self.decades = [decade for decade in self.sizes if self.early <= decade <= self.late]
        has_room = min(self.sizes[first], self.sizes[last]) >= words_needed(USUAL_K)
        self.k = USUAL_K if has_room else measure.k

    def of_word(self, usages: Mapping[int, Usage], pairs: Sequence[tuple[int, int]]) -> list[Score]:
        """One word's score between each of some pairs of periods, which lie within these two."""
        word = usages[self.early].word
        if is_tested(self.dataset):
            tests = (tests_between(self.snapshot, self.dataset, *pair, [word])[word] for pair in pairs)
            return [score_of_test(self.dataset, test) for test in tests]
        places = self._peer_places(usages[self.early].place)
        listed = neighbours_at(self.snapshot, self.dataset, places, self.early, self.late, self.k)
        rates = {peer: rate_of_change(before, after) for peer, before, after in listed}
        steps = self._steps(sorted({word, *rates}))
        near = {
            decade: numbered_neighbours(self.snapshot, self.dataset, decade, [word], self.k)[word]
            for decade in {self.early, self.late}.union(*pairs)
        }
        own = History(rate_of_change(near[self.early], near[self.late]), steps[word])
        peers = peer_noise([History(rate, steps[peer]) for peer, rate in rates.items()] or [own])
        turn = self._turn(own, peers)
        by_step = dict(zip(pairwise(self.decades), peers.steps, strict=True))
        noises = (noise_of(own, by_step.get((min(pair), max(pair)), peers.whole)) for pair in pairs)
        return [
            Score(rate_of_change(near[a], near[b]), noise, noise, turn)
            for (a, b), noise in zip(pairs, noises, strict=True)
        ]

    def of_lexicon(
        self, rates: Mapping[str, float], places: Sequence[int]
    ) -> tuple[list[float], Callable[[str], Score]]:
        """The score of each word in `rates`, and a function that gives a word's whole Score.

        `rates` are by `self.k` neighbours, and `places` are those words' places in the earlier decade.
        """
        if is_tested(self.dataset):
            tests = tests_between(self.snapshot, self.dataset, self.early, self.late)
            scores = {word: score_of_test(self.dataset, tests[word]) for word in rates}
            return [score.score for score in scores.values()], scores.__getitem__
        steps = self._steps(rates, is_lexicon=True)
        at_place = {
            place: History(rate, steps[word]) for (word, rate), place in zip(rates.items(), places, strict=True)
        }
        place_of = dict(zip(rates, places, strict=True))

        def present(peers: Sequence[int]) -> list[History]:
            return [at_place[place] for place in peers if place in at_place]

        # Words share their peers by the hundred. Only a turn needs the peers' noise at each step.
        whole = cache(lambda peers: whole_noise(present(peers)))
        by_step = cache(lambda peers: peer_noise(present(peers)))

        def peers_of(place: int) -> Sequence[int]:
            peers = self._peer_places(place)
            return peers if place in peers or any(peer in at_place for peer in peers) else (place,)

        @cache
        def score(word: str) -> Score:
            own, peers = at_place[place_of[word]], by_step(peers_of(place_of[word]))
            noise = noise_of(own, peers.whole)
            return Score(own.rate, noise, noise, self._turn(own, peers))

        return [own.rate - noise_of(own, whole(peers_of(place))) for place, own in at_place.items()], score

    def _peer_places(self, place: int) -> Sequence[int]:
        return peer_places(place, self.sizes[self.early], self.dataset.has_frequencies)

    def _turn(self, own: History, peers: PeerNoise) -> int | None:
        step = decisive_step(own, peers)
        return None if step is None else self.decades[step + 1]

    def _steps(self, words: Collection[str], is_lexicon: bool = False) -> dict[str, list[float]]:
        """Some words' rates at each step. They are measured now if the load did not store them."""
        if self.k == USUAL_K and "Usage.steps" in self.dataset.properties:
            return stored_steps(self.snapshot, self.dataset, self.early, self.late, words)
        by_step = self._lexicon_by_step() if is_lexicon else self._words_by_step(words)
        has_room = (min(self.sizes[a], self.sizes[b]) >= words_needed(self.k) for a, b in pairwise(self.decades))
        known = [rates if room else {} for rates, room in zip(by_step, has_room, strict=True)]
        return {word: [rates.get(word, UNKNOWN) for rates in known] for word in words}

    def _words_by_step(self, words: Collection[str]) -> Iterator[dict[str, float]]:
        lists = (numbered_neighbours(self.snapshot, self.dataset, decade, words, self.k) for decade in self.decades)
        for before, after in pairwise(lists):
            yield {word: rate_of_change(before[word], after[word]) for word in before if word in after}

    def _lexicon_by_step(self) -> Iterator[dict[str, float]]:
        from lexgraph.queries.spaces import vocabulary_of

        for before, after in pairwise(vocabulary_of(self.snapshot, self.dataset, decade) for decade in self.decades):
            yield stored_rates(before, after, self.k)


def stored_rates(before: Vocabulary, after: Vocabulary, k: int) -> dict[str, float]:
    """The rate of every word of two decades, by k of its stored neighbours, in alphabetical order."""
    from lexgraph.analysis.ranking import Turnover, shared_rows

    shared = shared_rows(before.words, after.words)
    rates = Turnover(before.nearest[shared[0], :k], after.nearest[shared[1], :k], shared).rate
    return dict(zip((before.words[row] for row in shared[0]), rates.tolist(), strict=True))


def score_of_test(dataset: Dataset, test: ShuffleTest) -> Score:
    turn = None if test.turn == UNKNOWN else dataset.decades[int(test.turn)]
    p, q = (None if value == UNKNOWN else value for value in (test.p, test.q))
    return Score(test.distance, test.shuffled, test.band, turn, p, q)
