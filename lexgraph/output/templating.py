"""Filling the templates of web pages. Every value is escaped unless a template says otherwise."""

import io
from typing import Any
from urllib.parse import quote

from lexgraph.output.answer import Answer
from lexgraph.output.formats import BYTE_ORDER_MARK, readable, write_csv


def render(package: str, template: str, **values: Any) -> str:
    """Fill a template that lies in a package's own folder."""
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"readable": readable, "csv_address": _csv_address}
    return templates.get_template(template).render(**values)


def csv_text(answer: Answer) -> str:
    """The content of a CSV file, with a byte-order mark if Excel would garble it without one."""
    text = io.StringIO()
    write_csv(*answer.with_dataset(), text)
    content = text.getvalue()
    return content if content.isascii() else BYTE_ORDER_MARK + content


def _csv_address(answer: Answer) -> str:
    return "data:text/csv;charset=utf-8," + quote(csv_text(answer))
