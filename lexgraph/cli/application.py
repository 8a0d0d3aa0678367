"""The application, its groups, and what all commands share."""

import functools
import gc
import inspect
import os
import pkgutil
import stat
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexgraph.progress import printable, say

if TYPE_CHECKING:
    from lexgraph.api.lexicon import Lexicon
    from lexgraph.output.answer import Answer
else:
    # Commands name these in their signatures, and `--help` must not import the driver for that.
    Lexicon = Answer = Any

__all__ = ["Answer", "Lexicon"]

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


def _decade(text: str) -> int:
    from lexgraph.notation.decades import parse_decade

    return parse_decade(text)


def _complete_word(incomplete: str) -> list[str]:
    return _open(None).complete_word(incomplete)


def _complete_dataset(incomplete: str) -> list[str]:
    return _open(None).complete_dataset(incomplete)


Word = Annotated[str, typer.Argument(help="A word, in any letter case.", autocompletion=_complete_word)]
Words = Annotated[list[str] | None, typer.Argument(help="Words, in any letter case.", autocompletion=_complete_word)]
DatasetName = Annotated[
    str, typer.Argument(help="A name that `lexgraph datasets` lists.", autocompletion=_complete_dataset)
]
Datasets = Annotated[
    list[str] | None,
    typer.Option(
        "--dataset",
        help="Answer from this dataset, not the default. Once for each kind.",
        autocompletion=_complete_dataset,
    ),
]
Pos = Annotated[
    str | None, typer.Option(help="Only this part of speech: noun, verb, adjective, or the data's own tag.")
]
K = Annotated[int, typer.Option("-k", "--k", help="How many neighbours.")]
Start = Annotated[int | None, typer.Option("--from", parser=_decade, metavar="DECADE", help="The first decade.")]
End = Annotated[int | None, typer.Option("--to", parser=_decade, metavar="DECADE", help="The last decade.")]
Seed = Annotated[int, typer.Option(min=0, help="Seeds all that is random.")]
Name = Annotated[
    str | None, typer.Option(help="The dataset's name; by default the path's. A load from the same path replaces it.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Go ahead even if that destroys your edits, or data from another source.")
]
Source = Annotated[Path, typer.Argument(metavar="PATH", help="The file or folder.")]
Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252, latin-1 or utf-16.")]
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


def _open(uri: str | None, subject: str | None = None) -> Lexicon:
    from lexgraph.graph.driver import import_without_arrays

    import_without_arrays()
    opener = pkgutil.resolve_name(f"lexgraph.api.{subject or 'lexicon:Lexicon'}")
    gc.freeze()
    # Big loads and studies hold millions of small objects, which the default threshold walks again and again.
    gc.set_threshold(100_000)
    gc.enable()
    return opener(uri=uri)


Command = Callable[..., Answer]


def command(
    group: typer.Typer = app, name: str | None = None, panel: str | None = None, asks: bool = True
) -> Callable[[Command], Command]:
    """Register a function from a `Lexicon` and options to an `Answer`.

    The command gains --format and --uri and, if it `asks` the graph a question, --cypher.
    """

    def register(function: Command) -> Command:
        @functools.wraps(function)
        def run(
            context: typer.Context, format: Format, uri: str | None, as_cypher: bool = False, **options: Any
        ) -> None:
            with _open(uri or context.find_root().params["uri"], context.obj) as lexicon:
                answer = function(lexicon, **options)
            if as_cypher:
                print(printable(answer.cypher))
            else:
                emit(answer, format)

        keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        parameters = [
            keyword("context", annotation=typer.Context),
            *(own.replace(kind=own.KEYWORD_ONLY) for own in list(inspect.signature(function).parameters.values())[1:]),
            *(keyword(n, annotation=a, default=d) for n, (a, d) in _SHARED.items() if asks or n != "as_cypher"),
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        group.command(name, rich_help_panel=panel)(run)
        return function

    return register


def emit(answer: Answer, format: Format) -> None:
    if format == "table":
        from lexgraph.output.terminal import show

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
