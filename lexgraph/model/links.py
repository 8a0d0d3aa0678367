"""The links of a chain: which sense extends which, how surely, and on whose word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexgraph.model.senses import Sense


DOUBTFUL_BELOW = 0.5
"""A link is doubtful if it is more likely wrong than right."""


class Alternative(NamedTuple):
    """Another sense that might be the parent."""

    sense: Sense
    probability: float | None = None


class Link(NamedTuple):
    """A sense, and the sense that it extends. A root extends none."""

    sense: Sense
    parent: Sense | None = None
    distance: float | None = None
    """To the parent: in the taxonomy or, for senses with no code, in wording."""
    probability: float | None = None
    """That the sense extends this parent, or one nearly identical to it. Only the fitted model gives one."""
    tied: int | None = None
    """How many other senses would do as well: as near by the paper's rule, or nearly identical to the parent."""
    alternatives: tuple[Alternative, ...] = ()
    """The runners-up, the likeliest first."""
    chosen: bool = False
    """Whether the user set or cut this link."""
    note: str | None = None
    """The user's reason."""

    @property
    def shares_nothing(self) -> bool:
        """Whether the paper's rule gave it a parent that it has nothing in common with."""
        return self.probability is None and not self.chosen and self.distance is not None and self.distance >= 1

    @property
    def doubtful(self) -> bool:
        """Whether it is unlikely, or a tie-break, or leads to a sense that only a quotation dates."""
        if self.parent is None or self.chosen:
            return False
        if self.probability is None:
            return bool(self.tied or self.sense.quoted) or self.shares_nothing
        return self.probability < DOUBTFUL_BELOW or bool(self.sense.quoted)


def outline(links: Iterable[Link]) -> Iterator[tuple[str, Link]]:
    """The links depth first, each with the lines that draw its place in the tree."""
    children: dict[int | None, list[Link]] = defaultdict(list)
    for link in links:
        children[link.parent.row if link.parent else None].append(link)
    stack = [("", "", root) for root in reversed(children[None])]
    while stack:
        guide, below, link = stack.pop()
        yield guide, link
        for from_last, child in enumerate(reversed(children[link.sense.row])):
            stack.append((below + ("├ " if from_last else "└ "), below + ("│ " if from_last else "  "), child))
