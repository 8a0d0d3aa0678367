"""Listing, choosing and dropping datasets, and the shell's completion of words and names."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import Catalogue, make_default, read_catalogue
from lexgraph.graph.connection import Graph, open_graph
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.sweep import current_catalogue, sweep
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.decades import span_of
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from lexgraph.graph.parts import Incoming

_WORDS_BEGINNING = "MATCH (w:Word) WHERE w.name STARTS WITH $beginning RETURN w.name ORDER BY w.name LIMIT 200"
_COUNTS = ("words", "senses", "concepts", "usages", "decades")


def datasets(graph: Graph) -> Answer:
    """List the datasets that the graph holds.

    Returns:
        A row for each dataset: `name`, `kind`, `default`, `words`, `senses`, `concepts`, `usages`, `decades`, `span`,
        `source`, `licence`, `loaded` and `illustrative`. `decades` counts the periods, whatever their length.

    Raises:
        ServerError: Neo4j could not be started or reached.

    Example:
        >>> lexicon.datasets()["name"]
        ['starter-senses', 'starter-vectors']
    """
    answer = describe("Datasets", current_catalogue(graph).datasets)
    if not answer.rows:
        answer.notes.append("The graph is empty. Run `lexgraph demo`, `lexgraph load` or `lexgraph fetch`.")
    return answer


def use(graph: Graph, name: str) -> Answer:
    """Make a dataset the default of its kind.

    Args:
        name: A name that `datasets` lists.

    Returns:
        Every dataset of the graph, with the columns of `datasets`.

    Raises:
        NotFoundError: The dataset is unknown.

    Example:
        >>> lexicon.use("starter-senses").title
        'starter-senses is now the default for senses'
    """
    # An unknown name is refused before anything is written to what may be someone else's database.
    read_catalogue(graph).find(name)
    with sole_writer(graph), locked(graph):
        dataset = sweep(graph).find(name)
        make_default(graph, dataset)
    return describe(f"{dataset.name} is now the default for {dataset.kind}", read_catalogue(graph).datasets)


def drop(graph: Graph, name: str, *, force: bool = False) -> Answer:
    """Delete a dataset, with any shuffled control that an earlier release stored beside it.

    Args:
        name: A name that `datasets` lists.
        force: Delete it even if that destroys your edits.

    Returns:
        The datasets that remain, with the columns of `datasets`.

    Raises:
        NotFoundError: The dataset is unknown.
        LexgraphError: It has been edited, and `force` is false.

    Example:
        >>> _ = lexicon.load_category(["oak", "elm", "ash"], name="trees")
        >>> lexicon.drop("trees")["name"]
        ['starter-senses', 'starter-vectors']
    """
    from lexgraph.graph.writing import drop_dataset

    name = read_catalogue(graph).find(name).name
    remaining = drop_dataset(graph, name, force, partial(_lay_out_again, graph))
    return describe(f"Dropped {name}. What remains", remaining.datasets)


def complete_word(beginning: str) -> list[str]:
    """The words that a shell offers at the Tab key."""
    return _completions(lambda graph: [name for (name,) in graph.read(_WORDS_BEGINNING, beginning=beginning)])


def complete_dataset(beginning: str) -> list[str]:
    """The datasets that a shell offers at the Tab key."""
    return _completions(lambda graph: [d.name for d in read_catalogue(graph).datasets if d.name.startswith(beginning)])


def describe(title: str, datasets: Iterable[Dataset]) -> Answer:
    """The table of datasets that listing, loading and dropping return."""
    rows, notes = [], []
    for dataset in datasets:
        counts = (dataset.words, dataset.senses, dataset.concepts, sum(dataset.sizes), len(dataset.decades))
        span = "–".join(map(show_year, span_of(dataset, dataset.decades))) if dataset.decades else None
        about = (dataset.source, dataset.licence, dataset.loaded, dataset.illustrative)
        rows.append((dataset.name, dataset.kind, dataset.default, *(count or None for count in counts), span, *about))
        if dataset.illustrative:
            notes.append(f"{dataset.name} is illustrative: {dataset.source}.")
    shown = ("name", "kind", "default", *_COUNTS, "span")
    return Answer(title, (*shown, "source", "licence", "loaded", "illustrative"), rows, notes, shown=shown)


def _lay_out_again(graph: Graph, dataset: Dataset) -> Incoming | None:
    """Rebuild a thesaurus's nodes and edges from its stored senses. Where they differ, a user has edited it."""
    from lexgraph.loaders.sense_graph import lay_out_thesaurus
    from lexgraph.model.dates import parse_dates
    from lexgraph.model.senses import Sense, Thesaurus
    from lexgraph.queries.chosen_links import chosen_for_load
    from lexgraph.queries.senses import headings
    from lexgraph.queries.whole_thesaurus import WholeThesaurus

    def redated(sense: Sense) -> Sense:
        try:
            return sense._replace(first=parse_dates(sense.date).first)
        except ValueError:
            return sense

    if dataset.kind != "senses":
        return None
    snapshot = Snapshot(graph, Catalogue((dataset,)))
    try:
        words = {word: list(map(redated, senses)) for word, senses in WholeThesaurus(snapshot, dataset).words.items()}
        thesaurus = Thesaurus(words, headings(snapshot, dataset))
        again = lay_out_thesaurus(thesaurus, dataset, chosen_for_load(graph, dataset.name))
        return again._replace(parts=list(again.parts))
    except TypeError, ValueError, LookupError, AttributeError:
        raise LexgraphError(
            f'"{dataset.name}" holds values that no load wrote, so it has been edited. Nothing was changed. '
            "Add --force to drop it all the same."
        ) from None


def _completions(find: Callable[[Graph], list[str]]) -> list[str]:
    """Completion never waits for a server to start, and never fails."""
    with suppress(LexgraphError), closing(open_graph()) as graph:
        if not graph.server or graph.server.store.running():
            return find(graph)
    return []
