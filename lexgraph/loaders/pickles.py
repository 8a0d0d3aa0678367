"""Pickles of plain data. A pickle can run code, so nothing that it names is ever imported or called."""

import pickle
import struct
from typing import Any

from lexgraph.errors import InputError
from lexgraph.loaders.archives import Member

_NUMBERS = {"f8": "d", "f4": "f", "f2": "e", "i8": "q", "i4": "i", "u8": "Q", "u4": "I"}


class _NumberType:
    """Stands in for numpy's dtype, whose own unpickling is not safe from a crafted state."""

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


_STAND_INS: dict[tuple[str, str], object] = {
    **{("collections", name): _mapping for name in ("defaultdict", "OrderedDict", "Counter")},
    **{
        (module, name): _factory
        for module in ("builtins", "__builtin__")
        for name in ("dict", "float", "int", "str", "list")
    },
    **{(f"numpy.{core}.multiarray", "scalar"): _scalar for core in ("core", "_core")},
    ("numpy", "dtype"): _NumberType,
    ("_codecs", "encode"): lambda text, _: text.encode("latin-1"),
}


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        if (module, name) not in _STAND_INS:
            raise pickle.UnpicklingError(
                f"it asks for {module}.{name}, which is not plain data and could run code"
            )
        stand_in: Any = _STAND_INS[module, name]
        # A fresh wrapper each time, since a pickle can set attributes on what it is given.
        return lambda *arguments: stand_in(*arguments)


def read_pickle(member: Member, largest: int) -> object:
    if member.size > largest:
        raise InputError(member.label, f"is larger than {largest >> 20} MB, the limit for such a pickle")
    with member.open() as content:
        try:
            # Python 2 has one type for words and for the bytes of numbers; surrogateescape keeps both whole.
            return _DataUnpickler(content, encoding="utf-8", errors="surrogateescape").load()
        except Exception as error:
            raise InputError(
                member.label, f"is not a pickle of plain data: {error or type(error).__name__}"
            ) from None
