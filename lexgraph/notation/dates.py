"""The dates of a sense, as the thesaurus writes them: `OE–1588 + c1879– dial.`"""

import re
from functools import lru_cache
from typing import NamedTuple

OLD_ENGLISH = (1000, 1150)
LONGEST = 500
_STILL_CURRENT = 3000
_LATEST = 2200

_TOKEN = re.compile(
    r"""(?P<count>\(\s*\d{1,2}\s*\))
      | (?P<oe>(?<![^\W\d])OE(?![^\W\d]))
      | (?:(?<![^\W\d])(?:a|c|ca)\.?\s?)?(?P<year>\d+)(?:/(?P<until>\d+))?
      | (?P<dash>[-‐‑‒–—−])
      | (?P<plus>\+)
      | (?P<label>[^\W\d]+(?:-(?![ac]\d)[^\W\d]+)*)""",
    re.VERBOSE | re.IGNORECASE,
)


class Dates(NamedTuple):
    """Each span is a run of attested years, both ends included. An end of None is still open."""

    first: int
    last: int | None
    spans: tuple[tuple[int, int | None], ...]

    def attested(self, year: int) -> bool:
        return any(start <= year and (end is None or year <= end) for start, end in self.spans)


@lru_cache(maxsize=1 << 17)
def parse_dates(text: str) -> Dates:
    """Read a date string, or raise ValueError with the cause.

    >>> parse_dates("(c1230–1606 + 1938–)")
    Dates(first=1230, last=None, spans=((1230, 1606), (1938, None)))
    >>> parse_dates("1577/87").last
    1587
    """
    if len(text) > LONGEST:
        raise ValueError(f"the date is longer than {LONGEST} characters")
    runs: list[list[int]] = [[]]
    open_runs: set[int] = set()
    for token in _TOKEN.finditer(text):
        if token["plus"]:
            runs.append([])
        elif token["dash"]:
            if not runs[-1]:
                raise ValueError(f'the date "{text}" has a dash with no year before it')
            open_runs.add(len(runs) - 1)
        elif token["oe"] or token["year"]:
            years = OLD_ENGLISH if token["oe"] else _years(token["year"], token["until"], text)
            if years[0] == _STILL_CURRENT and len(runs) - 1 in open_runs:
                continue
            if max(years) > _LATEST:
                raise ValueError(f'the date "{text}" has a year after {_LATEST}')
            open_runs.discard(len(runs) - 1)
            runs[-1] += years
    spans = tuple((run[0], None if n in open_runs else max(run)) for n, run in enumerate(runs) if run)
    if not spans:
        raise ValueError(f'the date "{text}" names no year; write one such as 1577, 1577–1690, 1577– or OE')
    ends = [end for _, end in spans if end is not None]
    return Dates(spans[0][0], max(ends) if len(ends) == len(spans) else None, spans)


def _years(year: str, until: str | None, text: str) -> tuple[int, int]:
    if len(year) not in (3, 4) or len(until or "") > 4:
        raise ValueError(f'the date "{text}" has a number that is no year')
    start = int(year)
    if not until:
        return start, start
    unit = 10 ** len(until)
    end = start - start % unit + int(until)
    return start, end + unit if end < start and len(until) < len(year) else end


def names_old_english(date: str) -> bool:
    return bool(re.search(r"\bOE\b", date, re.IGNORECASE))


def show_year(first: int, date: str) -> str:
    """A sense's first year for people: Old English is never shown as the year that stands for it."""
    return "OE" if first == OLD_ENGLISH[0] and names_old_english(date) else str(first)
