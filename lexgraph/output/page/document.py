"""The page as one file, with Plotly's script inside it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from lexgraph.output.answer import Answer
from lexgraph.output.cells import readable
from lexgraph.output.files import replacing
from lexgraph.output.formats import write_csv
from lexgraph.output.page.plotting import Chart


@dataclass(repr=False, kw_only=True)
class Page(Answer):
    """One row for each chart. The notes say what the page lacks, and why."""

    word: str
    charts: Sequence[Chart]

    def write(self, target: Path) -> None:
        templates = Environment(
            loader=PackageLoader(__package__, ""),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
        )
        templates.filters |= {"readable": readable, "csv_address": _csv_address}
        text = templates.get_template("page.html").render(
            page=self,
            figures={chart.name: {"figure": chart.figure, **chart.steps} for chart in self.charts},
            plotly=get_plotlyjs(),
            version=version("lexgraph"),
        )
        with replacing(target) as draft:
            draft.write_text(text, encoding="utf-8")


def _csv_address(answer: Answer) -> str:
    text = io.StringIO()
    write_csv(*answer.with_dataset(), text)
    return "data:text/csv;charset=utf-8," + quote(text.getvalue())
