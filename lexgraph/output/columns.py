"""Rows that are kept as columns."""

from collections.abc import Callable, Sequence
from typing import Any


class ColumnRows(Sequence[Any]):
    """Each column is a function of a row's key, so a cell that is costly to spell out costs only when it is read."""

    def __init__(self, keys: Sequence[int], columns: Sequence[Callable[[int], Any]]) -> None:
        self._keys, self._columns = keys, columns

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return ColumnRows(self._keys[index], self._columns)
        key = self._keys[index]
        return tuple([column(key) for column in self._columns])

    def column(self, position: int) -> list[Any]:
        return list(map(self._columns[position], self._keys))
