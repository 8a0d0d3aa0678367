"""A dataset's periods: choosing them as people write (`1890`, `1850-1990`, `1990s`, `700 BC`), and naming them.

A period is known by its first year, which is called its `decade` whatever its length.
"""

import operator
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, SupportsIndex

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year

DecadeChoice = int | str | Iterable[int | str] | None

BC = r"(?i:B\.? ?C\.?(?: ?E\.?)?|v\. ?Chr\.?|v\. ?u\. ?Z\.?|av\.? J\.?-?C\.?|a\. ?C\.?)"
AD = r"(?:A\.? ?D\.?|C\.? ?E\.?|n\. ?Chr\.?|apr?\.? J\.?-?C\.?|d\. ?C\.?)"
"""Patterns for the eras' names in English, German, French, Spanish and Italian."""

_FURTHEST = 9999
_DECADE = rf"(?:{AD}\s*)?([-−]?[0-9]{{1,4}})s?\s*(?:({BC})|({AD}))?"
_SPAN = re.compile(rf"\s*{_DECADE}\s*(?:(?:-|–|:|\.\.)\s*{_DECADE}\s*)?", re.IGNORECASE)


def show_decades(decades: Iterable[int]) -> str:
    return ", ".join(map(show_year, decades))


def show_span(first: int, last: int) -> str:
    return f"from {show_year(first)} to {show_year(last)}"


class DecadeRanges(NamedTuple):
    spans: tuple[tuple[int, int], ...]
    """Both ends are included. No span at all means every decade."""

    def among(self, available: Sequence[int], owner: str) -> list[int]:
        for low, high in self.spans:
            if not any(low <= decade <= high for decade in available):
                wanted = _describe_span(low, high)
                raise NotFoundError(f"{owner} has no decade {wanted}. It has {show_decades(available)}.")
        return [d for d in available if not self.spans or any(low <= d <= high for low, high in self.spans)]


ALL_DECADES = DecadeRanges(())


def _describe_span(low: int, high: int) -> str:
    if low == -_FURTHEST:
        return f"up to {show_year(high)}"
    if high == _FURTHEST:
        return f"from {show_year(low)} on"
    return show_year(low) if low == high else show_span(low, high)


def parse_decades(choice: DecadeChoice) -> DecadeRanges:
    """
    >>> parse_decades("1800, 1850–1890s")
    DecadeRanges(spans=((1800, 1800), (1850, 1899)))
    >>> parse_decades("700-500 BC, -40, 10 BC-AD 20")
    DecadeRanges(spans=((-700, -500), (-40, -40), (-10, 20)))
    """
    if choice is None or (isinstance(choice, str) and choice.strip().lower() == "all"):
        return ALL_DECADES
    if not isinstance(choice, str):
        listed = choice if isinstance(choice, Iterable) else [choice]
        return parse_decades(",".join(str(operator.index(d) if isinstance(d, SupportsIndex) else d) for d in listed))
    spans = []
    for piece in choice.split(","):
        if not (found := _SPAN.fullmatch(piece)):
            forms = "1890, 1850-1990, 1890,1990, 700BC or all"
            raise LexgraphError(f'"{choice}" is no choice of decades. Write {forms}.')
        first, first_bc, first_ad, last, last_bc, _ = found.groups()
        # In "700-500 BC" the era is that of both ends.
        start = _signed(first, bool(first_bc or (last_bc and not first_ad)))
        end = _signed(last, bool(last_bc)) if last else start
        low, high = sorted((start, end))
        spans.append((low, high + 9 if high % 10 == 0 and re.search(rf"{abs(high)}s", piece) else high))
    return DecadeRanges(tuple(spans))


def _signed(number: str, is_bc: bool) -> int:
    year = int(number.replace("−", "-"))
    return -abs(year) if is_bc else year


def parse_decade(text: str) -> int:
    """One decade, as --from and --to take it.

    >>> parse_decade("1890s"), parse_decade("700 BC"), parse_decade("-700")
    (1890, -700, -700)
    """
    found = re.fullmatch(_DECADE, text.strip(), re.IGNORECASE)
    if not found:
        raise LexgraphError(f'"{text}" is no decade. Write one such as 1890 or 700BC.')
    return _signed(found[1], bool(found[2]))


def decade_range(start: int | None, end: int | None) -> str:
    """The choice of every decade from one to another, where either end may be open."""
    return f"{-_FURTHEST if start is None else start}..{_FURTHEST if end is None else end}"


def period_years(dataset: Dataset, decade: int) -> tuple[int, int]:
    """The first and last year of one of a dataset's periods.

    >>> period_years(Dataset("mine", "vectors", decades=(1890, 1990)), 1890)
    (1890, 1899)
    """
    if dataset.last_years:
        return decade, dataset.last_years[dataset.decades.index(decade)]
    return decade, min([decade + 10, *(later for later in dataset.decades if later > decade)]) - 1


def period_noun(dataset: Dataset) -> str:
    """What a message calls the dataset's periods: "decade" if they all are decades, or else "period"."""
    return "decade" if all(map(_is_decade, dataset.decades, dataset.last_years, strict=False)) else "period"


def _is_decade(first: int, last: int) -> bool:
    return first % 10 == 0 and last == first + 9


def period_label(dataset: Dataset, decade: int) -> str:
    """A period as people read it: a decade by its first year, and any other by both ends.

    >>> mine = Dataset("mine", "vectors", decades=(1770, 1890), last_years=(1839, 1899))
    >>> period_label(mine, 1770), period_label(mine, 1890)
    ('1770–1839', '1890')
    """
    first, last = period_years(dataset, decade)
    start = f"AD {first}" if first >= 0 > min(dataset.decades, default=0) else show_year(first)
    if not dataset.last_years or first == last or _is_decade(first, last):
        return start
    if last < 0:
        return f"{-first}–{show_year(last)}"
    return f"{start}–AD {last}" if first < 0 else f"{start}–{last}"


def period_holding(dataset: Dataset, year: int) -> int | None:
    return next((decade for decade in dataset.decades if decade <= year <= period_years(dataset, decade)[1]), None)


def show_periods(dataset: Dataset, decades: Iterable[int]) -> str:
    return ", ".join(period_label(dataset, decade) for decade in decades)


def show_comparison(dataset: Dataset, first: int, last: int) -> str:
    """Two periods that are compared, as in "from 1770–1839 to 1890–1929"."""
    return f"from {period_label(dataset, first)} to {period_label(dataset, last)}"


def describe_periods(dataset: Dataset, present: Sequence[int]) -> str:
    """Some of a dataset's periods, for a title or a message. A run of three or more is given by its ends.

    >>> mine = Dataset("mine", "vectors", decades=(1770, 1840, 1890), last_years=(1839, 1889, 1929))
    >>> describe_periods(mine, [1770, 1890]), describe_periods(mine, mine.decades)
    ('in 1770–1839, 1890–1929', 'from 1770 to 1929')
    """
    if len(present) <= 2 or list(present) != [d for d in dataset.decades if present[0] <= d <= present[-1]]:
        return f"in {show_periods(dataset, present)}"
    return show_span(*span_of(dataset, present))


def span_of(dataset: Dataset, periods: Sequence[int]) -> tuple[int, int]:
    """The ends of a run of periods: its first and last decade or, if they are not decades, its first and last year."""
    return periods[0], periods[-1] if period_noun(dataset) == "decade" else period_years(dataset, periods[-1])[1]


def choose_periods(dataset: Dataset, choice: DecadeChoice) -> list[int]:
    """The periods that hold a chosen year or overlap a chosen range, in order. No choice means all.

    >>> mine = Dataset("mine", "vectors", decades=(1770, 1840, 1890), last_years=(1839, 1889, 1929))
    >>> choose_periods(mine, 1900), choose_periods(mine, "1800-1850")
    ([1890], [1770, 1840])
    """
    periods = [period_years(dataset, decade) for decade in dataset.decades]
    chosen: set[int] = set()
    for low, high in parse_decades(choice).spans or [(-_FURTHEST, _FURTHEST)]:
        if not (overlapping := [first for first, last in periods if first <= high and low <= last]):
            wanted = f"{period_noun(dataset)} {_describe_span(low, high)}"
            raise NotFoundError(f"{dataset.name} has no {wanted}. It has {show_periods(dataset, dataset.decades)}.")
        chosen.update(overlapping)
    return sorted(chosen)


def periods_to_compare(dataset: Dataset, start: int | None, end: int | None) -> tuple[int, int]:
    """The periods that hold two years, by default the first and the last.

    >>> periods_to_compare(Dataset("mine", "vectors", decades=(1800, 1810, 1820)), 1815, None)
    (1810, 1820)
    """
    return choose_periods(dataset, start)[0], choose_periods(dataset, end)[-1]
