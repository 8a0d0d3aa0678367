"""`Lexicon`: every subject, on one graph."""

import os
from pathlib import Path
from typing import Self

from lexgraph import places
from lexgraph.api.backups import Backups
from lexgraph.api.base import AnyPath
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
from lexgraph.graph.address import Address
from lexgraph.graph.connection import Graph
from lexgraph.graph.server import Server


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

    def __init__(
        self,
        home: AnyPath | None = None,
        *,
        uri: str | None = None,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
    ) -> None:
        """Use the server at `uri`, else the private one in `home`. The LEXGRAPH_ variables give what is left out."""
        setting = os.environ.get
        if uri := uri or (setting("LEXGRAPH_URI") if home is None else None):
            user, database = (user or setting("LEXGRAPH_USER") or "neo4j", database or setting("LEXGRAPH_DATABASE"))
            super().__init__(Graph(Address(uri, user, password or setting("LEXGRAPH_PASSWORD"), database or None)))
        else:
            super().__init__(Graph(Server(places.home() if home is None else Path(home))))

    def close(self) -> None:
        """Close the connection. The private server stays up."""
        self._graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
