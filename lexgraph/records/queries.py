"""A Cypher query as it was run."""

from typing import Any, NamedTuple


class Query(NamedTuple):
    text: str
    parameters: dict[str, Any]
