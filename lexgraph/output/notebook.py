"""Answers in a notebook."""

from html import escape

from lexgraph.output.answer import Answer
from lexgraph.output.cells import readable


def as_html(answer: Answer) -> str:
    table = answer.for_people()
    head = "".join(f"<th>{escape(name)}</th>" for name in table.columns)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(readable(value))}</td>" for value in row) + "</tr>"
        for row in table.rows
    )
    remarks = "".join(f"<p><small>{escape(remark)}</small></p>" for remark in answer.remarks())
    # These classes keep MathJax from reading a word with dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(answer.title)}</b> {escape(answer.source)}</p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{remarks}</div>"
    ) + "".join(map(as_html, answer.more))
