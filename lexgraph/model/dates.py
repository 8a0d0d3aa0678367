"""The dates of a sense, as dictionaries write them: `OE–1588 + c1879– dial.`, `700 BC–AD 200`, `since 1600`.

A date is one or more runs of years, joined by `+` or a comma. Years BC are negative, and there is no year 0.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from lexgraph.model.date_tokens import Token, era_of, is_label, prefix_of, tokens

OLD_ENGLISH = (1000, 1150)
MIDDLE_ENGLISH = (1151, 1500)
LONGEST_DATE = 500
_STILL_CURRENT = "3000"
LATEST = 2200

YearSpan = tuple[int, int | None]
"""A run of attested years, both ends included. An end of None is still open."""


class ParsedDate(NamedTuple):
    first: int
    last: int | None
    spans: tuple[YearSpan, ...]
    """Earliest first."""
    since: str
    """The first year as people see it: `OE`, `c1400`, `700 BC`."""
    is_one_year: bool
    """Whether it names one year or period, and says nothing of an end."""
    slip: str
    """A tolerated error in one of the thesaurus's own dates, and how it is read. Usually ""."""

    def attested(self, year: int) -> bool:
        return covers(self.spans, year)


def covers(spans: tuple[YearSpan, ...], year: int) -> bool:
    return any(start <= year and (end is None or year <= end) for start, end in spans)


def show_year(year: int) -> str:
    """
    >>> show_year(1400), show_year(-700)
    ('1400', '700 BC')
    """
    return f"{-year} BC" if year < 0 else str(year)


def show_tick(year: int) -> str:
    """A year as the label of an axis. The calendar has no year 0, so that is "BC/AD"."""
    return show_year(year) if year else "BC/AD"


def without_brackets(date: str) -> str:
    """A date less the brackets that the published sheets put round the whole of it."""
    found = re.fullmatch(r"\(((?:[^()]|\([^()]*\))*)\)", date.strip())
    return found[1].strip() if found else date


def names_old_english(date: str) -> bool:
    return bool(re.search(r"\b(?:[el]?OE|O\.E|Old English)\b", date, re.IGNORECASE))


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.casefold()))


@lru_cache(maxsize=1 << 17)
def parse_dates(text: str, export_labels: frozenset[str] | None = None) -> ParsedDate:
    """Read a date, or raise ValueError with the cause.

    The thesaurus has a few slips, such as `(1877–1833)`, which must not stop its load. They are let through, and
    described in `slip`, only in a date of its own: one in brackets, as on the published sheets, or one from the
    licensed export. For the export, give `export_labels`: the words of its `label` column.

    >>> parse_dates("(c1230–1606 + 1938–)")[:4]
    (1230, None, ((1230, 1606), (1938, None)), 'c1230')
    >>> parse_dates("700–200 BC")[:2]
    (-700, -200)
    """
    if len(text) > LONGEST_DATE:
        raise ValueError(f"the date is longer than {LONGEST_DATE} characters")
    try:
        return _Reader(text, export_labels).read()
    except ValueError as error:
        raise ValueError(f'the date "{text}" {error}') from None


@lru_cache(maxsize=1 << 17)
def stored_dates(text: str) -> ParsedDate | None:
    """Read the date of a sense that is loaded already, whatever its labels. None if it would now be refused."""
    try:
        return parse_dates(text, words_in(text))
    except ValueError:
        return None


@dataclass
class _Run:
    """Years joined by dashes."""

    years: list[Token] = field(default_factory=list)
    is_open: bool = False
    """Whether a dash or the like follows its last year."""
    has_since: bool = False
    has_no_start: bool = False
    is_obsolete: bool = False


class _Reader:
    """Sorts a date's tokens into runs, and then turns each run into a span. Its errors continue "the date …"."""

    def __init__(self, text: str, export_labels: frozenset[str] | None) -> None:
        self.text = without_brackets(text)
        self.labels = export_labels or frozenset()
        self.is_export = export_labels is not None
        self.is_thesaurus = self.is_export or self.text != text
        self.tokens = list(tokens(self.text))
        self.runs = [_Run()]
        self.slip = ""

    def read(self) -> ParsedDate:
        if not any(map(_is_year, self.tokens)):
            raise ValueError("names no year; write one such as 1577, 1577–1690, 1577– or OE")
        for place, token in enumerate(self.tokens):
            self._take(token, self.tokens[place + 1 :])
        if "BC" in self._eras(self.runs) and not all(self._eras([run]) for run in self.runs):
            raise ValueError("has years BC and years of no era; write BC or AD with each")
        spans = sorted(((self._span(run), run.years[0]) for run in self.runs), key=lambda pair: pair[0][0])
        (first, _), earliest = spans[0]
        ends = [end for (_, end), _ in spans if end is not None]
        last = max(ends) if len(ends) == len(spans) else None
        run = self.runs[0]
        mentions_end = last is None or run.is_obsolete or run.has_no_start
        is_one_year = len(self.runs) == len(run.years) == 1 and not mentions_end
        return ParsedDate(
            first, last, tuple(span for span, _ in spans), _shown(earliest, first), is_one_year, self.slip
        )

    @staticmethod
    def _eras(runs: list[_Run]) -> set[str]:
        return {era_of(year) for run in runs for year in run.years} - {""}

    def _take(self, token: Token, rest: list[Token]) -> None:
        run, kind = self.runs[-1], _kind(token, rest)
        if _is_year(token):
            self._take_year(token)
        elif kind == "dash":
            self._take_dash(token, rest)
        elif kind == "plus":
            self._take_plus(token, rest)
        elif kind == "comma":
            if run.years and rest and (_is_year(rest[0]) or rest[0].lastgroup == "since"):
                self.runs.append(_Run())
        elif kind == "since" and not run.years:
            run.has_since = True
        elif kind == "onwards" and len(run.years) == 1 and not any(map(_is_year, rest[:1])):
            run.is_open = True
        elif kind == "present" and run.is_open and not any(map(_is_year, rest[:1])):
            pass
        elif kind == "obsolete":
            # "obs. exc. dial." says that the sense lives on.
            after = words_in(self.text[token.end() :].split("+")[0])
            run.is_obsolete = after.isdisjoint({"exc", "except"})
        elif kind == "word" and is_label(token[0].removeprefix("?"), self.labels):
            pass
        elif kind not in ("count", "punctuation"):
            raise ValueError(
                f'has "{token[0]}", which is no part of a year and no known label; '
                "write a date such as 1577, c1577–1690 or 1577– dial."
            )

    def _take_year(self, year: Token) -> None:
        run = self.runs[-1]
        if run.years and not run.is_open:
            raise ValueError(f'has no dash or + before "{year[0]}"')
        if not (run.is_open and year[0] == _STILL_CURRENT):
            run.years.append(year)
            run.is_open = False

    def _take_dash(self, dash: Token, rest: list[Token]) -> None:
        run = self.runs[-1]
        rest = [token for token in rest if token.lastgroup != "punctuation"]
        following = rest[0] if rest else None
        before_label = following is not None and _kind(following, rest[1:]) in ("word", "obsolete")
        if run.is_open or run.has_no_start:
            raise ValueError("has a dash too many; write a year BC as 700 BC")
        if not run.years:
            self._take_leading_dash(dash, following)
        elif dash[0][0].isalpha() and (before_label or not following):
            raise ValueError(f'has no year after "{dash[0]}"')
        elif before_label:
            self._take_dash_before_label(dash)
        else:
            run.is_open = True

    def _take_leading_dash(self, dash: Token, following: Token | None) -> None:
        """`–1450` is attested by 1450."""
        if len(self.runs) > 1 or not following or not _is_year(following):
            raise ValueError("has a dash with no year before it")
        is_early = following["number"] and int(following["number"]) < OLD_ENGLISH[0] and not era_of(following)
        if dash[0] == "−" or is_early:
            year = following[0]
            raise ValueError(f"may mean {year} BC or by {year}; write {year} BC or a{year}")
        self.runs[-1].has_no_start = True

    def _take_dash_before_label(self, dash: Token) -> None:
        """In `1500– rare` the dash leaves the span open. In `1500–1600 - rare` it only sets off the label."""
        run = self.runs[-1]
        space_before, space_after = self.text[dash.start() - 1].isspace(), self.text[dash.end()].isspace()
        if len(run.years) > 1:
            run.is_open = space_after and not space_before
        elif space_before:
            raise ValueError("has a dash that may leave it open or set off a label; write 1577– rare or 1577 rare")
        else:
            run.is_open = True

    def _take_plus(self, plus: Token, rest: list[Token]) -> None:
        run = self.runs[-1]
        if not run.years:
            raise ValueError("has a + with no year before it")
        following = next((token for token in rest if _is_year(token) or token.lastgroup in ("plus", "comma")), None)
        if following and _is_year(following):
            self.runs.append(_Run())
        elif plus.start() == run.years[-1].end():
            run.is_open = True
        elif self.is_thesaurus:
            self.slip = "has no year after its +, which is left out"
        else:
            raise ValueError("has no year after its +; write 1577– for a sense that is still current")

    def _span(self, run: _Run) -> YearSpan:
        if not run.years:
            raise ValueError("has a part that names no year")
        if run.has_no_start and (run.is_open or len(run.years) > 1):
            raise ValueError("has a dash with no year before it; write a year BC as 700 BC")
        ranges = [_years_of(run.years, place) for place in range(len(run.years))]
        starts = [start for start, _ in ranges]
        if starts != sorted(starts) or any(end < start for start, end in ranges):
            if not self.is_thesaurus or min(starts) < 0:
                raise ValueError("runs backwards; write the earlier year first, and BC after a year BC")
            self.slip = "runs backwards, and the earlier year is left out"
        is_open = run.is_open or (run.has_since and len(run.years) == 1)
        if is_open and run.is_obsolete:
            if not self.is_export:
                raise ValueError("is obsolete but has no last year; write one, as in 1520–1650 obs.")
            self.slip = "is obsolete but has no last year, and is taken as current"
        return starts[0], None if is_open else max(max(years) for years in ranges)


def _is_year(token: Token) -> bool:
    return token.lastgroup in ("year", "period")


def _kind(token: Token, rest: list[Token]) -> str | None:
    """`now` and `later` are labels in `now rare` and `later dial.`, and speak of the span where no label follows."""
    word = token[0].lower()
    if word in ("now", "later") and not any(other.lastgroup in ("word", "obsolete") for other in rest):
        return "present" if word == "now" else "unknown"
    return token.lastgroup


def _period(token: Token) -> tuple[str, tuple[int, int]]:
    return ("OE", OLD_ENGLISH) if names_old_english(token[0]) else ("ME", MIDDLE_ENGLISH)


def _shown(token: Token, year: int) -> str:
    if token["period"]:
        return _period(token)[0]
    shown = prefix_of(token) + show_year(year) + ("s" if token["decade"] else "")
    return f"{shown} AD" if era_of(token) == "AD" else shown


def _years_of(run: list[Token], place: int) -> tuple[int, int]:
    """The first and the last year that one token of a run stands for. They differ in `1577/87`, `1590s` and `OE`."""
    token = run[place]
    if token["period"]:
        return _period(token)[1]
    digits, era = token["number"], _era_in_run(run, place)
    year = int(digits)
    if len(digits) == 2 and place and not era:
        year = _shortened_end(run[place - 1], token)
    elif len(digits) > 4 or year == 0 or (year < 100 and not era) or (token["era_before"] and token["era_after"]):
        raise ValueError(f'has "{token[0]}", which is no year; write one such as 1577, AD 50 or 50 BC')
    if era == "BC":
        if token["until"] or token["decade"]:
            raise ValueError(f'has "{token[0]}"; write years BC in full, as in 450–449 BC')
        return -year, -year
    end = year
    if token["decade"]:
        if year % 10 or not year % 100:
            raise ValueError(f'has "{token[0]}", which names no one decade; write its years, as in 1500–1599')
        end = year + 9
    elif token["until"]:
        end = _completed(year, token["until"])
        if end < year and len(token["until"]) < len(digits):
            end += 10 ** len(token["until"])
    if max(year, end) > LATEST:
        raise ValueError(f"has a year after {LATEST}")
    return year, end


def _era_in_run(run: list[Token], place: int) -> str:
    """A year's own era, or that of a neighbour: `700–200 BC`, `AD 50–90`."""
    if own := era_of(run[place]):
        return own
    if later := next(filter(None, map(era_of, run[place + 1 :])), ""):
        return later
    earlier = next((token for token in reversed(run[:place]) if era_of(token)), None)
    if earlier is None:
        return ""
    if era_of(earlier) == "BC" and int(run[place]["number"]) <= int(earlier["number"]):
        raise ValueError(f"does not say whether {run[place]['number']} is BC or AD")
    return "AD"


def _shortened_end(start: Token, end: Token) -> int:
    """The 87 of `1577–87`."""
    may_be_month = int(end["number"]) <= 12 and start.string[start.end() : end.start()] == "-"
    if len(start["number"] or "") != 4 or end["prefix"] or may_be_month:
        raise ValueError(f'has "{end[0]}", which is no year; write the year in full')
    year = _completed(int(start["number"]), end["number"])
    if year < int(start["number"]):
        raise ValueError("runs backwards; write its last year in full")
    return year


def _completed(year: int, ending: str) -> int:
    """The year with its last digits replaced."""
    return int(year - year % 10 ** len(ending) + int(ending))
