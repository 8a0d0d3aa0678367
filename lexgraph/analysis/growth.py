"""How a category grew: its senses and words, century by century."""

from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.model.dates import OLD_ENGLISH, show_year
from lexgraph.model.senses import Sense


class Growth(NamedTuple):
    period: str
    gained: int
    """Senses first attested in the period."""
    lost: int
    """Senses last attested in it."""
    senses: int
    words: int
    """`senses` and `words` count those living at any time in it."""
    newcomers: list[str]
    """The words that first enter the category in it, earliest first."""


def growth(senses: Sequence[Sense]) -> list[Growth]:
    """One row a century, from the first year named to the last. Old English is one row."""
    rows: list[Growth] = []
    seen: set[str] = set()
    oldest_first = sorted(senses, key=lambda sense: sense.first)
    for period, start, end in _periods(senses) if senses else ():
        living = [s for s in oldest_first if s.first <= end and (s.last is None or s.last >= start)]
        words = dict.fromkeys(sense.word for sense in living)
        gained = sum(sense.first >= start for sense in living)
        lost = sum(sense.last is not None and sense.last <= end for sense in living)
        rows.append(Growth(period, gained, lost, len(living), len(words), [w for w in words if w not in seen]))
        seen.update(words)
    return rows


def _periods(senses: Sequence[Sense]) -> list[tuple[str, int, int]]:
    start = min(sense.first for sense in senses) // 100 * 100
    latest = max(sense.last or sense.first for sense in senses)
    periods = []
    if {sense.since for sense in senses if sense.first <= OLD_ENGLISH[1]} == {"OE"}:
        periods.append(("OE", *OLD_ENGLISH))
        start = OLD_ENGLISH[1] + 1
    while start <= latest:
        end = start // 100 * 100 + 99
        periods.append((_century_name(start, end), start, end))
        start = end + 1
    return periods


def _century_name(start: int, end: int) -> str:
    if end < 0:
        return f"{-start}–{show_year(end)}"
    return f"{start}–{end}" if start else f"AD 1–{end}"
