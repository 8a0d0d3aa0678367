"""Writing files: atomically, never over a user's own work, and from templates that escape every value."""

import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from lexgraph import places
from lexgraph.errors import LexgraphError
from lexgraph.output.answer import Answer
from lexgraph.output.formats import BYTE_ORDER_MARK, readable, write_csv

if TYPE_CHECKING:
    import jinja2


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Yield a temporary path, and move it onto the target if the block succeeds."""
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LexgraphError(f"Cannot write {target}: {error.strerror or error}") from None


def belongs_to_user(file: Path) -> bool:
    """Whether a file exists that lexgraph did not write, or that has been changed since.

    Check this before writing to any name that the user did not type.
    """
    record = _record_of(file)
    return file.exists() and not (file.is_file() and record.is_file() and record.read_bytes() == _digest(file))


def record_as_written(file: Path) -> None:
    """Note in the cache that lexgraph wrote this file, so that it may replace it for as long as it is unchanged."""
    record = _record_of(file)
    # With no record, the file is only taken for the user's.
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(_digest(file))


def render(package: str, template: str, **values: Any) -> str:
    """Fill a template that lies in a package's own folder."""
    return _templates(package).get_template(template).render(**values)


@cache
def _templates(package: str) -> jinja2.Environment:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(package, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"readable": readable, "csv_address": _csv_address}
    return templates


def csv_text(answer: Answer) -> str:
    """The content of a CSV file, with a byte-order mark if Excel would garble it without one."""
    text = io.StringIO()
    write_csv(*answer.with_dataset(), text)
    content = text.getvalue()
    return content if content.isascii() else BYTE_ORDER_MARK + content


def _record_of(file: Path) -> Path:
    return places.cache() / "written" / hashlib.sha256(bytes(file.resolve())).hexdigest()


def _digest(file: Path) -> bytes:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").digest()


def _csv_address(answer: Answer) -> str:
    return "data:text/csv;charset=utf-8," + quote(csv_text(answer))
