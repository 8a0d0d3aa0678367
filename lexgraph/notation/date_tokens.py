"""The pieces of a date. Every character belongs to one, or the date is refused."""

import re
from collections.abc import Iterator

_LETTER = r"[^\W\d_]"
_ERA = rf"(?:B\.?\s?C\.?(?:E\.?)?|A\.?\s?D\.?|C\.?E\.?)(?!{_LETTER})"
_PREFIX = r"(?:ante|before|by|a|circa|ca|c|about|around|approx)\.?|[~<]"
_DASH = r"[-‐‑‒–—―−]"

# The first kind that matches is taken.
_TOKEN = re.compile(
    rf"""(?P<count>\(\s*[0-9]{{1,2}}\s*\))
      | (?P<period>(?:[el]?OE|O\.E\.|Old\ English|ME|M\.E\.|Middle\ English)(?!{_LETTER}))
      | (?P<year>
          \??(?P<prefix>{_PREFIX})?\s*(?P<era_before>{_ERA})?\s*
          (?P<number>[0-9]+)(?:(?P<decade>['’]?s\b)|[/x×](?P<until>[0-9]+)|\.0\b)?
          (?:\s*(?P<era_after>{_ERA}))?(?:\?|\s*\(\?\))?)
      | (?P<dash>{_DASH}+>?|→|…|\.\.+|(?:up\ to|to|until|till|through)\b)
      | (?P<plus>\+)
      | (?P<since>(?:since|from)\b)
      | (?P<onwards>(?:onwards?|on|ff)\b)
      | (?P<present>(?:(?:the\ )?present(?:[ -]day)?|pres|today|date|(?:still\ )?(?:current|in\ use)|ongoing)\b)
      | (?P<obsolete>†|\??(?:obs|obsol|obsolete)\b)
      | (?P<comma>[,;&]|and\b)
      | (?P<word>\??{_LETTER}+(?:['’]s?|-(?![ac][0-9]){_LETTER}+)*)
      | (?P<punctuation>[.:/()\[\]])
      | (?P<unknown>\S)""",
    re.VERBOSE | re.IGNORECASE,
)

Token = re.Match[str]
"""Its `lastgroup` is its kind."""


def tokens(text: str) -> Iterator[Token]:
    """
    >>> [token.lastgroup for token in tokens("c1400– dial.")]
    ['year', 'dash', 'word', 'punctuation']
    """
    position = 0
    while position < len(text):
        if not text[position].isspace() and (token := _TOKEN.match(text, position)):
            yield token
            position = token.end()
        else:
            position += 1


def era_of(year: Token) -> str:
    """A year's era, "BC" or "AD", or "" if it names none."""
    era = year["era_before"] or year["era_after"]
    if not era:
        return ""
    return "BC" if era[0] in "Bb" else "AD"


def prefix_of(year: Token) -> str:
    """The thesaurus's letter for a year's prefix: "a" for before, "c" for about, or ""."""
    prefix = (year["prefix"] or "").lower().rstrip(".")
    if not prefix:
        return ""
    return "a" if prefix in ("a", "ante", "before", "by", "<") else "c"
