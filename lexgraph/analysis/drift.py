"""Which of its senses a word's vector is closest to, decade by decade (docs/prediction.md).

The senses are grouped by main category. Each group has anchors: words from its headings, and its synonyms.
A group's share grows with its anchors' cosines with the word. No date is used, so dates can check the result.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexgraph.model.dates import OLD_ENGLISH, show_year
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats

MAIN_CATEGORY_WEIGHT = 0.5
"""The weight of a word in the main category above a sense. A word of the sense's own concept has 1."""
TEMPERATURE = 0.05
"""A lead of this much in cosine multiplies a share by e."""
PRIOR_WEIGHT = 1.0
"""The weight of a pseudo-anchor of average cosine, which shrinks a group with few anchors toward the mean."""
MIN_EVIDENCE = 2.0
"""The weight of anchors below which the evidence for a share is thin."""

AnchorCosines = Mapping[str, Mapping[int, float]]
"""The cosine of a word with each anchor, in each decade that has both."""

_TOKEN = re.compile(r"[^\W\d_]{3,}")
_ENDINGS = ("", "s", "es", "d", "ed", "ing")
# Function words, and the words with which headings sort things rather than name them.
_STOP_WORDS = frozenset(
    """about according after again against all also and another any are around before being between but can
    cause characterized condition does each especially etc fact for from general has have having her
    his how instance into its kind kinds make manner miscellaneous more not off one oneself other
    others out over own part particular parts person pertaining quality relating relation some
    someone something spec specific specifically state such than that the their them there these
    thing things this those through type types under upon used various very was way what when where
    which while who with within without""".split()  # noqa: SIM905
)


class Synonym(NamedTuple):
    """A word that has a given concept."""

    code: str
    word: str
    form: str
    senses: int
    """How many senses that word has in all."""


class SenseGroup(NamedTuple):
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
        since, until = self.senses[0].since, show_year(self.last) if self.last else ""
        return since if (since, self.last) == ("OE", OLD_ENGLISH[1]) else f"{since}–{until}"

    def alive_in(self, decade: int) -> bool:
        return any(sense.first < decade + 10 and (sense.last or decade) >= decade for sense in self.senses)


def anchor_concepts(sense: Sense) -> dict[str, float]:
    """The codes whose words are anchors of a sense, with their weights: its main category and its own concept."""
    return {str(sense.concept._replace(sub=())): MAIN_CATEGORY_WEIGHT, sense.code: 1.0}


def group_senses(senses: Sequence[Sense], synonyms: Iterable[Synonym]) -> list[SenseGroup]:
    """Group a word's senses by main category, and find each group's anchors.

    A heading's word weighs 1. A synonym weighs 1 / log2(1 + its senses), as a polysemous word says less.
    """
    by_code, by_category = defaultdict(list), defaultdict(list)
    for synonym in synonyms:
        # A phrase is listed under each of its words, and its meaning is none of theirs.
        if " " not in synonym.form.split(" <")[0]:
            by_code[synonym.code].append(synonym)
    for sense in senses:
        by_category[sense.concept.main].append(sense)
    word = senses[0].word.lower()
    own = {stem + ending for stem in (word, word + word[-1]) for ending in _ENDINGS}
    own.add(word.removesuffix("e") + "ing")
    groups = []
    for _, members in sorted(by_category.items()):
        weighted = [(token, 1.0) for sense in members for token in _TOKEN.findall(sense.name.lower())]
        weighted += [
            (synonym.word, weight / math.log2(1 + synonym.senses))
            for sense in members
            for code, weight in anchor_concepts(sense).items()
            for synonym in by_code[code]
        ]
        # In this order a word that comes twice keeps its greater weight.
        anchors = {a: weight for a, weight in sorted(weighted) if a.lower() not in own and a not in _STOP_WORDS}
        groups.append(SenseGroup(sorted(members, key=lambda sense: (sense.first, sense.row)), anchors))
    return groups


class SenseShares(NamedTuple):
    """Each group's share of a word in each decade. The arrays are groups × decades."""

    groups: Sequence[SenseGroup]
    decades: Sequence[int]
    shares: Floats
    """NaN where the group has no anchor with a vector, or is the only group that has one."""
    evidence: Floats
    """The summed weight of the anchors that have a vector."""


def sense_shares(groups: Sequence[SenseGroup], decades: Sequence[int], cosines: AnchorCosines) -> SenseShares:
    """share ∝ exp(score / TEMPERATURE); score = Σ w (cos - mean cos) / (Σ w + PRIOR_WEIGHT) over a group's anchors.

    The mean is over all the word's anchors in the decade. Decades are never compared, so need no alignment.
    """
    place = {anchor: row for row, anchor in enumerate(cosines)}
    table = np.array([[found.get(d, np.nan) for d in decades] for found in cosines.values()])
    table = table.reshape(len(place), len(decades))
    present = ~np.isnan(table)
    centred = np.nan_to_num(table - np.nansum(table, axis=0) / np.maximum(present.sum(axis=0), 1))
    evidence, score = np.zeros((2, len(groups), len(decades)))
    for row, group in enumerate(groups):
        known = [anchor for anchor in group.anchors if anchor in place]
        rows, weights = [place[a] for a in known], np.array([group.anchors[a] for a in known])
        evidence[row] = weights @ present[rows]
        score[row] = weights @ centred[rows] / (evidence[row] + PRIOR_WEIGHT)
    placed = (evidence > 0) & ((evidence > 0).sum(axis=0) > 1)
    odds = np.where(placed, np.exp(score / TEMPERATURE), np.nan)
    return SenseShares(groups, decades, odds / np.nansum(odds, axis=0), evidence)
