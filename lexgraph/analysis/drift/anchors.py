"""A word's senses in groups, each with the words that stand for it. No date plays a part in the choice."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexgraph.notation.dates import OLD_ENGLISH
from lexgraph.records.senses import Sense

OF_MAIN_CATEGORY = 0.5
"""What a word of a sense's main category counts for, beside one of its very concept."""

_TOKEN = re.compile(r"[^\W\d_]{3,}")
_ENDINGS = ("", "s", "es", "d", "ed", "ing")
# Function words, and the words with which headings sort things rather than name them.
_EMPTY = frozenset(
    """about according after again against all also and another any are around before being between but can
    cause characterized condition does each especially etc fact for from general has have having her
    his how instance into its kind kinds make manner miscellaneous more not off one oneself other
    others out over own part particular parts person pertaining quality relating relation some
    someone something spec specific specifically state such than that the their them there these
    thing things this those through type types under upon used various very was way what when where
    which while who with within without""".split()  # noqa: SIM905
)


class Fellow(NamedTuple):
    """Another word's sense of a concept."""

    code: str
    word: str
    form: str
    senses: int
    """How many senses that word has in all."""


class Group(NamedTuple):
    """A word's senses in one main category, of any part of speech."""

    senses: list[Sense]
    """Earliest first."""
    anchors: dict[str, float]
    """The words that stand for it, with their weights."""

    @property
    def name(self) -> str:
        return self.senses[0].name

    @property
    def first(self) -> int:
        return self.senses[0].first

    @property
    def last(self) -> int | None:
        ends = [sense.last for sense in self.senses if sense.last is not None]
        return max(ends) if len(ends) == len(self.senses) else None

    @property
    def date(self) -> str:
        if len(self.senses) == 1:
            return re.sub(r"^\((.*)\)$", r"\1", self.senses[0].date)
        since = self.senses[0].since
        return since if (since, self.last) == ("OE", OLD_ENGLISH[1]) else f"{since}–{self.last or ''}"

    def alive_in(self, decade: int) -> bool:
        return any(sense.first < decade + 10 and (sense.last or decade) >= decade for sense in self.senses)


def concepts_around(sense: Sense) -> dict[str, float]:
    """The codes whose words stand for a sense, with what they count for."""
    return {str(sense.concept._replace(sub=())): OF_MAIN_CATEGORY, sense.code: 1.0}


def groups_of(senses: Sequence[Sense], fellows: Iterable[Fellow]) -> list[Group]:
    """A heading's word weighs 1, and a fellow word 1 / log2(1 + its senses): with many, it points at none."""
    by_code, by_category = defaultdict(list), defaultdict(list)
    for fellow in fellows:
        # A phrase is listed under each of its words, and its meaning is none of theirs.
        if " " not in fellow.form.split(" <")[0]:
            by_code[fellow.code].append(fellow)
    for sense in senses:
        by_category[sense.concept.main].append(sense)
    word = senses[0].word.lower()
    own = {stem + ending for stem in (word, word + word[-1]) for ending in _ENDINGS}
    own.add(word.removesuffix("e") + "ing")
    groups = []
    for _, members in sorted(by_category.items()):
        weighted = [(token, 1.0) for sense in members for token in _TOKEN.findall(sense.name.lower())]
        weighted += [
            (fellow.word, worth / math.log2(1 + fellow.senses))
            for sense in members
            for code, worth in concepts_around(sense).items()
            for fellow in by_code[code]
        ]
        # In this order a word that comes twice keeps its greater weight.
        anchors = {a: weight for a, weight in sorted(weighted) if a.lower() not in own and a not in _EMPTY}
        groups.append(Group(sorted(members, key=lambda sense: (sense.first, sense.row)), anchors))
    return groups
