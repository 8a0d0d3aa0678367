"""A sense's dates in a dictionary's words: `from 14th c.`, `16th–19th c.`, `First attested in the mid 17th century`.

Each date in the text is replaced by `@`, and what is left must be a known phrase. So a text that dates something
other than the sense's beginning, such as `rare after 1920`, is refused and not misread.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from lexgraph.model.date_tokens import is_label
from lexgraph.model.dates import LONGEST_DATE, YearSpan, parse_dates
from lexgraph.model.vague_dates import FIRST_ENGLISH_TEXTS, MIDDLE_ENGLISH_BEGINS, VAGUE_DATE, VagueDate, vague_date

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty–first""".split()  # noqa: SIM905

# Other ways to write what the patterns below know, in the order in which they are replaced.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[-‐‑‒—―−]", "–"),
        (r"\bthe |[\[\]]", ""),
        (r"\b(?:old english|anglo–saxon)\b", "oe"),
        (r"\bmiddle english\b", "me"),
        (r"\b(?:first half|earlier part) of\b", "earlier"),
        (r"\b(?:second half|latter half|later part) of\b", "later"),
        (r"\bmiddle of\b", "mid"),
        (r"\b([0-9]{1,2}) ?(st|nd|rd|th)\.?(?= ?c)", r"\1\2"),
        (r"\bc([0-9]{1,2})(?:th)?\b(?! ?(?:b\.?c|a\.?d|c\.?e))", r"\1th c."),
        (r"\b(b|a)\.(c|d)\.?", r"\1\2"),
        (r"\bc\.c\.", "cc."),
        (r"\b([0-9]{2})([0-9]0s (?:or|to) |[0-9]0s ?– ?)([0-9]0s)", r"\1\2\1\3"),
    )
]
_SHORT_END = re.compile(r"\b(from ([0-9]{2})[0-9]{2}–)([0-9]{2})\b")
_SPELT_CENTURY = re.compile(rf"\b({'|'.join(reversed(_ORDINALS))})\b(?=.*\bcentur)")
# Wiktionary writes out the Shorter Oxford's two periods of Middle English. Each is one vague date, and no span.
_SHORTER_OXFORD = re.compile(
    r"(?:\b(?:around|ca?\.|circa|between) |(?<=from )|(?<=attested ))\(?"
    r"(1150 ?(?:to|and|–) ?1350|1350 ?(?:to|and|–) ?1470)\.?\)?"
)

_TO = r"(?:\ ?–\ ?|\ (?:to|until|till|through)\ )"
_RUN = re.compile(
    rf"""
    (?:(?P<first>first\ (?:attested|recorded|used|known\ use)|coined|revived|used\ again)(?:\ by\ [a-z]+(?=\ in))?\ 
      | (?:attested|recorded|in\ use)\ )?
    (?P<only>only\ |hapax\ legomenon\ )?
    (?:sometime\ )?
    (?:(?P<since>from|since)\ |in\ |during\ )?
    (?P<bound>at\ least\ |before\ |prior\ to\ |by\ |pre–)?
    (?P<start>between\ @\ and\ @|@\ or\ @|@)
    (?P<or_earlier>\ or\ (?:earlier|before))?
    (?:
        (?:{_TO}|\ and\ )(?P<end>@)(?P<or_later>\ or\ later)?
      | (?P<open>{_TO}(?:present(?:\ day)?|now|today|date)|\ ?–|\+|\ onwards?|\ on|\ and\ (?:after|later))
      | {_TO}\?
      | (?P<alone>\ only)
    )?
    """,
    re.VERBOSE,
)
_NEXT_RUN = re.compile(r" ?[;,+] ?")
_REMARK = re.compile(r"[;,(]")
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
                return read(text)
    return None


def is_obsolete(definition: str) -> bool:
    """Whether a definition opens with such a label.

    >>> is_obsolete("(transitive, obsolete) To weave."), is_obsolete("An obsolete loom.")
    (True, False)
    """
    labels = re.match(r"†|obs(?:\.|olete[.:])|(?:[(\[][^()\[\]]*[)\]] ?)+", definition, re.IGNORECASE)
    return bool(labels and re.search(r"†|\bobs(?:olete)?\b", labels[0], re.IGNORECASE))


def _from_words(text: str) -> DictionaryDate:
    phrase, dates = _mark_dates(_tidied(text))
    runs: list[DictionaryDate] = []
    rest = phrase
    while found := _RUN.match(rest):
        count = found[0].count("@")
        run, dates = _read_run(found, dates[:count]), dates[count:]
        if runs and (runs[-1].last is None or run.first <= runs[-1].last or run.is_bound):
            raise ValueError("has runs of years that are out of order")
        runs.append(run)
        rest = rest[found.end() :].strip(" .)")
        if run.last is None or not (joint := _NEXT_RUN.match(rest)):
            break
        rest = rest[joint.end() :]
    if not runs or not _is_remark(rest, dates, runs):
        raise ValueError("is no known phrase")
    return runs[0]._replace(spans=tuple(run.spans[0] for run in runs), end_unknown=runs[-1].end_unknown)


def _tidied(text: str) -> str:
    text = " ".join(text.casefold().split())
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    text = _SPELT_CENTURY.sub(lambda found: f"{_ORDINALS.index(found[1]) + 1}th", text)
    text = _SHORTER_OXFORD.sub(lambda found: "early me" if "1150" in found[1] else "late me", text)
    return _SHORT_END.sub(r"\1\2\3", text)


def _mark_dates(text: str) -> tuple[str, list[VagueDate]]:
    """The text with `@` for each date, and the dates."""
    matches = list(VAGUE_DATE.finditer(text))
    centuries = [found for found in matches if found["century"]]
    if "@" in text or (centuries and not centuries[-1]["unit"]):
        raise ValueError("has an ordinal that is no century")
    dates = []
    for place, found in enumerate(matches):
        # In "5th–3rd c. BC" the era of the later century is the earlier one's too.
        era = next((later["era"] for later in matches[place:] if later["era"]), "")
        if era.startswith("b") and not found["century"]:
            raise ValueError("mixes years and centuries BC")
        dates.append(vague_date(found, is_bc=era.startswith("b")))
    return VAGUE_DATE.sub("@", text), dates


def _read_run(found: re.Match[str], dates: list[VagueDate]) -> DictionaryDate:
    start, end = dates[0], dates[-1] if found["end"] else None
    if found["start"] != "@":
        start = _between(start, dates[1])
    if end and _dates_only_the_start(found, start, end):
        start, end = _between(start, end), None
    if found["only"] or found["alone"]:
        end = end or start
    if end and (end.earliest < start.earliest or end.latest < start.latest):
        raise ValueError("runs backwards")
    is_bound = bool(found["bound"] or found["or_earlier"])
    if is_bound:
        start, is_bound = _no_later_than(start, is_before=found["bound"] in ("before ", "prior to ", "pre–"))
    last = end.latest if end and not found["or_later"] else None
    is_current = found["open"] or (
        found["since"] and not found["first"] and found[0].endswith(("@", "earlier", "before"))
    )
    is_unknown = last is None and not is_current
    return DictionaryDate(start.earliest, start.latest, start.shown, ((start.earliest, last),), is_unknown, is_bound)


def _dates_only_the_start(found: re.Match[str], start: VagueDate, end: VagueDate) -> bool:
    """Whether two dates bound the beginning, as in `first attested 1590–1620` and in the estimate `from 1885–90`."""
    is_estimate = found["since"] and "–" in found[0] and end.latest - start.earliest <= _LONGEST_ESTIMATE
    return bool(is_estimate or (found["first"] or "").startswith(("first", "coined")))


def _between(start: VagueDate, end: VagueDate) -> VagueDate:
    if end.earliest < start.earliest or end.latest < start.latest:
        raise ValueError("runs backwards")
    shown = start.shown.removesuffix(" c.") if end.shown.endswith(" c.") else start.shown
    return VagueDate(start.earliest, end.latest, f"{shown}/{end.shown}")


def _no_later_than(date: VagueDate, is_before: bool) -> tuple[VagueDate, bool]:
    """The beginning that `before 1150` or `by 1500` allows, and whether it is only a bound.

    Before Middle English the first texts give an earliest year. Any later bound leaves the beginning unknown.
    """
    year = date.earliest - 1 if is_before else date.latest
    if FIRST_ENGLISH_TEXTS < year < MIDDLE_ENGLISH_BEGINS:
        return VagueDate(FIRST_ENGLISH_TEXTS, year, f"before {year + 1}" if is_before else f"by {year}"), False
    year = date.earliest if is_before else year
    return VagueDate(year, year, f"by {year}" if year > 0 else f"by {-year} BC"), True


def _is_remark(rest: str, dates: list[VagueDate], runs: list[DictionaryDate]) -> bool:
    """Whether what follows the dates leaves them as they are."""
    words = re.findall(r"[^\s.,;()]+", rest)
    if all(map(is_label, words)):
        return True
    ends_it = re.search(
        r"†|\b(?:obs|until|till|to @|out of use|died|last|extinct|dead|disused|supplanted)|[–+] ?@", rest
    )
    is_open = runs[-1].last is None and not (runs[-1].end_unknown and dates)
    is_later = all(date.earliest >= runs[0].first for date in dates)
    return bool(_REMARK.match(rest)) and is_open and is_later and not ends_it


def _from_notation(text: str) -> DictionaryDate:
    """Read what only the thesaurus's notation has: years BC, `1577/87`, and labels among the years."""
    dates = parse_dates(text)
    if dates.slip or not re.match(
        r"[(\[ ]*(?:[?~<]|(?!(?:up|to|until|till|through|chiefly|mainly|mostly)\b)\w)", text, re.IGNORECASE
    ):
        raise ValueError("gives no beginning")
    first, first_by, since = dates.first, dates.first, dates.since
    if found := VAGUE_DATE.fullmatch(since.lower()):
        first, first_by, since = vague_date(found)
    ends = [None] if dates.is_one_year else [end for _, end in dates.spans]
    starts = [first, *(start for start, _ in dates.spans[1:])]
    return DictionaryDate(first, first_by, since, tuple(zip(starts, ends, strict=True)), dates.is_one_year)
