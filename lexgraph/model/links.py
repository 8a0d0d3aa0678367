"""The links of a chain: which sense extends which, how surely, and on whose word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lexgraph.model.senses import Sense

_NUMBER = re.compile(r"(?: \([0-9]+\))+$")

DOUBTFUL_BELOW = 0.5
"""A link is doubtful if it is more likely wrong than right."""


class Alternative(NamedTuple):
    """Another sense that might be the parent."""

    sense: Sense
    probability: float | None = None


class Link(NamedTuple):
    """A sense, and the sense that it extends. A root extends none."""

    sense: Sense
    parent: Sense | None = None
    distance: float | None = None
    """To the parent: in the taxonomy or, for senses with no code, in wording."""
    probability: float | None = None
    """That the sense extends this parent, or one nearly identical to it. The paper's rule gives none, and
    nor does a sense that only a quotation dates."""
    tied: int | None = None
    """How many other senses would do as well: as near by the paper's rule, or nearly identical to the parent."""
    alternatives: tuple[Alternative, ...] = ()
    """The runners-up, the likeliest first."""
    chosen: bool = False
    """Whether the user set or cut this link."""
    note: str | None = None
    """The user's reason."""

    @property
    def shares_nothing(self) -> bool:
        """Whether the paper's rule gave it a parent that it has nothing in common with."""
        return self.probability is None and self.tied is not None and (self.distance or 0) >= 1

    @property
    def doubtful(self) -> bool:
        """Whether it is unlikely, or a tie-break, or leads to a sense that only a quotation dates."""
        if self.parent is None or self.chosen:
            return False
        if self.probability is None:
            return bool(self.tied or self.sense.quoted) or self.shares_nothing
        return self.probability < DOUBTFUL_BELOW or bool(self.sense.quoted)

    def edge_properties(self) -> dict[str, Any]:
        """What its EXTENDS edge holds. Rounding keeps that the same on every machine."""
        values = {
            "distance": self.distance if self.sense.code or self.distance is None else round(self.distance, 3),
            "probability": None if self.probability is None else round(self.probability, 3),
            "doubtful": self.doubtful,
            "browser_caption": "?" if self.doubtful else None,
            "tied": self.tied,
            "chosen": self.chosen or None,
            "note": self.note,
        }
        return {key: value for key, value in values.items() if value is not None}


class SenseKey(NamedTuple):
    """What a sense is found by after a reload, when its row may have moved."""

    name: str
    code: str
    form: str
    date: str
    etymology: str

    @classmethod
    def of(cls, sense: Sense) -> SenseKey:
        return cls(sense.name, sense.code, sense.form, sense.date, sense.etymology or "")

    def among(self, senses: Sequence[Sense]) -> Sense | None:
        """The sense itself, or the only one that differs from it in its date, its wording or its code alone."""
        # Senses of one name are numbered by row, so the number may have moved too.
        wanted = self._replace(name=_NUMBER.sub("", self.name))
        keys = [SenseKey.of(sense)._replace(name=_NUMBER.sub("", sense.name)) for sense in senses]
        if same := [sense for sense, key in zip(senses, keys, strict=True) if key == wanted]:
            return next((sense for sense in same if sense.name == self.name), same[0])
        # With no code, a date is all that a reworded sense would share with it, which is too little.
        for field in ("date", "name", "code") if self.code else ("date", "etymology"):
            blank = {field: ""}
            alike = [
                s for s, key in zip(senses, keys, strict=True) if key._replace(**blank) == wanted._replace(**blank)
            ]
            if len(alike) == 1:
                return alike[0]
        return None


class ChosenLink(NamedTuple):
    """A user's decision on the parent of a sense."""

    word: str
    sense: SenseKey
    parent: SenseKey | None
    """None cuts the link."""
    note: str | None = None

    def among(self, senses: Sequence[Sense]) -> Link | None:
        """The link that it makes, if the senses include its own."""
        sense, parent = self.sense.among(senses), self.parent.among(senses) if self.parent else None
        if sense is None or (self.parent and parent is None):
            return None
        return Link(sense, parent, chosen=True, note=self.note)


def show_probability(probability: float) -> str:
    """Two places, rounded down, so that a doubtful link never shows 0.50 and a merely likely one never 1.00.

    >>> show_probability(0.497), show_probability(0.999), show_probability(1.0)
    ('0.49', '0.99', '1.00')
    """
    return f"{int(round(probability, 9) * 100 + 1e-9) / 100:.2f}"


def outline(links: Iterable[Link]) -> Iterator[tuple[str, Link]]:
    """The links depth first, each with the lines that draw its place in the tree. A doubtful link's are dotted."""
    children: dict[int | None, list[Link]] = defaultdict(list)
    for link in links:
        children[link.parent.row if link.parent and not link.shares_nothing else None].append(link)
    homonyms = list(dict.fromkeys(root.sense.etymology for root in children[None]))
    roots = sorted(children[None], key=lambda root: homonyms.index(root.sense.etymology))
    stack = [("", "", root) for root in reversed(roots)]
    while stack:
        guide, below, link = stack.pop()
        yield guide, link
        for from_last, child in enumerate(reversed(children[link.sense.row])):
            branch = ("├" if from_last else "└") + ("┄" if child.doubtful else " ")
            stack.append((below + branch, below + ("│ " if from_last else "  "), child))


def lineage(links: Iterable[Link], sense: Sense) -> list[Link]:
    """The links from a sense's root down to the sense."""
    by_row = {link.sense.row: link for link in links}
    path = [by_row[sense.row]]
    while (parent := path[-1].parent) and not path[-1].shares_nothing:
        path.append(by_row[parent.row])
    return path[::-1]
