"""A word's neighbours in one decade or several, as an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from os import PathLike
from typing import TYPE_CHECKING

from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.records.usages import Neighbour

if TYPE_CHECKING:
    import networkx as nx

    from lexgraph.output.figures import Picture
    from lexgraph.output.trajectory import Trajectory

COLUMNS = ("rank", "word", "cosine", "decade", "pos", "frequency")
_SIDE_BY_SIDE = 7


@dataclass(repr=False, kw_only=True)
class Neighbours(Answer):
    word: str
    by_decade: dict[int, list[Neighbour]]
    trajectory: Callable[[], "Trajectory"]
    """Asks the graph for the word's path among these neighbours, which takes the decades' vectors."""

    def plot(self, file: str | PathLike[str] | None = None) -> "Picture":
        """A map of the word's path among its neighbours. A file's name ends in .svg, .png or .pdf."""
        return self.trajectory().plot(file)

    def words_by_decade(self) -> dict[int, list[str]]:
        return {decade: [neighbour.word for neighbour in listed] for decade, listed in self.by_decade.items()}

    def for_people(self) -> Answer:
        """Several decades stand side by side or, past what a screen holds, one to a line."""
        if len(self.by_decade) == 1:
            return super().for_people()
        lists = [words[: self.most_shown] for words in self.words_by_decade().values()]
        if len(lists) > _SIDE_BY_SIDE:
            rows = [(show_year(decade), ", ".join(words)) for decade, words in zip(self.by_decade, lists, strict=True)]
            return Answer(self.title, ("decade", "neighbours, nearest first"), rows)
        ranked = [(rank, *words) for rank, words in enumerate(zip_longest(*lists), 1)]
        return Answer(self.title, ("rank", *map(show_year, self.by_decade)), ranked)

    def to_networkx(self) -> "nx.DiGraph":
        """An edge from the word to each neighbour. Its rank and cosine are from its latest decade.

        Each decade's cosine is an attribute too, such as `cosine_1890`.
        """
        import networkx as nx

        graph = nx.DiGraph(name=self.title, dataset=self.source)
        graph.add_node(self.word)
        for decade, listed in self.by_decade.items():
            key = f"cosine_{decade}" if decade >= 0 else f"cosine_{-decade}_BC"
            for rank, neighbour in enumerate(listed, 1):
                graph.add_edge(self.word, neighbour.word, rank=rank, cosine=neighbour.cosine, weight=neighbour.cosine)
                graph.edges[self.word, neighbour.word][key] = neighbour.cosine
        return graph
