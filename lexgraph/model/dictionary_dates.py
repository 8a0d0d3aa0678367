"""A sense's dates in a dictionary's words: `from 14th c.`, `16th–19th c.`, `First attested in the mid 17th century`.

Each date in the text is replaced by `@`, and what is left must be a known phrase. So a text that dates something
other than the sense's beginning, such as `rare after 1920`, is refused and not misread.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from lexgraph.model.date_tokens import is_label, tokens
from lexgraph.model.dates import LONGEST_DATE, YearSpan, parse_dates, show_year, without_brackets
from lexgraph.model.vague_dates import FIRST_ENGLISH_TEXTS, MIDDLE_ENGLISH_BEGINS, VagueDate, marked_dates

_TO = r"(?: ?– ?| (?:to|until|till|through) )"
# Other ways to write what `_RUN` knows, in the order in which they are replaced.
_SYNONYMS = (
    (r"^(?:form|fr\.|(?:dating|dates) (?:back to|from|to)|(?:starting|beginning) (?:in|from))(?= )", "from"),
    (r"^(?:first (?:seen|found|noted|appear(?:ed|s))|originat(?:ed|ing)|introduced)\b", "first attested"),
    (r"^(?:only attested|attested (?:only )?once,?)", "attested only"),
    (r"\b(?:at least (?:since|from)|(?:since |from )?as early as)\b", "since at least"),
    (r"\bbef\.", "before"),
    (r" (?:per|according to) [^@]*$| or so\b", ""),
)
_LABELS_BEFORE = re.compile(r"\(([^()@]+)\) |([^,:@]+)[,:] ")
_RUN = re.compile(
    r"(?:(?P<first>first (?:attested|recorded|used|known use)|coined)(?: by [a-z]+(?= in))?:? "
    r"|(?:attested|recorded|in use|revived|used again) )?"
    r"(?P<only>only |hapax legomenon )?(?:sometime )?(?:(?P<since>from|since) |in |during )?"
    r"(?:(?P<before>before |prior to |pre–)|(?P<by>by |at least ))?"
    r"(?P<start>between @ and @|@ or @|@)(?P<or_earlier> or (?:earlier|before))?"
    rf"(?:(?:{_TO}| and )(?P<end>@)(?P<or_later> or later)?"
    rf"|(?P<unknown_end>{_TO}\?)"
    rf"|(?P<open>{_TO}(?:present(?: day)?|now|today|date)\b| ?–|\+$| (?:onwards?|on|and after|and later)\b)"
    r"|(?P<alone> only))?"
)
_NEXT_RUN = re.compile(r"[;,+] ?")
_ENDING = re.compile(r"\b(?:until|till|out of use|died|last|extinct|dead|disused|supplanted)\b|(?:to|[–+]) ?@")
_DECLINE = re.compile(r"\b(?:rare|obs|arch|hist|dial|poet|uncommon|common|popular|chiefly|mainly|mostly|now|only)")
_OBSOLETE = re.compile(r"†|\bobs(?:olete)?\b", re.IGNORECASE)
_OPENING_LABELS = re.compile(r"†|obs(?:\.|olete[.:])|(?:[(\[](?:[^()\[\]]|\([^()]*\))*[)\]] ?)+", re.IGNORECASE)
_LONGEST_ESTIMATE = 10


class DictionaryDate(NamedTuple):
    first: int
    """The earliest year in which the sense may have arisen."""
    first_by: int
    """The latest."""
    since: str
    """Its beginning as people see it: `14th c.`, `mid 17th c.`, `by 1850`."""
    spans: tuple[YearSpan, ...]
    end_unknown: bool = False
    """Whether the date gives no end, and does not say that the sense is current."""
    is_bound: bool = False
    """Whether it says only that the sense existed by then."""

    @property
    def last(self) -> int | None:
        return self.spans[-1][1]


@lru_cache(maxsize=1 << 15)
def dictionary_date(text: str) -> DictionaryDate | None:
    """Read a date in a dictionary's words, or in the thesaurus's notation. None if it cannot be read.

    >>> dictionary_date("16th–19th c.")[:4]
    (1500, 1599, '16th c.', ((1500, 1899),))
    >>> dictionary_date("rare after 1920") is None
    True
    """
    if len(text) <= LONGEST_DATE:
        for read in (_from_words, _from_notation):
            with suppress(ValueError):
                return read(without_brackets(text))
    return None


def is_obsolete(definition: str, date: str = "") -> bool:
    """Whether a sense's date, or a label that opens its definition, calls it so.

    >>> is_obsolete("(transitive, obsolete) To weave."), is_obsolete("An obsolete loom.")
    (True, False)
    """
    labels = _OPENING_LABELS.match(definition)
    return bool(_OBSOLETE.search(f"{labels[0]} {date}" if labels else date))


def _from_words(text: str) -> DictionaryDate:
    rest, dates = marked_dates(text)
    if (labels := _LABELS_BEFORE.match(rest)) and _are_plain_labels(labels[1] or labels[2]):
        rest = rest[labels.end() :]
    for pattern, replacement in _SYNONYMS:
        rest = re.sub(pattern, replacement, rest)
    runs: list[DictionaryDate] = []
    while found := _RUN.match(rest):
        count = found[0].count("@")
        run, dates = _read_run(found, dates[:count]), dates[count:]
        if runs and (run.first <= (runs[-1].last or run.first) or run.is_bound):
            raise ValueError("has runs of years that are out of order")
        runs.append(run)
        rest = rest[found.end() :].strip(" .)")
        if run.last is None or not (joint := _NEXT_RUN.match(rest)):
            break
        rest = rest[joint.end() :]
    if not runs or not _is_remark(rest, dates, runs[-1]):
        raise ValueError("is no known phrase")
    return runs[0]._replace(spans=tuple(run.spans[0] for run in runs), end_unknown=runs[-1].end_unknown)


def _are_plain_labels(text: str) -> bool:
    """Whether they say only where or how a sense is used. After "rare" or "obsolete", a date may be its decline's."""
    return all(map(is_label, re.findall(r"[^\s.,]+", text))) and not _DECLINE.search(text)


def _read_run(found: re.Match[str], dates: list[VagueDate]) -> DictionaryDate:
    start, end = dates[0], dates[-1] if found["end"] else None
    if found["start"] != "@":
        start = _between(start, dates[1])
    if end:
        whole = _between(start, end)
        # "First attested 1590–1620" and "from 1885–90" bound the beginning, and say nothing of an end.
        is_estimate = found["since"] and "–" in found[0] and whole.latest - whole.earliest <= _LONGEST_ESTIMATE
        if found["first"] or is_estimate:
            start, end = whole, None
    if found["only"] or found["alone"]:
        end = end or start
    is_bound = False
    if found["before"] or found["by"] or found["or_earlier"]:
        start, is_bound = _no_later_than(start, is_before=bool(found["before"]))
    last = end.latest if end and not found["or_later"] else None
    is_current = found["open"] or (found["since"] and not (found["first"] or found["or_later"] or found["unknown_end"]))
    end_unknown = last is None and not is_current
    return DictionaryDate(start.earliest, start.latest, start.shown, ((start.earliest, last),), end_unknown, is_bound)


def _between(start: VagueDate, end: VagueDate) -> VagueDate:
    if end.earliest < start.earliest or end.latest < start.latest:
        raise ValueError("runs backwards")
    shown = start.shown.removesuffix(" c.") if end.shown.endswith(" c.") else start.shown
    return VagueDate(start.earliest, end.latest, f"{shown}/{end.shown}")


def _no_later_than(date: VagueDate, is_before: bool) -> tuple[VagueDate, bool]:
    """The beginning that `before 1150` or `by 1500` allows, and whether it is only a bound.

    Before Middle English the first texts give an earliest year. Any later bound leaves the beginning unknown.
    """
    year = date.earliest if is_before else date.latest
    if FIRST_ENGLISH_TEXTS < year <= MIDDLE_ENGLISH_BEGINS and is_before:
        return VagueDate(FIRST_ENGLISH_TEXTS, year - 1, f"before {year}"), False
    return VagueDate(year, year, f"by {show_year(year)}"), True


def _is_remark(rest: str, dates: list[VagueDate], run: DictionaryDate) -> bool:
    """Whether the words after the last run, and the dates among them, leave it as it is."""
    words = re.findall(r"[^\s.,;()]+", _OBSOLETE.sub("", rest))
    if all(map(is_label, words)):
        return words[:1] not in (["or"], ["and"])
    is_set_off = rest.startswith((";", ",", "("))
    if not is_set_off or run.last is not None or _ENDING.search(rest) or (dates and _OBSOLETE.search(rest)):
        return False
    return not dates or (not run.end_unknown and all(date.earliest >= run.first for date in dates))


def _from_notation(text: str) -> DictionaryDate:
    """Read what only the thesaurus's notation has: years BC, `1577/87`, and labels among the years."""
    dates = parse_dates(text)
    opening = next(tokens(text))
    if dates.slip or opening.lastgroup not in ("year", "period", "since"):
        raise ValueError("does not begin with the sense's beginning")
    phrase, vague = marked_dates(dates.since)
    first, first_by, since = vague[0] if phrase == "@" else (dates.first, dates.first, dates.since)
    year = next((token for token in tokens(text) if token.lastgroup != "since"), opening)
    if year["until"]:
        first_by, since = parse_dates(year[0]).last or first, year[0]
    starts = [first, *(start for start, _ in dates.spans[1:])]
    # Runs may overlap, and then the one that starts last need not end last.
    ends = [*(end for _, end in dates.spans[:-1]), None if dates.is_one_year else dates.last]
    return DictionaryDate(first, first_by, since, tuple(zip(starts, ends, strict=True)), dates.is_one_year)
