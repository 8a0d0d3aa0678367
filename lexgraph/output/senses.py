"""Senses as a table, of one word or of one concept."""

from collections.abc import Sequence

from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.records.senses import Sense, unknown_ends


def senses_table(title: str, senses: Sequence[Sense], columns: Sequence[str], alive: int | None) -> Answer:
    """The senses or, with `alive`, those living in that year. A last column, `gap`, marks any unattested then."""
    fields = ["name" if column == "sense" else column for column in columns]
    rows = [
        (*(getattr(sense, field) for field in fields), None if alive is None else sense.in_gap(alive))
        for sense in senses
        if alive is None or sense.alive(alive)
    ]
    answer = Answer(title, (*columns, "gap"), rows, unknown_ends(senses))
    if alive is not None and any(answer["gap"]):
        answer.notes.append(f"gap: the sense is attested before and after {show_year(alive)}, but not in it.")
    return answer
