"""Stray tags and entities in text that is otherwise plain."""

import html
import re
from collections import Counter

_TAG = re.compile(r"""</?([A-Za-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>""")
_ENTITY = re.compile(r"&#?\w{1,30};")
_DOCUMENT = re.compile(r"<(?:\?xml|!DOCTYPE|(?:html|script|style|teiHeader)[\s>])", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:<[^<>]{0,1000}|&#?\w{0,30})\Z")
_WITHIN_WORDS = {"i", "b", "u", "em", "strong", "span", "hi", "sc", "sup", "sub"}


def without_markup(text: str, removed: Counter[str]) -> str:
    """Take out tags, counting them by name in `removed`, and spell out entities such as `&amp;`.

    A whole document raises ValueError, since what stands between its tags is not all text.

    >>> without_markup("<p>Salt &amp; <i>p</i>epper</p>", Counter())
    ' Salt & pepper '
    """
    if found := _DOCUMENT.search(text):
        raise ValueError(f'holds "{found[0].strip()}", but is not one TEI document. Save it as plain text or as TEI.')

    def remove(tag: re.Match[str]) -> str:
        removed[tag[1]] += 1
        return "" if tag[1].lower() in _WITHIN_WORDS else " "

    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(remove, text))


def split_unfinished(block: str) -> tuple[str, str]:
    """Part a block of a file from any tag or entity that may go on in the next."""
    found = _UNFINISHED.search(block, max(0, len(block) - 1001))
    return (block[: found.start()], found[0]) if found else (block, "")
