"""The --plot option."""

from pathlib import Path
from typing import Annotated, Any

import typer

from lexgraph.cli.application import Answer
from lexgraph.errors import LexgraphError
from lexgraph.progress import say

Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it too, as .svg, .png or .pdf.")]


def drawn(answer: Answer, plot: Path | None, otherwise: str = "", **options: Any) -> Answer:
    """Save the answer's figure, if a file is named. `otherwise` is the error for an answer that has none."""
    if plot:
        from lexgraph.output.figures import picture_format

        picture_format(plot)
        if not hasattr(answer, "plot"):
            raise LexgraphError(otherwise)
        answer.plot(plot, **options)
        say(f"Wrote {plot}")
    return answer
