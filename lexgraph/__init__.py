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
    """Open a lexicon. With no argument, it is the one that the commands use.

    Args:
        home: The folder of a private graph, whose server starts at the first question. It defaults to LEXGRAPH_HOME.
        uri: The address of another Neo4j server. It defaults to LEXGRAPH_URI, unless `home` is given.
        user: That server's user.
        password: That user's password.
        database: The database on that server.

    Returns:
        A `Lexicon`, which closes its connection at the end of a `with` block.

    Raises:
        TypeError: An argument has a wrong type. Nothing connects until the first question, which may raise ServerError.

    Example:
        >>> import lexgraph
        >>> with lexgraph.open() as lexicon:
        ...     lexicon.chain("game")["sense"][:2]
        ['Joy', 'Amusement']
    """
    from lexgraph.lexicon import Lexicon

    return Lexicon(home, uri=uri, user=user, password=password, database=database)


def __getattr__(name: str) -> Any:
    # `Lexicon` brings in the driver, which the command line imports in its own way.
    if name == "Lexicon":
        from lexgraph.lexicon import Lexicon

        return Lexicon
    raise AttributeError(f"module 'lexgraph' has no attribute {name!r}")
