"""The answer of `predict`, and the rows of it that a terminal shows."""

from collections.abc import Mapping
from dataclasses import dataclass

from lexgraph.analysis.prediction import Level
from lexgraph.analysis.prediction.ranking import Forecast
from lexgraph.model.dates import show_year
from lexgraph.output.answer import Answer

_COLUMNS = ("rank", "code", "concept", "probability", "extends", "extends_code", "reason", "like", "reached")
_PLURALS = {"category": "main categories", "concept": "concepts"}
# With the two columns of numbers and the gaps, a row is at most 80 characters.
_NAME_WIDTH, _PARENT_WIDTH = 31, 25


@dataclass(repr=False, kw_only=True)
class Prediction(Answer):
    """A row for each concept or main category, likeliest first."""

    level: Level

    def display_table(self) -> Answer:
        rows = [
            (
                _shorten(row["concept"], _NAME_WIDTH),
                f"{row['probability']:11.2%}",
                row["reached"] and show_year(row["reached"]),
                _shorten(row["extends"] or "", _PARENT_WIDTH),
            )
            for row in self[: self.max_rows]
        ]
        return Answer(self.title, (self.level, "probability", "reached", "extends"), rows)

    def footnotes(self) -> list[str]:
        return [*super().footnotes(), "CSV, JSON and frames add whole headings, codes, reasons and similar words."]


def _shorten(name: str, width: int) -> str:
    """A name within the width. Its middle headings go first, as the first and the last say most."""
    headings = name.split(" › ")
    if len(name) > width and len(headings) > 2:
        name = f"{headings[0]} … {headings[-1]}"
    return name if len(name) <= width else name[: width - 1].rstrip(" ›…") + "…"


def forecast_table(found: Forecast, word: str, year: int, level: Level, names: Mapping[str, str]) -> Prediction:
    """Where a word might go after a year. `names` has the headings to use, by code, in place of the forecast's."""
    rows = [
        (
            *(rank, p.code, names.get(p.code, p.name), p.probability),
            *((p.parent.name, p.parent.code) if p.parent else (None, None)),
            *("; ".join(p.reasons), p.like, p.reached),
        )
        for rank, p in enumerate(found.ranked, 1)
    ]
    kind, when = _PLURALS[level], show_year(year)
    notes = [
        f'probability: of being the next of the {found.candidates:,} {kind} that other words have and "{word}" had '
        f"not reached. The model knows those words' whole histories, and nothing of this one after {when}.",
        f'reached: the year of its first sense there. "{word}" reached {found.later:,} new {kind} after {when}. Of '
        f"those, {found.covered:,} are ranked and {sum(p.reached is not None for p in found.ranked):,} shown.",
    ]
    return Prediction(f"Where {word} might go after {when}", _COLUMNS, rows, notes, level=level)
