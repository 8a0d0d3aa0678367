"""A sense's form, as the thesaurus writes it: `/` parts alternatives, `( )` is optional, and `<` gives an etymon."""

import re

from lexgraph.model.senses import Sense

_OPTIONAL = re.compile(r"\([^()]*\)")
_BETWEEN_WORDS = re.compile(r"[\s\-‐‑–(),/]+")


def is_phrase(sense: Sense) -> bool:
    """Whether the headword has this sense only as part of a longer expression: a phrase or a hyphenated compound.

    An etymon, an optional part, another spelling or the hyphen of an affix does not make a phrase. Nor does a
    space that the headword itself has.

    >>> def form(word, text):
    ...     return Sense(word, "", text, "", "1500", 1500, None, 1)
    >>> [is_phrase(form("game", text)) for text in ("make game of", "war-game", "(the) game", "game < gamen")]
    [True, True, False, False]
    >>> is_phrase(form("pick", "pick (up)")), is_phrase(form("up", "pick (up)"))
    (False, True)
    """
    if sense.form == sense.word:
        return False
    headword = _words(sense.word)
    required = _OPTIONAL.sub("", sense.form.partition("<")[0])
    for alternative in map(_words, required.split("/")):
        if len(alternative) > len(headword) and "".join(alternative) != "".join(headword):
            return True
    # "pick (up)" is listed under "up" too, which cannot have the sense by itself.
    optional = _words(" ".join(_OPTIONAL.findall(sense.form)))
    return set(headword) <= set(optional) and not set(headword) <= set(_words(required))


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.casefold()) if word]
