"""The fixed choices that commands offer."""

from typing import Literal, TypeVar, get_args

from lexgraph.errors import LexgraphError

Model = Literal["exemplar", "prototype", "progenitor", "local", "chaining"]
Protocol = Literal["paper", "released"]
Route = Literal["auto", "bolt", "bulk"]
Kind = Literal["senses", "vectors", "categories"]

MODELS: tuple[Model, ...] = get_args(Model)
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)
ROUTES: tuple[Route, ...] = get_args(Route)

STORED_NEIGHBOURS = 100

T = TypeVar("T", bound=str)


def choose(what: str, value: str, choices: tuple[T, ...]) -> T:
    """The choice that a caller's string names, in any letter case."""
    for choice in choices:
        if choice.casefold() == value.casefold():
            return choice
    raise LexgraphError(f'There is no {what} "{value}". Choose from: {", ".join(choices)}.')
