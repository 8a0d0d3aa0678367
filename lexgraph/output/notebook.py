"""Answers in a notebook."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from lexgraph.output.answer import Answer
from lexgraph.output.cells import readable

if TYPE_CHECKING:
    from lexgraph.output.figures import Picture


def with_picture(answer: Answer, picture: "Picture") -> str:
    return f"{picture.as_html()}<details><summary>Table</summary>{as_html(answer)}</details>"


def as_html(answer: Answer) -> str:
    table = answer.for_people()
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
    remarks = "".join(f"<p><small>{escape(remark)}</small></p>" for remark in answer.remarks())
    # These classes keep MathJax from reading a word with dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{opening}'
        f"<p><b>{escape(answer.title)}</b> {escape(answer.source)}</p>"
        f'<div style="max-height: 32em; overflow: auto">'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>{remarks}</div>"
    ) + "".join(map(as_html, answer.more))
