"""Concept codes and parts of speech. `03.13.04.04|04.03.02 n` is main tiers, sub-tiers and a part of speech."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

_MOST_TIERS = 32
TOP_TIERS = {1: "The world", 2: "The mind", 3: "Society"}

_TIERS = r"[0-9]{1,6}(?:\.[0-9]{1,6})*"
_CODE = re.compile(rf"({_TIERS})\.?(?:\s*\|\s*({_TIERS})\.?)?\s*([^\W\d_](?:[^\W\d_]|\. ?){{0,19}})?")

# The names of each word class, and a pattern for its narrower tags in the thesaurus, the Penn Treebank and CLAWS.
_CLASSES = {
    "n noun nouns nn sb subst substantive": r"nn[a-z]?[a-z]?[12]?|npl|nm|nf",
    "v verb verbs vb vv": r"v[tirmp]|vrefl|v[vbdh][0dgimnprz]?k?",
    "aj adj adjective adjectives jj a": r"jj[rst]",
    "av adv adverb adverbs rb rr": r"rb[rs]|rr[qrt]v?",
    "p prep adp preposition prepositions ii": "",
    "cj conj conjunction conjunctions": r"cc|cs|cconj|sconj",
    "in int interj intj interjection interjections uh": "",
    "ph phr phrase phrases": "",
    "pron pronoun pronouns": "",
}
_KINDS_OF_VERB = {
    "vt": "vtr vtrans vbtr verbtr verbtrans verbtransitive transitiveverb",
    "vi": "vintr vintrans vbintr verbintr verbintrans verbintransitive intransitiveverb",
    "vrefl": "verbrefl verbreflexive reflexiveverb",
}
_SHORT_NAMES = {name: short for short, names in _KINDS_OF_VERB.items() for name in names.split()}


class Code(NamedTuple):
    main: tuple[int, ...]
    sub: tuple[int, ...] = ()
    pos: str = ""

    @property
    def tiers(self) -> tuple[int, ...]:
        return self.main + self.sub

    @property
    def parent(self) -> Code | None:
        """The code less its last tier."""
        if self.sub:
            return Code(self.main, self.sub[:-1], self.pos)
        return Code(self.main[:-1], (), self.pos) if len(self.main) > 1 else None

    def __str__(self) -> str:
        tiers = "|".join(".".join([f"{tier:02}" for tier in part]) for part in (self.main, self.sub) if part)
        return f"{tiers} {self.pos}" if self.pos else tiers


@lru_cache(maxsize=1 << 19)
def parse_code(text: str) -> Code:
    """Read a code, or raise ValueError with the cause.

    >>> parse_code("03.13|04 n")
    Code(main=(3, 13), sub=(4,), pos='n')
    """
    found = _CODE.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError(f'"{text[:80]}" is no concept code; write one such as 03.13.04 n or 03.13.04|02.01 vt')
    main, sub = (tuple(map(int, part.split("."))) if part else () for part in (found[1], found[2]))
    if len(main) + len(sub) > _MOST_TIERS:
        raise ValueError(f'the code "{text[:80]}" has more than {_MOST_TIERS} tiers')
    return Code(main, sub, (found[3] or "").lower())


def _pos_key(pos: str) -> str:
    bare = re.sub(r"[\s.,()]+", "", pos.casefold()) or pos
    return _SHORT_NAMES.get(bare, bare)


def normalise_pos(pos: str) -> str:
    """One spelling for a part of speech, so that `n` and `n.` are the same concept's.

    >>> [normalise_pos(pos) for pos in ("N.", "v.t.", "transitive verb", "v. refl")]
    ['n', 'vt', 'vt', 'v. refl']
    """
    key = _pos_key(pos)
    return "v. refl" if key == "vrefl" else key


@lru_cache(maxsize=256)
def word_class(pos: str) -> str:
    """One spelling for a dictionary's part of speech: the thesaurus's tag where it has one.

    >>> [word_class(pos) for pos in ("Noun", "adj.", "v.t.", "Proper noun")]
    ['n', 'aj', 'vt', 'proper noun']
    """
    key = _pos_key(pos)
    if key in _KINDS_OF_VERB:
        return normalise_pos(key)
    return next((names.split()[0] for names in _CLASSES if key in names.split()), pos.casefold())


def is_pos(text: str) -> bool:
    """Whether the text names a part of speech."""
    return any(_is_in(_pos_key(text), names) for names in _CLASSES)


def _is_in(key: str, names: str) -> bool:
    return key in names.split() or bool(key and re.fullmatch(_CLASSES[names], key))


def matching_pos(pos: str, present: Collection[str]) -> list[str]:
    """The tags in `present` that match a user's name for a part of speech.

    >>> matching_pos("verb", ["n", "vi", "vt"]), matching_pos("V.T.", ["n", "vi", "vt"])
    (['vi', 'vt'], ['vt'])
    >>> matching_pos("n", ["ADJ", "NOUN"])
    ['NOUN']
    """
    wanted = _pos_key(pos)
    for names in _CLASSES:
        if wanted in names.split():
            return sorted(tag for tag in present if _is_in(_pos_key(tag), names))
    return sorted(tag for tag in present if _pos_key(tag) == wanted)
