"""What every load shares: naming its dataset, and writing it to the graph."""

import hashlib
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.api.base import Subject
from lexgraph.api.datasets import describe
from lexgraph.errors import LexgraphError
from lexgraph.loaders.inputs import Input
from lexgraph.output.answer import Answer
from lexgraph.records.choices import ROUTES, Kind, Route, choose
from lexgraph.records.datasets import Dataset

if TYPE_CHECKING:
    from lexgraph.graph.parts import Incoming


def checked_name(name: str) -> str:
    if not re.fullmatch(r"\S(.{0,98}\S)?", name) or not name.isprintable():
        raise LexgraphError(f"{name!r} cannot name a dataset. Give --name from 1 to 100 printable characters.")
    return name


def origin_of(loader: str, identity: str) -> str:
    """A digest, so that a shared graph or backup does not show the folders of whoever loaded it."""
    return hashlib.sha256(f"{loader} {identity}".encode(errors="backslashreplace")).hexdigest()[:32]


class Publishing(Subject):
    def _new_dataset(
        self, kind: Kind, loader: str, given: Input, name: str | None, force: bool, licence: str = "As its source's."
    ) -> Dataset:
        """Describe what is about to be loaded, and refuse at once if it would replace another source's dataset.

        `loader` is the command's second word, such as "hte". The name is by default the file's or the folder's.
        """
        if given.path is None:
            usual, source = loader, "data from Python"
        else:
            path = given.path.absolute() if given.path.name not in ("", "..") else given.path.resolve()
            usual, source = _name_of(path), path.name
        origin = origin_of(loader, given.identity)
        dataset = Dataset(checked_name(usual if name is None else name), kind, source, licence, origin=origin)
        if given.path is None or given.path.exists():
            self._catalogue().check_replaceable(dataset, force)
        return dataset

    def _publish(self, incoming: "Incoming", force: bool = False, route: Route = "auto") -> Answer:
        from lexgraph.graph.writing import write_dataset

        name = incoming.dataset.name
        replaced = write_dataset(self._graph, incoming, force, choose("route", route, ROUTES))
        dataset = self._named(name)
        answer = describe(f"{'Reloaded' if replaced else 'Loaded'} {name}", [dataset])
        if not (dataset.default or dataset.control or dataset.kind == "categories"):
            quoted = shlex.quote(name)
            answer.notes.append(f"To answer from it, add --dataset {quoted} or run `lexgraph use {quoted}`.")
        return answer


def _name_of(path: Path) -> str:
    named = path.parent if path.name.lower() == "sgns" else path
    return (named.name if named.is_dir() else named.stem).removesuffix("_sgns")
