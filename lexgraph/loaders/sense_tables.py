"""Tables of senses: which columns one has, what each row says, and the thesaurus that the rows add up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, clean_text, clean_word
from lexgraph.loaders.tables import Row, Table, read_table
from lexgraph.model.codes import is_pos, matching_pos, normalise_pos, parse_code
from lexgraph.model.dates import parse_dates, show_year, without_brackets
from lexgraph.model.senses import Sense, Thesaurus

MOST_SENSES = 5_000

_MOST_NAMED = 10
_ARROW = re.compile(r"\s*(?:[-–—=]+>|[→⟶⇒⟹➔➜➝➞⇨›]|::|\s>>?\s)\s*")


class SenseRow(NamedTuple):
    """A sense as its file gives it."""

    number: int
    word: str
    form: str
    code: str
    date: str
    headings: str
    """From the widest to its own, joined by arrows."""


def some_of(names: Sequence[str]) -> str:
    """The names for a note: the first few, and how many more there are."""
    shown = "; ".join(names[:_MOST_NAMED])
    return shown if len(names) <= _MOST_NAMED else f"{shown}; and {len(names) - _MOST_NAMED:,} more"


class SenseRows:
    def __init__(self, export_labels: frozenset[str] | None = None) -> None:
        """`export_labels` is as for `parse_dates`."""
        self._export_labels = export_labels
        self._slips: list[str] = []
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._names: Counter[tuple[str, str]] = Counter()
        self._own: dict[str, Counter[str]] = defaultdict(Counter)
        self._inherited: dict[str, Counter[str]] = defaultdict(Counter)
        self._concepts: dict[tuple[str, str], tuple[str, str]] = {}

    def add(self, file: Input, given: SenseRow, end_unknown: bool = False) -> None:
        """Take one sense, or raise InputError. One whose end is unknown gets no last year."""
        row, word, form, code, date, headings = given
        try:
            word, date = clean_word(word), clean_text(date)
            dates = parse_dates(date, self._export_labels)
            if (code, headings) not in self._concepts:
                self._concepts[code, headings] = self._concept(code, clean_text(headings))
            code, name = self._concepts[code, headings]
            form = clean_text(form) or word
        except ValueError as error:
            raise InputError(file, str(error), row) from None
        senses = self._senses[word]
        if len(senses) == MOST_SENSES:
            raise InputError(file, f'"{word}" has more than {MOST_SENSES:,} senses, the limit for a word', row)
        while self._names[word, name]:
            self._names[word, name] += 1
            name = f"{name} ({self._names[word, name]})"
        self._names[word, name] = 1
        if dates.slip:
            self._slips.append(f'{word} "{date}" {dates.slip}')
        last = None if end_unknown else dates.last
        senses.append(Sense(word, name, form, code, date, dates.first, last, len(senses) + 1))

    def _concept(self, text: str, headings: str) -> tuple[str, str]:
        """Note what the headings say of the taxonomy, and give the code and the name of a sense there."""
        concept = parse_code(text)
        concept = concept._replace(pos=normalise_pos(concept.pos))
        code = str(concept)
        parts = [part for part in _ARROW.split(headings) if part]
        # A heading before the main category's is a section's, and a section may be any ancestor.
        named = parts[-len(concept.sub) - 1 :]
        if named:
            self._own[code][named[-1]] += 1
        if len(named) > len(concept.sub):
            for depth, heading in enumerate(named[:-1]):
                self._inherited[str(concept._replace(sub=concept.sub[:depth]))][heading] += 1
        return code, " › ".join(named) or code

    def thesaurus(self, source: Input, notes: Sequence[str]) -> Thesaurus:
        if not self._senses:
            raise InputError(source, "holds no senses")
        votes = {**self._inherited, **self._own}
        headings = {code: counts.most_common(1)[0][0] for code, counts in votes.items()}
        if self._slips:
            notes = [*notes, f"Slips in the thesaurus's dates: {some_of(self._slips)}."]
        return Thesaurus(dict(sorted(self._senses.items())), headings, tuple(notes))


_COPY_MARK = re.compile(r"^Copy of |\s*\([0-9]+\)$|(?: - Copy| copy [0-9]+)$")
_SQUARE_TAG = re.compile(r"^\[[^\]]*\]|\[[^\]]*\]$")
_ROUND_TAG = re.compile(r"^\(([^)]*)\)|\(([^)]*)\)$")
_ENDING = re.compile(r"[_.](?:n|nn|noun|v|vb|vi|vt|verb|aj|adj|av|adv)$", re.IGNORECASE)


def word_of_sheet(stem: str) -> str:
    """A file's name less any tag, part of speech or mark of a copy.

    >>> {word_of_sheet(stem) for stem in ("loom", "[n] loom", "loom (v.)", "loom_n", "loom (2)")}
    {'loom'}
    """
    word = _SQUARE_TAG.sub("", _COPY_MARK.sub("", stem)).strip(" _")
    word = _ROUND_TAG.sub(lambda tag: "" if is_pos(tag[1] or tag[2] or "") else tag[0], word)
    return _ENDING.sub("", word).strip(" _") or stem


_WORD = ("word", "headword", "lemma", "lexeme", "term", "entry", "lexical item", "words")
_CODE = ("code", "Categories", "Category", "codes", "concept code", "category code")
_DATE = (
    *("date", "Starting Date", "dates", "fulldate", "first", "start", "from", "year", "years", "attested"),
    *("first date", "first year", "first attested", "first attestation", "first use", "start date", "start year"),
)
_LAST = (
    *("last", "end", "to", "until", "last date", "last year", "last attested", "last attestation", "last use"),
    *("end date", "end year", "ending date", "final date"),
)
_OPTIONAL = {
    "word": _WORD,
    "last": _LAST,
    "form": ("form", "Word Form"),
    "headings": ("heading", "Identifiers", "headings", "Identifier", "definition", "gloss", "meaning"),
    "pos": ("pos", "part of speech", "word class"),
}
_SHEET_CODES = ("categories", "category")
_MONTHS = "jan feb mar mär mrz apr may mai jun jul aug sep sept oct okt nov dec dez"
# What a spreadsheet makes of 01.02.03 and of 03.10 where it takes them for dates.
_CALENDAR_DATE = re.compile(
    rf"[0-9]{{1,2}}[./-][0-9]{{1,2}}[./-](?:19|20)[0-9]{{2}}(?![0-9.|])|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}"
    rf"|[0-9]{{1,2}}[. -]+(?:{_MONTHS.replace(' ', '|')})\b",
    re.IGNORECASE,
)
# And where it takes them for numbers: 03.10 as 3.1, or a date as its count of days.
_NUMBER = re.compile(r"[1-9][0-9]?\.[1-9]|[1-9][0-9]{4}")
# What people, R, pandas and databases write in a cell that has no value.
_NO_VALUE = re.compile(r"[-–—]*|NA|n/a|NaN|NULL|None", re.IGNORECASE)
_PADDED_TIER = re.compile(r"(?<![0-9])0[0-9]")


class SenseTable(NamedTuple):
    rows: list[SenseRow]
    unread: list[str]
    """The columns that hold something and are not read."""
    is_sheet: bool
    """Whether its word comes from its file's name."""
    has_last: bool
    """Whether it has a column of last years."""


def read_sense_table(file: Input) -> SenseTable:
    if file.path is None:
        table = read_table(file, {"word": _WORD, "code": _CODE, "date": _DATE}, _OPTIONAL)
    else:
        table = read_table(file, {"code": _CODE, "date": _DATE}, _OPTIONAL)
    lines = list(table.rows)
    if not lines:
        raise InputError(file, "has a header but no senses")
    filled = [place for place in range(len(table.header)) if any(cells[place] for _, cells in lines)]
    _refuse_empty_columns(file, table, filled, lines[0])
    _refuse_altered_codes(file, [(number, cells[table.columns["code"]]) for number, cells in lines])
    columns = {column: place for column, place in table.columns.items() if place in filled}
    heading_places = _heading_places(table)
    unread = [place for place in filled if place not in (*columns.values(), *heading_places)]
    sheet_word = None if "word" in columns else _sheet_word(file, table, lines, unread)
    rows = []
    for number, cells in lines:
        cell = {column: cells[place] for column, place in columns.items()}
        try:
            code = _with_pos(cell["code"], cell.get("pos", ""), is_sheet=sheet_word is not None)
            date = _with_last(cell["date"], cell["last"]) if "last" in cell else cell["date"]
        except ValueError as error:
            raise InputError(file, str(error), number) from None
        headings = " -> ".join(cells[place] for place in heading_places if cells[place])
        rows.append(SenseRow(number, sheet_word or cell["word"], cell.get("form", ""), code, date, headings))
    return SenseTable(rows, [_column_name(table, place) for place in unread], sheet_word is not None, "last" in columns)


def _column_name(table: Table, place: int) -> str:
    return f'"{table.header[place]}"' if table.header[place] else f"the unnamed column {place + 1}"


def _refuse_empty_columns(file: Input, table: Table, filled: list[int], first_line: Row) -> None:
    number, cells = first_line
    for column in ("word", "code", "date"):
        place = table.columns.get(column)
        if place is not None and place not in filled:
            cause = f"the {column} is missing, as the column {_column_name(table, place)} is empty."
            if unnamed := [other for other in filled if not table.header[other]]:
                cause += f' Is the header out of line? Column {unnamed[-1] + 1} has no name, and holds "'
                cause += f'{cells[unnamed[-1]][:80]}".'
            raise InputError(file, cause, number)


def _refuse_altered_codes(file: Input, codes: list[tuple[int, str]]) -> None:
    is_padded = any(_PADDED_TIER.search(code) for _, code in codes)
    for number, code in codes:
        if _CALENDAR_DATE.match(code):
            change = "a date"
        elif is_padded and _NUMBER.fullmatch(code):
            change = "a number, which may have lost a final 0"
        else:
            continue
        cause = f'the code "{code[:80]}" looks as if a spreadsheet turned it into {change}.'
        raise InputError(file, f"{cause} Format the column as text, and write the code again.", number)


def _heading_places(table: Table) -> list[int]:
    """The column of headings. In some sheets the path runs on, a heading to a cell, under no name."""
    if "headings" not in table.columns:
        return []
    start = table.columns["headings"]
    named = [place for place, name in enumerate(table.header) if name and place > start]
    runs_on = named and table.header[start].casefold().startswith("identifier")
    return list(range(start, named[0])) if runs_on else [start]


def _sheet_word(file: Input, table: Table, lines: list[Row], unread: list[int]) -> str:
    """The word that a per-word sheet is named after. A table of several words must not pass for a sheet."""
    if file.path and table.header[table.columns["code"]].casefold() in _SHEET_CODES:
        word = word_of_sheet(file.path.stem)
        if "form" in table.columns:
            forms = {cells[table.columns["form"]].casefold() for _, cells in lines} - {""}
            if len(forms) < 2 or any(word.casefold() in form for form in forms):
                return word
            cause = f'has no column "word", and no form in it is "{word}". Name the file after its word, or add one.'
            raise InputError(file, cause)
        if not any(_may_hold_words([cells[place] for _, cells in lines], word) for place in unread):
            return word
    raise InputError(file, f'has no column "word". Its columns are: {", ".join(filter(None, table.header))}')


def _may_hold_words(cells: list[str], word: str) -> bool:
    """Whether a column is full, mostly of single words, and not just of the sheet's own."""
    is_words = all(cells) and 2 * sum(cell.isalpha() for cell in cells) > len(cells)
    return is_words and set(map(str.casefold, cells)) != {word.casefold()}


def _with_pos(code: str, pos: str, is_sheet: bool) -> str:
    """The code with its part of speech, which may stand in a column of its own."""
    if not code:
        raise ValueError("the code is empty")
    own = parse_code(code).pos
    # The published sheets' column is unreliable.
    if not pos or (is_sheet and (own or not is_pos(pos))):
        return code
    if not own:
        if not normalise_pos(pos).removesuffix(". refl").isalpha():
            raise ValueError(f'"{pos[:80]}" is no part of speech; write one such as n, vt or adj')
        return f"{code} {normalise_pos(pos)}"
    if not matching_pos(pos, [own]) and not matching_pos(own, [pos]):
        raise ValueError(f'the code "{code}" and the part of speech "{pos[:80]}" disagree')
    return code


def _with_last(date: str, last: str) -> str:
    """One date from a first year and a last. An empty last leaves the sense current."""
    # In two columns a minus sign can only mean BC.
    date, last = _bc_spelt_out(date), _bc_spelt_out(last)
    start, end = without_brackets(date), without_brackets(last)
    if _NO_VALUE.fullmatch(end):
        end = ""
    if not start:
        return f"–{end}" if end else ""
    dates = parse_dates(date)
    if not dates.is_one_year:
        if end and parse_dates(f"{dates.since}–{end}").last != dates.last:
            raise ValueError(f'the date "{date}" and the last year "{last}" disagree')
        return date
    return date if end in (start, show_year(dates.last or dates.first)) else f"{start}–{end}"


def _bc_spelt_out(cell: str) -> str:
    return re.sub(r"^[-−]([0-9]+)(?:\.0)?$", r"\1 BC", cell)
