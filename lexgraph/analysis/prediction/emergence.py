"""Which of a word's remaining senses comes next: the fitted model, its baselines, and the paper's five tuned.

All choose from the same pools as the paper's models, so that their scores can be compared.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.sparse import csr_array

from lexgraph.analysis.history import History, Tiers, history
from lexgraph.analysis.models import scores
from lexgraph.analysis.prediction import Feature, Fit
from lexgraph.analysis.prediction.concepts import bags as bag_matrix
from lexgraph.analysis.prediction.concepts import concept_of
from lexgraph.analysis.prediction.features import (
    DOUBLING,
    Features,
    WordState,
    centuries_after_1600,
    concept_features,
    equality_matrix,
    feature_matrix,
    history_features,
    index_of,
)
from lexgraph.analysis.prediction.holdout import SensesByWord, shuffled, strip_date_clues
from lexgraph.analysis.prediction.logit import ChoiceData, Pools
from lexgraph.analysis.prediction.period_counts import PeriodCounts
from lexgraph.analysis.prediction.sense_table import SenseTable, hash_rows
from lexgraph.errors import LexgraphError
from lexgraph.model.codes import Code
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints, Mask

GROUPS = (
    "similarity",
    "part of speech",
    "recency",
    "depth",
    "form",
    "headings",
    "domain",
    "domain by era",
    "direction",
    "other words",
)
MOST_WORDS = 2_000
MOST_CANDIDATES = 1_000_000

_PHRASE = re.compile(r"\S\s+\S")
_FORM_PATTERNS = {
    "has two words or more": _PHRASE,
    "has three words or more": re.compile(r"\S\s+\S+\s+\S"),
    "lists variants": re.compile("/"),
    "has an optional part": re.compile(r"\("),
    "has a capital": re.compile("^[A-Z](?![A-Z])"),
    "has a hyphen": re.compile("-"),
}
_LOG2_TEMPERATURES = np.arange(-5.0, 5.0)


def has_evidence(senses: Sequence[Sense]) -> bool:
    """Whether there are two years of new senses after the first, as `History.has_evidence` asks."""
    return len({sense.first for sense in senses}) > 2


def sample(words: SensesByWord) -> SensesByWord:
    """A fixed sample of the words that carry evidence, within MOST_WORDS and MOST_CANDIDATES, without date clues."""
    chosen: dict[str, Sequence[Sense]] = {}
    rows_left = MOST_CANDIDATES
    for word in shuffled(word for word, senses in words.items() if has_evidence(senses)):
        first = np.sort([sense.first for sense in words[word]])
        candidates = int((len(first) - np.unique(first, return_index=True)[1][1:-1]).sum())
        if candidates <= rows_left:
            chosen[word] = strip_date_clues(words[word])
            rows_left -= candidates
        if len(chosen) == MOST_WORDS:
            break
    return chosen


@dataclass(frozen=True)
class Steps:
    """The years in which a word gained senses, less the first, which is given, and the last, which is certain."""

    record: History
    state: WordState
    pool: Mask
    """Steps × senses: those that the word had yet to gain."""

    @classmethod
    def of(cls, senses: Sequence[Sense]) -> Steps:
        record = history(senses)
        starts = record.starts[:-2]
        years = np.array([record.senses[start].first for start in starts])
        pool = np.arange(len(senses)) >= starts[:, None]
        return cls(record, WordState(record.senses, years, ~pool, record.known[:-1]), pool)

    @property
    def drawn(self) -> Ints:
        """How many senses the word gained at each step."""
        return np.diff(self.record.starts[:-1])

    def weights(self, score: Floats) -> Floats:
        """Steps × senses, from the log weights of this word's rows in a `ChoiceData`."""
        weight = np.zeros(self.pool.shape)
        weight[self.pool] = np.exp(score.astype(float))
        return weight


def _history_features(state: WordState) -> Features:
    """All the features that compare a candidate with the word's earlier senses."""
    is_phrase = np.array([bool(_PHRASE.search(sense.form)) for sense in state.senses])
    alike = equality_matrix(is_phrase, is_phrase) * equality_matrix(
        state.concepts.word_class, state.concepts.word_class
    )
    phrase = Feature("form", "is a phrase, or is not, like recent senses of its word class", DOUBLING)
    return history_features(state, state.concepts) | {phrase: np.log2(0.3 + state.recency @ alike)}


def _candidate_features(state: WordState, counts: PeriodCounts) -> Features:
    """The dense features that describe a candidate, whatever senses the word has."""
    candidates, concepts, years = state.senses, state.concepts, state.years
    forms: Features = {
        Feature("form", name): np.array([bool(pattern.search(sense.form)) for sense in candidates])
        for name, pattern in _FORM_PATTERNS.items()
    }
    periods = counts.features(counts.encode(concepts), years, hash_rows(candidates))
    return concept_features(concepts, years) | forms | periods


@lru_cache(maxsize=1 << 16)
def _tag_and_domains(main: Tiers, pos: str) -> list[Feature]:
    domains = [Feature("domain", f"is in {Code(main[:depth])}") for depth in range(2, len(main) + 1)]
    return [Feature("part of speech", f"is tagged {pos or 'with nothing'}"), *domains]


@lru_cache(maxsize=1 << 12)
def _domain_by_era(domain: Tiers) -> list[Feature]:
    return [Feature("domain by era", f"is in {Code(domain)}, in later times", "each century after 1600")]


@lru_cache(maxsize=1 << 14)
def _direction(source: Tiers, target: Tiers) -> list[Feature]:
    return [Feature("direction", f"takes a word mostly of {Code(source)} to {Code(target)}")]


def _sparse_features(words: Sequence[Steps]) -> tuple[list[Feature], csr_array]:
    """The indicator features, and their matrix of rows × features.

    Many rows share a bag of features. So each row picks three bags (its tag and domains, its domain by era,
    and its direction), and the matrix is the product of rows × bags and bags × features.
    """
    bags: list[list[Feature]] = []
    picks: list[Ints] = []
    values: list[Floats] = []
    for steps in words:
        concepts = [concept_of(sense) for sense in steps.state.senses]
        domains = sorted({concept.main[:2] for concept in concepts})
        domain = np.array([domains.index(concept.main[:2]) for concept in concepts])
        commonest = [np.bincount(domain[living]).argmax() for living in steps.state.living]
        sources, source = np.unique(commonest, return_inverse=True)
        step, sense = np.nonzero(steps.pool)
        eras = len(bags) + len(concepts)
        directions = eras + len(domains) * (1 + source[step])
        picks.append(np.column_stack([len(bags) + sense, eras + domain[sense], directions + domain[sense]]))
        values.append(np.where([False, True, False], centuries_after_1600(steps.state.years[step]), 1))
        bags += [_tag_and_domains(concept.main, concept.pos) for concept in concepts]
        bags += map(_domain_by_era, domains)
        bags += [_direction(domains[start], end) for start in sources for end in domains]
    pick, value = np.concatenate(picks, dtype=np.int32), np.concatenate(values, dtype=np.float32)
    ends = np.arange(0, pick.size + 1, 3, dtype=np.int32)
    rows_by_bags = csr_array((value.ravel(), pick.ravel(), ends), (len(pick), len(bags)))
    columns = index_of(chain.from_iterable(bags))
    places = np.array([columns[feature] for bag in bags for feature in bag])
    return list(columns), rows_by_bags @ bag_matrix(np.array(list(map(len, bags))), places, len(columns))


def choice_data(words: Sequence[Steps], counts: PeriodCounts) -> ChoiceData:
    """A row of features for each candidate at each step of each word."""
    blocks = []
    for steps in words:
        state = steps.state
        features = _history_features(state) | _candidate_features(state, counts)
        blocks.append(feature_matrix(features, steps.pool))
    indicators, sparse = _sparse_features(words)
    sizes = np.concatenate([steps.pool.sum(axis=1) for steps in words])
    drawn = np.concatenate([steps.drawn for steps in words])
    word = np.repeat(np.arange(len(words)), [len(steps.pool) for steps in words])
    return ChoiceData([*features, *indicators], np.hstack(blocks), sparse, Pools(sizes, drawn), word)


class TrainingSet:
    """The words that models are fitted to, which must come from `sample`."""

    def __init__(self, words: SensesByWord) -> None:
        self.words = [Steps.of(senses) for senses in words.values() if has_evidence(senses)]
        if not self.words:
            raise LexgraphError(
                "No word is left to train on. The model needs words, other than those tested, "
                "that gained senses in three different years or more."
            )
        self.counts = PeriodCounts(SenseTable.of(words))
        self.data = choice_data(self.words, self.counts)

    @cached_property
    def full_fit(self) -> Fit:
        """The model with every feature."""
        return self.data.fit_with_best_ridge()

    def _refit(self, features: Collection[Feature]) -> Fit:
        """The model with these features alone, under the full model's ridge."""
        return self.data.only(features).fit(self.full_fit.ridge)

    def fit_groups(self) -> list[Fit]:
        """For each of GROUPS, the model with that group and those before it. The last is the full model."""
        subsets = ([f for f in self.data.features if f.group in GROUPS[:count]] for count in range(1, len(GROUPS)))
        return [*map(self._refit, subsets), self.full_fit]

    def fit_baselines(self) -> tuple[Fit, Fit]:
        """The model with only the features that compare a candidate with earlier senses, and the one with none.

        The group "direction" is in neither. It reads the earlier senses, but also learns which domains come early.
        """
        comparing = _history_features(self.words[0].state)
        others = [f for f in self.data.features if f not in comparing and f.group != "direction"]
        return self._refit(comparing), self._refit(others)

    def fit_temperatures(self) -> Floats:
        """For each of the paper's five models, the temperature from 1/32 to 16 with the highest likelihood."""
        totals = sum(_scores_on_grid(tuple(steps.record.senses)) for steps in self.words)
        finer = np.linspace(_LOG2_TEMPERATURES[0], _LOG2_TEMPERATURES[-1], 901)
        return np.exp2(finer[CubicSpline(_LOG2_TEMPERATURES, totals)(finer).argmax(axis=0)])


def fit_emergence(words: SensesByWord) -> Fit:
    """The full model, fitted to a `sample` of the words."""
    return TrainingSet(sample(words)).full_fit


@lru_cache(maxsize=MOST_WORDS)
def _scores_on_grid(senses: tuple[Sense, ...]) -> Floats:
    """Temperatures × models. It is cached because a word is in the training set of four folds."""
    record = history(senses)
    return np.array([scores(record, temperature) for temperature in np.exp2(_LOG2_TEMPERATURES)])
