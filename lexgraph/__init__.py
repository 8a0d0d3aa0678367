"""A lexicon explorer on Neo4j: how a word's senses arose, and how its meaning moved.

import lexgraph

with lexgraph.open() as lexicon:
    print(lexicon.chain("game"))
    frame = lexicon.neighbours("awe", decade=1890).to_frame()
"""

from os import PathLike
from typing import TYPE_CHECKING, Any

from lexgraph.errors import InputError, LexgraphError, NotFoundError, ServerError

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon

__all__ = ["InputError", "LexgraphError", "Lexicon", "NotFoundError", "ServerError", "open"]


def open(
    home: str | PathLike[str] | None = None,
    *,
    uri: str | None = None,
    user: str | None = None,
    password: str | None = None,
    database: str | None = None,
) -> "Lexicon":
    """Open the graph at `uri`, or else the private one in `home`, whose server starts at the first question."""
    from lexgraph.lexicon import Lexicon

    return Lexicon(home, uri=uri, user=user, password=password, database=database)


def __getattr__(name: str) -> Any:
    # `Lexicon` brings in the driver, which the command line imports in its own way.
    if name == "Lexicon":
        from lexgraph.lexicon import Lexicon

        return Lexicon
    raise AttributeError(f"module 'lexgraph' has no attribute {name!r}")
