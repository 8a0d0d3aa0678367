"""Pages and sections as HTML, and the files that a section offers.

A live page links to other pages and to its files. A saved one has no links, and holds its files.
"""

import base64
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lexgraph.errors import NotFoundError
from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Content, Page, Section
from lexgraph.graph.connection import Graph
from lexgraph.model.changes import SIGNIFICANT, is_tested
from lexgraph.model.dates import show_year, without_brackets
from lexgraph.model.decades import period_label, period_noun
from lexgraph.model.links import show_probability
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Picture
from lexgraph.output.files import csv_text, render
from lexgraph.topics.senses.answer import homonym_name

MEDIA_TYPES = {"csv": "text/csv", "svg": "image/svg+xml", "gexf": "application/gexf+xml"}
_LABELS = {"csv": "CSV", "svg": "Figure", "gexf": "Gephi"}
_LONGEST_NAME = 60
_FOR_TEMPLATES = (
    counted, homonym_name, is_tested, period_label, period_noun, show_probability, show_year, without_brackets
)  # fmt: skip


@dataclass
class Writer:
    graph: Graph
    address: Address
    is_live: bool

    def page(self, page: Page) -> str:
        return self.render("page.html", page=page)

    def render(self, template: str, **values: Any) -> str:
        shared = {function.__name__: function for function in _FOR_TEMPLATES} | _constants()
        return render(
            "lexgraph.explorer.templates", template, **shared, **values, writer=self, at=self.address, live=self.is_live
        )

    def downloads(self, section: Section, content: Content) -> list[tuple[str, str, str]]:
        """The label, the name and the address of each file that a section offers."""
        return [
            (_LABELS[suffix], self.file_name(section, suffix), self._file_url(section, content, suffix))
            for suffix in _offered(content)
        ]

    def _file_url(self, section: Section, content: Content, suffix: str) -> str:
        if self.is_live:
            return self.address.url(f"section/{section.name}.{suffix}", whole=False)
        return _data_url(self.file(content, suffix), suffix)

    def file_name(self, section: Section, suffix: str) -> str:
        at = self.address
        about = " ".join(str(part) for part in (at.word, at.other, at.text, at.code, at.period) if part)
        return "-".join([*re.findall(r"\w+(?:\.\w+)*", about[:_LONGEST_NAME]), f"{section.name}.{suffix}"])

    def file(self, content: Content, suffix: str) -> bytes:
        if suffix == "csv":
            return csv_text(content.all_rows() if content.all_rows else content.answer).encode()
        if suffix == "svg" and (picture := content.figure() if content.figure else content.chart):
            return picture.render("svg")[0]
        if suffix == "gexf" and content.export:
            with TemporaryDirectory(prefix="lexgraph-") as folder:
                content.export(self.graph, output=Path(folder, "network.gexf"))
                return Path(folder, "network.gexf").read_bytes()
        raise NotFoundError("This section has no such file.")

    @staticmethod
    def images(chart: Picture) -> list[str]:
        """A chart for a wide page, and for a phone."""
        return [_data_url(picture.render("svg")[0], "svg") for picture in (chart, chart.for_phone())]

    @staticmethod
    def cypher(content: Content) -> str:
        return Answer("", (), (), queries=content.queries).cypher

    @staticmethod
    def for_readers(notes: Iterable[str]) -> list[str]:
        """Notes without their advice on commands and options, which a page has its own controls for.

        >>> Writer.for_readers(["Names are left out; --all keeps them.", "Run `lexgraph demo`.", "It is 0.5. Yes."])
        ['Names are left out.', 'It is 0.5. Yes.']
        """
        clauses = (re.split(r"(?<=[.;?]) ", note) for note in dict.fromkeys(notes))
        kept = (" ".join(part for part in parts if not re.search(r"(^| )--\w|`lexgraph", part)) for parts in clauses)
        return [re.sub(";$", ".", note) for note in kept if note]


def _offered(content: Content) -> list[str]:
    has = {"csv": True, "svg": content.chart or content.figure, "gexf": content.export}
    return [suffix for suffix in MEDIA_TYPES if has[suffix]]


def _data_url(content: bytes, suffix: str) -> str:
    return f"data:{MEDIA_TYPES[suffix]};base64,{base64.b64encode(content).decode()}"


@cache
def _constants() -> dict[str, Any]:
    script = files("lexgraph.explorer.templates").joinpath("page.js").read_text(encoding="utf-8")
    # A page may run this one script, and may reach no other host.
    policy = (
        f"default-src 'none'; script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
        "; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'"
    )
    return {"script": script, "policy": policy, "version": version("lexgraph"), "SIGNIFICANT": SIGNIFICANT}
