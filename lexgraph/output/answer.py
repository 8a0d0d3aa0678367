"""What every question returns: a table that knows its datasets and the queries behind it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, SupportsIndex

from lexgraph.errors import ArgumentTypeError
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.text import Query, inlined

if TYPE_CHECKING:
    import pandas as pd

    from lexgraph.output.figures import Picture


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


Line = list[tuple[str, str]]
"""Pieces of text, each with the name of its style in rich."""

_YEAR_COLUMNS = ("decade", "from", "to", "reached")


def _with_era(column: str, value: Any) -> Any:
    return show_year(value) if column in _YEAR_COLUMNS and isinstance(value, int) and value < 0 else value


@dataclass(repr=False)
class Answer:
    """Iterating gives each row as a dict; `answer["rate"]` gives a column, and `answer[0]` a row."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    notes: list[str] = field(default_factory=list)
    """What a reader must know: what was left out, and why."""
    more: list["Answer"] = field(default_factory=list)
    """Further tables, which people see below this one. CSV and JSON hold this one alone."""
    shown: Sequence[str] | None = None
    """The columns that people see, if not all that have a value."""
    max_rows: int = 1000
    transposed: bool = False
    """Whether people see its one row as a column."""
    datasets: Sequence[Dataset] = ()
    queries: Sequence[Query] = ()
    opening: Sequence[str] = ()
    """Paragraphs that people read before the table, such as a study's conclusion."""

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns, rows = self.with_dataset()
        return (dict(zip(columns, row, strict=True)) for row in rows)

    def __getitem__(self, key: SupportsIndex | slice | str) -> Any:
        added = self._dataset_column()
        if isinstance(key, slice):
            return [self[row] for row in range(len(self))[key]]
        if isinstance(key, SupportsIndex):
            return dict(zip(self.columns, self.rows[key.__index__()], strict=True)) | added
        if not isinstance(key, str):
            raise ArgumentTypeError(f"An answer is indexed by a row's number or a column's name, not by {key!r}.")
        if key in added:
            return [added[key]] * len(self)
        if key not in self.columns:
            raise KeyError(f'There is no column "{key}". The columns are {", ".join([*self.columns, *added])}.')
        position = self.columns.index(key)
        return self.rows.column(position) if isinstance(self.rows, ColumnRows) else [row[position] for row in self.rows]

    def _dataset_column(self) -> dict[str, str]:
        if not self.datasets or "dataset" in self.columns:
            return {}
        return {"dataset": " + ".join(dataset.name for dataset in self.datasets)}

    @property
    def source(self) -> str:
        return ", ".join(dataset.caption for dataset in self.datasets)

    @property
    def cypher(self) -> str:
        """The queries behind the answer, ready to paste into Neo4j Browser."""
        return "\n\n".join(dict.fromkeys(inlined(*query) + ";" for query in self.queries))

    def with_dataset(self) -> tuple[Sequence[str], Iterator[Sequence[Any]]]:
        """The columns and rows, with one more that names the datasets, so that a saved table still does."""
        added = self._dataset_column()
        return [*self.columns, *added], ((*row, *added.values()) for row in self.rows)

    def display_table(self) -> "Answer":
        """The table that a terminal or a notebook shows."""
        rows = [list(map(_with_era, self.columns, row)) for row in self.rows[: self.max_rows]]
        names = self.shown or self.columns
        places = [self.columns.index(name) for name in names]
        places = [place for place in places if any(row[place] is not None for row in rows)] or places
        if self.transposed:
            return Answer(self.title, ("", ""), [(self.columns[place], rows[0][place]) for place in places])
        return Answer(self.title, [self.columns[p] for p in places], [[row[p] for p in places] for row in rows])

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        columns, rows = self.with_dataset()
        return pd.DataFrame(list(rows), columns=list(columns))

    def __repr__(self) -> str:
        from lexgraph.output.display import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from lexgraph.output.display import as_html

        return as_html(self)

    def lines(self) -> list[Line]:
        """What a terminal shows in place of the table, if anything."""
        return []

    def footnotes(self) -> list[str]:
        """What stands under the table."""
        cut = f"The first {self.max_rows:,} of {len(self):,} rows are shown. CSV, JSON and frames have them all."
        return [cut] * (len(self) > self.max_rows) + self.notes


@dataclass(repr=False)
class Plottable(Answer):
    def plot(self, file: str | PathLike[str] | None = None) -> "Picture":
        """The figure, which is also saved if a file is named. Its name ends in .svg, .png or .pdf."""
        return saved(self._picture(), file)

    def _picture(self) -> "Picture":
        raise NotImplementedError

    def _repr_html_(self) -> str:
        table = super()._repr_html_()
        return f"{self._picture().as_html()}<details><summary>Table</summary>{table}</details>" if self.rows else table


def saved(picture: "Picture", file: str | PathLike[str] | None) -> "Picture":
    if file is not None:
        picture.save(file)
    return picture
