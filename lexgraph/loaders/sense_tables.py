"""Reads one table of senses, and builds a thesaurus from the rows of several."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, StoredNumber, clean_text, errors_in, first_few
from lexgraph.loaders.tables import Row, Table, read_table, word_at
from lexgraph.model.codes import is_pos, matching_pos, normalise_pos, parse_code
from lexgraph.model.dates import parse_dates, show_year, without_brackets
from lexgraph.model.senses import Sense, Thesaurus

MOST_SENSES = 5_000

_ARROW = re.compile(r"\s*(?:[-–—=]+>|[→⟶⇒⟹➔➜➝➞⇨›]|::|\s>>?\s)\s*")

_COPY_MARK = re.compile(r"^Copy of |\s*\([0-9]+\)$|(?: - Copy| copy [0-9]+)$")
_SQUARE_TAG = re.compile(r"^\[[^\]]*\]|\[[^\]]*\]$")
_ROUND_TAG = re.compile(r"^\(([^)]*)\)|\(([^)]*)\)$")
_POS_SUFFIX = re.compile(r"[_.](?:n|nn|noun|v|vb|vi|vt|verb|aj|adj|av|adv)$", re.IGNORECASE)

WORD = ("word", "headword", "lemma", "lexeme", "term", "entry", "lexical item", "words")
_CODE = ("code", "Categories", "Category", "codes", "concept code", "category code")
DATE = (
    *("date", "Starting Date", "dates", "fulldate", "first", "start", "from", "year", "years", "attested"),
    *("first date", "first year", "first attested", "first attestation", "first use", "start date", "start year"),
)
LAST = (
    *("last", "end", "to", "until", "last date", "last year", "last attested", "last attestation", "last use"),
    *("end date", "end year", "ending date", "final date"),
)
POS = ("pos", "part of speech", "word class")
ETYMOLOGY = ("etymology number", "homonym number", "homonym", "homograph", "etymology", "etym")
_OPTIONAL_COLUMNS = {
    "word": WORD,
    "last": LAST,
    "form": ("form", "Word Form"),
    "headings": ("heading", "Identifiers", "headings", "Identifier", "definition", "gloss", "meaning"),
    "pos": POS,
    "etymology": ETYMOLOGY,
}
_SHEET_CODES = ("categories", "category")
# What a spreadsheet makes of 01.02.03 and of 03.10 where it takes them for dates.
_CALENDAR_DATE = re.compile(
    r"[0-9]{1,2}[./-][0-9]{1,2}[./-](?:19|20)[0-9]{2}(?![0-9.|])|[0-9]{4}-[0-9]{2}-[0-9]{2}"
    r"|[0-9]{1,2}[. -]+(?:jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sept?|oct|okt|nov|dec|dez)\b",
    re.IGNORECASE,
)
# And where it takes them for numbers: 03.10 as 3.1, or a date as its count of days.
_CODE_AS_NUMBER = re.compile(r"[1-9][0-9]?\.[1-9]|[1-9][0-9]{4}")
# What people, R, pandas and databases write in a cell that has no value.
NO_VALUE = re.compile(r"[-–—]*|NA|n/a|NaN|NULL|None", re.IGNORECASE)
_PADDED_TIER = re.compile(r"(?<![0-9])0[0-9]")


class SenseRow(NamedTuple):
    """A sense as its file gives it."""

    number: int
    word: str
    form: str
    code: str
    date: str
    headings: str
    """From the widest to its own, joined by arrows."""
    etymology: str = ""


class SenseTable(NamedTuple):
    rows: list[SenseRow]
    unread: list[str]
    """The columns that hold something and are not read."""
    is_sheet: bool
    """Whether its word comes from its file's name."""
    has_ends: bool
    """Whether it has a column of last years, or any date that is more than one year."""


def read_sense_table(file: Input) -> SenseTable:
    """Read a table of word, code and date, or a sheet of one word's senses that is named after the word."""
    required = {"code": _CODE, "date": DATE}
    table = read_table(file, required if file.path else {"word": WORD, **required}, _OPTIONAL_COLUMNS)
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
        with errors_in(file, number):
            code = _with_pos(cell["code"], cell.get("pos", ""), is_sheet=sheet_word is not None)
            date = _with_last(cell["date"], cell["last"]) if "last" in cell else cell["date"]
        headings = " -> ".join(cells[place] for place in heading_places if cells[place])
        word = sheet_word or cell["word"]
        rows.append(SenseRow(number, word, cell.get("form", ""), code, date, headings, cell.get("etymology", "")))
    has_ends = "last" in columns or not all(_is_one_year(file, row) for row in rows)
    return SenseTable(rows, [table.column_name(place) for place in unread], sheet_word is not None, has_ends)


def _is_one_year(file: Input, row: SenseRow) -> bool:
    with errors_in(file, row.number):
        return parse_dates(clean_text(row.date)).is_one_year


def _refuse_empty_columns(file: Input, table: Table, filled: list[int], first_line: Row) -> None:
    number, cells = first_line
    for column in ("word", "code", "date"):
        place = table.columns.get(column)
        if place is not None and place not in filled:
            cause = f"the {column} is missing, as the column {table.column_name(place)} is empty."
            if unnamed := [other for other in filled if not table.header[other]]:
                cause += f' Is the header out of line? Column {unnamed[-1] + 1} has no name, and holds "'
                cause += f'{cells[unnamed[-1]][:80]}".'
            raise InputError(file, cause, number)


def _refuse_altered_codes(file: Input, codes: list[tuple[int, str]]) -> None:
    is_padded = any(_PADDED_TIER.search(code) for _, code in codes)
    for number, code in codes:
        if isinstance(code, StoredNumber) and re.fullmatch(r"[0-9]+\.[1-9]", code):
            cause = f"the code {code} is stored as a number, so it may be {code[:-1]:0>3}0{code[-1]} or {code:0>4}0."
            raise InputError(file, f"{cause} Store the column as text (in pandas, read it with dtype=str).", number)
        if _CALENDAR_DATE.match(code):
            change = "a date"
        elif is_padded and _CODE_AS_NUMBER.fullmatch(code):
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
        word = _word_of_file_name(file.path.stem)
        if "form" in table.columns:
            forms = {cells[table.columns["form"]].casefold() for _, cells in lines} - {""}
            if len(forms) < 2 or any(word.casefold() in form for form in forms):
                return word
            cause = f'has no column "word", and no form in it is "{word}". Name the file after its word, or add one.'
            raise InputError(file, cause)
        if not any(_may_hold_words([cells[place] for _, cells in lines], word) for place in unread):
            return word
    raise InputError(file, f'has no column "word". Its columns are: {", ".join(filter(None, table.header))}')


def _word_of_file_name(stem: str) -> str:
    """A file's name less any tag, part of speech or mark of a copy.

    >>> {_word_of_file_name(stem) for stem in ("loom", "[n] loom", "loom (v.)", "loom_n", "loom (2)")}
    {'loom'}
    """
    word = _SQUARE_TAG.sub("", _COPY_MARK.sub("", stem)).strip(" _")
    word = _ROUND_TAG.sub(lambda tag: "" if is_pos(tag[1] or tag[2] or "") else tag[0], word)
    return _POS_SUFFIX.sub("", word).strip(" _") or stem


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


def with_era(year: str) -> str:
    """In a table with columns of first and last years, a minus sign can only mean BC."""
    return re.sub(r"^[-−]([0-9]+)(?:\.0)?$", r"\1 BC", year)


def _with_last(date: str, last: str) -> str:
    """One date from a first year and a last. An empty last leaves the sense current."""
    date, last = with_era(date), with_era(last)
    start, end = without_brackets(date), without_brackets(last)
    if NO_VALUE.fullmatch(end):
        end = ""
    if not start:
        return f"–{end}" if end else ""
    dates = parse_dates(date)
    if not dates.is_one_year:
        if end and parse_dates(f"{dates.since}–{end}").last != dates.last:
            raise ValueError(f'the date "{date}" and the last year "{last}" disagree')
        return date
    return date if end in (start, show_year(dates.last or dates.first)) else f"{start}–{end}"


class SenseNames:
    """Numbers each word's senses, and gives them names that differ."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, int]] = defaultdict(dict)

    def take(self, word: str, name: str) -> tuple[int, str]:
        """The row and the name of the word's next sense, or ValueError if it has too many."""
        uses = self._names[word]
        if len(uses) == MOST_SENSES:
            raise ValueError(f'"{word}" has more than {MOST_SENSES:,} senses, the limit for a word')
        while name in uses:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] = 1
        return len(uses), name


def homonym(cell: str) -> str | None:
    """What tells a homonym from the others. pandas writes 1 as 1.0 in a column that has an empty cell.

    >>> [homonym(cell) for cell in ("1", "1.0", "1.10", "NA")]
    ['1', '1', '1.10', None]
    """
    return None if NO_VALUE.fullmatch(cell) else re.sub(r"^([0-9]+)\.0*$", r"\1", cell)


def homonym_notes(words: Iterable[Sequence[Sense]]) -> list[str]:
    """A note that names the words of which only some senses have an etymology, or no note."""
    partly = [senses[0].word for senses in words if len({sense.etymology is None for sense in senses}) > 1]
    if not partly:
        return []
    return [f"Senses with no etymology are taken as a homonym apart from those that have one, in: {first_few(partly)}."]


class ThesaurusBuilder:
    """Collects senses, and the headings that they give to concepts. `export_labels` is as for `parse_dates`."""

    def __init__(self, export_labels: frozenset[str] | None = None) -> None:
        self._export_labels = export_labels
        self._date_errors: list[str] = []
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._names = SenseNames()
        self._own_headings: dict[str, Counter[str]] = defaultdict(Counter)
        self._inherited_headings: dict[str, Counter[str]] = defaultdict(Counter)
        self._concepts: dict[tuple[str, str], tuple[str, str]] = {}

    def add(self, file: Input, given: SenseRow, end_unknown: bool = False) -> None:
        """Take one sense, or raise InputError. One whose end is unknown gets no last year."""
        row, word, form, code, date, headings, etymology = given
        with errors_in(file, row):
            word, date = word_at(file, row, word), clean_text(date)
            dates = parse_dates(date, self._export_labels)
            if (code, headings) not in self._concepts:
                self._concepts[code, headings] = self._concept(code, clean_text(headings))
            code, name = self._concepts[code, headings]
            form = clean_text(form) or word
            place, name = self._names.take(word, name)
            mark = homonym(clean_text(etymology))
        if dates.slip:
            self._date_errors.append(f'{word} "{date}" {dates.slip}')
        last = None if end_unknown else dates.last
        self._senses[word].append(Sense(word, name, form, code, date, dates.first, last, place, mark))

    def _concept(self, text: str, headings: str) -> tuple[str, str]:
        """Count the headings as votes for their concepts' names. Return the tidied code and the sense's name."""
        concept = parse_code(text)
        concept = concept._replace(pos=normalise_pos(concept.pos))
        code = str(concept)
        parts = [part for part in _ARROW.split(headings) if part]
        # A heading before the main category's is a section's, and a section may be any ancestor.
        named = parts[-len(concept.sub) - 1 :]
        if named:
            self._own_headings[code][named[-1]] += 1
        if len(named) > len(concept.sub):
            for depth, heading in enumerate(named[:-1]):
                self._inherited_headings[str(concept._replace(sub=concept.sub[:depth]))][heading] += 1
        return code, " › ".join(named) or code

    def build(self, source: Input, notes: Sequence[str]) -> Thesaurus:
        if not self._senses:
            raise InputError(source, "holds no senses")
        votes = {**self._inherited_headings, **self._own_headings}
        headings = {code: counts.most_common(1)[0][0] for code, counts in votes.items()}
        notes = [*notes, *homonym_notes(self._senses.values())]
        if self._date_errors:
            notes = [*notes, f"Slips in the thesaurus's dates: {first_few(self._date_errors)}."]
        return Thesaurus(dict(sorted(self._senses.items())), headings, tuple(notes))
