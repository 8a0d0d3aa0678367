"""What lexgraph raises. A message says what was wrong, where, and what mends it."""


class LexgraphError(Exception):
    """Anything that the user can mend. The command line prints it without a traceback."""


class NotFoundError(LexgraphError, LookupError):
    """The graph has no such word, decade, concept or dataset."""


class ArgumentTypeError(LexgraphError, TypeError):
    """A method was called with an argument of a wrong type."""


class ServerError(LexgraphError):
    """Neo4j could not be started or reached, or it refused a query."""


class InputError(LexgraphError):
    """A file cannot be read as what it was given for."""

    def __init__(self, file: object, cause: str, row: int | None = None) -> None:
        super().__init__(f"{file}, row {row}: {cause}" if row else f"{file}: {cause}")
