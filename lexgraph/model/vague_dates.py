"""The dates in a dictionary's words, such as `mid 17th c.`, `the 1640s` or `Old English`, and the years each allows."""

import re
from typing import NamedTuple

from lexgraph.model.dates import LATEST

FIRST_ENGLISH_TEXTS = 600
MIDDLE_ENGLISH_BEGINS = 1150


class VagueDate(NamedTuple):
    earliest: int
    latest: int
    shown: str


_PERIODS = {
    period.shown.lower(): period
    for period in (
        VagueDate(FIRST_ENGLISH_TEXTS, 1149, "OE"),
        VagueDate(FIRST_ENGLISH_TEXTS, 899, "early OE"),
        VagueDate(900, 1149, "late OE"),
        VagueDate(MIDDLE_ENGLISH_BEGINS, 1499, "ME"),
        VagueDate(MIDDLE_ENGLISH_BEGINS, 1349, "early ME"),
        VagueDate(1350, 1499, "late ME"),
        # Wiktionary writes two periods of Middle English as their years. Each is one vague date, and no span.
        VagueDate(MIDDLE_ENGLISH_BEGINS, 1349, "1150/1350"),
        VagueDate(1350, 1469, "1350/1470"),
    )
}
# The first and the last year of each part of a century, and of a decade.
_OF_CENTURY = {"": (0, 99), "early": (0, 29), "mid": (30, 69), "late": (70, 99), "earlier": (0, 49), "later": (50, 99)}
_OF_DECADE = {"": (0, 9), "early": (0, 3), "mid": (4, 6), "late": (7, 9), "earlier": (0, 4), "later": (5, 9)}
_PART = "earlier|later|early|mid|late"
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"),
    *("twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth"),
    *("twentieth", "twenty–first"),
)
_SPELT_CENTURY = re.compile(rf"\b({'|'.join(reversed(_ORDINALS))})\b(?=[ –]centur| ?[–/]| (?:to|or|and|until) )")
_MONTH = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|spring|summer|autumn|fall|winter)\b\.?"
)
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?\b"
MONTH_AND_DAY = rf"\b(?:{_DAY} )?(?:{_MONTH})(?: {_DAY}(?:[-–]{_DAY})?)?"

# Other ways to write what `_DATE` knows, in the order in which they are replaced.
_SPELLINGS = (
    (r"[-‐‑‒–—―−]+", "–"),
    (r"\b(?:the|very|probably|perhaps|possibly|apparently) |[\[\]]|(?<=c\.)\?", ""),
    (" & ", " and "),
    (r"\b(?:approximately|roughly)\b", "about"),
    (rf"{MONTH_AND_DAY},? (?=[0-9]{{4}}\b)", ""),
    (r"\b(?:old english|anglo–saxon)\b", "oe"),
    (r"\bmiddle english\b", "me"),
    (r"\b(?:first|1st|earlier) (?:half|part) of\b", "earlier"),
    (r"\b(?:second|2nd|last|latter|later) (?:half|part) of\b", "later"),
    (r"\b(?:beginning|start|(?:early|first|1st) (?:part|years|quarter)) of\b", "early"),
    (r"\b(?:end|close|(?:last|final) (?:years|quarter)) of\b", "late"),
    (r"\bmiddle(?: of\b|(?= [0-9]))", "mid"),
    (r"\b(early|mid|late)–to–", r"\1 to "),
    (r"\b(early|mid|late)(?:– ?(?!early|mid|late| )|(?=[0-9]))", r"\1 "),
    (r"(?<=[a-z])/(?=early|mid|late|[0-9])", " or "),
    (r"\b([0-9]{1,2}) ?(st|nd|rd|th)\.?(?= ?c)", r"\1\2"),
    (r"\bb\.c\.?(?:e\.)?", "bc"),
    (r"\ba\.d\.?", "ad"),
    (r"\bc\.c\.", "cc."),
    (r"\bc([0-9]{1,2})(?:th)?\b(?! ?(?:bc|ad|ce))", r"\1th c."),
    # A calendar date gives its year, in whichever order the day and the month stand.
    (r"\b([0-9]{4})([–/])[01][0-9]\2[0-3][0-9](?:[ t]00:00:00)?\b", r"\1"),
    (r"\b[0-3]?[0-9]([–/.])[0-3]?[0-9]\1([0-9]{4})\b", r"\2"),
    (r"^([12])[,. ]([0-9]{3})$", r"\1\2"),
    (r"\b(([0-9]{2})[0-9]0s(?: or | to | ?– ?))([0-9]0s)", r"\1\2\3"),
    (r"\b(from ([0-9]{2})[0-9]{2}–)([0-9]{2})\b", r"\1\2\3"),
    (
        r"(?:\b(?:around|ca?\.|circa|between) |(?<=from ))\(?"
        r"(?:(1150) ?(?:to|and|–) ?(1350)|(1350) ?(?:to|and|–) ?(1470))\.?\)?",
        r"\1\3/\2\4",
    ),
)
_DATE = re.compile(
    r"(?<![a-z0-9])(?:(?P<about>circa|ca?\.?|around|about|approx\.?|~) ?|(?P<ante>ante|a\.?) ?)?"
    rf"(?:(?P<part>{_PART})(?: ?(?:to|or|–) ?(?P<to_part>{_PART}))? )?"
    r"(?:(?P<period>oe|me|1150/1350|1350/1470)"
    r"|(?P<century>[0-9]{1,2})(?:st|nd|rd|th|(?= ?c\b))(?P<unit>[ –]?(?:centur(?:y|ies)|cent|cc?)\b\.?)?"
    r"(?: (?P<era>bce?|ad|ce)\b)?"
    r"|(?P<decade>[0-9]{2,3}0)['’]?s"
    r"|(?P<year>[0-9]{3,4})(?:\?| ?\(\?\))?"
    r")(?![a-z0-9])"
)


def marked_dates(text: str) -> tuple[str, list[VagueDate]]:
    """The text in lower case with `@` for each date, and the dates; or ValueError. The 18th century is 1700–1799.

    >>> marked_dates("From the mid-17th century")
    ('from @', [VagueDate(earliest=1630, latest=1669, shown='mid 17th c.')])
    """
    text = " ".join(text.casefold().split())
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    text = _SPELT_CENTURY.sub(lambda found: _ordinal(_ORDINALS.index(found[1]) + 1), text)
    matches = list(_DATE.finditer(text))
    centuries = [found for found in matches if found["century"]]
    if "@" in text or (centuries and not centuries[-1]["unit"]):
        raise ValueError("has something that is no date")
    dates, decades = [], {int(found["decade"]) for found in matches if found["decade"]}
    for place, found in enumerate(matches):
        # In "5th–3rd c. BC" the era of the later century is the earlier one's too.
        era = next((later["era"] for later in matches[place:] if later["era"]), "")
        dates.append(_date(found, is_bc=era.startswith("b"), decades=decades))
    return _DATE.sub("@", text), dates


def _date(found: re.Match[str], is_bc: bool, decades: set[int]) -> VagueDate:
    part = found["part"] or ""
    to_part = found["to_part"] or part
    named = f"{part} ".lstrip() if part == to_part else f"{part} to {to_part} "
    if is_bc and not found["century"]:
        raise ValueError("mixes years and centuries BC")
    if found["period"]:
        if named + found["period"] not in _PERIODS:
            raise ValueError("names no known period")
        return _PERIODS[named + found["period"]]
    number = int(found["year"] or found["decade"] or found["century"])
    if found["year"]:
        date = VagueDate(number, number, ("a" if found["ante"] else "c" if found["about"] else "") + str(number))
    elif found["decade"]:
        # "1800s" may be a century or its first decade. The century allows both, but "1800s–1830s" rules it out.
        is_century = number % 100 == 0 and number < 2000 and not any(0 < other - number < 100 for other in decades)
        parts = _OF_CENTURY if is_century else _OF_DECADE
        date = VagueDate(number + parts[part][0], number + parts[to_part][1], f"{named}{number}s")
    else:
        start = -100 * number if is_bc else 100 * (number - 1)
        shown = f"{named}{_ordinal(number)} c.{' BC' if is_bc else ''}"
        date = VagueDate((start + _OF_CENTURY[part][0]) or 1, start + _OF_CENTURY[to_part][1], shown)
    if number == 0 or not date.earliest <= date.latest <= LATEST:
        raise ValueError(f'has "{found[0]}", which is no date')
    return date


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
