"""Parts of speech, which dictionaries and the vectors' taggers name differently."""

import re
from collections.abc import Collection
from typing import NamedTuple


class _WordClass(NamedTuple):
    names: str
    """What people and tag sets call the whole class."""
    kinds: str = ""
    """A pattern for the narrower tags in it: the thesaurus's, the Penn Treebank's and CLAWS's, which COHA uses."""


_CLASSES = (
    _WordClass("n noun nouns nn sb subst substantive", r"nn[a-z]?[a-z]?[12]?|npl|nm|nf"),
    _WordClass("v verb verbs vb vv", r"v[tirmp]|vrefl|v[vbdh][0dgimnprz]?k?"),
    _WordClass("aj adj adjective adjectives jj a", r"jj[rst]"),
    _WordClass("av adv adverb adverbs rb rr", r"rb[rs]|rr[qrt]v?"),
    _WordClass("p prep adp preposition prepositions ii"),
    _WordClass("cj conj conjunction conjunctions", r"cc|cs|cconj|sconj"),
    _WordClass("in int interj intj interjection interjections uh"),
    _WordClass("ph phr phrase phrases"),
    _WordClass("pron pronoun pronouns"),
)
_KINDS_OF_VERB = {
    "vt": "vtr vtrans vbtr verbtr verbtrans verbtransitive transitiveverb",
    "vi": "vintr vintrans vbintr verbintr verbintrans verbintransitive intransitiveverb",
    "vrefl": "verbrefl verbreflexive reflexiveverb",
}
_SHORT_NAMES = {name: short for short, names in _KINDS_OF_VERB.items() for name in names.split()}


def _key(pos: str) -> str:
    bare = re.sub(r"[\s.,()]+", "", pos.casefold()) or pos
    return _SHORT_NAMES.get(bare, bare)


def tidy_pos(pos: str) -> str:
    """One spelling for a part of speech, so that `n` and `n.` are the same concept's.

    >>> [tidy_pos(pos) for pos in ("N.", "v.t.", "transitive verb", "v. refl")]
    ['n', 'vt', 'vt', 'v. refl']
    """
    key = _key(pos)
    return "v. refl" if key == "vrefl" else key


def is_pos(text: str) -> bool:
    """Whether the text names a part of speech."""
    return any(_is_in(_key(text), word_class) for word_class in _CLASSES)


def _is_in(key: str, word_class: _WordClass) -> bool:
    return key in word_class.names.split() or bool(key and re.fullmatch(word_class.kinds, key))


def matching(pos: str, present: Collection[str]) -> list[str]:
    """Those of the tags present that a user's name for a part of speech means.

    >>> matching("verb", ["n", "vi", "vt"]), matching("V.T.", ["n", "vi", "vt"]), matching("n", ["ADJ", "NOUN"])
    (['vi', 'vt'], ['vt'], ['NOUN'])
    """
    wanted = _key(pos)
    for word_class in _CLASSES:
        if wanted in word_class.names.split():
            return sorted(tag for tag in present if _is_in(_key(tag), word_class))
    return sorted(tag for tag in present if _key(tag) == wanted)
