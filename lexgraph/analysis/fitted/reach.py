"""Where a word goes next, among all the concepts that other words have.

The pools of `emergence` hold only senses that the word is known to gain, so that model never learns which
concepts it will not reach. This one is fitted against concepts drawn at random.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import Floats, Ints, Mask
from lexgraph.analysis.fitted.company import Company
from lexgraph.analysis.fitted.holdout import shuffled
from lexgraph.analysis.fitted.logit import Design, Pools
from lexgraph.analysis.fitted.relations import Features, Past, relations, stacked
from lexgraph.analysis.fitted.traits import Traits, incidence, traits
from lexgraph.errors import LexgraphError
from lexgraph.notation.dates import parse_dates
from lexgraph.records.features import Fit
from lexgraph.records.senses import Sense

RIVALS = 250
MOST_YEARS = 12
MOST_ROWS = 600_000
MOST_WORDS = 1_000
_SEED = 0
_BATCH = 20_000


def as_of(senses: Sequence[Sense], years: Ints) -> Past:
    """A blinded word at the end of each year, none of which is before its first sense."""
    senses = [sense for sense in senses if sense.first <= years.max()]
    earlier = np.array([sense.first for sense in senses]) <= years[:, None]
    # A sense in a gap of its record is not living: that it would be revived was not yet known.
    dates = [parse_dates(sense.date) for sense in senses]
    living = earlier & [[record.attested(year) for record in dates] for year in years.tolist()]
    return Past(senses, years, earlier, np.where(living.any(axis=1, keepdims=True), living, earlier))


def arrivals(senses: Sequence[Sense]) -> dict[Traits, int]:
    """The year in which a blinded word first had each of its concepts."""
    firsts = {sense.code: sense for sense in reversed(senses)}
    return {traits(sense): sense.first for sense in firsts.values()}


def _features(company: Company, past: Past, chosen: Ints, located: csr_array) -> Features:
    own = company.words.get(past.senses[0].word, ())
    return (
        relations(past, [company.concepts[number] for number in chosen.tolist()])
        | company.features(past, chosen)
        | company.precedents.features(located, past.years, own)
    )


def _cases(company: Company, word: str, random: np.random.Generator) -> tuple[Features, Mask, Mask] | None:
    """The features, the pools and their drawn concepts, for years halfway between a word's gains."""
    arrived = {company.number[concept.code]: year for concept, year in arrivals(company.words[word]).items()}
    own, year = np.array(list(arrived)), np.array(list(arrived.values()))
    gains = np.unique(year)
    due = np.intersect1d(gains[1:], year[company.popularity(word, own) > 0])
    if not len(due):
        return None
    due = random.permutation(due)[:MOST_YEARS]
    rivals = random.choice(len(company.concepts), min(RIVALS, len(company.concepts)), replace=False)
    chosen = np.union1d(rivals, own[np.isin(year, due)])
    year = np.array([arrived.get(number, np.inf) for number in chosen.tolist()])
    offered = company.popularity(word, chosen) > 0
    drawn = offered & (year == due[:, None])
    pool = drawn | offered & np.isin(chosen, rivals) & (year > due[:, None])
    past = as_of(company.words[word], (gains[np.searchsorted(gains, due) - 1] + due) // 2)
    located = company.precedents.locate([company.concepts[number] for number in chosen])
    return _features(company, past, chosen, located), pool, drawn


def fit_reach(company: Company) -> Fit:
    random = np.random.default_rng(_SEED)
    blocks: list[Floats] = []
    sizes, counts, rows = [], [], 0
    for word in shuffled(company.words):
        if rows >= MOST_ROWS or len(blocks) == MOST_WORDS:
            break
        if cases := _cases(company, word, random):
            features, pool, drawn = cases
            drawn_first = np.lexsort([~drawn[pool], np.nonzero(pool)[0]])
            blocks.append(stacked(features, pool)[:, drawn_first])
            sizes.append(pool.sum(axis=1))
            counts.append(drawn.sum(axis=1))
            rows += len(drawn_first)
    if not blocks:
        raise LexgraphError(
            "There is too little to learn from: among the training words, none gains a concept "
            "that another has too. Load a thesaurus with more words."
        )
    pools = Pools(np.concatenate(sizes), np.concatenate(counts))
    owner = np.repeat(np.arange(len(sizes)), [len(own) for own in sizes])
    nothing = csr_array((rows, 0), dtype=np.float32)
    return Design(list(features), np.hstack(blocks), nothing, pools, owner).tuned()


@dataclass(frozen=True)
class Reach:
    """A fit, and the words whose concepts it ranks."""

    fit: Fit
    company: Company

    @cached_property
    def _batches(self) -> list[tuple[Ints, csr_array]]:
        concepts, locate = self.company.concepts, self.company.precedents.locate
        return [
            (np.arange(start, min(start + _BATCH, len(concepts))), locate(concepts[start : start + _BATCH]))
            for start in range(0, len(concepts), _BATCH)
        ]

    def measure(self, past: Past) -> Iterator[Features]:
        """The features of all the concepts, a batch at a time, which bounds memory."""
        return (_features(self.company, past, *batch) for batch in self._batches)

    def score(self, features: Features) -> Floats:
        """Years × concepts: the log weight."""
        return reduce(np.add, (np.float32(self.fit.coefficients[name]) * own for name, own in features.items()))

    def unreached(self, past: Past) -> Mask:
        """Years × concepts: those that the word does not have yet."""
        had = incidence([[sense.code] for sense in past.senses], self.company.number)
        return past.earlier.astype(np.float32) @ had == 0
