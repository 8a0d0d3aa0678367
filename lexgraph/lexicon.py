"""`Lexicon`, the public class. Each of its methods is a plain function in `topics`, where it is documented."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, Self

from lexgraph.arguments import checking_arguments
from lexgraph.explorer import explore, report
from lexgraph.graph.connection import Graph, open_graph
from lexgraph.output.answer import Answer
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import Snapshot, ask
from lexgraph.topics.browser import browser, ready_queries
from lexgraph.topics.change import change
from lexgraph.topics.concepts import concepts, words
from lexgraph.topics.corpus import control, evaluate_change, load_corpus
from lexgraph.topics.datasets import datasets, drop, use
from lexgraph.topics.dictionaries import load_dictionary
from lexgraph.topics.evidence import collocates, concordance
from lexgraph.topics.exports import export_chain, export_change, export_neighbours, export_taxonomy
from lexgraph.topics.fetching import fetch
from lexgraph.topics.flows import export_flows, flows
from lexgraph.topics.loading import (
    load_category,
    load_histwords,
    load_hte,
    load_norms,
    load_vectors,
)
from lexgraph.topics.neighbours import neighbours, similarity
from lexgraph.topics.prediction import evaluate_predict, evaluate_senses, predict
from lexgraph.topics.senses import chain, models, senses
from lexgraph.topics.senses.linking import link
from lexgraph.topics.server import backup, cypher, py2neo, restore, server_start, server_status, server_stop
from lexgraph.topics.starter import demo, load_starter
from lexgraph.topics.studies import study_birds, study_category, study_chaining, study_emotions, study_simulation


def _action[**P, T](function: Callable[Concatenate[Graph, P], T]) -> Callable[Concatenate[Lexicon, P], T]:
    """Make a method of a function that takes the graph."""

    @functools.wraps(function)
    def method(self: Lexicon, /, *arguments: P.args, **options: P.kwargs) -> T:
        return checking_arguments(function)(self._graph, *arguments, **options)

    return method


def _question[**P, A: Answer](function: Callable[Concatenate[Snapshot, P], A]) -> Callable[Concatenate[Lexicon, P], A]:
    """Make a method of a function that takes a snapshot of the graph."""

    @functools.wraps(function)
    def on_graph(graph: Graph, /, *arguments: P.args, **options: P.kwargs) -> A:
        return ask(graph, function, *arguments, **options)

    return _action(on_graph)


class Lexicon:
    """A lexicon in a Neo4j graph. `lexgraph.open` makes one. Use one in each thread.

    Its methods are named as the commands are: `lexgraph load hte` is `load_hte`.
    """

    @checking_arguments
    def __init__(
        self,
        home: AnyPath | None = None,
        *,
        uri: str | None = None,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        self._graph = open_graph(home, uri, user, password, database)

    def close(self) -> None:
        """Close the connection. The private server stays up, and the next call connects again."""
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    # How senses arose
    senses = _question(senses)
    chain = _question(chain)
    link = _action(link)
    models = _question(models)
    words = _question(words)
    concepts = _question(concepts)
    flows = _question(flows)
    predict = _question(predict)

    # How meaning moved
    neighbours = _question(neighbours)
    similarity = _question(similarity)
    change = _question(change)
    control = _question(control)
    concordance = _question(concordance)
    collocates = _question(collocates)

    # Pages and files
    explore = _action(explore)
    report = _action(report)
    browser = _question(browser)
    ready_queries = _question(ready_queries)
    export_chain = _action(export_chain)
    export_taxonomy = _action(export_taxonomy)
    export_flows = _action(export_flows)
    export_neighbours = _action(export_neighbours)
    export_change = _action(export_change)

    # Studies
    study_chaining = _question(study_chaining)
    study_simulation = _action(study_simulation)
    study_emotions = _question(study_emotions)
    study_birds = _question(study_birds)
    study_category = _question(study_category)
    evaluate_senses = _question(evaluate_senses)
    evaluate_predict = _question(evaluate_predict)
    evaluate_change = _question(evaluate_change)

    # Datasets
    demo = _action(demo)
    fetch = _action(fetch)
    load_starter = _action(load_starter)
    load_hte = _action(load_hte)
    load_dictionary = _action(load_dictionary)
    load_histwords = _action(load_histwords)
    load_vectors = _action(load_vectors)
    load_corpus = _action(load_corpus)
    load_norms = _action(load_norms)
    load_category = _action(load_category)
    datasets = _action(datasets)
    use = _action(use)
    drop = _action(drop)

    # The graph and its server
    cypher = _action(cypher)
    py2neo = _action(py2neo)
    backup = _action(backup)
    restore = _action(restore)
    server_start = _action(server_start)
    server_stop = _action(server_stop)
    server_status = _action(server_status)
