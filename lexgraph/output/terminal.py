"""Answers in a terminal. Everything goes in as Text, so nothing in a word is read as markup."""

import io
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lexgraph.notation.dates import without_brackets
from lexgraph.output.answer import Answer
from lexgraph.output.cells import readable
from lexgraph.output.chains import Chain
from lexgraph.progress import printable

_UNBOUNDED = 400


def show(answer: Answer, console: Console | None = None) -> None:
    console = console or Console()
    if not console.is_terminal:
        # A file or a pipe has no edge to wrap at.
        console.width = _UNBOUNDED
    if answer.opening:
        console.print(_text("\n".join(answer.opening)), end="\n\n", soft_wrap=not console.is_terminal)
    console.print(Text.assemble(_text(answer.title, "bold"), _text(f"  {answer.source}" * bool(answer.source), "dim")))
    if isinstance(answer, Chain):
        console.print(Text("\n").join(_tree(answer)), soft_wrap=True)
    elif answer.rows:
        console.print(_table(answer.for_people()))
    elif answer.columns:
        console.print(_text("No rows.", "dim"))
    for remark in answer.remarks():
        console.print(_text(remark, "dim"), soft_wrap=True)
    for further in answer.more:
        console.print()
        show(further, console)


def as_text(answer: Answer) -> str:
    text = io.StringIO()
    show(answer, Console(file=text, force_terminal=False, force_jupyter=False))
    return text.getvalue().rstrip()


def _text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def _table(answer: Answer) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, show_header=any(answer.columns), pad_edge=False, collapse_padding=True
    )
    for position, name in enumerate(answer.columns):
        is_number = all(row[position] is None or type(row[position]) in (int, float) for row in answer.rows)
        table.add_column(_text(name), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
    for row in answer.rows:
        table.add_row(*(_text(readable(value)) for value in row))
    return table


def _tree(chain: Chain) -> Iterator[Text]:
    for guide, (sense, _, distance) in chain.outline():
        yield Text.assemble(
            _text(guide, "dim"),
            _text(without_brackets(sense.date), "cyan"),
            _text(f"  {sense.name}", "" if guide else "bold"),
            _text(f"  “{sense.form}”" * (sense.form.split(" <")[0] != sense.word), "italic"),
            _text(f"  {sense.code}" + ("" if distance is None else f"  d={distance:.2f}"), "dim"),
        )
