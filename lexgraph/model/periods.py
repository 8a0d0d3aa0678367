"""The periods that a corpus is divided into."""

from itertools import pairwise
from typing import NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_year
from lexgraph.model.decades import DecadeChoice, parse_decades

MOST_PERIODS = 40
"""Every pair of periods is tested and stored, so the cost grows as the square of their number."""


class Period(NamedTuple):
    """Both years are included. The first is its name, and is what commands call its `decade`."""

    first: int
    last: int

    def __str__(self) -> str:
        return "–".join(dict.fromkeys(map(show_year, self)))


def parse_periods(choice: DecadeChoice) -> list[Period]:
    """The periods that --periods names, in order.

    >>> parse_periods("1890-1929, 1770s")
    [Period(first=1770, last=1779), Period(first=1890, last=1929)]
    """
    try:
        periods = sorted(Period(*span) for span in parse_decades(choice).spans)
    except LexgraphError:
        raise LexgraphError(f'"{choice}" is no list of periods. Write one such as 1770-1839,1890-1929.') from None
    if not 2 <= len(periods) <= MOST_PERIODS:
        raise LexgraphError(f"--periods takes from 2 to {MOST_PERIODS} periods, as in 1770-1839,1890-1929.")
    for earlier, later in pairwise(periods):
        if later.first <= earlier.last:
            raise LexgraphError(f"The periods {earlier} and {later} overlap. Each includes its last year.")
    return periods
