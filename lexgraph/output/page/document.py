"""The page as one file, with Plotly's script inside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from plotly.offline import get_plotlyjs

from lexgraph.output.answer import Answer
from lexgraph.output.files import replacing
from lexgraph.output.page.plotting import Chart
from lexgraph.output.templating import render


@dataclass(repr=False, kw_only=True)
class Page(Answer):
    """One row for each chart. The notes say what the page lacks, and why."""

    word: str
    charts: Sequence[Chart]

    def write(self, target: Path) -> None:
        text = render(
            "lexgraph.output.page",
            "page.html",
            page=self,
            figures={chart.name: {"figure": chart.figure, **chart.steps} for chart in self.charts},
            plotly=get_plotlyjs(),
            version=version("lexgraph"),
        )
        with replacing(target) as draft:
            draft.write_text(text, encoding="utf-8")
