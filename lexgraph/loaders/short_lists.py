"""What all lists of words share: their size limit, separator, comments, titles and header.

A list may have no header, and "word" is a word too, so no row is taken for a header on its look alone.
Data from Python has no comments, titles or Markdown: its cells are taken as they are.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, clean_word
from lexgraph.loaders.list_cells import BULLET, is_number, is_value, split_at_spaces, with_tabs, without_markdown
from lexgraph.loaders.tables import Row, Table, find_table, is_workbook, open_text, readings, table_under
from lexgraph.progress import say

LARGEST_LIST = 16 << 20

_SHEET_ERROR = r"#(?:n/a|[a-z/0]+[!?])"
# A spreadsheet's #N/A or #REF!, and a rank such as #12, are cells of a row.
_COMMENT = re.compile(rf"(?!{_SHEET_ERROR}$|#[0-9]+$)#", re.IGNORECASE)
_MORE_THAN_A_WORD = re.compile(
    rf"^{BULLET.pattern}"  # A bullet, in a list whose other lines have none.
    r"|^[][{}<>`=_*~-]+$|```|\*\*|</?\w+>"  # The marks of JSON, Markdown or HTML.
    r"| [-–—=] |: |:$"  # A gloss or a heading.
    r"| \W?[0-9]+[^\w\s][0-9\W]*$"  # A value such as 4/5 or 80%.
)

Cells = list[str]
Columns = Mapping[str, Sequence[str]]


def plain_list(given: Input) -> Input:
    """What every reader of a list does first: check its size, and take off any Markdown."""
    _check_size(given)
    if given.path is None or is_workbook(given) or not given.path.is_file():
        return given
    with open_text(given) as text:
        given = without_markdown(given, _numbered(text))
    if table := with_tabs(_numbered((given.text or "").split("\n"))):
        return replace(given, text="\n".join(table.get(row, "") for row in range(1, max(table) + 1)))
    return given


def lines_of(given: Input) -> list[tuple[int, str]]:
    """The number and the text of each line that is not blank."""
    _check_size(given)
    with open_text(given) as text:
        return [(row, line.strip()) for row, line in _numbered(text).items()]


def is_title(cells: Cells) -> bool:
    return len(cells) == 1 and " " in cells[0]


def can_be_header(cells: Cells) -> bool:
    """A header has two names or more. `word 4` and `word NA` are entries."""
    return sum(not is_value(cell) for cell in cells) > 1


def filled(cells: Cells) -> Cells:
    """The cells that are not empty. A number that stands alone keeps the empty place of its word."""
    kept = [cell for cell in cells if cell]
    return ["", *kept] if not cells[0] and len(kept) == 1 and is_number(kept[0]) else kept


def word_at(given: Input, row: int, text: str) -> str:
    if re.fullmatch(_SHEET_ERROR, text, re.IGNORECASE) and text.isupper():
        raise InputError(given, f"has the spreadsheet's error {text} where a word should be", row)
    try:
        return clean_word(text)
    except ValueError as error:
        raise InputError(given, str(error), row) from None


def check_bare_words(given: Input, rows: list[Row]) -> None:
    """In a file with no columns to go by, refuse a line whose marks, gloss or number would pass for its word."""
    if given.path is None:
        return
    numbers = [(row, cells[0]) for row, cells in rows if is_number(cells[0])]
    if 2 * len(numbers) > len(rows):
        cause = f'starts with the number {numbers[0][1]}, as most lines do. Head the words\' column "word".'
        raise InputError(given, cause, numbers[0][0])
    numbered = [row for row, cells in rows if " " in cells[0] and is_number(cells[0].split()[0])]
    for row, cells in rows:
        if _MORE_THAN_A_WORD.search(cells[0][:1000]) or (2 * len(numbered) > len(rows) and row == numbered[0]):
            cause = (
                f'"{cells[0][:80]}" is more than a word. Start each line with the word alone, '
                'or make a table with a column named "word".'
            )
            raise InputError(given, cause, row)
    for row, cells in rows:
        if len(cells) == 1 and re.search(r" [0-9]+$", cells[0]):
            say(f'{given}, row {row}: "{cells[0][:80]}" is taken for one word, as most lines have no number.')


def best_reading(
    given: Input, is_entry: Callable[[Cells], bool], tidy: Callable[[Cells], Cells] = list, words: int = 1
) -> list[Row]:
    """The rows, less comments, under the separator that gives most entries, or on the one sheet that has any.

    Of two that give as many, the better cuts fewer numbers at a decimal comma. An entry has so many `words`.
    """

    def merit(attempt: tuple[list[Row], InputError | None]) -> tuple[int, bool, int]:
        entries = [cells for _, cells in attempt[0] if is_entry(cells)]
        digits = sum(len(cells[-1]) for cells in entries if len(cells) > 1 and is_number(cells[-1]))
        return len(entries), not attempt[1], digits

    attempts = [_attempt(given, reading, tidy, words) for reading in readings(given)]
    if is_workbook(given) and sum(merit(attempt)[0] > 0 for attempt in attempts) > 1:
        cause = 'has entries on several sheets. Keep one, or head the words\' column "word" in a table of your list.'
        raise InputError(given, cause)
    rows, failure = max(attempts, key=merit)
    if failure:
        raise failure
    return rows


def headed_table(given: Input, required: Columns, optional: Columns | None = None) -> Table | None:
    """The table, less comments, under a header with these columns. None if the list has no header.

    A frame or a Markdown table is known to have one, so its columns of words may have any names.
    """
    table = find_table(given, required, optional)
    if given.has_header:
        return table or _by_content(given, required, optional or {})
    if not (table and can_be_header(table.header)):
        return None
    rows = uncommented(given, table.rows)
    titles = uncommented(given, table.above)
    without_titles(given, titles, len(titles))
    return table._replace(rows=iter(rows))


def name_unread_columns(given: Input, table: Table, read: Iterable[int]) -> None:
    used = set(read)
    if others := [name or f"column {place + 1}" for place, name in enumerate(table.header) if place not in used]:
        names = ", ".join(f'"{table.header[place]}"' for place in sorted(used))
        say(f"{given}: read {names}. Not read: {', '.join(others)[:300]}.")


def uncommented(given: Input, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if given.path is None or not _COMMENT.match(row[1][0])]


def first_below_titles(given: Input, rows: list[Row]) -> int:
    """The place of the first row that is no title, or 0 if all look like titles."""
    if given.path is None:
        return 0
    return next((place for place, (_, cells) in enumerate(rows) if not is_title(cells)), 0)


def without_titles(given: Input, rows: list[Row], count: int) -> list[Row]:
    """The rows after the first few. A phrase looks like a title, so each that is passed over is named."""
    for number, cells in rows[:count]:
        say(f'{given}, row {number}: "{" ".join(cells).strip()[:80]}" is taken for a title, and left out.')
    return rows[count:]


def refuse_totals(given: Input, row: int, word: str, columns: Iterable[Sequence[float | None]]) -> None:
    """Check a list's last row. "Total" is a word too, unless its value is the sum of those above."""
    for *above, last in columns if word.casefold() == "total" else ():
        if last is not None and math.isclose(sum(filter(None, above)), last, rel_tol=1e-3):
            raise InputError(given, "is a row of totals, not a word. Delete it.", row)


def beginning(rows: list[Row]) -> str:
    return f"It begins: {' '.join(rows[0][1])[:100]}" if rows else "It is empty, but for any header or comment."


def _numbered(lines: Iterable[str]) -> dict[int, str]:
    return {row: line.rstrip("\r\n") for row, line in enumerate(lines, 1) if line.strip()}


def _check_size(given: Input) -> None:
    if given.path and given.path.is_file() and given.path.stat().st_size > LARGEST_LIST:
        raise InputError(given, f"is larger than {LARGEST_LIST >> 20} MB, the limit for a list of words")


def _by_content(given: Input, required: Columns, optional: Columns) -> Table:
    """Take the columns of text for the required ones, if there are just as many."""
    table = table_under(given, optional)
    rows = list(table.rows)
    texts = [place for place in range(len(table.header)) if not all(is_value(cells[place]) for _, cells in rows)]
    if len(texts) != len(required):
        wanted = " and ".join(f'"{names[0]}"' for names in required.values())
        raise InputError(given, f"needs its words under {wanted}. Its columns are: {', '.join(table.header)[:200]}")
    return Table(table.header, {**table.columns, **dict(zip(required, texts, strict=True))}, iter(rows))


def _attempt(
    given: Input, reading: Iterable[Row], tidy: Callable[[Cells], Cells], words: int
) -> tuple[list[Row], InputError | None]:
    """Quoting looks broken under any separator but the file's own, so a failure is kept and not raised."""
    rows, failure = [], None
    try:
        for number, cells in reading:
            rows.append((number, tidy(cells[: max(n for n, cell in enumerate(cells, 1) if cell)])))
    except InputError as error:
        failure = error
    if given.path is None:
        return rows, failure
    rows = uncommented(given, rows)
    # A list on a sheet need not start in its first column.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return split_at_spaces([(number, cells[margin:]) for number, cells in rows], words), failure
