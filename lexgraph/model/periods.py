"""The periods that a corpus is divided into."""

from typing import NamedTuple


class Period(NamedTuple):
    """Both years are included. The first is its name, and is what commands call its `decade`."""

    first: int
    last: int
