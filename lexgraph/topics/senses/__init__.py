"""How a word's senses arose: `senses`, `chain` and `models`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, get_args

from lexgraph.model.choices import MODELS, PROTOCOLS, Model, Protocol, choose
from lexgraph.model.dates import show_year, without_brackets
from lexgraph.model.senses import Link, Sense, cut_short, of_pos, outline, require_pos, unknown_ends
from lexgraph.output.answer import Answer, Line
from lexgraph.output.figures import Picture, Plottable
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.words import composed, each_known, words_or_all

if TYPE_CHECKING:
    import networkx as nx


def senses(
    snapshot: Snapshot, word: str, *, alive: int | None = None, pos: str | None = None, dataset: DatasetChoice = None
) -> Answer:
    """A word's senses, oldest first. With `alive`, those living in that year; `gap` marks any unattested then."""
    senses = require_pos(senses_of(snapshot, snapshot.dataset("senses", dataset), word), pos)
    title = f"Senses of {senses[0].word}" + (f" alive in {show_year(alive)}" if alive is not None else "")
    oldest_first = sorted(senses, key=lambda sense: (sense.first, sense.row))
    answer = senses_table(title, oldest_first, ("sense", "code", "pos", "date", "first", "last", "form", "row"), alive)
    answer.shown = ("date", "sense", "form", "code", "gap")
    return answer


def chain(
    snapshot: Snapshot, word: str, *, model: Model | None = None, pos: str | None = None, dataset: DatasetChoice = None
) -> "Chain":
    """The historical chain, in which each sense extends its nearest living one, or a model's predicted path."""
    from lexgraph.analysis.history import history
    from lexgraph.analysis.models import scores
    from lexgraph.analysis.paths import historical_chain, predicted_path, spanning_cost

    model = choose("model", model, MODELS) if model else None
    record = history(require_pos(senses_of(snapshot, snapshot.dataset("senses", dataset), word), pos))
    links = predicted_path(record, model) if model else historical_chain(record)
    name = links[0].sense.word + (f" ({pos})" if pos else "")
    answer = Chain(
        f"Path that the {model} model predicts for {name}" if model else f"Historical chain of {name}",
        CHAIN_COLUMNS,
        [chain_row(link) for link in links],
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
    """Each model's log likelihood ratio against chance, for the given words or for all.

    An unknown word is named in the notes and left out, unless no word is known.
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


def senses_table(title: str, senses: Sequence[Sense], columns: Sequence[str], alive: int | None) -> Answer:
    """The senses or, with `alive`, those living in that year. A last column, `gap`, marks any unattested then."""
    fields = ["name" if column == "sense" else column for column in columns]
    rows = [
        (*(getattr(sense, field) for field in fields), None if alive is None else sense.in_gap(alive))
        for sense in senses
        if alive is None or sense.alive(alive)
    ]
    answer = Answer(title, (*columns, "gap"), rows, unknown_ends(senses))
    if alive is not None and any(answer["gap"]):
        answer.notes.append(f"gap: the sense is attested before and after {show_year(alive)}, but not in it.")
    return answer


Panels = Literal["both", "map", "timeline"]

CHAIN_COLUMNS = (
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


def _line(guide: str, link: Link) -> Line:
    sense = link.sense
    line = [(guide, "dim"), (without_brackets(sense.date), "cyan"), (f"  {sense.name}", "" if guide else "bold")]
    if sense.form.split(" <")[0] != sense.word:
        line.append((f"  “{sense.form}”", "italic"))
    line.append((f"  {sense.code}" if link.distance is None else f"  {sense.code}  d={link.distance:.2f}", "dim"))
    return line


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
class Chain(Plottable):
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

    def lines(self) -> list[Line]:
        return [_line(guide, link) for guide, link in self.outline()]

    def footnotes(self) -> list[str]:
        return self.notes

    def plot(self, file: str | PathLike[str] | None = None, *, panels: Panels = "both") -> Picture:
        """The senses on a map with the path, above their timeline. Saved to any .svg, .png or .pdf named."""
        picture = self._picture(choose("panel", panels, get_args(Panels)))
        if file is not None:
            picture.save(file)
        return picture

    def _picture(self, panels: Panels = "map") -> Picture:
        from lexgraph.topics.senses.figure import chain_picture

        cut = cut_short([[link.sense for link in self.links]])
        return chain_picture(self.title, ". ".join([self.source, *cut]), self.links, panels)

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
