"""What a user gives a reader (a path, or a list or frame from Python), and the cleaning of its text."""

import hashlib
import io
import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from numbers import Number
from os import PathLike, fsdecode
from pathlib import Path
from typing import Any

from lexgraph.errors import InputError, LexgraphError

LONGEST_WORD = 500
_MOST_NAMED = 10

# Control characters and lone surrogates can be written to neither XML nor Neo4j.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\r\n]+")

Given = str | PathLike[str] | Iterable[Any]
"""What `as_input` takes."""


class StoredNumber(str):
    """The text of a cell that a workbook or frame holds as a number, so that any outer zeros are lost."""


@dataclass(frozen=True)
class Input:
    """Exactly one of `path` and `rows` is set. `str()` gives the name that messages use."""

    path: Path | None = None
    encoding: str = "utf-8"
    rows: list[list[str]] | None = None
    """The cells of a list or frame, as the text that a saved table would hold."""
    has_header: bool | None = None
    """Whether the first of `rows` names the columns. None where only its cells can tell, as in a file."""
    text: str | None = None
    """Text to read instead of the file's own, such as a list with its Markdown removed."""

    def __str__(self) -> str:
        return "the data given" if self.path is None else str(self.path)

    @property
    def identity(self) -> str:
        """A file's absolute path, or else a hash of the rows."""
        if self.path is not None:
            return str(self.path.resolve())
        return hashlib.sha256(json.dumps(self.rows).encode()).hexdigest()


def as_input(given: Given | Input, encoding: str = "utf-8") -> Input:
    """Take a path, a pandas frame or series, a mapping, or a list of words, of tuples or of dicts.

    >>> as_input({"robin": 1.0, "emu": None}).rows
    [['robin', '1'], ['emu', '']]
    """
    if isinstance(given, Input):
        return given
    try:
        "a".encode(encoding)
    except LookupError, TypeError, ValueError:
        advice = "Give --encoding a name such as utf-8, cp1252, latin-1 or utf-16."
        raise LexgraphError(f"{encoding!r} is no encoding of text. {advice}") from None
    if isinstance(given, str | PathLike):
        return Input(Path(fsdecode(given)).expanduser(), encoding)
    if _is_pandas(given, "DataFrame"):
        return _from_frame(given)
    if _is_pandas(given, "Series"):
        return _from_series(given)
    if isinstance(given, Mapping):
        return _from_mapping(given)
    if not _is_collection(given) or isinstance(given, io.IOBase):
        kind = f"a value of type {type(given).__name__}"
        raise LexgraphError(f"Give a path, a list, a mapping or a pandas frame, not {kind}.")
    return _from_list(sorted(given, key=str) if isinstance(given, set | frozenset) else list(given))


def _from_frame(frame: Any) -> Input:
    index = _index_levels(frame)
    lines = zip(*index, *(column for _, column in frame.items()), strict=True)
    # pandas numbers the columns of a frame that was made with no names.
    if list(frame.columns) == list(range(frame.shape[1])):
        return _table(None, lines)
    return _table([*(level.name for level in index), *frame.columns], lines)


def _from_series(series: Any) -> Input:
    index = _index_levels(series)
    names = [*(level.name for level in index), series.name]
    return _table(names if index and None not in names else None, zip(*index, series, strict=True))


def _index_levels(data: Any) -> list[Any]:
    """The levels of an index that are data: all but those that only number the rows, or repeat a column."""
    levels = map(data.index.get_level_values, range(data.index.nlevels))
    return [
        level
        for level in levels
        if (level.name is not None or level.dtype.kind not in "iu") and level.name not in getattr(data, "columns", ())
    ]


def _from_mapping(mapping: Mapping[Any, Any]) -> Input:
    """A word with its named values, a key with its value, or a key with a list, such as a year's texts."""
    if mapping and all(isinstance(values, Mapping) for values in mapping.values()):
        return _from_list([{"word": word, **values} for word, values in mapping.items()])
    lines = []
    for key, values in mapping.items():
        keys = key if isinstance(key, tuple) else (key,)
        lines += [(*keys, value) for value in (values if _is_collection(values) else [values])]
    return _table(None, lines)


def _from_list(items: list[Any]) -> Input:
    records = [item._asdict() if hasattr(item, "_asdict") else item for item in items]
    if records and all(isinstance(record, Mapping) for record in records):
        names = list(dict.fromkeys(name for record in records for name in record))
        return _table(names, (map(record.get, names) for record in records))
    if not any(map(_is_collection, items)):
        return _table(None, ([item] for item in items))
    # As from `csv.reader`, the first tuple may be a header.
    return Input(rows=_as_text_rows(item if _is_collection(item) else [item] for item in items))


def _table(header: list[Any] | None, lines: Iterable[Iterable[Any]]) -> Input:
    return Input(rows=_as_text_rows(lines if header is None else [header, *lines]), has_header=header is not None)


def _as_text_rows(lines: Iterable[Iterable[Any]]) -> list[list[str]]:
    return [[_cell_text(cell, row) for cell in line] for row, line in enumerate(lines, 1)]


def _cell_text(cell: Any, row: int) -> str:
    if isinstance(cell, str) or _is_pandas(cell, "Period"):
        return str(cell)
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return ""
    if type(cell).__name__ in ("bool", "bool_"):
        return str(cell).lower()
    if isinstance(cell, Number):
        # NaN alone differs from itself. One NaN in a column of years turns them all into floats.
        return "" if cell != cell else StoredNumber(str(cell).removesuffix(".0"))
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    kind = f"a value of type {type(cell).__name__}"
    raise LexgraphError(f"Row {row} of the data given holds {kind}, where text or a number should be.")


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping)


def _is_pandas(value: object, name: str) -> bool:
    """`isinstance` without the slow import: a pandas object can exist only if pandas is imported already."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], name))


def clean_text(text: str) -> str:
    """Put a cell on one line and compose its accents, or raise ValueError with the cause."""
    if found := _UNWRITABLE.search(text):
        raise ValueError(f"{text[:40]!a} holds the control character {found[0]!a}")
    return unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip())


def clean_word(text: str) -> str:
    """Also reduce runs of spaces, and trim the invisible characters that come with pasted text."""
    word = " ".join(clean_text(text).strip("\u200b\ufeff").split())
    if not word:
        raise ValueError("the word is empty")
    if len(word) > LONGEST_WORD:
        raise ValueError(f'the word "{word[:40]}..." is longer than {LONGEST_WORD} characters')
    return word


def first_few(names: Sequence[str]) -> str:
    """Join names for a message, and count those beyond the first few."""
    shown = "; ".join(names[:_MOST_NAMED])
    return shown if len(names) <= _MOST_NAMED else f"{shown}; and {len(names) - _MOST_NAMED:,} more"


@contextmanager
def errors_in(file: object, row: int | None = None) -> Iterator[None]:
    """Raise a parser's ValueError or the system's OSError as an InputError that names the file and row."""
    try:
        yield
    except (ValueError, OSError) as error:
        raise InputError(file, getattr(error, "strerror", None) or str(error), row) from None
