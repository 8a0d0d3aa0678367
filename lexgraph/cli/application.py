"""The application, its groups, and what all commands share."""

import annotationlib
import copy
import functools
import gc
import inspect
import os
import stat
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexgraph.errors import LexgraphError
from lexgraph.progress import printable, say

if TYPE_CHECKING:
    from lexgraph.output.answer import Answer

ASK, DATA, STUDY, GRAPH = "Questions", "Data", "Studies", "The graph"


def _group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode="markdown"
    )


app = _group("How a word's senses arose, and how its meaning moved. Start with `lexgraph demo`.")
load = _group("Load files into the graph.")
study = _group("Reproduce a paper's study, or run it on your own words.")
evaluate = _group("Score the models or the rates of change against evidence.")
export = _group("Write a graph for Gephi.")
server = _group("Start, stop or find lexgraph's own Neo4j server.")
app.add_typer(load, name="load", rich_help_panel=DATA)
app.add_typer(study, name="study", rich_help_panel=STUDY)
app.add_typer(evaluate, name="evaluate", rich_help_panel=STUDY)
app.add_typer(export, name="export", rich_help_panel=GRAPH)
app.add_typer(server, name="server", rich_help_panel=GRAPH)


Format = Literal["table", "csv", "json"]

_Uri = Annotated[
    str | None,
    typer.Option(help="Use this Neo4j, not lexgraph's own. See also LEXGRAPH_URI, _USER, _PASSWORD and _DATABASE."),
]
_SHARED = {
    "format": (
        Annotated[Format, typer.Option(case_sensitive=False, help="CSV and JSON have full precision.")],
        "table",
    ),
    "as_cypher": (
        Annotated[bool, typer.Option("--cypher", help="Print the queries, ready to paste, not the answer.")],
        False,
    ),
    "uri": (_Uri, None),
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lexgraph {version('lexgraph')}")
        raise typer.Exit


@app.callback()
def _options(
    uri: _Uri = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


Command = Callable[..., "Answer"]


def command(
    group: typer.Typer = app, name: str | None = None, panel: str | None = None, asks: bool = True
) -> Callable[[Command], Command]:
    """Register a function from a `Lexicon` and options to an `Answer`.

    The command gains --format and --uri and, if it `asks` the graph a question, --cypher.
    A function that has a parameter `format` is given that option's value.
    """

    def register(function: Command) -> Command:
        _, *own = inspect.signature(function, annotation_format=annotationlib.Format.FORWARDREF).parameters.values()
        takes_format = any(parameter.name == "format" for parameter in own)

        @functools.wraps(function)
        def run(
            context: typer.Context, format: Format, uri: str | None, as_cypher: bool = False, **options: Any
        ) -> None:
            # These wait until a command runs, so that `--help` is quick.
            from lexgraph.graph import import_without_arrays

            import_without_arrays()
            from lexgraph.lexicon import Lexicon

            gc.freeze()
            # Large loads and studies hold millions of small objects, which the usual threshold walks again and again.
            gc.set_threshold(100_000)
            gc.enable()
            with Lexicon(uri=uri or context.find_root().params["uri"]) as lexicon:
                answer = function(lexicon, **options, **({"format": format} if takes_format else {}))
            if as_cypher:
                print(printable(answer.cypher))
            else:
                emit(answer, format)

        keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        parameters = [
            keyword("context", annotation=typer.Context),
            *(parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in own if parameter.name != "format"),
            *(keyword(n, annotation=a, default=d) for n, (a, d) in _SHARED.items() if asks or n != "as_cypher"),
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        group.command(name or function.__name__, rich_help_panel=panel)(run)
        return function

    return register


def app_for(arguments: list[str]) -> typer.Typer:
    """The application with only the command that the arguments start with, as to set up all of them takes 20 ms."""
    if not (named := [each for each in app.registered_commands if [each.name] == arguments[:1]]):
        return app
    narrowed = copy.copy(app)
    narrowed.registered_commands, narrowed.registered_groups = named, []
    return narrowed


def emit(answer: Answer, format: Format) -> None:
    if format == "table":
        from lexgraph.output.answer import show

        show(answer)
        return
    from lexgraph.output.formats import BYTE_ORDER_MARK, write_csv, write_json

    if format == "csv" and _is_new_file_for_excel():
        sys.stdout.write(BYTE_ORDER_MARK)
    (write_csv if format == "csv" else write_json)(*answer.with_dataset(), sys.stdout)
    for note in [*answer.opening, *(f"From {d.caption}." for d in answer.datasets if d.illustrative), *answer.notes]:
        say(note)


def _is_new_file_for_excel() -> bool:
    """Whether stdout is an empty file, on a system that has Excel. A program that reads a pipe wants no mark."""
    if sys.platform not in ("win32", "darwin"):
        return False
    status = os.fstat(sys.stdout.fileno())
    return stat.S_ISREG(status.st_mode) and not status.st_size


def with_plot(answer: Answer, plot: Path | None, otherwise: str = "", **options: Any) -> Answer:
    """Save the answer's figure, if a file is named. `otherwise` is the error for an answer that has none."""
    if plot:
        from lexgraph.output.figures import picture_format

        picture_format(plot)
        if not hasattr(answer, "plot"):
            raise LexgraphError(otherwise)
        answer.plot(plot, **options)
        say(f"Wrote {plot}")
    return answer
