"""Which domains lend words to which: the links that cross between domains, against what their sizes would give.

A link's parent was chosen partly for being near in the taxonomy, so near domains would always seem to lend more than
their share. The expectation therefore keeps each link's target, century and number of shared tiers, and deals out
only its source: among the domains that share just so many tiers with the target, by their living senses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexgraph.model.links import Link
from lexgraph.model.senses import Sense

Domain = tuple[int, ...]
"""The tiers of a main category."""


@dataclass(frozen=True)
class Division:
    """How the taxonomy is cut into domains."""

    depth: int
    focus: frozenset[Domain] = frozenset()
    """The categories that are asked about. One that lies below `depth` is a domain of its own."""

    def domain(self, sense: Sense) -> Domain:
        main = sense.concept.main
        if self.focus:
            for length in range(self.depth + 1, len(main) + 1):
                if main[:length] in self.focus:
                    return main[:length]
        return main[: self.depth]

    def concerns(self, domain: Domain) -> bool:
        return not self.focus or any(domain[:length] in self.focus for length in range(1, len(domain) + 1))


class Flow(NamedTuple):
    source: Domain
    target: Domain
    century: int | None
    """Its first year. None is all centuries together."""
    crossings: list[Link]
    """The likeliest first."""
    expected_in: Mapping[int, float]
    """The links that sizes would give in each of its centuries, even one that has none."""

    @property
    def expected(self) -> float:
        return math.fsum(self.expected_in.values())

    @property
    def links(self) -> float:
        return math.fsum(map(weight, self.crossings))

    @property
    def by_word(self) -> Counter[str]:
        weights: dict[str, float] = defaultdict(float)
        for link in self.crossings:
            weights[link.sense.word] += weight(link)
        return Counter(weights)

    @property
    def score(self) -> float:
        """The excess of links over their spread. A word's links go together, so n words score less than √n."""
        variance = 1 + self.expected + sum(total**2 for total in self.by_word.values())
        return (self.links - self.expected) / math.sqrt(variance)


def weight(link: Link) -> float:
    return 1.0 if link.probability is None else link.probability


def century_of(year: int) -> int:
    return year // 100 * 100


def shared_tiers(one: Domain, other: Domain) -> int | None:
    """How many tiers two domains share, or None if they are the same or one holds the other."""
    return next((tier for tier, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)


def flows_between(links: Iterable[Link], senses: Sequence[Sense], division: Division) -> tuple[list[Flow], list[Flow]]:
    """The flows of each century, and those of all together, each with the highest score first.

    `senses` give the domains their sizes. A pair of domains with no link has no flow.
    """
    crossings: dict[tuple[Domain, Domain], dict[int, list[Link]]] = defaultdict(lambda: defaultdict(list))
    borrowed: dict[tuple[Domain, int | None], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for link in sorted(links, key=lambda link: (-weight(link), link.sense.first, link.sense.word, link.sense.row)):
        if link.parent:
            source, target = division.domain(link.parent), division.domain(link.sense)
            if (shared := shared_tiers(source, target)) is not None:
                century = century_of(link.sense.first)
                crossings[source, target][century].append(link)
                borrowed[target, shared][century] += weight(link)

    sizes = _sizes(senses, division, {century for each in borrowed.values() for century in each})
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
            every = sorted((link for own in centuries.values() for link in own), key=weight, reverse=True)
            overall.append(Flow(source, target, None, every, share))
    return _ranked(by_century), _ranked(overall)


def _ranked(flows: list[Flow]) -> list[Flow]:
    return sorted(flows, key=lambda flow: (-flow.score, flow.source, flow.target, flow.century))


def _sizes(senses: Sequence[Sense], division: Division, centuries: set[int]) -> dict[int, Counter[Domain]]:
    """How many senses of each domain are alive at some time in each century."""
    lives = Counter(
        (division.domain(sense), century_of(sense.first), math.inf if sense.last is None else century_of(sense.last))
        for sense in senses
    )
    sizes: dict[int, Counter[Domain]] = {century: Counter() for century in centuries}
    for (domain, first, last), count in lives.items():
        for century in centuries:
            if first <= century <= last:
                sizes[century][domain] += count
    return sizes


def _with_totals_above(sizes: Counter[Domain]) -> Counter[Domain]:
    totals: Counter[Domain] = Counter()
    for domain, size in sizes.items():
        for length in range(len(domain) + 1):
            totals[domain[:length]] += size
    return totals
