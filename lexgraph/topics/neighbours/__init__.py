"""A word's nearest neighbours, and the similarity of two words: the questions `neighbours` and `similarity`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from os import PathLike
from typing import TYPE_CHECKING, Literal

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.choices import PROTOCOLS, Protocol, choose
from lexgraph.model.datasets import Dataset, Neighbour
from lexgraph.model.decades import (
    DecadeChoice,
    choose_periods,
    describe_periods,
    period_label,
    period_noun,
    period_years,
)
from lexgraph.model.senses import of_pos
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Picture, Plottable, decade_line
from lexgraph.queries.senses import senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot, ask
from lexgraph.queries.usages import competitors, cosines, neighbours_of, usage_in, usages_of

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from lexgraph.topics.neighbours.trajectory import Trajectory

_COLUMNS = ("rank", "word", "cosine", "decade", "pos", "frequency")
_MOST_DECADES_ACROSS = 7


def neighbours(
    snapshot: Snapshot,
    word: str,
    decade: DecadeChoice = None,
    *,
    k: int = 10,
    pos: str | None = None,
    dataset: DatasetChoice = None,
) -> Neighbours:
    """Find a word's nearest neighbours by cosine, exactly, in each decade or other period.

    Args:
        word: A word, in any letter case.
        decade: A year, a list, or a range such as "1850-1900", for the periods that hold them. It defaults to all.
        k: How many neighbours.
        pos: Only neighbours of this part of speech, such as "noun".
        dataset: The vectors, if not the default.

    Returns:
        A row for each period and neighbour: `rank`, `word`, `cosine`, `decade` (the period's first year), `pos` and
        `frequency`. It also has `.plot()`, `.trajectory()` and `.to_networkx()`.

    Raises:
        NotFoundError: The dataset or a decade is unknown, or the word has no vector in those decades.
        LexgraphError: `k`, `decade` or `pos` is invalid.

    Example:
        >>> lexicon.neighbours("station", decade=[1850, 1900], k=1)["word"]
        ['rank', 'railway']
    """
    vectors = snapshot.dataset("vectors", dataset)
    tags, notes = competitors(vectors, k, pos)
    decades = choose_periods(vectors, decade)
    usages = usages_of(snapshot, vectors, word)
    present = [usages[d] for d in decades if d in usages] or [usage_in(usages, decades[0], vectors)]
    by_decade = {usage.decade: neighbours_of(snapshot, vectors, usage, int(k), tags) for usage in present}
    first = present[0]
    if absent := [d for d in decades if d not in usages]:
        notes.append(f'"{first.word}" has no vector {describe_periods(vectors, absent)}.')
    if len(present) == 1:
        often = f' The frequency of "{first.word}" is {first.frequency:.3g}.' if first.frequency else ""
        size = vectors.sizes[vectors.decades.index(first.decade)]
        notes.append(f"{period_label(vectors, first.decade)} has {size:,} words.{often}")
    of_tags = f" ({', '.join(tags)})" if tags else ""
    return Neighbours(
        f"Neighbours of {first.word} {describe_periods(vectors, list(by_decade))}{of_tags}",
        _COLUMNS,
        [
            (rank, neighbour.word, neighbour.cosine, when, neighbour.pos, neighbour.frequency)
            for when, listed in by_decade.items()
            for rank, neighbour in enumerate(listed, 1)
        ],
        notes,
        shown=("rank", "word", "cosine", "pos", "frequency"),
        word=first.word,
        by_decade=by_decade,
        trajectory=partial(ask, snapshot.graph, _trajectory, first.word, list(by_decade), k, pos, dataset=vectors.name),
    )


def similarity(
    snapshot: Snapshot,
    first: str,
    second: str,
    *,
    by: Literal["vectors", "senses"] | None = None,
    pos: str | None = None,
    protocol: Protocol = "paper",
    dataset: DatasetChoice = None,
) -> Answer:
    """Compare two words: by their cosine in each decade, or by their closest senses.

    Args:
        first: A word, in any letter case.
        second: Another.
        by: "vectors" or "senses". It defaults to vectors, unless only senses were chosen or loaded.
        pos: For senses: only those of this part of speech.
        protocol: For senses: "paper" follows the text of Ramiro et al. (2018), and "released" their program.
        dataset: The vectors or the thesaurus, if not the default.

    Returns:
        By vectors, a row for each `decade`: `cosine`, `frequency_1` and `frequency_2`; `.plot()` draws them.
        By senses, one row: `similarity`, `sense_1`, `code_1`, `sense_2` and `code_2`.

    Raises:
        NotFoundError: A word or the dataset is unknown, or the words share no decade.
        LexgraphError: `pos` or `protocol` was given for vectors.

    Example:
        >>> pair = lexicon.similarity("station", "rank")
        >>> pair["decade"], pair[0]["cosine"] > pair[-1]["cosine"]
        ([1770, 1840, 1860, 1890], True)
    """
    if by is None:
        kinds = {d.kind for d in snapshot.chosen(dataset) or snapshot.catalogue.datasets}
        by = "senses" if "senses" in kinds and "vectors" not in kinds else "vectors"
    if choose("measure", by, ("vectors", "senses")) == "senses":
        return _closest_senses(snapshot, (first, second), pos, choose("protocol", protocol, PROTOCOLS), dataset)
    if pos or protocol != "paper":
        raise LexgraphError("--pos and --protocol choose among senses. Add --by senses, or leave them out.")
    vectors = snapshot.dataset("vectors", dataset)
    a, b = (usages_of(snapshot, vectors, word) for word in (first, second))
    names = [next(iter(usages.values())).word for usages in (a, b)]
    found = cosines(snapshot, vectors, *names)
    if not found:
        spans = (describe_periods(vectors, list(usages)) for usages in (a, b))
        has = " and ".join(f'"{name}" has a vector {span}' for name, span in zip(names, spans, strict=True))
        raise NotFoundError(f"The two words share no {period_noun(vectors)} of {vectors.name}: {has}.")
    rows = [(decade, cosine, a[decade].frequency, b[decade].frequency) for decade, cosine in found.items()]
    answer = CosineSeries(
        f"Cosine of {names[0]} and {names[1]}", ("decade", "cosine", "frequency_1", "frequency_2"), rows
    )
    if absent := [decade for decade in vectors.decades if decade not in found]:
        answer.notes.append(f"One or both have no vector {describe_periods(vectors, absent)}.")
    return answer


@dataclass(repr=False, kw_only=True)
class Neighbours(Answer):
    """A word's neighbours: one row for each decade and rank."""

    word: str
    by_decade: dict[int, list[Neighbour]]
    trajectory: Callable[[], Trajectory]
    """Call it for the word's path among these neighbours, as a table. It reads vectors from the graph."""

    def plot(self, file: str | PathLike[str] | None = None) -> Picture:
        """Draw a map of the word's path among its neighbours.

        Args:
            file: A .svg, .png or .pdf file to save the figure to.

        Returns:
            The figure. A notebook shows it, and its `.figure()` is a matplotlib Figure.

        Raises:
            LexgraphError: The file has another suffix, or cannot be written.

        Example:
            >>> lexicon.neighbours("awe", decade=1890, k=3).plot("awe.svg")
            <Picture: awe among its neighbours in 1890–1929>
        """
        return self.trajectory().plot(file)

    def words_by_decade(self) -> dict[int, list[str]]:
        return {decade: [neighbour.word for neighbour in listed] for decade, listed in self.by_decade.items()}

    def display_table(self) -> Answer:
        """A column for each decade or, if there are too many for a screen, a row for each."""
        if len(self.by_decade) == 1:
            return super().display_table()
        lists = [words[: self.max_rows] for words in self.words_by_decade().values()]
        vectors = self.datasets[0]
        labels = [period_label(vectors, decade) for decade in self.by_decade]
        if len(lists) > _MOST_DECADES_ACROSS:
            rows = [(label, ", ".join(words)) for label, words in zip(labels, lists, strict=True)]
            return Answer(self.title, (period_noun(vectors), "neighbours, nearest first"), rows)
        ranked = [(rank, *words) for rank, words in enumerate(zip_longest(*lists), 1)]
        return Answer(self.title, ("rank", *labels), ranked)

    def to_networkx(self) -> "nx.DiGraph":
        """Convert to a networkx graph.

        Returns:
            An edge from the word to each neighbour. Its `rank`, `cosine` and `weight` are from its latest decade, and
            each decade's cosine is an attribute too, such as `cosine_1890`.

        Example:
            >>> lexicon.neighbours("station", decade=1890).to_networkx().edges["station", "railway"]["rank"]
            1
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


class CosineSeries(Plottable):
    """Two words' cosine in each period that has both."""

    def display_table(self) -> Answer:
        vectors = self.datasets[0]
        if period_noun(vectors) == "decade":
            return super().display_table()
        rows = [(period_label(vectors, decade), *rest) for decade, *rest in self.rows]
        return Answer(self.title, ("period", *self.columns[1:]), rows).display_table()

    def _picture(self) -> Picture:
        return Picture(self.title, self.citation, self._draw, (6.4, 3.6))

    def _draw(self, figure: Figure) -> None:
        axes = figure.subplots()
        vectors, by_decade = self.datasets[0], dict(zip(self["decade"], self["cosine"], strict=True))
        if period_noun(vectors) == "decade":
            decade_line(axes, by_decade, vectors.decades)
        else:
            _period_bars(axes, by_decade, vectors)
        low, high = min(0, *self["cosine"]), max(0, *self["cosine"])
        room = 0.1 * (high - low) or 0.1
        axes.set(ylabel="Cosine", ylim=(low - room if low < 0 else low, high + room))
        axes.set_title(self.title, weight="bold", wrap=True)


def _period_bars(axes: Axes, values: dict[int, float], vectors: Dataset) -> None:
    """Draw each value as a bar across its period's years, with a line through the bars' middles."""
    from matplotlib.ticker import MaxNLocator

    years = {decade: period_years(vectors, decade) for decade in vectors.decades}
    middles = {decade: (first + last + 1) // 2 for decade, (first, last) in years.items()}
    line = decade_line(axes, {middles[d]: value for d, value in values.items()}, list(middles.values()), linewidth=0.8)
    for decade, value in values.items():
        axes.hlines(value, years[decade][0], years[decade][1] + 1, color=line.get_color(), linewidth=2.4)
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=(1, 2, 5, 10), integer=True))


def _trajectory(
    snapshot: Snapshot, word: str, decades: list[int], k: int, pos: str | None, *, dataset: str
) -> Trajectory:
    from lexgraph.analysis.alignment import choose_landmarks, project
    from lexgraph.queries.spaces import space_of
    from lexgraph.topics.neighbours.aligning import Aligner
    from lexgraph.topics.neighbours.trajectory import Trajectory

    vectors = snapshot.dataset("vectors", dataset)
    near = snapshot.ask(neighbours, word, decades, k=k, pos=pos, dataset=dataset)
    landmarks, decades = choose_landmarks(near.by_decade), list(near.by_decade)
    spaces = [space_of(snapshot, vectors, d, [word, *(w for w in landmarks if landmarks[w] == d)]) for d in decades]
    plane = project(word, landmarks, spaces, Aligner(snapshot, vectors, decades[-1]).rotations(word, spaces))
    rows = [(word, "word", decade, *place) for decade, place in plane.path.items()]
    rows += [(name, "neighbour", landmarks[name], *place) for name, place in plane.landmarks.items()]
    title = f"{word} among its neighbours {describe_periods(vectors, decades)}"
    return Trajectory(title, ("word", "role", "decade", "x", "y"), rows, variance=plane.variance)


def _closest_senses(
    snapshot: Snapshot, words: tuple[str, str], pos: str | None, protocol: Protocol, dataset: DatasetChoice
) -> Answer:
    from lexgraph.analysis.history import closest_senses, history

    thesaurus = snapshot.dataset("senses", dataset)
    sides = [history(of_pos(senses_of(snapshot, thesaurus, word), pos), protocol).senses for word in words]
    for word, senses in zip(words, sides, strict=True):
        if not senses:
            raise NotFoundError(f'"{word}" has no sense left to compare under that --pos and --protocol.')
    similarity, a, b = closest_senses(*sides)
    columns = ("similarity", "sense_1", "code_1", "sense_2", "code_2")
    return Answer(f"Closest senses of {a.word} and {b.word}", columns, [(similarity, a.name, a.code, b.name, b.code)])
