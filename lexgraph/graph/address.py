"""Where a Neo4j database is, and how to sign in."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str | None = field(repr=False)
    database: str | None
    """None is the user's home database."""
