"""`Answer`, the table that every question returns, and how a terminal or a notebook shows it.

Nothing in a word is read as markup. rich is imported only to print, as CSV and JSON do not need it.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex

from lexgraph.errors import ArgumentTypeError
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.text import Query, inline_parameters
from lexgraph.output.formats import readable
from lexgraph.progress import printable

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

Line = list[tuple[str, str]]
"""Pieces of text, each with the name of its style in rich."""

_YEAR_COLUMNS = ("decade", "from", "to", "reached", "peak")
_PIPE_WIDTH = 400


@dataclass(repr=False)
class Answer:
    """A table, with its notes, the datasets that it came from and the queries that were run.

    Iterating gives each row as a dict. `answer["rate"]` gives a column, and `answer[0]` a row.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    notes: list[str] = field(default_factory=list)
    """What a reader must know: what was left out, and why."""
    more: list[Answer] = field(default_factory=list)
    """Further tables, which are displayed below this one. CSV and JSON hold this one alone."""
    shown: Sequence[str] | None = None
    """The columns to display. None displays all that have a value."""
    max_rows: int = 1000
    """The most rows to display. CSV, JSON and frames have them all."""
    transposed: bool = False
    """Whether its one row is displayed as a column."""
    datasets: Sequence[Dataset] = ()
    queries: Sequence[Query] = ()
    opening: Sequence[str] = ()
    """Paragraphs that are displayed before the table, such as a study's conclusion."""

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
        """The names of the datasets, as a caption."""
        return ", ".join(dataset.caption for dataset in self.datasets)

    @property
    def citation(self) -> str:
        """The datasets in full, one on each line, for the foot of a figure or a page."""
        return "\n".join(dataset.reference for dataset in self.datasets)

    @property
    def cypher(self) -> str:
        """The queries behind the answer, ready to paste into Neo4j Browser."""
        return "\n\n".join(dict.fromkeys(inline_parameters(*query) + ";" for query in self.queries))

    def with_dataset(self) -> tuple[Sequence[str], Iterator[Sequence[Any]]]:
        """The columns and rows, with a last column `dataset`, so that a saved table names its source."""
        added = self._dataset_column()
        return [*self.columns, *added], ((*row, *added.values()) for row in self.rows)

    def display_table(self) -> Answer:
        """The table that a terminal or a notebook shows."""
        rows = [list(map(_with_era, self.columns, row, strict=True)) for row in self.rows[: self.max_rows]]
        names = self.shown or self.columns
        places = [self.columns.index(name) for name in names]
        places = [place for place in places if any(row[place] is not None for row in rows)] or places
        if self.transposed:
            return Answer(self.title, ("", ""), [(self.columns[place], rows[0][place]) for place in places])
        return Answer(self.title, [self.columns[p] for p in places], [[row[p] for p in places] for row in rows])

    def to_frame(self) -> "pd.DataFrame":
        """Convert to a pandas frame.

        Returns:
            Every row, with the columns of `--format csv`.

        Example:
            >>> lexicon.neighbours("awe", 1890, k=3).to_frame().shape
            (3, 7)
        """
        import pandas as pd

        columns, rows = self.with_dataset()
        return pd.DataFrame(list(rows), columns=list(columns))

    def __repr__(self) -> str:
        from rich.console import Console

        text = io.StringIO()
        show(self, Console(file=text, force_terminal=False, force_jupyter=False))
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        return _as_html(self)

    def lines(self) -> list[Line]:
        """What a terminal shows in place of the table, if anything."""
        return []

    def footnotes(self) -> list[str]:
        """The notes to display under the table."""
        if len(self) <= self.max_rows:
            return self.notes
        cut = f"The first {self.max_rows:,} of {len(self):,} rows are shown. CSV, JSON and frames have them all."
        return [cut, *self.notes]


class ColumnRows(Sequence[Any]):
    """Lazy rows. Each column is a function of a row's key, so a cell is computed only when it is read."""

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


def show(answer: Answer, console: Console | None = None) -> None:
    """Print an answer, and those in its `more`."""
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.text import Text

    console = console or Console()
    if not console.is_terminal:
        # A file or a pipe has no edge to wrap at.
        console.width = _PIPE_WIDTH
    if answer.opening:
        console.print(_text("\n".join(answer.opening)), end="\n\n", soft_wrap=not console.is_terminal)
    console.print(
        Text.assemble(_text(answer.title, "bold"), _text(f"  {answer.source}" if answer.source else "", "dim"))
    )
    if lines := answer.lines():
        # Segments are written as they are. As Text, thousands of lines would be measured and cut up first.
        pieces = (piece for line in lines for piece in (*line, ("\n", "")))
        styled = (Segment(printable(text), console.get_style(style or "none")) for text, style in pieces)
        console.print(Segments(styled), soft_wrap=True)
    elif answer.rows:
        console.print(_table(answer.display_table()))
    elif answer.columns:
        console.print(_text("No rows.", "dim"))
    for note in answer.footnotes():
        console.print(_text(note, "dim"), soft_wrap=True)
    for further in answer.more:
        console.print()
        show(further, console)


def _table(answer: Answer) -> Table:
    from rich import box
    from rich.table import Table

    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, show_header=any(answer.columns), pad_edge=False, collapse_padding=True
    )
    for position, name in enumerate(answer.columns):
        is_number = _is_numeric(answer, position)
        table.add_column(_text(name), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
    for row in answer.rows:
        table.add_row(*(_text(readable(value)) for value in row))
    return table


def _text(content: str, style: str = "") -> Text:
    from rich.text import Text

    return Text(printable(content), style)


def _as_html(answer: Answer) -> str:
    from html import escape

    table = answer.display_table()
    sides = ["right" if _is_numeric(table, place) else "left" for place in range(len(table.columns))]

    def line(tag: str, values: Sequence[Any]) -> str:
        cells = zip(sides, map(escape, map(readable, values)), strict=True)
        return "<tr>" + "".join(f'<{tag} style="text-align: {s}">{text}</{tag}>' for s, text in cells) + "</tr>"

    head = line("th", table.columns) if any(table.columns) else ""
    body = "".join(line("td", row) for row in table.rows)
    opening = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in answer.opening)
    footnotes = "".join(f"<p><small>{escape(note)}</small></p>" for note in answer.footnotes())
    # These classes keep MathJax from reading a word with dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{opening}'
        f"<p><b>{escape(answer.title)}</b> {escape(answer.source)}</p>"
        f'<div style="max-height: 32em; overflow: auto">'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>{footnotes}</div>"
    ) + "".join(map(_as_html, answer.more))


def _with_era(column: str, value: Any) -> Any:
    return show_year(value) if column in _YEAR_COLUMNS and isinstance(value, int) and value < 0 else value


def _is_numeric(table: Answer, column: int) -> bool:
    return all(row[column] is None or type(row[column]) in (int, float) for row in table.rows)
