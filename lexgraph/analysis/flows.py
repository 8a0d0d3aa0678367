"""Which domains lend words to which: the links that cross between domains, against what their sizes would give.

A link's parent was chosen partly for being near in the taxonomy, so near domains would always seem to lend more than
their share. The expectation therefore keeps each link's target, century and number of shared tiers, and deals out
only its source: among the domains that share just so many tiers with the target, by their living senses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from lexgraph.model.codes import Code, parse_code
from lexgraph.model.forms import is_phrase
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense

Domain = tuple[int, ...]
"""The tiers of a main category."""


def _category(sense: Sense) -> str:
    """The code of its main category, with no part of speech."""
    return _code_of(sense.concept.main)


@cache
def _code_of(domain: Domain) -> str:
    return str(Code(domain))


class Step(NamedTuple):
    """What flows need of a link."""

    word: str
    source: str
    target: str
    """The main categories of the parent and of the sense."""
    year: int
    weight: float
    example: str
    has_phrase: bool
    is_unweighted: bool
    shares_nothing: bool

    @classmethod
    def of(cls, link: Link) -> Step:
        sense, parent, probability = link.sense, link.parent or link.sense, link.probability
        source, target = _category(parent), _category(sense)
        form = sense.form.partition("<")[0].strip()
        return cls(
            *(sense.word, source, target, sense.first),
            1.0 if probability is None else probability,
            f"{form} ({sense.since}): {parent.name} → {sense.name}" if source != target else "",
            is_phrase(sense) or is_phrase(parent),
            probability is None and not link.chosen,
            link.shares_nothing,
        )


def likeliest_first(links: Iterable[Link]) -> list[Step]:
    by_row = sorted(links, key=lambda link: link.sense.row)
    return sorted(map(Step.of, by_row), key=lambda step: (-step.weight, step.year, step.word))


class Life(NamedTuple):
    """What flows need of a sense: its main category, and its first and last century."""

    category: str
    first: int
    last: int | None
    is_phrase: bool

    @classmethod
    def of(cls, sense: Sense) -> Life:
        last = None if sense.last is None else century_of(sense.last)
        return cls(_category(sense), century_of(sense.first), last, is_phrase(sense))


@dataclass(frozen=True)
class Division:
    """How the taxonomy is cut into domains."""

    depth: int
    focus: frozenset[Domain] = frozenset()
    """The categories that are asked about. One that lies below `depth` is a domain of its own."""

    def domain(self, category: str) -> Domain:
        main = parse_code(category).main
        if self.focus:
            for length in range(self.depth + 1, len(main) + 1):
                if main[:length] in self.focus:
                    return main[:length]
        return main[: self.depth]

    def concerns(self, domain: Domain) -> bool:
        return not self.focus or any(domain[:length] in self.focus for length in range(1, len(domain) + 1))


@dataclass(frozen=True)
class Flow:
    source: Domain
    target: Domain
    century: int | None
    """Its first year. None is all centuries together."""
    crossings: list[Step]
    """The likeliest first."""
    expected_in: Mapping[int, float]
    """The links that sizes would give in each of its centuries, even one that has none."""

    @property
    def expected(self) -> float:
        return math.fsum(self.expected_in.values())

    @cached_property
    def links(self) -> float:
        return math.fsum(step.weight for step in self.crossings)

    @cached_property
    def by_word(self) -> Counter[str]:
        weights: dict[str, float] = defaultdict(float)
        for step in self.crossings:
            weights[step.word] += step.weight
        return Counter(weights)

    @cached_property
    def score(self) -> float:
        """The excess of links over their spread. A word's links go together, so n words score less than √n."""
        variance = 1 + self.expected + sum(total**2 for total in self.by_word.values())
        return (self.links - self.expected) / math.sqrt(variance)


def century_of(year: int) -> int:
    return year // 100 * 100


def shared_tiers(one: Domain, other: Domain) -> int | None:
    """How many tiers two domains share, or None if they are the same or one holds the other."""
    return next((tier for tier, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)


def flows_between(
    steps: Iterable[Step], lives: Mapping[Life, int], division: Division
) -> tuple[list[Flow], list[Flow]]:
    """The flows of each century, and those of all together, each with the highest score first.

    `steps` are as `likeliest_first` gives them. The counts of `lives` give the domains their sizes.
    A pair of domains with no link has no flow.
    """
    crossings: dict[tuple[Domain, Domain], dict[int, list[Step]]] = defaultdict(lambda: defaultdict(list))
    borrowed: dict[tuple[Domain, int | None], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    domain, shared_by = cache(division.domain), cache(shared_tiers)
    for step in steps:
        source, target = domain(step.source), domain(step.target)
        if (shared := shared_by(source, target)) is not None:
            century = century_of(step.year)
            crossings[source, target][century].append(step)
            borrowed[target, shared][century] += step.weight

    sizes = _sizes(lives, division, {century for each in borrowed.values() for century in each})
    for (source, _), centuries in crossings.items():
        for century in centuries:
            # A parent may have died before the century, with the rest of its domain.
            sizes[century][source] = sizes[century][source] or 1
    within = {century: _with_totals_above(own) for century, own in sizes.items()}

    def expected(source: Domain, target: Domain) -> dict[int, float]:
        shared = shared_tiers(source, target) or 0
        fork, result = target[:shared], {}
        for century, total in borrowed[target, shared].items():
            as_far = within[century][fork] - sizes[century][fork] - within[century][target[: shared + 1]]
            result[century] = total * sizes[century][source] / as_far
        return result

    by_century, overall = [], []
    for (source, target), centuries in crossings.items():
        if division.concerns(source) or division.concerns(target):
            share = expected(source, target)
            by_century += [Flow(source, target, c, own, {c: share[c]}) for c, own in centuries.items()]
            every = sorted((step for own in centuries.values() for step in own), key=lambda step: -step.weight)
            overall.append(Flow(source, target, None, every, share))
    return _ranked(by_century), _ranked(overall)


def _ranked(flows: list[Flow]) -> list[Flow]:
    return sorted(flows, key=lambda flow: (-flow.score, flow.source, flow.target, flow.century))


def _sizes(lives: Mapping[Life, int], division: Division, centuries: set[int]) -> dict[int, Counter[Domain]]:
    """How many senses of each domain are alive at some time in each century."""
    pooled: Counter[tuple[Domain, int, float]] = Counter()
    for (category, first, last, _), count in lives.items():
        pooled[division.domain(category), first, math.inf if last is None else last] += count
    sizes: dict[int, Counter[Domain]] = {century: Counter() for century in centuries}
    for (domain, start, end), count in pooled.items():
        for century in centuries:
            if start <= century <= end:
                sizes[century][domain] += count
    return sizes


def _with_totals_above(sizes: Counter[Domain]) -> Counter[Domain]:
    totals: Counter[Domain] = Counter()
    for domain, size in sizes.items():
        for length in range(len(domain) + 1):
            totals[domain[:length]] += size
    return totals
