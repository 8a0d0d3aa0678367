"""Turns pickles and workbooks into plain data. `confined` runs this file as a process of its own.

A pickle can run code, so nothing that one names is ever imported or called: a few stand-ins take the place
of the containers and numpy scalars that real files use.
"""

import io
import marshal
import pickle
import struct
import sys
from typing import Any

_NUMBERS = {"f8": "d", "f4": "f", "f2": "e", "i8": "q", "i4": "i", "u8": "Q", "u4": "I"}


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
    """A defaultdict's argument is its factory, which data has no need of."""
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


def _unpickle(content: bytes) -> object:
    # Python 2 has one type for words and for the bytes of numbers; surrogateescape keeps both whole.
    return _DataUnpickler(io.BytesIO(content), encoding="utf-8", errors="surrogateescape").load()


def _sheets(content: bytes) -> list[list[tuple[int, list[str]]]]:
    """The number and the cells of each row that has any, sheet by sheet."""
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    return [
        [
            (number, list(map(_text, row)))
            for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
            if row.count("") < len(row)
        ]
        for sheet in sheets
    ]


def _text(cell: object) -> str:
    # A spreadsheet stores the word "true" as a boolean, and the year 1626 as a float.
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def _serve() -> None:
    """Answer each request on stdin with a failure or a result, until its closing ends the process."""
    decoders: dict[str, Any] = {"pickle": _unpickle, "workbook": _sheets}
    while True:
        kind, content = marshal.load(sys.stdin.buffer)
        try:
            reply = "", marshal.dumps(decoders[kind](content))
        except Exception as error:
            reply = str(error)[:300] or type(error).__name__, b""
        marshal.dump(reply, sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
