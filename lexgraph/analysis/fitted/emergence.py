"""The fitted model: which of a word's remaining senses comes next, over the five models' own pools."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.arrays import Floats, Ints, Mask
from lexgraph.analysis.fitted import precedents
from lexgraph.analysis.fitted.holdout import Words, blind, shuffled
from lexgraph.analysis.fitted.logit import Design, Pools
from lexgraph.analysis.fitted.precedents import Precedents
from lexgraph.analysis.fitted.relations import Features, Past, alike, centuries, relations, stacked
from lexgraph.analysis.fitted.traits import SHAPES, incidence, numbered, shape, traits
from lexgraph.analysis.history import History, history
from lexgraph.analysis.taxonomy import Tiers
from lexgraph.errors import LexgraphError
from lexgraph.notation.codes import Code
from lexgraph.records.features import DOUBLING, Feature, Fit
from lexgraph.records.senses import Sense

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
    precedents.GROUP,
)
MOST_WORDS = 2_000
MOST_CANDIDATES = 1_000_000


def has_evidence(senses: Sequence[Sense]) -> bool:
    """Whether there are two years of new senses after the first, as `History.has_evidence` asks."""
    return len({sense.first for sense in senses}) > 2


def sample(words: Words) -> Words:
    """The words that carry evidence, blinded: in a fixed random order, as many as the two limits allow."""
    chosen: dict[str, Sequence[Sense]] = {}
    room = MOST_CANDIDATES
    for word in shuffled(word for word, senses in words.items() if has_evidence(senses)):
        first = np.sort([sense.first for sense in words[word]])
        candidates = (len(first) - np.unique(first, return_index=True)[1][1:-1]).sum()
        if candidates <= room:
            chosen[word] = blind(words[word])
            room -= candidates
        if len(chosen) == MOST_WORDS:
            break
    return chosen


@dataclass(frozen=True)
class Steps:
    """The steps of a word's history that tell models apart: all but the last."""

    record: History
    past: Past
    pool: Mask
    """Steps × senses."""

    @classmethod
    def of(cls, senses: Sequence[Sense]) -> "Steps":
        record = history(senses)
        starts = record.starts[:-2]
        years = np.array([record.senses[start].first for start in starts])
        pool = np.arange(len(senses)) >= starts[:, None]
        return cls(record, Past(record.senses, years, ~pool, record.known[:-1]), pool)

    def weights(self, score: Floats) -> Floats:
        """Steps × senses, from the log weights of this word's rows in a design."""
        weight = np.zeros(self.pool.shape)
        weight[self.pool] = np.exp(score.astype(float))
        return weight


def _form(past: Past) -> Features:
    shapes = np.array([shape(sense.form) for sense in past.senses])
    kinds = [(bool(marks[0]), traits(s).word_class) for marks, s in zip(shapes, past.senses, strict=True)]
    recent = Feature("form", "is a phrase, or is not, like recent senses of its word class", DOUBLING)
    return {
        recent: np.log2(0.3 + past.fresh @ alike(kinds, kinds)),
        **{Feature("form", name): marks for name, marks in zip(SHAPES, shapes.T, strict=True)},
    }


@lru_cache(maxsize=1 << 16)
def _standing(main: Tiers, pos: str) -> list[Feature]:
    domains = [Feature("domain", f"is in {Code(main[:depth])}") for depth in range(2, len(main) + 1)]
    return [Feature("part of speech", f"is tagged {pos or 'with nothing'}"), *domains]


@lru_cache(maxsize=1 << 12)
def _era(domain: Tiers) -> list[Feature]:
    return [Feature("domain by era", f"is in {Code(domain)}, in later times", "each century after 1600")]


@lru_cache(maxsize=1 << 14)
def _direction(source: Tiers, target: Tiers) -> list[Feature]:
    return [Feature("direction", f"takes a word mostly of {Code(source)} to {Code(target)}")]


def _sparse(words: Sequence[Steps]) -> tuple[list[Feature], csr_array]:
    """Each row adds three bags of features: its sense's, its sense's by era, and its direction's."""
    bags: list[list[Feature]] = []
    lines: list[Ints] = []
    values: list[Floats] = []
    for steps in words:
        concepts = [traits(sense) for sense in steps.past.senses]
        domains = sorted({concept.main[:2] for concept in concepts})
        domain = np.array([domains.index(concept.main[:2]) for concept in concepts])
        sources, source = np.unique(
            [np.bincount(domain[living]).argmax() for living in steps.past.living], return_inverse=True
        )
        step, sense = np.nonzero(steps.pool)
        eras = len(bags) + len(concepts)
        directions = eras + len(domains) * (1 + source[step])
        lines.append(np.column_stack([len(bags) + sense, eras + domain[sense], directions + domain[sense]]))
        values.append(np.where([False, True, False], centuries(steps.past.years[step]), 1))
        bags += [_standing(concept.main, concept.pos) for concept in concepts]
        bags += map(_era, domains)
        bags += [_direction(domains[start], end) for start in sources for end in domains]
    line, value = np.concatenate(lines, dtype=np.int32), np.concatenate(values, dtype=np.float32)
    ends = np.arange(0, line.size + 1, 3, dtype=np.int32)
    columns = numbered(bags)
    chosen = csr_array((value.ravel(), line.ravel(), ends), (len(line), len(bags)))
    return list(columns), chosen @ incidence(bags, columns)


def design(words: Sequence[Steps], known: Precedents) -> Design:
    blocks = []
    for steps in words:
        past = steps.past
        concepts = [traits(sense) for sense in past.senses]
        features = relations(past, concepts) | _form(past)
        features |= known.features(known.locate(concepts), past.years, past.senses)
        blocks.append(stacked(features, steps.pool))
    rare, sparse = _sparse(words)
    sizes = np.concatenate([steps.pool.sum(axis=1) for steps in words])
    drawn = np.concatenate([np.diff(steps.record.starts[:-1]) for steps in words])
    word = np.repeat(np.arange(len(words)), [len(steps.pool) for steps in words])
    return Design([*features, *rare], np.hstack(blocks), sparse, Pools(sizes, drawn), word)


def training(words: Words) -> tuple[Design, Precedents]:
    """All that is learnt from comes from these words, which `sample` has blinded."""
    usable = [Steps.of(senses) for senses in words.values() if has_evidence(senses)]
    if not usable:
        raise LexgraphError(
            "No word is left to train on. The model needs words, other than those tested, "
            "that gained senses in three different years or more."
        )
    known = Precedents(words)
    return design(usable, known), known


def fit_emergence(words: Words) -> Fit:
    return training(sample(words))[0].tuned()
