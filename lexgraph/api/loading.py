"""Loading the thesaurus, HistWords and the starter."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.api.base import AnyPath
from lexgraph.api.datasets import describe
from lexgraph.api.publishing import Publishing
from lexgraph.errors import LexgraphError
from lexgraph.loaders.inputs import Given, Input, as_input
from lexgraph.notation.decades import DecadeChoice, parse_decades
from lexgraph.output.answer import Answer
from lexgraph.records.choices import STORED_NEIGHBOURS, Route
from lexgraph.records.datasets import Dataset

if TYPE_CHECKING:
    from lexgraph.records.spaces import Space

HTE_TERMS = "As its source's. The Historical Thesaurus of English is © University of Glasgow: not for redistribution."
HISTWORDS_TERMS = "As its source's. HistWords is by Hamilton, Leskovec & Jurafsky (2016)."


class Loading(Publishing):
    def load_hte(
        self,
        path: Given,
        *,
        name: str | None = None,
        encoding: str = "utf-8",
        force: bool = False,
        route: Route = "auto",
    ) -> Answer:
        """Load dated senses: per-word sheets, a table of word, code and date, or the licensed export.

        `path` is a file or folder, a pandas frame, or a list of dicts or of (word, code, date) tuples.
        `encoding` is that of text files. The answer's notes name whatever was not read.
        """
        given = as_input(path, encoding)
        dataset = self._new_dataset("senses", "hte", given, name, force, HTE_TERMS)
        return self._load_senses(given, dataset, force, route)

    def load_histwords(
        self,
        path: AnyPath,
        *,
        name: str | None = None,
        decades: DecadeChoice = None,
        top: int = STORED_NEIGHBOURS,
        force: bool = False,
        route: Route = "auto",
    ) -> Answer:
        """Load a HistWords folder or zip, storing edges to each usage's `top` nearest neighbours."""
        from lexgraph.loaders.histwords import read_histwords

        dataset = self._new_dataset("vectors", "histwords", as_input(path), name, force, HISTWORDS_TERMS)
        return self._load_spaces(read_histwords(Path(path), parse_decades(decades)), dataset, top, force, route)

    def load_starter(self) -> Answer:
        """Load the illustrative starter, or those parts of it that the graph lacks."""
        from lexgraph import starter
        from lexgraph.loaders.histwords import read_histwords

        catalogue = self._catalogue()
        if not catalogue.named(starter.SENSES.name):
            self._load_senses(as_input(starter.SENSES_FILE), starter.SENSES)
        if not catalogue.named(starter.VECTORS.name):
            self._load_spaces(read_histwords(starter.VECTORS_FOLDER), starter.VECTORS)
        return describe("Datasets", self._catalogue().datasets)

    def _load_senses(self, given: Input, dataset: Dataset, force: bool = False, route: Route = "auto") -> Answer:
        from lexgraph.ingest.thesaurus import lay_out_thesaurus
        from lexgraph.loaders.hte import read_hte

        thesaurus = read_hte(given)
        answer = self._publish(lay_out_thesaurus(thesaurus, dataset), force, route)
        answer.notes = [*thesaurus.notes, *answer.notes]
        return answer

    def _load_spaces(
        self,
        spaces: Sequence["Space"],
        dataset: Dataset,
        top: int = STORED_NEIGHBOURS,
        force: bool = False,
        route: Route = "auto",
    ) -> Answer:
        from lexgraph.ingest.spaces import lay_out_spaces

        if not 0 <= top <= STORED_NEIGHBOURS:
            raise LexgraphError(f"--top is from 0 to {STORED_NEIGHBOURS}. Any larger k is answered by an exact scan.")
        return self._publish(lay_out_spaces(spaces, dataset, top), force, route)
