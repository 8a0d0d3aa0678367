"""A choice of decades, as people write it: `1890`, `1850-1990`, `1800,1900,1990s` or `all`."""

import operator
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, SupportsIndex

from lexgraph.errors import LexgraphError, NotFoundError

DecadeChoice = int | str | Iterable[int] | None


class Decades(NamedTuple):
    spans: tuple[tuple[int, int], ...]
    """Both ends are included. No span at all means every decade."""

    def among(self, available: Sequence[int], owner: str) -> list[int]:
        for low, high in self.spans:
            if not any(low <= decade <= high for decade in available):
                wanted = low if low == high else f"from {low} to {high}"
                raise NotFoundError(f"{owner} has no decade {wanted}. It has {', '.join(map(str, available))}.")
        return [d for d in available if not self.spans or any(low <= d <= high for low, high in self.spans)]


ALL_DECADES = Decades(())


def parse_decades(choice: DecadeChoice) -> Decades:
    """
    >>> parse_decades("1800, 1850–1890s")
    Decades(spans=((1800, 1800), (1850, 1890)))
    """
    if choice is None or (isinstance(choice, str) and choice.strip().lower() == "all"):
        return ALL_DECADES
    if not isinstance(choice, str):
        listed = choice if isinstance(choice, Iterable) else [choice]
        return parse_decades(",".join(str(operator.index(d) if isinstance(d, SupportsIndex) else d) for d in listed))
    spans = []
    for piece in choice.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,4})s?\s*(?:(?:-|–|:|\.\.)\s*([0-9]{1,4})s?\s*)?", piece)
        if not found:
            raise LexgraphError(f'"{choice}" is no choice of decades. Write 1890, 1850-1990, 1890,1990 or all.')
        low, high = sorted((int(found[1]), int(found[2] or found[1])))
        spans.append((low, high))
    return Decades(tuple(spans))


def between(start: int | None, end: int | None) -> str:
    """The choice of every decade from one to another, where either end may be open."""
    return f"{start or 0}-{end or 9999}"


def ends_among(start: int | None, end: int | None, available: Sequence[int], owner: str) -> tuple[int, int]:
    """The two decades to compare, by default the first and the last.

    >>> ends_among(1810, None, [1800, 1810, 1820], "mine")
    (1810, 1820)
    """
    return parse_decades(start).among(available, owner)[0], parse_decades(end).among(available, owner)[-1]


def describe_decades(present: Sequence[int], available: Sequence[int]) -> str:
    """
    >>> describe_decades([1810, 1820, 1830], range(1800, 2000, 10))
    'from 1810 to 1830'
    """
    if len(present) > 2 and list(present) == [d for d in available if present[0] <= d <= present[-1]]:
        return f"from {present[0]} to {present[-1]}"
    return "in " + ", ".join(map(str, present))
