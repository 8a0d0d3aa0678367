"""A sense's place on a path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexgraph.records.senses import Sense


class Link(NamedTuple):
    """A sense, the sense that it extends, and the cost of that step. The first year's senses extend none."""

    sense: Sense
    parent: Sense | None = None
    distance: float | None = None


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
