"""Exports of words for Gephi. The modules beside this one build the networks, and `output.gephi` writes them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.model.choices import Model
from lexgraph.model.decades import DecadeChoice, decade_range
from lexgraph.output.answer import Answer
from lexgraph.output.files import belongs_to_user, record_as_written
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, ask
from lexgraph.queries.words import listed, words_or_all
from lexgraph.topics.senses import Rule

if TYPE_CHECKING:
    from lexgraph.output.gephi import Network


WordChoice = str | Iterable[str]


def export_chain(
    graph: Graph,
    *words: WordChoice,
    output: AnyPath,
    all: bool = False,
    by: Rule | None = None,
    model: Model | None = None,
    until: int | None = None,
    pos: str | None = None,
    phrases: bool = True,
    once: bool = True,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Export words' historical chains for Gephi.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        output: The file to write: .gexf, .graphml, or .csv for NAME-nodes.csv and NAME-edges.csv.
        all: Export every word of the thesaurus instead.
        by: "meaning", the default, or "taxonomy" for the paper's rule, as in `chain`.
        model: Export the path that this model predicts instead.
        until: Only the senses that had arisen by this year.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        phrases: Whether to include phrases.
        once: Whether to include senses that are attested only once.
        dynamic: Whether the file has a timeline. By default GEXF has one, unless it is of one decade.
        force: Overwrite CSV files that lexgraph did not write, or that you have changed.
        dataset: The thesaurus, if not the default.

    Returns:
        One row: `file` (a list of names), `nodes`, `edges` and `dynamic`.

    Raises:
        NotFoundError: None of the words is known, or the dataset is not.
        LexgraphError: Both words and `all` were given, or neither, or the file cannot be written.

    Example:
        >>> lexicon.export_chain("game", output="game.gexf")["nodes"]
        [20]
    """
    from lexgraph.topics.exports.sense_networks import read_chains

    def network() -> Network:
        return ask(graph, read_chains, words_or_all(words, all), by, model, pos, until, phrases, once, dataset=dataset)

    return _export(network, output, dynamic, force)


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
    """Export words' senses, and every concept above them, for Gephi.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        output: The file to write: .gexf, .graphml, or .csv for NAME-nodes.csv and NAME-edges.csv.
        all: Export every word of the thesaurus instead.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dynamic: Whether the file has a timeline. By default GEXF has one, unless it is of one decade.
        force: Overwrite CSV files that lexgraph did not write, or that you have changed.
        dataset: The thesaurus, if not the default.

    Returns:
        One row: `file` (a list of names), `nodes`, `edges` and `dynamic`.

    Raises:
        NotFoundError: None of the words is known, or the dataset is not.
        LexgraphError: Both words and `all` were given, or neither, or the file cannot be written.

    Example:
        >>> lexicon.export_taxonomy("game", output="game.csv")["file"]
        [['game-edges.csv', 'game-nodes.csv']]
    """
    from lexgraph.topics.exports.sense_networks import read_taxonomy

    return _export(
        lambda: ask(graph, read_taxonomy, words_or_all(words, all), pos, dataset=dataset), output, dynamic, force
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
    """Export words and their neighbours for Gephi, coloured by cluster.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        output: The file to write: .gexf, .graphml, or .csv for NAME-nodes.csv and NAME-edges.csv.
        decade: A decade, a list, or a range such as "1850-1900". It defaults to all.
        all: Export every word of one decade instead.
        k: How many neighbours each word has.
        links: Also link each neighbour to this many of the others, the nearest.
        pos: Only neighbours of this part of speech, such as "noun".
        dynamic: Whether the file has a timeline. By default GEXF has one, unless it is of one decade.
        force: Overwrite CSV files that lexgraph did not write, or that you have changed.
        dataset: The vectors, if not the default.

    Returns:
        One row: `file` (a list of names), `nodes`, `edges` and `dynamic`.

    Raises:
        NotFoundError: None of the words is known, or the dataset or a decade is not.
        LexgraphError: `k` or `links` is out of range, `all` has several decades, or the file cannot be written.

    Example:
        >>> lexicon.export_neighbours("awe", decade=1890, k=5, output="awe.graphml")["nodes"]
        [6]
    """
    from lexgraph.topics.exports.neighbour_networks import read_neighbourhoods, read_whole_decade

    def network() -> Network:
        if asked := words_or_all(words, all):
            return ask(graph, read_neighbourhoods, asked, decade, k, links, pos, by_time=False, dataset=dataset)
        return ask(graph, read_whole_decade, decade, k, pos, dataset=dataset)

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
    """Export words' neighbourhoods over the decades for Gephi, coloured from early neighbours to late.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        output: The file to write: .gexf, .graphml, or .csv for NAME-nodes.csv and NAME-edges.csv.
        start: The first decade. It defaults to the dataset's first.
        end: The last decade. It defaults to the dataset's last.
        k: How many neighbours each word has.
        links: Also link each neighbour to this many of the others, the nearest.
        pos: Only neighbours of this part of speech, such as "noun".
        dynamic: Whether the file has a timeline. By default GEXF has one, unless it is of one decade.
        force: Overwrite CSV files that lexgraph did not write, or that you have changed.
        dataset: The vectors, if not the default.

    Returns:
        One row: `file` (a list of names), `nodes`, `edges` and `dynamic`.

    Raises:
        NotFoundError: None of the words is known, or the dataset or the decades are not.
        LexgraphError: No word was given, `k` or `links` is out of range, or the file cannot be written.

    Example:
        >>> lexicon.export_change("awe", output="awe.gexf")["dynamic"]
        [True]
    """
    from lexgraph.topics.exports.neighbour_networks import read_neighbourhoods

    if not (asked := listed(words)):
        raise LexgraphError("Name one or more words.")
    span = decade_range(start, end)
    return _export(
        lambda: ask(graph, read_neighbourhoods, asked, span, k, links, pos, by_time=True, dataset=dataset),
        output,
        dynamic,
        force,
    )


def _export(find: Callable[[], Network], output: AnyPath, dynamic: bool | None, force: bool) -> Answer:
    """Check the file's name, then call `find` for the network, then write it."""
    from lexgraph.output.gephi import files_for, write

    file = Path(output).expanduser()
    files = files_for(file, dynamic)
    derived = [name for name in files if name != file]
    if not force and (taken := [str(name) for name in derived if belongs_to_user(name)]):
        raise LexgraphError(
            f"This would overwrite {' and '.join(taken)}, which lexgraph did not write or which you have changed "
            "since. Nothing was written. Give -o another name, or add --force."
        )
    network = find()
    if dynamic is None:
        dynamic = network.spans_time and file.suffix.lower() == ".gexf"
    row = ([str(name) for name in files], *write(network, file, dynamic), dynamic)
    for name in derived:
        record_as_written(name)
    notes = list(network.notes)
    if len(files) > 1:
        notes.append("In Gephi, import the edges first, and then append the nodes.")
    if dynamic:
        notes.append("In Gephi, choose Enable Timeline to play it.")
    columns = ("file", "nodes", "edges", "dynamic")
    return Answer(network.title, columns, [row], notes, datasets=network.datasets, queries=network.queries)
