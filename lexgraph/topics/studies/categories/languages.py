"""Telling French vectors from English ones. They share many words, so the wrong ones would still answer."""

from collections.abc import Collection

from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Category, Dataset, Language
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.spaces import space_of


def language_of(
    snapshot: Snapshot, vectors: Dataset, asked: Language | None, english: Category | None, french: Category | None
) -> Language:
    """The language asked for, if the vectors can be of it; unasked, that of the better-covered list.

    English vectors hold French's `passion` and `surprise`, but few of its words with accents.
    """
    if french is None:
        return asked or "english"
    listed = [*french.members, *(english.members if english else ())]
    present = set(space_of(snapshot, vectors, vectors.decades[-1], listed).words)
    found = present & french.members.keys()
    can_be_french = bool(found) and 3 * _accented(found) >= _accented(french.members)
    french_share = len(found) / len(french.members)
    english_share = len(present & english.members.keys()) / len(english.members) if english else 0
    if asked == "french" and not can_be_french:
        raise LexgraphError(
            f"{vectors.name} does not seem to be French: of the {len(french.members)} French emotion "
            f"words it has {len(found)}, hardly any with accents. Name French vectors with --dataset."
        )
    if asked == "english" and can_be_french and french_share > 2 * english_share and english:
        raise LexgraphError(
            f"{vectors.name} seems to be French: it has {french_share:.0%} of the French emotion words and "
            f"{english_share:.0%} of the English list. Name English vectors with --dataset."
        )
    return asked or ("french" if can_be_french and french_share > english_share else "english")


def _accented(words: Collection[str]) -> float:
    return sum(not word.isascii() for word in words) / len(words)
