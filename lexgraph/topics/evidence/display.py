"""The answers of `concordance` and `collocates`, and how they are shown."""

import shutil
from dataclasses import dataclass, field
from itertools import zip_longest

from lexgraph.model.dates import show_year
from lexgraph.model.decades import period_label, period_noun
from lexgraph.output.answer import Answer, Line
from lexgraph.progress import printable

PAGE = 25
"""How many uses a page has."""
_USUAL_WIDTH = 140
_MOST_PERIODS_ACROSS = 4


@dataclass(repr=False)
class Concordance(Answer):
    """Uses of a word. A terminal shows them aligned on the word, or else as whole sentences."""

    counts: dict[int, int] = field(default_factory=dict)
    """How many uses were found in each period, on all pages."""
    whole_sentences: bool = False

    @property
    def total(self) -> int:
        """How many uses were found, on all pages."""
        return sum(self.counts.values())

    def lines(self) -> list[Line]:
        from rich.cells import cell_len

        rows = [(show_year(year), *map(printable, rest)) for year, *rest in self.rows[: self.max_rows]]
        if not rows:
            return []
        if self.whole_sentences:
            return [
                [(f"{year}  ", "dim"), (left, ""), (word, "bold cyan"), (right, ""), (f"  [{title}]", "dim")]
                for year, title, left, word, right in rows
            ]
        years, titles, _, words, _ = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
        width = shutil.get_terminal_size((_USUAL_WIDTH, 0)).columns
        titles = min(titles, width // 5)
        side = max(10, (width - years - titles - words - 3) // 2)
        return [
            [
                (f"{year:>{years}} {_fitted(title, titles)}  ", "dim"),
                (_fitted(left[::-1], side)[::-1], ""),
                (word, "bold cyan"),
                (_fitted(right, side + words - cell_len(word)).rstrip(), ""),
            ]
            for year, title, left, word, right in rows
        ]


def _fitted(text: str, width: int) -> str:
    """Cut or padded to a number of a terminal's cells."""
    from rich.cells import cell_len, set_cell_size

    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


@dataclass(repr=False)
class Collocates(Answer):
    """A word's collocates. A terminal shows the periods side by side."""

    def display_table(self) -> Answer:
        by_period: dict[str, list[tuple[str, int]]] = {}
        for decade, word, count, _ in self.rows:
            by_period.setdefault(period_label(self.datasets[0], decade), []).append((word, count))
        if len(by_period) <= 1:
            return super().display_table()
        if len(by_period) > _MOST_PERIODS_ACROSS:
            rows = [(label, ", ".join(word for word, _ in found)) for label, found in by_period.items()]
            return Answer(self.title, (period_noun(self.datasets[0]), "collocates, strongest first"), rows)
        cells = [[f"{word} ({count:,})" for word, count in found] for found in by_period.values()]
        ranked = [(rank, *row) for rank, row in enumerate(zip_longest(*cells), 1)]
        return Answer(self.title, ("rank", *by_period), ranked)
