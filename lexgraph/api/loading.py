"""Loading the thesaurus, HistWords and the starter."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.api.base import AnyPath, Subject
from lexgraph.api.datasets import describe
from lexgraph.errors import LexgraphError
from lexgraph.notation.decades import DecadeChoice, parse_decades
from lexgraph.output.answer import Answer
from lexgraph.records.choices import ROUTES, STORED_NEIGHBOURS, Kind, Route, choose
from lexgraph.records.datasets import Dataset

if TYPE_CHECKING:
    from lexgraph.graph.parts import Incoming
    from lexgraph.records.spaces import Space

HTE_TERMS = "As its source's. The Historical Thesaurus of English is © University of Glasgow: not for redistribution."
HISTWORDS_TERMS = "As its source's. HistWords is by Hamilton, Leskovec & Jurafsky (2016)."


def new_dataset(kind: Kind, path: Path, name: str | None, licence: str = "As its source's.") -> Dataset:
    """Describe what is about to be loaded from a path. Its name is by default the file's or the folder's."""
    path = path.absolute() if path.name not in ("", "..") else path.resolve()
    if name is None:
        named = path.parent if path.name.lower() == "sgns" else path
        name = (named.name if named.is_dir() else named.stem).removesuffix("_sgns")
    if not re.fullmatch(r"\S(.{0,98}\S)?", name) or not name.isprintable():
        raise LexgraphError(f"{name!r} cannot name a dataset. Give --name from 1 to 100 printable characters.")
    return Dataset(name, kind, source=path.name, licence=licence)


class Loading(Subject):
    def load_hte(self, path: AnyPath, *, name: str | None = None, force: bool = False, route: Route = "auto") -> Answer:
        """Load dated senses: per-word sheets, a table of word, code and date, or the licensed export."""
        return self._load_senses(Path(path), new_dataset("senses", Path(path), name, HTE_TERMS), force, route)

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

        dataset = new_dataset("vectors", Path(path), name, HISTWORDS_TERMS)
        return self._load_spaces(read_histwords(Path(path), parse_decades(decades)), dataset, top, force, route)

    def load_starter(self) -> Answer:
        """Load the illustrative starter, or those parts of it that the graph lacks."""
        from lexgraph import starter
        from lexgraph.loaders.histwords import read_histwords

        catalogue = self._catalogue()
        if not catalogue.named(starter.SENSES.name):
            self._load_senses(starter.SENSES_FILE, starter.SENSES)
        if not catalogue.named(starter.VECTORS.name):
            self._load_spaces(read_histwords(starter.VECTORS_FOLDER), starter.VECTORS)
        return describe("Datasets", self._catalogue().datasets)

    def _load_senses(self, path: Path, dataset: Dataset, force: bool = False, route: Route = "auto") -> Answer:
        from lexgraph.ingest.thesaurus import lay_out_thesaurus
        from lexgraph.loaders.hte import read_hte

        return self._publish(lay_out_thesaurus(read_hte(path), dataset), force, route)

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

    def _publish(self, incoming: "Incoming", force: bool = False, route: Route = "auto") -> Answer:
        from lexgraph.graph.writing import replace_dataset

        name = incoming.dataset.name
        verb = "Reloaded" if self._catalogue().named(name) else "Loaded"
        replace_dataset(self._graph, name, incoming, force, choose("route", route, ROUTES))
        dataset = self._named(name)
        answer = describe(f"{verb} {name}", [dataset])
        if not (dataset.default or dataset.control or dataset.kind == "categories"):
            answer.notes.append(f"To answer from it, add --dataset {name} or run `lexgraph use {name}`.")
        return answer
