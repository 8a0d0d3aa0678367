"""Senses' captions in Neo4j Browser, which can show a stored property in a circle but cannot compute one."""

import re
from collections.abc import Sequence

from lexgraph.model.senses import Sense, UndatedSense, by_homonym

ROOT_MARK = "★"
_LONGEST = 36
"""What a circle of browser.grass holds."""
_ASIDES = re.compile(r"\([^()]*\)|,? etc\.|\.$")
_LONG_ALTERNATIVES = re.compile(r"(?<=\w{4})/(?=\w{4})")
_LOOSE_END = re.compile(r"(?:\W|\b(?:a|an|and|by|for|in|of|on|or|the|to|with))+$")


def captions(senses: Sequence[Sense | UndatedSense]) -> list[str]:
    """A short caption for each of one word's senses, no two alike. A sense that no other surely precedes has a star.

    >>> face = Sense("face", "Face", "face", "01.02 n", "c1290–", 1290, None, 1)
    >>> look = Sense("face", "See › look up (of people)", "face", "01.09|11 vi", "a1300–", 1300, None, 2)
    >>> captions([face, look, look._replace(row=3)])
    ['★ c1290 Face', 'a1300 See: look up', 'a1300 See: look up #3']
    """
    roots = set()
    for homonym in by_homonym(sense for sense in senses if isinstance(sense, Sense)):
        oldest_by = min(sense.arose_by for sense in homonym)
        roots |= {sense.row for sense in homonym if sense.first <= oldest_by}
    found: dict[str, None] = {}
    for sense in senses:
        year = sense.since if isinstance(sense, Sense) else "undated"
        start = f"{ROOT_MARK} {year}" if sense.row in roots else year
        room, number = _LONGEST - len(start) - 1, f" #{sense.row}"
        caption = f"{start} {_gist(sense.name, room)}"
        if caption in found:
            caption = f"{start} {_gist(sense.name, room - len(number))}{number}"
        while caption in found:
            caption += "′"
        found[caption] = None
    return list(found)


def _gist(name: str, most: int) -> str:
    """The first and the last of a concept's headings, or the start of a definition."""
    head, *below = (" ".join(_ASIDES.sub("", part[:300]).split()) or part for part in name.split(" › "))
    # Browser breaks lines only at spaces.
    return _shorten(_LONG_ALTERNATIVES.sub("/ ", f"{head}: {below[-1]}" if below else head), most)


def _shorten(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    whole_words = _LOOSE_END.sub("", text[:most].rpartition(" ")[0])
    return f"{whole_words or text[: most - 1]}…"
