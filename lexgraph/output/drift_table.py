"""A word's leaning toward its senses, as rows and notes."""

from collections.abc import Iterator
from typing import Any

from lexgraph.analysis.drift import MIN_EVIDENCE, AnchorCosines, SenseShares
from lexgraph.output.answer import Answer
from lexgraph.output.drift import Shares, peak

_COLUMNS = (
    "decade",
    "sense",
    "share",
    "code",
    "senses",
    "date",
    "first",
    "last",
    "alive",
    "evidence",
    "thin",
    "anchors",
)
_NAMED_ANCHORS = 5


def shares_table(title: str, leaning: SenseShares, cosines: AnchorCosines) -> Shares:
    shares = Shares(title, _COLUMNS, list(_rows(leaning, cosines)), decades=leaning.decades)
    shares.notes = _notes(shares, leaning)
    if peaks := [peak(course) for course in shares.leading()]:
        rows = [(row["sense"], row["decade"], row["anchors"]) for row in peaks]
        shares.more.append(Answer("Anchors: the words that stand for each", ("sense", "peak", "nearest then"), rows))
    return shares


def _rows(leaning: SenseShares, cosines: AnchorCosines) -> Iterator[tuple[Any, ...]]:
    for decade, shares, evidence in zip(
        leaning.decades, leaning.shares.T.tolist(), leaning.evidence.T.tolist(), strict=True
    ):
        placed = [found for found in zip(shares, evidence, leaning.groups, strict=True) if found[0] > 0]
        for share, weight, group in sorted(placed, key=lambda found: -found[0]):
            near = sorted((-cosines[a][decade], a) for a in group.anchors if decade in cosines.get(a, ()))
            yield (
                *(decade, group.name, share, group.senses[0].code, len(group.senses)),
                *(group.date, group.first, group.last, group.alive_in(decade)),
                *(weight, weight < MIN_EVIDENCE, [anchor for _, anchor in near[:_NAMED_ANCHORS]]),
            )


def _notes(shares: Shares, leaning: SenseShares) -> list[str]:
    if len(leaning.groups) == 1:
        return ["All its senses lie in one main category, so there is nothing to tell apart."]
    if not shares.rows:
        return ["The evidence is too thin: fewer than two groups of its senses have an anchor with a vector."]
    notes = ["A share is a leaning of the word's vector, not a count of uses. (+n): further senses in the group."]
    if thin := sum(shares["thin"]):
        notes.append(
            "The evidence is too thin to rely on: " * (2 * thin > len(shares))
            + f"{thin:,} of {len(shares):,} shares rest on very few anchors. They are marked thin, or ?."
        )
    placed = set(shares["sense"])
    if unplaced := [group.name for group in leaning.groups if group.name not in placed]:
        named = "; ".join(unplaced[:3]) + "; …" * (len(unplaced) > 3)
        notes.append(f"{len(unplaced)} of {len(leaning.groups)} groups have no anchor with a vector: {named}")
    return notes
