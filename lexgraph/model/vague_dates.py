"""One date in a dictionary's words, such as `mid 17th c.`, `the 1640s` or `Old English`, and the years it allows."""

import re
from typing import NamedTuple

from lexgraph.model.dates import LATEST

FIRST_ENGLISH_TEXTS = 600
MIDDLE_ENGLISH_BEGINS = 1150

_PERIODS = {
    "oe": ("OE", FIRST_ENGLISH_TEXTS, 1149),
    "early oe": ("early OE", FIRST_ENGLISH_TEXTS, 899),
    "late oe": ("late OE", 900, 1149),
    "me": ("ME", MIDDLE_ENGLISH_BEGINS, 1499),
    "early me": ("early ME", MIDDLE_ENGLISH_BEGINS, 1349),
    "late me": ("late ME", 1350, 1499),
}
# The first and last year of each part of a century, and of a decade.
_PARTS = {
    "early": ((0, 29), (0, 3)),
    "mid": ((30, 69), (4, 6)),
    "late": ((70, 99), (7, 9)),
    "earlier": ((0, 49), (0, 4)),
    "later": ((50, 99), (5, 9)),
    "": ((0, 99), (0, 9)),
}
_PART = "earlier|later|early|mid|late"

VAGUE_DATE = re.compile(
    rf"""(?<![a-z0-9])
    (?:(?P<about>circa|ca?\.?|around|about|approx\.?|~)\ ?|(?P<ante>ante|a\.?)\ ?)?
    (?:(?P<part>{_PART})(?:\ ?(?:to|or|–)\ ?(?P<to_part>{_PART}))?[ –]?)?
    (?:
        (?P<period>oe|me)
      | (?P<century>[0-9]{{1,2}})(?:st|nd|rd|th|(?=\ ?c\b))(?P<unit>[ –]?(?:centur(?:y|ies)|cent|cc?)\b\.?)?
        (?:\ (?P<era>bce?|ad|ce)\b)?
      | (?P<decade>[0-9]{{2,3}}0)['’]?s
      | (?P<year>[0-9]{{3,4}})
    )(?![a-z0-9])""",
    re.VERBOSE,
)
"""Matches in lower-case text in which every dash is `–`, and the periods of English are `oe` and `me`."""


class VagueDate(NamedTuple):
    earliest: int
    latest: int
    shown: str


def vague_date(found: re.Match[str], is_bc: bool = False) -> VagueDate:
    """The years that a match of `VAGUE_DATE` allows, or ValueError. The 18th century is 1700–1799.

    >>> vague_date(VAGUE_DATE.fullmatch("mid–17th century"))
    VagueDate(earliest=1630, latest=1669, shown='mid 17th c.')
    """
    part = found["part"] or ""
    to_part = found["to_part"] or part
    named = "" if not part else f"{part} " if part == to_part else f"{part} to {to_part} "
    if found["period"]:
        if (period := _PERIODS.get(named + found["period"])) is None:
            raise ValueError("names no known period")
        return VagueDate(period[1], period[2], period[0])
    if found["year"]:
        year = int(found["year"])
        date = VagueDate(year, year, ("a" if found["ante"] else "c" if found["about"] else "") + str(year))
    elif found["decade"]:
        start = int(found["decade"])
        # "1800s" may be a century or its first decade, and the century allows both.
        size = 0 if start % 100 == 0 and start < 2000 else 1
        date = VagueDate(start + _PARTS[part][size][0], start + _PARTS[to_part][size][1], f"{named}{start}s")
    else:
        century = int(found["century"])
        start = -100 * century if is_bc else 100 * (century - 1)
        shown = f"{named}{_ordinal(century)} c.{' BC' if is_bc else ''}"
        date = VagueDate((start + _PARTS[part][0][0]) or 1, start + _PARTS[to_part][0][1], shown)
    is_zero = int(found["year"] or found["decade"] or found["century"]) == 0
    if is_zero or not date.earliest <= date.latest <= LATEST:
        raise ValueError(f'has "{found[0]}", which is no date')
    return date


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
