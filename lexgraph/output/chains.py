"""A path through a word's senses, as an answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, get_args

from lexgraph.output.drawn import Drawn, saved
from lexgraph.records.chains import Link, outline
from lexgraph.records.choices import choose

if TYPE_CHECKING:
    import networkx as nx

    from lexgraph.output.figures import Picture

Panels = Literal["both", "map", "timeline"]

COLUMNS = (
    "sense",
    "code",
    "first",
    "parent",
    "distance",
    "pos",
    "date",
    "last",
    "form",
    "row",
    "parent_code",
    "parent_row",
)


def chain_row(link: Link) -> tuple[Any, ...]:
    sense, parent, distance = link
    name, code, row = (parent.name, parent.code, parent.row) if parent else (None, None, None)
    return (
        sense.name,
        sense.code,
        sense.first,
        name,
        distance,
        sense.pos,
        sense.date,
        sense.last,
        sense.form,
        sense.row,
        code,
        row,
    )


@dataclass(repr=False, kw_only=True)
class Chain(Drawn):
    """One row for each sense, in the order that the path reaches them."""

    links: Sequence[Link]
    model: str | None
    """The model whose predicted path this is, or None for the historical chain."""
    cost: float
    spanning_cost: float
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def word(self) -> str:
        return self.links[0].sense.word

    def outline(self) -> Iterator[tuple[str, Link]]:
        return outline(self.links)

    def remarks(self) -> list[str]:
        return self.notes

    def plot(self, file: str | PathLike[str] | None = None, *, panels: Panels = "both") -> "Picture":
        """The senses on a map with the path, above their timeline. Saved to any .svg, .png or .pdf named."""
        return saved(self._picture(choose("panel", panels, get_args(Panels))), file)

    def _picture(self, panels: Panels = "map") -> "Picture":
        from lexgraph.output.sense_map import chain_picture

        return chain_picture(self.title, self.source, self.links, panels)

    def to_networkx(self) -> "nx.DiGraph":
        """Senses by name, with an edge from each to those that extend it. Weight is similarity."""
        import networkx as nx

        graph = nx.DiGraph(name=self.title, dataset=self.source)
        for sense, _, _ in self.links:
            # networkx's writers take no None, so a current sense has no `last`.
            values = {**sense._asdict(), "pos": sense.pos}
            graph.add_node(sense.name, **{key: value for key, value in values.items() if value is not None})
        for sense, parent, distance in self.links:
            if parent and distance is not None:
                graph.add_edge(parent.name, sense.name, distance=distance, weight=math.exp(-distance))
        return graph
