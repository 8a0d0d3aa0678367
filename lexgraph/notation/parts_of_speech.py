"""Parts of speech, which the thesaurus and the vectors' taggers name differently."""

from collections.abc import Collection

_ALIKE = (
    {"n", "noun", "nn"},
    {"v", "verb", "vb", "vt", "vi", "vr", "vm", "vp", "v. refl"},
    {"aj", "adj", "adjective", "jj"},
    {"av", "adv", "adverb", "rb"},
    {"p", "adp", "preposition"},
    {"cj", "conj", "conjunction"},
    {"in", "interjection"},
    {"ph", "phrase"},
)
_KINDS_OF_VERB = {"vt", "vi", "vr", "vm", "vp", "v. refl"}


def matching(pos: str, present: Collection[str]) -> list[str]:
    """Those of the tags present that a user's name for a part of speech means.

    >>> matching("verb", ["n", "vi", "vt"]), matching("VT", ["n", "vi", "vt"]), matching("n", ["ADJ", "NOUN"])
    (['vi', 'vt'], ['vt'], ['NOUN'])
    """
    wanted = pos.strip().casefold()
    names = {wanted} if wanted in _KINDS_OF_VERB else next((alike for alike in _ALIKE if wanted in alike), {wanted})
    return sorted(tag for tag in present if tag.casefold() in names)
