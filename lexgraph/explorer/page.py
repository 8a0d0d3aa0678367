"""What a page is made of: sections, each of which shows one answer."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError, ServerError
from lexgraph.explorer.address import Address
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import Query
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Picture
from lexgraph.queries.snapshot import Snapshot


@dataclass(kw_only=True)
class _Read:
    """`Snapshot.ask` fills these in."""

    datasets: Sequence[Dataset] = ()
    queries: Sequence[Query] = ()
    notes: list[str] = field(default_factory=list)


@dataclass
class Content(_Read):
    """What a section shows, and what a reader can take away from it."""

    answer: Answer
    command: str
    values: dict[str, Any] = field(default_factory=dict)
    """Further arguments of the section's macro."""
    chart: Picture | None = None
    """Shown on the page, and offered as its figure."""
    figure: Callable[[], Picture] | None = None
    """The figure of a section that shows a list."""
    export: Callable[..., Answer] | None = None
    """Takes the graph and `output`, and writes the Gephi file."""
    all_rows: Callable[[], Answer] | None = None
    """The table for the CSV file, if the answer is only one page of it."""


class Section(NamedTuple):
    name: str
    """It names the section's macro in templates/sections.html, its anchor and its files."""
    title: str
    read: Callable[[Snapshot, Address], Content]
    slow: bool = False
    """Whether it follows the rest of the page."""


@dataclass
class Page(_Read):
    title: str
    sections: Sequence[Section] = ()
    values: dict[str, Any] = field(default_factory=dict)
    """The arguments of the view's macro in templates/openings.html."""
    lacking: list[str] = field(default_factory=list)
    """What the data do not allow, and why."""
    cited: Sequence[Dataset] = ()
    contents: dict[Section, Content] = field(default_factory=dict)
    """Of the sections that have been read."""
    choices: Sequence[Dataset] = ()
    """The datasets that a reader may choose among."""


View = Callable[[Snapshot, Address], Page]


def read_page(snapshot: Snapshot, view: View, address: Address) -> Page:
    """A page with its quick sections, or with all. One that the data do not allow is left out, with the reason."""
    page = view(snapshot, address)
    for section in page.sections:
        if address.whole or not section.slow:
            try:
                page.contents[section] = snapshot.ask(section.read, address)
            except ServerError:
                raise
            except LexgraphError as error:
                page.lacking.append(str(error))
                page.sections = [other for other in page.sections if other != section]
    page.cited, page.choices = page.cited or tuple(snapshot.datasets), snapshot.catalogue.datasets
    return page


def command(answer: Answer, name: str, *arguments: object, **options: object) -> str:
    """The command line that gives an answer. An option that is None, False or empty is left out.

    >>> command(Answer("", (), ()), "concordance", "-ish", decade=-50, typical=True, near="")
    'lexgraph concordance --decade -50 --typical -- -ish'
    """
    words = [str(argument) for argument in arguments if argument]
    flags = []
    for option, value in [*options.items(), *(("dataset", dataset.name) for dataset in answer.datasets)]:
        if value is not None and value is not False and value != "":
            flags += [f"-{option}" if len(option) == 1 else f"--{option}", *([] if value is True else [str(value)])]
    ordered = [*flags, "--", *words] if any(word.startswith("-") for word in words) else [*words, *flags]
    return shlex.join(["lexgraph", *name.split(), *ordered])
