"""Values written as text: counts for people, and Cypher with its parameters written in."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple


class Query(NamedTuple):
    text: str
    parameters: dict[str, Any]


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "figure"), counted(1200, "table")
    ('1 figure', '1,200 tables')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def cypher_literal(value: Any) -> str:
    r"""A Cypher literal.

    >>> print(cypher_literal(["o'clock", 'say "hi"', 1890, None]))
    ["o'clock", "say \"hi\"", 1890, null]
    """
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(cypher_literal, value)) + "]"
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"`{key.replace('`', '``')}`: {cypher_literal(item)}" for key, item in value.items()) + "}"
        )
    if isinstance(value, str) and "\\u" in value:
        # Cypher expands \u before it reads strings, so a backslash is kept apart from a following u.
        return "(" + " + ".join(map(cypher_literal, re.split(r"(?<=\\)(?=u)", value))) + ")"
    return json.dumps(value, ensure_ascii=False)


def inline_parameters(text: str, parameters: Mapping[str, Any]) -> str:
    def substitute(name: re.Match[str]) -> str:
        return cypher_literal(parameters[name[1]]) if name[1] in parameters else name[0]

    return re.sub(r"\$(\w+)", substitute, text.strip().rstrip(";"))
