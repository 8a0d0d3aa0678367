"""How a word's senses arose: the questions `senses`, `chain` and `models`, and the answer `Chain`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, get_args

from lexgraph.model.choices import MODELS, PROTOCOLS, Model, Protocol, choose
from lexgraph.model.dates import show_year, without_brackets
from lexgraph.model.links import Link, outline
from lexgraph.model.senses import Sense, of_pos, require_pos, truncation_notes, unknown_end_notes
from lexgraph.output.answer import Answer, Line
from lexgraph.output.figures import Picture, Plottable
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.words import composed, each_known, words_or_all

if TYPE_CHECKING:
    import networkx as nx

Panels = Literal["both", "map", "timeline"]

_CHAIN_COLUMNS = (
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


def senses(
    snapshot: Snapshot, word: str, *, alive: int | None = None, pos: str | None = None, dataset: DatasetChoice = None
) -> Answer:
    """List a word's senses, oldest first.

    Args:
        word: A word, in any letter case.
        alive: Only the senses that were alive in this year. A year BC is negative.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each sense: `sense`, `code`, `pos`, `date`, `first`, `last`, `form`, `row` and `gap`. With `alive`,
        `gap` is true for a sense that is attested before and after that year, but not in it.

    Raises:
        NotFoundError: The word or the dataset is unknown, or no sense has that part of speech.

    Example:
        >>> lexicon.senses("game", alive=1100)["sense"]
        ['Joy', 'Amusement']
    """
    senses = require_pos(senses_of(snapshot, snapshot.dataset("senses", dataset), word), pos)
    title = f"Senses of {senses[0].word}" + (f" alive in {show_year(alive)}" if alive is not None else "")
    oldest_first = sorted(senses, key=lambda sense: (sense.first, sense.row))
    answer = senses_table(title, oldest_first, ("sense", "code", "pos", "date", "first", "last", "form", "row"), alive)
    answer.shown = ("date", "sense", "form", "code", "gap")
    return answer


def chain(
    snapshot: Snapshot, word: str, *, model: Model | None = None, pos: str | None = None, dataset: DatasetChoice = None
) -> "Chain":
    """Find a word's historical chain, in which each sense extends the nearest one that was alive when it appeared.

    Args:
        word: A word, in any letter case.
        model: Give the path that this model predicts instead: "exemplar", "prototype", "progenitor", "local" or
            "chaining".
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each sense: `sense`, `code`, `first`, `parent`, `distance`, `pos`, `date`, `last`, `form`, `row`,
        `parent_code` and `parent_row`. It also has `.cost`, `.spanning_cost`, `.scores`, `.plot()` and
        `.to_networkx()`.

    Raises:
        NotFoundError: The word or the dataset is unknown, or no sense has that part of speech.
        LexgraphError: The model is unknown.

    Example:
        >>> chain = lexicon.chain("game")
        >>> chain[2]["sense"], chain[2]["parent"], round(chain.cost, 2)
        ('Joke', 'Joy', 6.5)
    """
    from lexgraph.analysis.history import history
    from lexgraph.analysis.models import scores
    from lexgraph.analysis.paths import historical_chain, predicted_path, spanning_cost

    model = choose("model", model, MODELS) if model else None
    record = history(require_pos(senses_of(snapshot, snapshot.dataset("senses", dataset), word), pos))
    links = predicted_path(record, model) if model else historical_chain(record)
    name = links[0].sense.word + (f" ({pos})" if pos else "")
    answer = Chain(
        f"Path that the {model} model predicts for {name}" if model else f"Historical chain of {name}",
        _CHAIN_COLUMNS,
        [_chain_row(link) for link in links],
        shown=("date", "sense", "code", "parent", "distance"),
        links=links,
        model=model,
        cost=sum(link.distance or 0.0 for link in links),
        spanning_cost=spanning_cost(record),
        scores=dict(zip(MODELS, scores(record).tolist(), strict=True)),
    )
    answer.notes.append(f"Cost {answer.cost:.3f}; the minimum spanning tree's is {answer.spanning_cost:.3f}.")
    scored = Answer("Log likelihood ratio of the recorded history, against chance", MODELS, [[*answer.scores.values()]])
    if not record.has_evidence:
        scored.notes.append(
            "With fewer than two years of new senses after the first, no model can be told from chance."
        )
    answer.more.append(scored)
    return answer


def models(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    all: bool = False,
    protocol: Protocol = "paper",
    pos: str | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Score the five models of sense emergence: each one's log likelihood ratio against chance.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        all: Score every word of the thesaurus instead.
        protocol: "paper" follows the text of Ramiro et al. (2018), and "released" their program.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each `word`: `exemplar`, `prototype`, `progenitor`, `local`, `chaining`, `senses` and `evidence`,
        which is false where the word has too few new senses to score.

    Raises:
        NotFoundError: None of the words is known, or the dataset is not.
        LexgraphError: Both words and `all` were given, or neither.

    Example:
        >>> [round(score, 2) for score in lexicon.models("game", "face")["chaining"]]
        [-0.13, 0.53]
    """
    from lexgraph.analysis.history import history
    from lexgraph.analysis.models import scores

    protocol, asked = choose("protocol", protocol, PROTOCOLS), words_or_all(words, all)
    thesaurus = snapshot.dataset("senses", dataset)
    found = senses_by_word(snapshot, thesaurus, asked or None)
    notes: list[str] = []

    def look_up(word: str) -> list[Sense]:
        return require_pos(found.get(composed(word)) or senses_of(snapshot, thesaurus, word), pos)

    if all:
        lexicon = [senses for whole in found.values() if (senses := of_pos(whole, pos))]
    else:
        lexicon = each_known(asked, look_up, notes)
    rows = []
    for senses in lexicon:
        record = history(senses, protocol)
        rows.append((senses[0].word, *scores(record).tolist(), len(record.senses), record.has_evidence))
    title = f"Log likelihood ratio against chance, {protocol} protocol"
    answer = Answer(title, ("word", *MODELS, "senses", "evidence"), rows, notes, shown=("word", *MODELS, "senses"))
    if blank := answer["evidence"].count(False):
        answer.notes.append(f"{blank:,} of {len(rows):,} words have too few new senses to carry evidence, and score 0.")
    return answer


@dataclass(repr=False, kw_only=True)
class Chain(Plottable):
    """A path through a word's senses: one row for each sense, in the order that the path reaches them."""

    links: Sequence[Link]
    model: str | None
    """The model whose predicted path this is, or None for the historical chain."""
    cost: float
    """The sum of the distances along the path."""
    spanning_cost: float
    """The cost of the minimum spanning tree."""
    scores: dict[str, float] = field(default_factory=dict)
    """Each model's log likelihood ratio of the recorded history, against chance."""

    @property
    def word(self) -> str:
        return self.links[0].sense.word

    def outline(self) -> Iterator[tuple[str, Link]]:
        """The links depth first, each with the branch lines that precede it in a terminal."""
        return outline(self.links)

    def lines(self) -> list[Line]:
        return [_outline_line(guide, link) for guide, link in self.outline()]

    def footnotes(self) -> list[str]:
        return self.notes

    def plot(self, file: str | PathLike[str] | None = None, *, panels: Panels = "both") -> Picture:
        """Draw the senses on a map with the path, above their timeline.

        Args:
            file: A .svg, .png or .pdf file to save the figure to.
            panels: "both", "map" or "timeline".

        Returns:
            The figure. A notebook shows it, and its `.figure()` is a matplotlib Figure.

        Raises:
            LexgraphError: The file has another suffix, or cannot be written.

        Example:
            >>> lexicon.chain("awe").plot("awe.svg", panels="timeline")
            <Picture: Historical chain of awe>
        """
        picture = self._picture(choose("panel", panels, get_args(Panels)))
        if file is not None:
            picture.save(file)
        return picture

    def _picture(self, panels: Panels = "map") -> Picture:
        from lexgraph.topics.senses.figure import chain_picture

        cut = truncation_notes([[link.sense for link in self.links]])
        return chain_picture(self.title, ". ".join([self.citation, *cut]), self.links, panels)

    def to_networkx(self) -> "nx.DiGraph":
        """Convert to a networkx graph.

        Returns:
            A node for each sense, by name, with an edge to each sense that extends it. An edge has `distance`, and
            its similarity as `weight`.

        Example:
            >>> list(lexicon.chain("game").to_networkx().predecessors("Joke"))
            ['Joy']
        """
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


def senses_table(title: str, senses: Sequence[Sense], columns: Sequence[str], alive: int | None) -> Answer:
    """The senses or, with `alive`, those living in that year. A last column, `gap`, marks any unattested then."""
    fields = ["name" if column == "sense" else column for column in columns]
    rows = [
        (*(getattr(sense, field) for field in fields), None if alive is None else sense.in_gap(alive))
        for sense in senses
        if alive is None or sense.alive(alive)
    ]
    answer = Answer(title, (*columns, "gap"), rows, unknown_end_notes(senses))
    if alive is not None and any(answer["gap"]):
        answer.notes.append(f"gap: the sense is attested before and after {show_year(alive)}, but not in it.")
    return answer


def _chain_row(link: Link) -> tuple[Any, ...]:
    sense, parent, distance, *_ = link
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


def _outline_line(guide: str, link: Link) -> Line:
    sense = link.sense
    line = [(guide, "dim"), (without_brackets(sense.date), "cyan"), (f"  {sense.name}", "" if guide else "bold")]
    if sense.form.split(" <")[0] != sense.word:
        line.append((f"  “{sense.form}”", "italic"))
    line.append((f"  {sense.code}" if link.distance is None else f"  {sense.code}  d={link.distance:.2f}", "dim"))
    return line
