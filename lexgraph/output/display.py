"""Answers for people, in a terminal or a notebook. Nothing in a word is read as markup."""

import io
from collections.abc import Sequence
from html import escape
from typing import Any, Protocol

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lexgraph.output.formats import readable
from lexgraph.progress import printable

_UNBOUNDED = 400


class Shown(Protocol):
    """What this module needs of an `Answer`, which calls it to print itself."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    opening: Sequence[str]
    more: list[Any]

    @property
    def source(self) -> str: ...
    def lines(self) -> list[list[tuple[str, str]]]: ...
    def display_table(self) -> "Shown": ...
    def footnotes(self) -> list[str]: ...


def show(answer: Shown, console: Console | None = None) -> None:
    console = console or Console()
    if not console.is_terminal:
        # A file or a pipe has no edge to wrap at.
        console.width = _UNBOUNDED
    if answer.opening:
        console.print(_text("\n".join(answer.opening)), end="\n\n", soft_wrap=not console.is_terminal)
    console.print(
        Text.assemble(_text(answer.title, "bold"), _text(f"  {answer.source}" if answer.source else "", "dim"))
    )
    if lines := answer.lines():
        console.print(
            Text("\n").join(Text.assemble(*(_text(*part) for part in line)) for line in lines), soft_wrap=True
        )
    elif answer.rows:
        console.print(_table(answer.display_table()))
    elif answer.columns:
        console.print(_text("No rows.", "dim"))
    for remark in answer.footnotes():
        console.print(_text(remark, "dim"), soft_wrap=True)
    for further in answer.more:
        console.print()
        show(further, console)


def as_text(answer: Shown) -> str:
    text = io.StringIO()
    show(answer, Console(file=text, force_terminal=False, force_jupyter=False))
    return text.getvalue().rstrip()


def _text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def _table(answer: Shown) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, show_header=any(answer.columns), pad_edge=False, collapse_padding=True
    )
    for position, name in enumerate(answer.columns):
        is_number = all(row[position] is None or type(row[position]) in (int, float) for row in answer.rows)
        table.add_column(_text(name), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
    for row in answer.rows:
        table.add_row(*(_text(readable(value)) for value in row))
    return table


def as_html(answer: Shown) -> str:
    table = answer.display_table()
    sides = [
        "right" if all(row[place] is None or type(row[place]) in (int, float) for row in table.rows) else "left"
        for place in range(len(table.columns))
    ]

    def line(tag: str, values: Sequence[Any]) -> str:
        cells = zip(sides, map(escape, map(readable, values)), strict=True)
        return "<tr>" + "".join(f'<{tag} style="text-align: {s}">{text}</{tag}>' for s, text in cells) + "</tr>"

    head = line("th", table.columns) * any(table.columns)
    body = "".join(line("td", row) for row in table.rows)
    opening = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in answer.opening)
    remarks = "".join(f"<p><small>{escape(remark)}</small></p>" for remark in answer.footnotes())
    # These classes keep MathJax from reading a word with dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{opening}'
        f"<p><b>{escape(answer.title)}</b> {escape(answer.source)}</p>"
        f'<div style="max-height: 32em; overflow: auto">'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>{remarks}</div>"
    ) + "".join(map(as_html, answer.more))
