"""Tables: named columns of equal length, in which nodes and edges travel to the graph."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Column = NDArray[Any] | Sequence[Any]
"""Python values of one type, with None for a missing one; or an array. A matrix has a list for each row."""
type Table = Mapping[str, Column]


def length(table: Table) -> int:
    return len(next(iter(table.values())))


def batches(table: Table, size: int) -> Iterator[Table]:
    for start in range(0, length(table), size):
        yield {name: column[start : start + size] for name, column in table.items()}


def as_list(column: Column) -> list[Any]:
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


def first_value(column: Column) -> Any:
    """The first that is not missing, which tells the column's type. It is None if all are."""
    return next((value for value in column if value is not None), None)
