"""The word that a per-word sheet is named after."""

import re

from lexgraph.model.codes import is_pos

_COPY_MARK = re.compile(r"^Copy of |\s*\([0-9]+\)$|(?: - Copy| copy [0-9]+)$")
_SQUARE_TAG = re.compile(r"^\[[^\]]*\]|\[[^\]]*\]$")
_ROUND_TAG = re.compile(r"^\(([^)]*)\)|\(([^)]*)\)$")
_ENDING = re.compile(r"[_.](?:n|nn|noun|v|vb|vi|vt|verb|aj|adj|av|adv)$", re.IGNORECASE)


def word_of_sheet(stem: str) -> str:
    """A file's name less any tag, part of speech or mark of a copy.

    >>> {word_of_sheet(stem) for stem in ("loom", "[n] loom", "loom (v.)", "loom_n", "loom (2)")}
    {'loom'}
    """
    word = _SQUARE_TAG.sub("", _COPY_MARK.sub("", stem)).strip(" _")
    word = _ROUND_TAG.sub(lambda tag: "" if is_pos(tag[1] or tag[2] or "") else tag[0], word)
    return _ENDING.sub("", word).strip(" _") or stem
