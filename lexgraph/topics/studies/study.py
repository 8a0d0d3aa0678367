"""What every study produces: tables, figures, comparisons with a paper, and verdicts on the paper's findings."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexgraph.model.datasets import Dataset
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Draw, Picture
from lexgraph.output.files import csv_text, render
from lexgraph.output.formats import is_missing
from lexgraph.places import AnyPath
from lexgraph.progress import printable, track
from lexgraph.topics.studies.columns import aligned, column_text
from lexgraph.topics.studies.folder import PAGE, check_folder, write_folder

SIGNIFICANCE_LEVEL = 0.05
TOO_FEW_WORDS = "the words are too few or too alike"
_ILLUSTRATIVE = (
    "The starter data are illustrative. These results show what the study does, and are no evidence about any language."
)


class Section(NamedTuple):
    title: str
    text: str
    contents: list[tuple[str, str]]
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
    """Collects a study's output. Call `check_folder`, add the sections in the page's order, then call `finish`."""

    title: str
    datasets: Sequence[Dataset]
    parameters: dict[str, Any]
    """Together with the title and the datasets, these identify the study in its folder."""
    paper: str = ""
    """The citation of the paper that it follows."""
    same_data: bool = False
    """Whether the data are the paper's, so that the numbers should agree."""
    data_note: str = ""
    """How the data differ from the paper's, or why they are taken to be the same."""
    notes: list[str] = field(default_factory=list)
    """What every reader must know. These stand at the top of the page and under the printed table."""
    comparable: bool = True
    """Whether the settings are the paper's, so that its numbers can be compared with ours."""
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
    def citation(self) -> str:
        return "\n".join(dataset.reference for dataset in self.datasets) or self.source

    @property
    def opening(self) -> list[str]:
        if any(dataset.illustrative for dataset in self.datasets):
            return [_ILLUSTRATIVE, *self.conclusion]
        return self.conclusion

    def check_folder(self, folder: AnyPath | None, force: bool, *tables: str) -> None:
        """Raise now if `finish` could not write to the folder. `tables` names those that every run writes."""
        if folder is not None:
            check_folder(Path(folder), self._record(), [f"{name}.csv" for name in tables], force)

    def section(self, title: str, text: str = "") -> None:
        """Start a section of the page. The tables and figures added next go in it."""
        self.sections.append(Section(title, text, []))

    def table(
        self, name: str, title: str, frame: pd.DataFrame, notes: Iterable[str] = (), max_rows: int = 30
    ) -> Answer:
        """Add NAME.csv, without the frame's index. The page shows its first rows."""
        rows = [tuple(map(_python_value, row)) for row in frame.astype(object).to_numpy().tolist()]
        self._add_to_section("table", name)
        self.tables[name] = Answer(
            title, list(map(str, frame.columns)), rows, [*notes], max_rows=max_rows, datasets=self.datasets
        )
        return self.tables[name]

    def figure(self, name: str, caption: str, draw: Draw, size: tuple[float, float] = Picture.size) -> None:
        """Add NAME.svg and NAME.png. `draw` gets an empty matplotlib Figure later, so bind its data now."""
        self._add_to_section("figure", name)
        self.figures[name] = Picture(caption, self.citation, draw, size)

    def compare(
        self,
        quantity: str,
        ours: float | str | None,
        published: float | str,
        same_data: bool | None = None,
        comparable: bool | None = None,
    ) -> None:
        """Record one of our numbers beside the published one. `ours` is None where it could not be computed.

        `same_data` and `comparable` default to those of the study.
        """
        ours = _python_value(ours)
        same_data = self.same_data if same_data is None else same_data
        comparable = self.comparable if comparable is None else comparable
        self.comparisons.append((quantity, ours, published, same_data, comparable and ours is not None))

    def leave_out(self, what: str, why: str) -> None:
        """Record that a word, a term or an analysis is missing from the results."""
        self.omissions.append((what, why))

    def finish(self, headline: str, folder: AnyPath | None = None, force: bool = False) -> StudyAnswer:
        """Write the folder, if there is one, and return the table named `headline`."""
        tables = dict(self.tables)
        compared = ("quantity", "ours", "published", "same_data", "comparable")
        for name, title, columns, rows in (
            ("published", "Beside the paper", compared, self.comparisons),
            ("left-out", "Left out", ("what", "why"), self.omissions),
        ):
            if rows:
                tables[name] = Answer(title, columns, rows, datasets=self.datasets)
        main = tables[headline]
        notes = [*main.notes, *self.notes, *(f"Left out: {_truncate(what)}. {why}" for what, why in self.omissions)]
        page = None
        if folder is not None:
            page = Path(folder) / PAGE
            write_folder(Path(folder), self._files(tables), self._record(), force)
            notes.append(
                f"Wrote {counted(len(tables), 'table')} and {counted(len(self.figures), 'figure')}. Open {page}"
            )
        return StudyAnswer(
            main.title,
            main.columns,
            main.rows,
            notes,
            shown=main.shown,
            max_rows=main.max_rows,
            datasets=self.datasets,
            opening=self.opening,
            tables={name: replace(table, max_rows=Answer.max_rows) for name, table in tables.items()},
            figures=self.figures,
            parameters=self.parameters,
            page=page,
        )

    def _add_to_section(self, kind: str, name: str) -> None:
        if not self.sections:
            self.section("Results")
        self.sections[-1].contents.append((kind, name))

    def _record(self) -> dict[str, Any]:
        kept = ("name", "kind", "source", "licence", "citation", "illustrative", "words", "loaded")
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
            (narrow,) = replace(picture, source=self.source).for_phone().render("svg", dpi=200)
            images[name] = [base64.b64encode(svg).decode() for svg in (files[f"{name}.svg"], narrow)]
        values = {"images": images, "record": self._record(), "column_text": column_text, "aligned": aligned}
        page = render("lexgraph.topics.studies", "study.html", study=self, **values)
        return {**files, PAGE: printable(page).encode()}


def checksum(data: Any) -> str:
    """Hash a list that is too long to record among a study's parameters."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _python_value(value: Any) -> Any:
    """Convert a numpy scalar to a Python value, and a missing value to None."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if value is pd.NA or is_missing(value) else value


def _truncate(text: str, most: int = 200) -> str:
    return text if len(text) <= most else text[:most] + "…"


class Verdict(StrEnum):
    HOLDS = "Holds"
    PAPERS_TEST_ONLY = "Holds by the paper's test only"
    SAME_SIGN = "Same sign, not significant"
    OPPOSITE = "Opposite sign"
    OPPOSITE_NOT_SIGNIFICANT = "Opposite sign, not significant"
    UNTESTED = "Could not be tested"


class Finding(NamedTuple):
    claim: str
    """What the paper found, as a clause."""
    verdict: Verdict
    evidence: str
    """Our numbers, or why there are none."""


def judge(claim: str, published: float, ours: float, p: float, evidence: str) -> Finding:
    """Judge a claim by whether our statistic has the published sign, and is significant.

    >>> judge("long words change less", -0.3, 0.2, 0.01, "r = .20").verdict.value
    'Opposite sign'
    """
    if ours * published > 0:
        verdict = Verdict.HOLDS if p < SIGNIFICANCE_LEVEL else Verdict.SAME_SIGN
    else:
        verdict = Verdict.OPPOSITE if p < SIGNIFICANCE_LEVEL else Verdict.OPPOSITE_NOT_SIGNIFICANT
    return Finding(claim, verdict, f"{evidence}, {p_text(p)}")


def judge_correlation(claim: str, published: float, r: float | None, p: float | None, symbol: str = "r") -> Finding:
    if r is None or p is None:
        return untested(claim, TOO_FEW_WORDS)
    return judge(claim, published, r, p, f"{symbol} = {decimal(r)}")


def untested(claim: str, why: str) -> Finding:
    return Finding(claim, Verdict.UNTESTED, why)


def verdict_lines(findings: Sequence[Finding]) -> list[str]:
    """Write a sentence for each finding, in the order of `Verdict`."""
    return [
        f"{verdict}: {finding.claim} ({finding.evidence})."
        for verdict in Verdict
        for finding in findings
        if finding.verdict == verdict
    ]


def decimal(value: float, places: int = 2) -> str:
    """Format a number as the papers do, with no leading zero.

    >>> decimal(-0.462), decimal(10.04, 1)
    ('−.46', '10.0')
    """
    digits = f"{abs(value):.{places}f}".removeprefix("0")
    return f"−{digits}" if value < 0 else digits


def p_text(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {decimal(p, 3)}"
