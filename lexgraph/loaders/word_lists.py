"""Finds the separator, comments, titles and header of a list of words, for every reader of such lists.

A list may have no header, and "word" is a word too, so no row is taken for a header on its look alone.
Data from Python has no comments, titles or Markdown: its cells are taken as they are.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence

from lexgraph.errors import InputError
from lexgraph.loaders import tables
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_text import BULLET, split_at_spaces
from lexgraph.loaders.tables import SHEET_ERROR, Columns, Row, Table, is_number, is_value, quoted
from lexgraph.progress import say

# A spreadsheet's #N/A or #REF!, and a rank such as #12, are cells of a row.
_COMMENT = re.compile(rf"(?!{SHEET_ERROR}$|#[0-9]+$)#", re.IGNORECASE)
_MORE_THAN_A_WORD = re.compile(
    rf"^{BULLET.pattern}"  # A bullet, in a list whose other lines have none.
    r"|^[][{}<>`=_*~-]+$|```|\*\*|</?\w+>"  # The marks of JSON, Markdown or HTML.
    r"| [-–—=] |: |:$| \(.*\)$"  # A gloss or a heading.
    r"| \W?[0-9]+[^\w\s][0-9\W]*$"  # A value such as 4/5 or 80%.
)
_MOST_TITLES = 3

Cells = list[str]


def table_with_header(given: Input, required: Columns, optional: Columns | None = None) -> Table | None:
    """The table, less comments, under a header with these columns. None if the list has no header.

    A frame or a Markdown table is known to have one, so its columns of words may have any names.
    """
    table = tables.find_table(given, required, optional)
    if given.has_header:
        return table or _columns_by_content(given, required, optional or {})
    # A header has two names or more: `word 4` and `word NA` are entries.
    if not table or sum(not is_value(cell) for cell in table.header) < 2:
        return None
    rows = _without_comments(given, table.rows)
    _report_titles(given, _without_comments(given, table.above))
    return table._replace(rows=iter(rows))


def _columns_by_content(given: Input, required: Columns, optional: Columns) -> Table:
    """Take the columns of text for the required ones, if there are just as many."""
    table = tables.read_table(given, {}, optional)
    rows = list(table.rows)
    texts = [place for place in range(len(table.header)) if not all(is_value(cells[place]) for _, cells in rows)]
    if len(texts) != len(required):
        wanted = " and ".join(f'"{names[0]}"' for names in required.values())
        raise InputError(given, f"needs its words under {wanted}. Its columns are: {', '.join(table.header)[:200]}")
    return Table(table.header, {**table.columns, **dict(zip(required, texts, strict=True))}, iter(rows))


def report_unread_columns(given: Input, table: Table, read: Sequence[int]) -> None:
    if unread := table.names_except(read):
        say(f"{given}: read {', '.join(map(table.column_name, sorted(read)))}. Not read: {unread[:300]}.")


def headerless_rows(
    given: Input, is_entry: Callable[[Cells], bool], tidy: Callable[[Cells], Cells] = list, words: int = 1
) -> list[Row]:
    """Read a list with no header, using the separator that gives most entries, or the one sheet that has any.

    A tie goes to the separator that cuts fewer numbers at a decimal comma. `tidy` is applied to each row,
    and `words` is the number of words in an entry.
    """

    def quality(attempt: tuple[list[Row], InputError | None]) -> tuple[int, bool, int]:
        entries = [cells for _, cells in attempt[0] if is_entry(cells)]
        digits = sum(len(cells[-1]) for cells in entries if len(cells) > 1 and is_number(cells[-1]))
        return len(entries), not attempt[1], digits

    attempts = [_try_reading(given, reading, tidy, words) for reading in tables.readings(given)]
    if tables.is_workbook(given) and sum(quality(attempt)[0] > 0 for attempt in attempts) > 1:
        cause = 'has entries on several sheets. Keep one, or head the words\' column "word" in a table of your list.'
        raise InputError(given, cause)
    rows, failure = max(attempts, key=quality)
    if failure:
        raise failure
    return rows


def _try_reading(
    given: Input, reading: Iterable[Row], tidy: Callable[[Cells], Cells], words: int
) -> tuple[list[Row], InputError | None]:
    """The rows of one reading, and any error, which is not raised since the separator may be the wrong one."""
    rows, failure = [], None
    try:
        for number, cells in reading:
            rows.append((number, tidy(cells[: max(n for n, cell in enumerate(cells, 1) if cell)])))
    except InputError as error:
        failure = error
    if given.path is None:
        return rows, failure
    rows = _without_comments(given, rows)
    # A list on a sheet need not start in its first column.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return split_at_spaces([(number, cells[margin:]) for number, cells in rows], words), failure


def non_empty_cells(cells: Cells) -> Cells:
    """The cells that are not empty. A number that stands alone keeps the empty place of its word."""
    kept = [cell for cell in cells if cell]
    return ["", *kept] if not cells[0] and len(kept) == 1 and is_number(kept[0]) else kept


def _without_comments(given: Input, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if given.path is None or not _COMMENT.match(row[1][0])]


def entries_only(given: Input, rows: list[Row], is_header: Callable[[Cells], bool], rated: bool = False) -> list[Row]:
    """Drop the titles above `headerless_rows`, and a header that `table_with_header` does not know.

    Above a header, or in a list whose entries are `rated`, any lone phrase is a title.
    """
    is_phrase = [given.path is not None and len(cells) == 1 and " " in cells[0] for _, cells in rows]
    top = 0 if all(is_phrase) else is_phrase.index(False)
    if rows and given.has_header is None and is_header(header := rows[top][1]):
        _report_titles(given, rows[:top])
        # An unnamed column before the header's first name numbers the rows.
        margin = next(place for place, name in enumerate(header) if name)
        return [(number, cells[margin:] or [""]) for number, cells in rows[top + 1 :]]
    if not (rated or (top and all(len(cells) > 1 for _, cells in rows[top:]))):
        top = _count_titles(given, rows, top)
    _report_titles(given, rows[:top])
    return rows[top:]


def _count_titles(given: Input, rows: list[Row], phrases: int) -> int:
    """How many rows above plain words are titles. It takes two signs, as one also fits "blue jay" or "Christmas".

    The signs are a gap below, a capital, more words than any entry, the file's name, and the only missing value.
    """
    if given.path is None or given.has_header is False or len(rows) < 2 or len(rows[0][1]) > 1:
        return 0
    gaps = [place for place in range(1, len(rows)) if rows[place][0] > rows[place - 1][0] + 1]
    count = gaps[0] if gaps and gaps[0] <= min(phrases, _MOST_TITLES) else 1
    first, entries = rows[0][1][0], [cells for _, cells in rows[count:]]
    signs = sum([
        gaps[:1] == [count] and 2 * len(gaps) < len(rows),
        first[:1].isupper() and 2 * sum(cells[0][:1].isupper() for cells in entries) < len(entries),
        first.count(" ") > max(cells[0].count(" ") for cells in entries),
        first.casefold() == given.path.stem.casefold(),
        all(len(cells) > 1 for cells in entries),
    ])  # fmt: skip
    if signs == 1:
        say(f"{given}, row {rows[0][0]}: {quoted([first])} is taken for a word. If it is a title, start it with #.")
    return count if signs > 1 else 0


def _report_titles(given: Input, titles: list[Row]) -> None:
    for number, cells in titles:
        say(f"{given}, row {number}: {quoted(cells)} is taken for a title, and left out.")


def refuse_non_words(given: Input, rows: list[Row]) -> None:
    """In a file with no header, refuse a line whose markup, gloss or number would become part of its word."""
    if given.path is None:
        return
    numbers = [(row, cells[0]) for row, cells in rows if is_number(cells[0])]
    if 2 * len(numbers) > len(rows):
        cause = f'starts with the number {numbers[0][1]}, as most lines do. Head the words\' column "word".'
        raise InputError(given, cause, numbers[0][0])
    numbered = [row for row, cells in rows if " " in cells[0] and is_number(cells[0].split()[0])]
    for row, cells in rows:
        if _MORE_THAN_A_WORD.search(cells[0][:1000]) or (2 * len(numbered) > len(rows) and row == numbered[0]):
            advice = 'Start each line with the word alone, or make a table with a column named "word".'
            raise InputError(given, f"{quoted(cells[:1])} is more than a word. {advice}", row)
    for row, cells in rows:
        if len(cells) == 1 and re.search(r" [0-9]+$", cells[0]):
            say(f"{given}, row {row}: {quoted(cells)} is taken for one word, as most lines have no number.")


def refuse_totals(given: Input, row: int, word: str, columns: Iterable[Sequence[float | None]]) -> None:
    """Refuse a last row whose word is "total" and whose value is the sum of those above."""
    for *above, last in columns if word.casefold() == "total" else ():
        if last is not None and math.isclose(sum(filter(None, above)), last, rel_tol=1e-3):
            raise InputError(given, "is a row of totals, not a word. Delete it.", row)


def describe_start(rows: list[Row]) -> str:
    return f"It begins: {' '.join(rows[0][1])[:100]}" if rows else "It is empty, but for any header or comment."
