"""Ranks the words that keep company with another by logDice (Rychlý 2008).

A sample of the uses is read to find the candidates. The index then counts those exactly, in all the uses.
"""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.keywords import words_near
from lexgraph.model.running_text import WINDOW
from lexgraph.model.spaces import Ints
from lexgraph.queries.texts import Entry, entries, positions
from lexgraph.topics.evidence.search import Search, spread, uses_between

FEWEST_USES = 2
_USES_READ = 6_000
_FEWEST_READ = 1_000
"""How many uses are read in all periods together, and in any one."""
_SPARE_CANDIDATES = 20
_TIMES_CHANCE = 5


class Collocate(NamedTuple):
    decade: int
    word: str
    count: int  # type: ignore[assignment]
    log_dice: float


def log_dice(together: float, first: int, second: int) -> float:
    """14 if two words only occur together, and 1 less for each halving of the share of their uses that do.

    >>> log_dice(10, 10, 10), log_dice(10, 10, 30)
    (14.0, 13.0)
    """
    return 14 + math.log2(2 * together / (first + second))


def rank_collocates(search: Search, uses: Mapping[int, Ints], k: int, everything: bool) -> list[Collocate]:
    """The k best in each period. Unless `everything` is wanted, names and the commonest words are left out.

    So is the word itself.
    """
    snapshot, dataset = search.snapshot, search.dataset
    most = max(_FEWEST_READ, _USES_READ // len(uses))
    search.positions(np.concatenate(list(uses.values())))
    estimates = {decade: _estimate(search, some, most) for decade, some in uses.items()}
    known = entries(snapshot, dataset, sorted({word for counts in estimates.values() for word in counts}))

    def best(decade: int, counts: Mapping[str, float], how_many: int) -> list[Collocate]:
        period, total = dataset.decades.index(decade), len(uses[decade])
        found = [
            Collocate(decade, word, round(count), log_dice(count, total, known[word].counts[period]))
            for word, count in counts.items()
            if word in known and count >= FEWEST_USES
            if everything or (word != search.phrase and _is_telling(known[word], count / total))
        ]
        return sorted(found, key=lambda each: (-each.log_dice, each.word))[:how_many]

    ranked = []
    for decade, some in uses.items():
        candidates = [each.word for each in best(decade, estimates[decade], 2 * k + _SPARE_CANDIDATES)]
        period = dataset.decades.index(decade)
        found = positions(snapshot, dataset, [(word, uses_between(known[word], period, period)) for word in candidates])
        counts = [int(search.are_near(some, others).sum()) for others in found]
        ranked += best(decade, dict(zip(candidates, counts, strict=True)), k)
    return ranked


def _estimate(search: Search, uses: Ints, most: int) -> dict[str, float]:
    """How many of the uses each word is near, judging by a sample."""
    hits = search.hits(spread(uses, most))
    counts = Counter(word for hit in hits for word in set(words_near(hit.passage.text, hit.start, hit.end)))
    return {word: count * len(uses) / len(hits) for word, count in counts.items() if count >= FEWEST_USES}


def _is_telling(entry: Entry, share: float) -> bool:
    """A very common word stands near anything, so it counts only where it does so far more often than by chance."""
    return not entry.is_name and (not entry.is_common or share >= _TIMES_CHANCE * 2 * WINDOW * entry.frequency)
