"""`Lexicon`: every subject, on one graph."""

from lexgraph.api.arguments import checking_arguments
from lexgraph.api.backups import Backups
from lexgraph.api.browser import Browser
from lexgraph.api.category_studies import CategoryStudies
from lexgraph.api.chaining_studies import ChainingStudies
from lexgraph.api.change import Changes
from lexgraph.api.completion import Completion
from lexgraph.api.concepts import Concepts
from lexgraph.api.cypher import Cypher
from lexgraph.api.datasets import Datasets
from lexgraph.api.demo import Demo
from lexgraph.api.drift import Drift
from lexgraph.api.exports import Exports
from lexgraph.api.fetching import Fetching
from lexgraph.api.own_data import OwnData
from lexgraph.api.prediction import Prediction
from lexgraph.api.report import Report
from lexgraph.api.server import Serving


@checking_arguments
class Lexicon(
    Report,
    Exports,
    Browser,
    Drift,
    Prediction,
    ChainingStudies,
    Fetching,
    CategoryStudies,
    OwnData,
    Concepts,
    Backups,
    Demo,
    Changes,
    Cypher,
    Datasets,
    Serving,
    Completion,
):
    """A lexicon in a Neo4j graph. Its methods are named as the commands are. Use one in each thread."""
