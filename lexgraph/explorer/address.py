"""A page's address. It holds all that the reader chose, so any page can be bookmarked."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from lexgraph.errors import LexgraphError

_LONGEST = 500
_NUMBERS = ("period", "start", "end", "alive", "depth", "page")
_SWITCHES = ("typical", "phrases", "go", "whole")


class Address(NamedTuple):
    view: str = ""
    word: str = ""
    other: str = ""
    """The word that it is compared with."""
    near: str = ""
    text: str = ""
    """What was searched for."""
    code: str = ""
    period: int | None = None
    start: int | None = None
    end: int | None = None
    alive: int | None = None
    depth: int = 2
    page: int = 1
    typical: bool = False
    phrases: bool = False
    go: bool = False
    """Whether a search that names a word goes straight to its page."""
    whole: bool = False
    """Whether the page waits for its slow sections."""
    dataset: tuple[str, ...] = ()

    def url(self, path: str | None = None, **changes: Any) -> str:
        """This address with some fields changed, or its fields after another path.

        >>> Address("sentences", word="R&D", dataset=("a", "b")).url(page=2)
        '/sentences?word=R%26D&page=2&dataset=a&dataset=b'
        """
        changed = self._replace(**changes)
        fields = {
            name: int(value) if isinstance(value, bool) else value
            for name, value in changed._asdict().items()
            if name != "view" and value != self._field_defaults[name]
        }
        return f"/{path or changed.view}" + (f"?{urlencode(fields, doseq=True)}" if fields else "")

    def to(self, view: str, **fields: Any) -> str:
        """The address of another page, on the same datasets."""
        return Address(view, dataset=self.dataset).url(**fields)


def parse_address(view: str, query: Mapping[str, Sequence[str]]) -> Address:
    """Read a query string's fields. A form sends an empty value for what was left blank."""
    fields: dict[str, Any] = {}
    for name in Address._fields[1:]:
        if not (values := [value.strip() for value in query.get(name, ()) if value.strip()]):
            continue
        if max(map(len, values)) > _LONGEST:
            raise LexgraphError(f'"{name}" may have at most {_LONGEST} characters.')
        if name == "dataset":
            fields[name] = tuple(dict.fromkeys(values))
        elif name in _NUMBERS:
            fields[name] = _number(name, values[-1])
        else:
            fields[name] = values[-1] != "0" if name in _SWITCHES else values[-1]
    if fields.get("page", 1) < 1:
        raise LexgraphError('"page" must be 1 or more.')
    return Address(view, **fields)


def _number(name: str, text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and len(text) < 10):
        raise LexgraphError(f'"{name}" must be a whole number, and "{text}" is not one.')
    return int(text)
