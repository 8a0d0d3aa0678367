"""Graphs for Gephi.

Each export writes the format that `output` ends in: .gexf, .graphml or .csv. `dynamic` gives the file a timeline.
By default GEXF has one, unless it is of one decade.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.analysis.change import rate_of_change, words_needed
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.model.choices import MODELS, Model, choose
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import DecadeChoice, between, describe_decades, parse_decades
from lexgraph.model.senses import Sense, of_pos, require_pos
from lexgraph.output.answer import Answer
from lexgraph.output.files import belongs_to_user, record_as_written
from lexgraph.places import AnyPath
from lexgraph.queries.senses import headings, headings_of, senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot, ask
from lexgraph.queries.usages import competitors
from lexgraph.queries.words import each_known, listed, words_or_all
from lexgraph.topics.neighbours import neighbours

if TYPE_CHECKING:
    from lexgraph.output.gephi import Network


MOST_ROUND_WORDS = 5_000
"""The named words times k."""
MOST_LINKS = 20
MOST_FOR_EACH_OF_ALL = 100
_NAMED_IN_TITLE = 8

WordChoice = str | Iterable[str]


def export_chain(
    graph: Graph,
    *words: WordChoice,
    output: AnyPath,
    all: bool = False,
    model: Model | None = None,
    pos: str | None = None,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Write words' historical chains, or the paths that a model predicts."""
    return _export(
        lambda: ask(graph, _chains, words_or_all(words, all), model, pos, dataset=dataset), output, dynamic, force
    )


def export_taxonomy(
    graph: Graph,
    *words: WordChoice,
    output: AnyPath,
    all: bool = False,
    pos: str | None = None,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Write words' senses, and every concept above them."""
    return _export(
        lambda: ask(graph, _taxonomy, words_or_all(words, all), pos, dataset=dataset), output, dynamic, force
    )


def export_neighbours(
    graph: Graph,
    *words: WordChoice,
    output: AnyPath,
    decade: DecadeChoice = None,
    all: bool = False,
    k: int = 10,
    links: int = 2,
    pos: str | None = None,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Write words and their k neighbours, each with links to the nearest of the rest."""

    def network() -> "Network":
        if asked := words_or_all(words, all):
            return ask(graph, _neighbourhoods, asked, decade, k, links, pos, by_time=False, dataset=dataset)
        return ask(graph, _whole_decade, decade, k, pos, dataset=dataset)

    return _export(network, output, dynamic, force)


def export_change(
    graph: Graph,
    *words: WordChoice,
    output: AnyPath,
    start: int | None = None,
    end: int | None = None,
    k: int = 10,
    links: int = 2,
    pos: str | None = None,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Write words' neighbourhoods over the decades, coloured from the early neighbours to the late."""
    if not (asked := listed(words)):
        raise LexgraphError("Name one or more words.")
    span = between(start, end)
    return _export(
        lambda: ask(graph, _neighbourhoods, asked, span, k, links, pos, by_time=True, dataset=dataset),
        output,
        dynamic,
        force,
    )


def _senses_of_words(
    snapshot: Snapshot, thesaurus: Dataset, words: list[str], pos: str | None, notes: list[str]
) -> dict[str, list[Sense]]:
    if words:
        found = each_known(words, lambda word: require_pos(senses_of(snapshot, thesaurus, word), pos), notes)
    else:
        found = [of_pos(senses, pos) for senses in senses_by_word(snapshot, thesaurus).values()]
    if not any(found):
        raise NotFoundError(f'{thesaurus.name} has no sense with the part of speech "{pos}".')
    return {senses[0].word: senses for senses in found if senses}


def _chains(
    snapshot: Snapshot, words: list[str], model: Model | None, pos: str | None, dataset: DatasetChoice
) -> "Network":
    from lexgraph.analysis.history import history
    from lexgraph.analysis.paths import historical_chain, predicted_path
    from lexgraph.topics.exports.sense_networks import chain_network

    model = choose("model", model, MODELS) if model else None
    notes: list[str] = []
    senses = _senses_of_words(snapshot, snapshot.dataset("senses", dataset), words, pos, notes)
    records = map(history, senses.values())
    chains = [predicted_path(record, model) if model else historical_chain(record) for record in records]
    what = f"Path that the {model} model predicts for" if model else "Historical chain of"
    network = chain_network(_title(what, list(senses), pos), chains)
    network.notes += notes
    return network


def _taxonomy(snapshot: Snapshot, words: list[str], pos: str | None, dataset: DatasetChoice) -> "Network":
    from lexgraph.topics.exports.sense_networks import concepts_above, taxonomy_network

    thesaurus = snapshot.dataset("senses", dataset)
    notes: list[str] = []
    senses = _senses_of_words(snapshot, thesaurus, words, pos, notes)
    held = concepts_above([sense for own in senses.values() for sense in own])
    named = headings_of(snapshot, thesaurus, map(str, held)) if words else headings(snapshot, thesaurus)
    network = taxonomy_network(_title("Taxonomy of", list(senses), pos), held, named)
    network.notes += notes
    return network


def _neighbourhoods(
    snapshot: Snapshot,
    words: list[str],
    decade: DecadeChoice,
    k: int,
    links: int,
    pos: str | None,
    by_time: bool,
    dataset: DatasetChoice,
) -> "Network":
    from lexgraph.queries.spaces import space_of
    from lexgraph.topics.exports.neighbour_networks import Period, interval_of, neighbourhood_network

    if not 0 <= links <= MOST_LINKS:
        raise LexgraphError(f"--links is from 0 to {MOST_LINKS}.")
    if len(words) * k > MOST_ROUND_WORDS:
        raise LexgraphError(
            f"The words times k may be at most {MOST_ROUND_WORDS:,}. "
            "For a decade's whole lexicon, run `lexgraph export neighbours --all`."
        )
    vectors = snapshot.dataset("vectors", dataset)
    notes: list[str] = []
    asked = each_known(words, lambda word: snapshot.ask(neighbours, word, decade, k=k, pos=pos, dataset=dataset), notes)
    found = {answer.word: answer.by_decade for answer in asked}
    decades = sorted({decade for by_decade in found.values() for decade in by_decade})
    periods = []
    for when in decades:
        near = {word: by_decade[when] for word, by_decade in found.items() if when in by_decade}
        now = {word: [neighbour.word for neighbour in near[word]] for word in near}
        first = {word: [neighbour.word for neighbour in found[word][min(found[word])]] for word in near}
        rates = {word: rate_of_change(first[word], now[word]) for word in near if now[word]}
        if min(vectors.sizes[vectors.decades.index(d)] for d in (decades[0], when)) < words_needed(k):
            rates = {}
            notes.append(f"Where a decade has too few words for {k} neighbours, no rate of change is given.")
        space = space_of(snapshot, vectors, when, set(near).union(*now.values()))
        periods.append(Period(interval_of(when, vectors.decades), near, space, rates))
    title = _title("Change of" if by_time else "Neighbours of", list(found), pos)
    network = neighbourhood_network(f"{title} {describe_decades(decades, vectors.decades)}", periods, links, by_time)
    network.notes += dict.fromkeys(notes + [note for answer in asked for note in answer.notes])
    return network


def _whole_decade(
    snapshot: Snapshot, decade: DecadeChoice, k: int, pos: str | None, dataset: DatasetChoice
) -> "Network":
    from lexgraph.analysis.knn import nearest
    from lexgraph.queries.spaces import space_of
    from lexgraph.topics.exports.neighbour_networks import interval_of, lexicon_network

    vectors = snapshot.dataset("vectors", dataset)
    tags, notes = competitors(vectors, k, pos)
    when, *others = parse_decades(decade).among(vectors.decades, vectors.name)
    if others:
        raise LexgraphError(f"--all writes one decade. Name it, as in --decade {others[-1]}.")
    if k > MOST_FOR_EACH_OF_ALL:
        raise LexgraphError(f"With --all, k is at most {MOST_FOR_EACH_OF_ALL}.")
    space = space_of(snapshot, vectors, when)
    title = f"{_title('Neighbours of', space.words, pos)} in {when}"
    found = nearest(space.vectors, k, among=space.tagged(tags))
    network = lexicon_network(title, space, interval_of(when, vectors.decades), *found)
    network.notes += notes
    return network


def _title(what: str, words: Sequence[str], pos: str | None) -> str:
    named = ", ".join(words) if len(words) <= _NAMED_IN_TITLE else f"{len(words):,} words"
    return f"{what} {named}" + (f" ({pos})" if pos else "")


def _export(find: Callable[[], "Network"], output: AnyPath, dynamic: bool | None, force: bool) -> Answer:
    """A bad name is refused before the graph is asked, and nothing is written until it has answered."""
    from lexgraph.output.gephi import files_for, write

    file = Path(output).expanduser()
    files = files_for(file, dynamic)
    untyped = [name for name in files if name != file]
    if not force and (taken := [str(name) for name in untyped if belongs_to_user(name)]):
        raise LexgraphError(
            f"This would overwrite {' and '.join(taken)}, which lexgraph did not write or which you have changed "
            "since. Nothing was written. Give -o another name, or add --force."
        )
    network = find()
    if dynamic is None:
        dynamic = network.spans_time and file.suffix.lower() == ".gexf"
    row = ([str(name) for name in files], *write(network, file, dynamic), dynamic)
    for name in untyped:
        record_as_written(name)
    return Answer(
        network.title,
        ("file", "nodes", "edges", "dynamic"),
        [row],
        network.notes
        + ["In Gephi, import the edges first, and then append the nodes."] * (len(files) > 1)
        + ["In Gephi, choose Enable Timeline to play it."] * dynamic,
        datasets=network.datasets,
        queries=network.queries,
    )
