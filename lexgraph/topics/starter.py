"""Loading the starter, and `demo`, which asks it a few questions."""

from dataclasses import replace

from lexgraph import starter
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.loaders.inputs import as_input
from lexgraph.model.choices import CORPUS_TOP
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import ask
from lexgraph.topics.change import change
from lexgraph.topics.datasets import describe
from lexgraph.topics.loading import write_senses, write_spaces
from lexgraph.topics.neighbours import neighbours
from lexgraph.topics.senses import chain

_WORDS_SHOWN, _WORDS_FOLLOWED, _NEIGHBOURS_SHOWN = 10, 3, 5


def load_starter(graph: Graph) -> Answer:
    """Load those parts of the starter that the graph lacks: illustrative senses, and vectors trained on novels.

    Returns:
        Every dataset of the graph, with the columns of `datasets`.

    Raises:
        ServerError: Neo4j could not be started or reached.

    Example:
        >>> lexicon.load_starter()["name"]
        ['starter-senses', 'starter-vectors']
    """
    from lexgraph.starter.arrays import read_space

    catalogue = current_catalogue(graph)
    if not catalogue.named(starter.SENSES.name):
        write_senses(graph, as_input(starter.SENSES_FILE), starter.SENSES)
    if not (held := catalogue.named(starter.VECTORS.name)):
        spaces = [read_space(period.first) for period in starter.PERIODS]
        write_spaces(graph, spaces, starter.VECTORS, CORPUS_TOP, force=False, route="auto")
    answer = describe("Datasets", current_catalogue(graph).datasets)
    if held and held.illustrative:
        answer.notes.append(
            f"{held.name} is an earlier release's, and is kept. For today's, which are trained on novels, run "
            f"`lexgraph drop {held.name}` and then `lexgraph demo`."
        )
    return answer


def demo(graph: Graph) -> Answer:
    """Load the starter, and show the chain of "game", the neighbours of "awe", and the words that changed most.

    Returns:
        Every dataset of the graph, with the columns of `datasets`. Its `.more` holds the answers.

    Raises:
        ServerError: Neo4j could not be started or reached.

    Example:
        >>> chain, awe, changed, *_ = lexicon.demo().more
        >>> chain["sense"][:2], "station" in changed["word"][:10]
        (['Joy', 'Amusement'], True)
    """
    loaded = load_starter(graph)
    catalogue = current_catalogue(graph)
    senses, vectors = catalogue.find(starter.SENSES.name), catalogue.find(starter.VECTORS.name)
    shown: dict[str, Answer] = {}
    if senses.is_starter:
        shown["chain game"] = ask(graph, chain, "game", dataset=senses.name)
    if vectors.is_starter:
        shown["neighbours awe --decade 1890"] = ask(graph, neighbours, "awe", 1890, dataset=vectors.name)
    if vectors.is_starter and not vectors.illustrative:
        shown |= _findings(graph, vectors.name)
    for typed, answer in shown.items():
        choice = "".join(f" --dataset {dataset.name}" for dataset in answer.datasets if not dataset.default)
        loaded.more.append(replace(answer, title=f"$ lexgraph {typed}{choice}\n{answer.title}"))
    onward = (
        "Next: `lexgraph explore` to browse all this, `lexgraph load corpus` for your own texts, "
        "or `lexgraph fetch` for public data."
    )
    loaded.more.append(Answer(onward, (), ()))
    return loaded


def _findings(graph: Graph, vectors: str) -> dict[str, Answer]:
    """The words that changed most, and the neighbours of the first few in each period, by the command that asks."""
    ranking = ask(graph, change, dataset=vectors)
    found = {"change": replace(ranking, max_rows=_WORDS_SHOWN)}
    for word in ranking["word"][:_WORDS_FOLLOWED]:
        answer = ask(graph, neighbours, word, k=_NEIGHBOURS_SHOWN, dataset=vectors)
        found[f"neighbours {word} -k {_NEIGHBOURS_SHOWN}"] = answer
    return found
