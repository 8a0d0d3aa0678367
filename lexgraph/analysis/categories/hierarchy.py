"""How subordinate each word of a category is (Xu, Stellar & Xu 2021, Appendix D.2)."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

Lookup = Callable[[str], list[str]]


class Rung(NamedTuple):
    depth: int
    parent: str | None
    """The listed word above it. None directly under the root."""


def hierarchy(words: Iterable[str], root: str, senses: Lookup, hypernyms: Lookup) -> dict[str, Rung]:
    """Place each word by its first sense under the root synset, whose depth is 1.

    Its parent is the nearest ancestor that is another listed word's sense. Of words that share a sense, the
    first listed stands as the parent. A word with no sense under the root has no place.
    """

    @cache
    def ancestors(synset: str) -> list[str]:
        found = [synset]
        for below in found:
            found += [above for above in hypernyms(below) if above not in found]
        return found[1:]

    chosen = {}
    for word in words:
        if sense := next((s for s in senses(word) if s == root or root in ancestors(s)), None):
            chosen[word] = sense
    named = {sense: word for word, sense in reversed(chosen.items())}
    rungs = {root: Rung(1, None)}
    # A synset has more ancestors than any of its ancestors has, so parents come first.
    for sense in sorted(named.keys() - {root}, key=lambda synset: len(ancestors(synset))):
        above = next(synset for synset in ancestors(sense) if synset in rungs)
        rungs[sense] = Rung(rungs[above].depth + 1, None if above == root else named[above])
    return {word: rungs[sense] for word, sense in chosen.items()}
