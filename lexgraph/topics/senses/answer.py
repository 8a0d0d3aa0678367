"""`Chain`, the answer that holds a word's links: as rows, as a tree in the terminal, and for networkx."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from textwrap import shorten
from typing import TYPE_CHECKING, Any, Literal, get_args

from lexgraph.model.choices import choose
from lexgraph.model.dates import without_brackets
from lexgraph.model.links import DOUBTFUL_BELOW, Alternative, Link, outline, show_probability
from lexgraph.model.senses import Sense, truncation_notes
from lexgraph.model.text import counted
from lexgraph.output.answer import Line
from lexgraph.output.figures import Picture, Plottable

if TYPE_CHECKING:
    import networkx as nx

    from lexgraph.analysis.chains import PaperFigures

Panels = Literal["tree", "map", "timeline", "both"]

COLUMNS = (
    *("sense", "code", "first", "parent", "distance", "pos", "date", "last", "form", "row", "parent_code"),
    *("parent_row", "probability", "tied", "alternatives", "doubtful", "chosen", "note", "etymology", "quotation"),
)
_LONGEST_NAME = 90
_MOST_SCORED = 1_000


@dataclass(repr=False, kw_only=True)
class Chain(Plottable):
    """A word's senses and their parents: oldest first, or in the order that a model's path reaches them."""

    links: Sequence[Link]
    model: str | None
    """The model whose predicted path this is, or None for a historical chain."""
    is_trace: bool
    """Whether it is only the way from a root to one sense."""
    paper: Callable[[], PaperFigures]
    """Computes the paper's cost and scores, once. That takes time and memory by the square of the senses."""

    @property
    def cost(self) -> float:
        """The sum of the distances along the model's path, or else along the paper's historical chain."""
        return self.paper().cost

    @property
    def spanning_cost(self) -> float:
        """The cost of the minimum spanning tree."""
        return self.paper().spanning_cost

    @property
    def scores(self) -> dict[str, float]:
        """Each model's log likelihood ratio of the recorded history, against chance."""
        return self.paper().scores

    @property
    def has_evidence(self) -> bool:
        """Whether the history is long enough for the scores to mean anything."""
        return self.paper().has_evidence

    @property
    def word(self) -> str:
        return self.links[0].sense.word

    @property
    def has_homonyms(self) -> bool:
        return len({link.sense.etymology for link in self.links}) > 1

    def outline(self) -> Iterator[tuple[str, Link]]:
        """The links depth first, each with the branch lines that precede it in a terminal."""
        return outline(self.links)

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        headed: set[str | None] = set() if self.has_homonyms else {self.links[0].sense.etymology}
        for guide, link in self.outline():
            if not guide and link.sense.etymology not in headed:
                headed.add(link.sense.etymology)
                lines.append([(homonym_name(link.sense), "bold underline")])
            lines.append(_line(guide, link, self.is_trace))
            if self.is_trace and link.sense.quotation:
                lines.append([(" " * (len(guide) + 2) + link.sense.quotation, "italic dim")])
        return lines

    def footnotes(self) -> list[str]:
        return [*self.doubts(), *self.notes, *([] if self.is_trace else self._paper_line())]

    def doubts(self) -> list[str]:
        """Sentences on how many links are doubtful, and why."""
        links = [link for link in self.links if link.parent and not link.chosen]
        count, found = counted(len(links), "link"), []
        if unlikely := sum(link.probability is not None and link.probability < DOUBTFUL_BELOW for link in links):
            found.append(f"Doubtful, with a probability under {DOUBTFUL_BELOW}: {unlikely:,} of {count}.")
        if quoted := sum(bool(link.sense.quoted) for link in links):
            found.append(
                f"Doubtful, as only a quotation dates the sense and it may be the older: {quoted:,} of {count}."
            )
        if tied := sum(link.probability is None and bool(link.tied) for link in links):
            found.append(f"Doubtful, as another parent is just as near: {tied:,} of {count}.")
        if apart := sum(link.shares_nothing for link in links):
            found.append(f"Not drawn, as the sense has nothing in common with its parent: {apart:,} of {count}.")
        return found

    def _paper_line(self) -> list[str]:
        if len(self.links) > _MOST_SCORED:
            return [f"Past {_MOST_SCORED:,} senses the paper's scores take seconds; `lexgraph models` gives them."]
        if not (self.cost or self.has_evidence):
            return []
        scores = ", ".join(f"{model} {score:.2f}" for model, score in self.scores.items())
        scored = f"against chance: {scores}" if self.has_evidence else "too few senses to score the models"
        return [f"The paper: cost {self.cost:.3f}, spanning tree {self.spanning_cost:.3f}; {scored}."]

    def plot(self, file: str | PathLike[str] | None = None, *, panels: Panels = "tree") -> Picture:
        """Draw the chain.

        Args:
            file: A .svg, .png or .pdf file to save the figure to.
            panels: "tree", along the years; "map", by the senses' distances; "timeline"; or "both" of those two.

        Returns:
            The figure. A notebook shows it, and its `.figure()` is a matplotlib Figure.

        Raises:
            LexgraphError: The file has another suffix, or cannot be written.

        Example:
            >>> lexicon.chain("awe").plot("awe.svg")
            <Picture: Historical chain of awe>
        """
        picture = self._picture(choose("panel", panels, get_args(Panels)))
        if file is not None:
            picture.save(file)
        return picture

    def _picture(self, panels: Panels = "tree") -> Picture:
        source = " ".join([self.citation, *truncation_notes([[link.sense for link in self.links]])])
        if panels == "tree":
            from lexgraph.topics.senses.tree import tree_picture

            return tree_picture(self.title, source, self.links)
        from lexgraph.topics.senses.figure import chain_picture

        return chain_picture(self.title, source, self.links, panels)

    def to_networkx(self) -> "nx.DiGraph":
        """Convert to a networkx graph.

        Returns:
            A node for each sense, by name, with an edge to each sense that extends it. An edge has `distance`, its
            similarity as `weight`, `doubtful`, and whichever it has of `probability`, `tied`, `chosen` and `note`.

        Example:
            >>> list(lexicon.chain("game").to_networkx().predecessors("Joke"))
            ['Amusement']
        """
        import networkx as nx

        graph = nx.DiGraph(name=self.title, dataset=self.source)
        for sense in (link.sense for link in self.links):
            # networkx's writers take no None, so a current sense has no `last`.
            values = {**sense._asdict(), "pos": sense.pos, "word_class": None}
            graph.add_node(sense.name, **{key: value for key, value in values.items() if value is not None})
        for link in self.links:
            if link.parent and link.distance is not None:
                weight = math.exp(-link.distance)
                graph.add_edge(link.parent.name, link.sense.name, **link.edge_properties(), weight=weight)
        return graph


def homonym_name(sense: Sense) -> str:
    return f"{sense.word}, etymology {sense.etymology}" if sense.etymology else f"{sense.word}, of no stated etymology"


def chain_row(link: Link) -> tuple[Any, ...]:
    sense, parent = link.sense, link.parent
    name, code, row = (parent.name, parent.code or None, parent.row) if parent else (None, None, None)
    alternatives = [_alternative(other, 10_000) for other in link.alternatives]
    return (
        *(sense.name, sense.code or None, sense.first, name, link.distance, sense.pos, sense.date, sense.last),
        *(sense.form, sense.row, code, row, link.probability, link.tied, alternatives if parent else None),
        *(link.doubtful, link.chosen, link.note, sense.etymology, sense.quotation),
    )


def _alternative(other: Alternative, longest: int) -> str:
    name = other.sense.name if len(other.sense.name) <= longest else _cut(other.sense.name, longest)
    return f"#{other.sense.row} {name}" + (
        "" if other.probability is None else f" ({show_probability(other.probability)})"
    )


@lru_cache(maxsize=1 << 12)
def _cut(name: str, longest: int) -> str:
    # A heading's alternatives are joined by slashes, with no space to cut at.
    return shorten(name.replace("/", "/ "), longest, placeholder="…").replace("/ ", "/")


def _line(guide: str, link: Link, is_trace: bool) -> Line:
    sense = link.sense
    name = sense.name if is_trace or len(sense.name) <= _LONGEST_NAME else _cut(sense.name, _LONGEST_NAME)
    line = [(guide, "dim"), (without_brackets(sense.date), "cyan"), (f"  {name}", "" if guide else "bold")]
    if sense.form.split(" <")[0] != sense.word:
        line.append((f"  “{sense.form}”", "italic"))
    line.append((f"  {sense.code or sense.pos}".rstrip() + f"  #{sense.row}", "dim"))
    if link.chosen:
        return [
            *line,
            (f"  {'yours' if link.parent else 'cut by you'}{f': {link.note}' if link.note else ''}", "green"),
        ]
    if link.shares_nothing:
        return [*line, ("  ? shares nothing", "yellow")]
    if link.parent and sense.quoted:
        line.append(("  ? may be the older", "yellow"))
    elif link.parent:
        measure = f"d={link.distance:.2f}" if link.probability is None else f"p={show_probability(link.probability)}"
        line.append((f"  {measure} ?", "yellow") if link.doubtful else (f"  {measure}", "dim"))
    if link.probability is None and link.tied:
        line.append((f" tied with {link.tied:,} more", "yellow"))
    elif others := link.alternatives[: 3 if is_trace else int(link.doubtful)]:
        line.append((" or " + ", ".join(_alternative(other, 28) for other in others), "dim"))
    return line
