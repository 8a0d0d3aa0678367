"""A study's tables, figures and record, gathered as it runs and written to a folder."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lexgraph.model.datasets import Dataset
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Draw, Picture
from lexgraph.output.files import csv_text, render
from lexgraph.output.formats import is_missing
from lexgraph.progress import printable, track
from lexgraph.topics.studies.folders import PAGE, check_folder, write_folder

if TYPE_CHECKING:
    import pandas as pd


_ILLUSTRATIVE = (
    "The starter data are illustrative. These results show what the study does, and are no evidence about any language."
)


class Section(NamedTuple):
    title: str
    text: str
    names: list[tuple[str, str]]
    """("table" or "figure", name), in the page's order."""


@dataclass(repr=False, kw_only=True)
class StudyAnswer(Answer):
    """A study's headline table. `tables` and `figures` hold all the rest, under their files' names."""

    tables: dict[str, Answer]
    figures: dict[str, Picture]
    parameters: dict[str, Any]
    page: Path | None
    """The HTML page, if a folder was written."""


@dataclass
class Study:
    """Call `check_folder` first and `finish` last; between them, the other methods in the page's order."""

    title: str
    datasets: Sequence[Dataset]
    parameters: dict[str, Any]
    """With the title and the datasets, these tell it from every other study."""
    paper: str = ""
    """The citation of the paper that it follows."""
    same_data: bool = False
    """Whether the data are the paper's, so that the numbers should agree."""
    data_note: str = ""
    """How the data differ from the paper's, or why they are taken to be the same."""
    notes: list[str] = field(default_factory=list)
    """What every reader must know. These stand at the top of the page and under the printed table."""
    comparable: bool = True
    """Whether the settings are the paper's, so that its numbers measure what ours do."""
    conclusion: list[str] = field(default_factory=list)
    """What the study found, in paragraphs. The first is the main result."""

    tables: dict[str, Answer] = field(default_factory=dict, init=False)
    figures: dict[str, Picture] = field(default_factory=dict, init=False)
    sections: list[Section] = field(default_factory=list, init=False)
    comparisons: list[tuple[Any, ...]] = field(default_factory=list, init=False)
    omissions: list[tuple[str, str]] = field(default_factory=list, init=False)

    @property
    def source(self) -> str:
        return ", ".join(dataset.caption for dataset in self.datasets) or "simulated"

    @property
    def opening(self) -> list[str]:
        if any(dataset.illustrative for dataset in self.datasets):
            return [_ILLUSTRATIVE, *self.conclusion]
        return self.conclusion

    def check_folder(self, folder: str | PathLike[str] | None, force: bool, *tables: str) -> None:
        """Refuse, before the long work, a folder where `finish` would. `tables` are those that every run writes."""
        if folder is not None:
            check_folder(Path(folder), self._record(), [f"{name}.csv" for name in tables], force)

    def section(self, title: str, text: str = "") -> None:
        """Start a part of the page, which takes the tables and figures that follow."""
        self.sections.append(Section(title, text, []))

    def table(
        self, name: str, title: str, frame: "pd.DataFrame", notes: Iterable[str] = (), max_rows: int = 30
    ) -> Answer:
        """Add NAME.csv, without the frame's index. The page shows its first rows."""
        rows = [tuple(map(_plain, row)) for row in frame.astype(object).to_numpy().tolist()]
        self._place("table", name)
        self.tables[name] = Answer(
            title, list(map(str, frame.columns)), rows, [*notes], max_rows=max_rows, datasets=self.datasets
        )
        return self.tables[name]

    def figure(self, name: str, caption: str, draw: Draw, size: tuple[float, float] = Picture.size) -> None:
        """Add NAME.svg and NAME.png. `draw` gets an empty matplotlib Figure later, so bind its data now."""
        self._place("figure", name)
        self.figures[name] = Picture(caption, self.source, draw, size)

    def compare(
        self,
        quantity: str,
        ours: float | str | None,
        published: float | str,
        same_data: bool | None = None,
        comparable: bool | None = None,
    ) -> None:
        """Set a number beside the published one. Ours is None where it could not be computed.

        `same_data` and `comparable` are the whole study's, unless they are given for this number.
        """
        same = self.same_data if same_data is None else same_data
        alike = self.comparable if comparable is None else comparable
        self.comparisons.append((quantity, _plain(ours), published, same, alike and _plain(ours) is not None))

    def leave_out(self, what: str, why: str) -> None:
        """Name a word, a term or an analysis that is missing from the results."""
        self.omissions.append((what, why))

    def finish(self, headline: str, folder: str | PathLike[str] | None = None, force: bool = False) -> StudyAnswer:
        """Write the folder, if there is one, and answer with the table named `headline`."""
        tables = dict(self.tables)
        compared = ("quantity", "ours", "published", "same_data", "comparable")
        for name, title, columns, rows in (
            ("published", "Beside the paper", compared, self.comparisons),
            ("left-out", "Left out", ("what", "why"), self.omissions),
        ):
            if rows:
                tables[name] = Answer(title, columns, rows, datasets=self.datasets)
        lead = tables[headline]
        notes = [*lead.notes, *self.notes, *(f"Left out: {_cut(what)}. {why}" for what, why in self.omissions)]
        page = None
        if folder is not None:
            page = Path(folder) / PAGE
            write_folder(Path(folder), self._files(tables), self._record(), force)
            notes.append(
                f"Wrote {counted(len(tables), 'table')} and {counted(len(self.figures), 'figure')}. Open {page}"
            )
        return StudyAnswer(
            lead.title,
            lead.columns,
            lead.rows,
            notes,
            shown=lead.shown,
            max_rows=lead.max_rows,
            datasets=self.datasets,
            opening=self.opening,
            tables={name: replace(table, max_rows=Answer.max_rows) for name, table in tables.items()},
            figures=self.figures,
            parameters=self.parameters,
            page=page,
        )

    def _place(self, kind: str, name: str) -> None:
        if not self.sections:
            self.section("Results")
        self.sections[-1].names.append((kind, name))

    def _record(self) -> dict[str, Any]:
        from importlib.metadata import version

        kept = ("name", "kind", "source", "licence", "illustrative", "words", "loaded")
        return {
            "study": self.title,
            "lexgraph": version("lexgraph"),
            "parameters": json.loads(json.dumps(self.parameters, default=str)),
            "datasets": [{key: getattr(dataset, key) for key in kept} for dataset in self.datasets],
        }

    def _files(self, tables: Mapping[str, Answer]) -> dict[str, bytes]:
        files = {f"{name}.csv": csv_text(table).encode() for name, table in tables.items()}
        images = {}
        for name, picture in track(self.figures.items(), "Drawing figures"):
            files[f"{name}.svg"], files[f"{name}.png"] = picture.render("svg", "png")
            images[name] = base64.b64encode(files[f"{name}.svg"]).decode()
        page = render("lexgraph.topics.studies", "study.html", study=self, images=images, record=self._record())
        return {**files, PAGE: printable(page).encode()}


def checksum(data: Any) -> str:
    """A short stand-in, among a study's parameters, for a list too long to record."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _plain(value: Any) -> Any:
    """Python's own value for numpy's, and None for a missing one."""
    import numpy as np
    import pandas as pd

    value = value.item() if isinstance(value, np.generic) else value
    return None if value is pd.NA or is_missing(value) else value


def _cut(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[:most] + "…"
