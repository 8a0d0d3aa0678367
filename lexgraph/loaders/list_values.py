"""Numbers in the cells of a list, as people write them."""

import math
import re

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_UNKNOWN = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "."}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_unknown(cell: str) -> bool:
    return cell.lower() in _UNKNOWN


def is_value(cell: str) -> bool:
    return is_number(cell) or is_unknown(cell)


def number_at(given: Input, row: int, text: str, what: str = "the value") -> float:
    number = float(text.replace(",", ".").replace("−", "-")) if is_number(text) else math.nan
    if not math.isfinite(number):
        raise InputError(given, f'{what} is "{text[:40]}", which is not a number in plain digits', row)
    return number
