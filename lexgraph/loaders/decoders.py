"""Turns pickles and workbooks into plain data. `decoder_process` runs this file as a process of its own.

A pickle can run code, so nothing that one names is ever imported or called: a few stand-ins take the place
of the containers and numpy scalars that real files use.
"""

import io
import marshal
import os
import pickle
import re
import struct
import sys
import unicodedata
import zipfile
from typing import Any

_NUMBERS = {"f8": "d", "f4": "f", "f2": "e", "i8": "q", "i4": "i", "u8": "Q", "u4": "I"}
# Excel's own format 0.00, or a custom one that asks for a digit.
_DIGIT_FORMAT = re.compile(rb'numFmtId="2"|formatCode="[^"]*[0#]')
# The places for digits, the point, and text that is quoted or escaped.
_FORMAT_PART = re.compile(r'[0#.]|"[^"]*"|\\.|[ |-]')


class _NumberType:
    def __init__(self, name: str, *_: object) -> None:
        self.name, self.order = name, "<"

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = ">" if state[1] == ">" else "<"


def _scalar(kind: _NumberType, raw: str | bytes) -> object:
    content = raw.encode("utf-8", "surrogateescape") if isinstance(raw, str) else raw
    if kind.name.startswith("U"):
        return content.decode("utf-32-be" if kind.order == ">" else "utf-32-le")
    return struct.unpack(kind.order + _NUMBERS[kind.name], content)[0]


def _mapping(content: object = None) -> dict[Any, Any]:
    """Stands in for the kinds of dict. A defaultdict's argument is its factory, and is dropped."""
    return dict(content) if isinstance(content, dict | list) else {}


def _factory() -> None:
    """Stands in for the factory that a defaultdict names."""


_STAND_INS: dict[tuple[str, str], Any] = {
    **{("collections", name): _mapping for name in ("defaultdict", "OrderedDict", "Counter")},
    **{
        (module, name): _factory
        for module in ("builtins", "__builtin__")
        for name in ("dict", "float", "int", "long", "str", "unicode", "list")
    },
    **{(f"numpy.{core}.multiarray", "scalar"): _scalar for core in ("core", "_core")},
    ("numpy", "dtype"): _NumberType,
    ("_codecs", "encode"): lambda text, _: text.encode("latin-1"),
}


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        if (module, name) not in _STAND_INS:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is not plain data and could run code")
        stand_in = _STAND_INS[module, name]
        # A fresh wrapper each time, since a pickle can set attributes on what it is given.
        return lambda *arguments: stand_in(*arguments)


def _unpickle(content: bytes, words: list[str] | None) -> Any:
    # Python 2 has one type for words and for the bytes of numbers; surrogateescape keeps both whole.
    data = _DataUnpickler(io.BytesIO(content), encoding="utf-8", errors="surrogateescape").load()
    if words is None or not isinstance(data, dict):
        return data
    wanted = set(words)
    return {word: value for key, value in data.items() if (word := _word(key)) in wanted}


def _word(key: object) -> str | None:
    text = key.decode("utf-8", "surrogateescape") if isinstance(key, bytes) else key
    return unicodedata.normalize("NFC", text) if isinstance(text, str) else None


def _sheets(content: bytes) -> list[list[tuple[int, list[str | float]]]]:
    """The number and the cells of each row that has any, sheet by sheet. Unformatted numbers stay numbers."""
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    grids: dict[str, list[list[Any]]] = {
        sheet.name: sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in sheets
    }
    if _has_digit_formats(content):
        _apply_formats(content, grids)
    return [
        [(number, list(map(_plain_cell, row))) for number, row in enumerate(grid, 1) if row.count("") < len(row)]
        for grid in grids.values()
    ]


def _has_digit_formats(content: bytes) -> bool:
    """Whether an .xlsx has any such format. Most have none, and need no slow second reading by openpyxl."""
    if not content.startswith(b"PK"):
        return False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "xl/styles.xml" in archive.namelist() and bool(_DIGIT_FORMAT.search(archive.read("xl/styles.xml")))


def _apply_formats(content: bytes, grids: dict[str, list[list[Any]]]) -> None:
    """Replace each number by the text that its cell shows. calamine does not give formats."""
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()
        for values, cells in zip(grids[sheet.title], sheet.iter_rows(), strict=False):
            for place, (value, cell) in enumerate(zip(values, cells, strict=False)):
                if type(value) in (int, float):
                    values[place] = _formatted(value, cell.number_format or "General")


def _formatted(number: float, number_format: str) -> str | float:
    """The number as text with the zeros and letters that its format adds, or itself if none. It is never rounded.

    >>> _formatted(3.1, "00.00"), _formatted(1.234, "0.0"), _formatted(700, '0" BC"')
    ('03.10', 1.234, '700 BC')
    """
    plain, positive = f"{number:.15g}", number_format.partition(";")[0]
    parts = _FORMAT_PART.findall(positive)
    if "".join(parts) != positive or not {"0", "#"} & set(parts) or not re.fullmatch(r"[0-9.]+", plain):
        return number
    point = parts.index(".") if "." in parts else len(parts)
    whole, _, fraction = plain.partition(".")
    before = "".join(reversed(_fill_digits(parts[:point][::-1], whole[::-1])))
    after = "".join(_fill_digits(parts[point + 1 :], fraction)) if "." in parts else fraction
    shown = f"{before}.{after}" if after[:1].isdigit() else before + after
    return number if shown == plain else shown


def _fill_digits(parts: list[str], digits: str) -> list[str]:
    """Fill a format's placeholders with digits, going away from the point. The last takes all that are left."""
    last = max((at for at, part in enumerate(parts) if part in ("0", "#")), default=-1)
    filled = [] if last >= 0 else list(digits)
    for at, part in enumerate(parts):
        if part in ("0", "#"):
            taken = digits if at == last else digits[:1]
            digits = digits[1:]
            filled += taken or part.strip("#")
        else:
            filled.append(part.strip('"').removeprefix("\\"))
    return filled


def _plain_cell(cell: object) -> str | float:
    # A spreadsheet stores the word "true" as a boolean.
    if isinstance(cell, bool):
        return str(cell).lower()
    # An error, such as #REF!, has its text as its value.
    return cell if isinstance(cell, int | float) else str(getattr(cell, "value", cell))


def _send(message: Any) -> None:
    marshal.dump(message, sys.stdout.buffer)
    sys.stdout.flush()


def _serve() -> None:
    """Tell this process's id. Then answer each request with a failure or a result, until stdin closes."""
    _send(os.getpid())
    while True:
        kind, words, size = marshal.load(sys.stdin.buffer)
        content = sys.stdin.buffer.read(size)
        try:
            reply = "", marshal.dumps(_unpickle(content, words) if kind == "pickle" else _sheets(content))
        except Exception as error:
            reply = str(error)[:300] or type(error).__name__, b""
        _send(reply)


if __name__ == "__main__":
    _serve()
