"""A dictionary's senses: a table of word, definition and date, or wiktextract's JSON Lines."""

from dataclasses import replace

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.dictionary_senses import Definition, DictionaryBuilder, plain_text
from lexgraph.loaders.files import find_files
from lexgraph.loaders.inputs import Given, Input, as_input, errors_in, first_few
from lexgraph.loaders.sense_tables import DATE, ETYMOLOGY, LAST, NO_VALUE, POS, WORD, with_era
from lexgraph.loaders.tables import read_table, word_at
from lexgraph.loaders.wiktextract import JSON_LINES, read_wiktextract
from lexgraph.model.dictionary_dates import dictionary_date
from lexgraph.model.senses import Thesaurus

_REQUIRED = {
    "word": WORD,
    "definition": ("definition", "gloss", "meaning", "definitions", "glosses", "def", "sense", "heading"),
    "date": DATE,
}
_OPTIONAL = {"pos": POS, "etymology": ETYMOLOGY, "last": LAST}


def read_dictionary(source: Given | Input, language: str | None = None) -> Thesaurus:
    """Read a table, a list or a frame, or JSON Lines in a file or a folder. The notes name what was not read."""
    given = as_input(source)
    dictionary = _read(given, language)
    if not dictionary.senses and not dictionary.undated:
        raise InputError(given, " ".join(["holds no senses.", *dictionary.notes]))
    return dictionary


def _read(given: Input, language: str | None) -> Thesaurus:
    if given.path and given.path.is_dir():
        files, others = find_files(given.path, JSON_LINES)
        if not files:
            raise InputError(given, "holds no JSON Lines (.jsonl or .jsonl.gz). To load a table, name its file.")
        skipped = [f"Files not read: {first_few([file.name for file in others])}."] if others else []
        dictionary = read_wiktextract([replace(given, path=file) for file in files], language)
        return dictionary._replace(notes=(*dictionary.notes, *skipped))
    if given.path and given.path.name.lower().endswith(JSON_LINES):
        return read_wiktextract([given], language)
    if given.path and given.path.suffix.lower() in (".gz", ".zip", ".bz2", ".xz"):
        raise InputError(given, "is compressed. Unpack it first: only .jsonl.gz is read as it is.")
    if language is not None:
        raise LexgraphError(f"--language chooses among the entries of JSON Lines, and {given} is a table.")
    return _read_table(given)


def _read_table(file: Input) -> Thesaurus:
    table = read_table(file, _REQUIRED, _OPTIONAL)
    lines = list(table.rows)
    filled = {place for _, cells in lines for place, cell in enumerate(cells) if not NO_VALUE.fullmatch(cell)}
    builder = DictionaryBuilder()
    for number, cells in lines:
        word, text = word_at(file, number, cells[table.columns["word"]]), cells[table.columns["definition"]]
        cell = {column: cells[place] for column, place in table.columns.items() if not NO_VALUE.fullmatch(cells[place])}
        with errors_in(file, number):
            date = plain_text(cell.get("date", ""))
            if table.columns.get("last") in filled:
                date = _with_last(with_era(date), with_era(plain_text(cell.get("last", ""))))
            builder.add(Definition(word, text, date, cell.get("pos", ""), cell.get("etymology", "")))
    unread = [table.column_name(place) for place in sorted(filled - set(table.columns.values()))]
    dictionary = builder.build([f"Columns not read: {', '.join(unread)}."] if unread else [])
    if lines and not dictionary.senses:
        first = next((f' The first is "{sense.date[:80]}".' for sense in dictionary.undated if sense.date), "")
        cause = f"has no date that can be read in the column {table.column_name(table.columns['date'])}.{first}"
        raise InputError(file, f"{cause} Write dates such as 1577, from 14th c. or 16th–19th c.")
    return dictionary


def _with_last(date: str, last: str) -> str:
    """One date from a first date and a last. An empty last leaves the sense current."""
    start = dictionary_date(date)
    if start is None:
        return date or (f"until {last}" if last else "")
    if not last and not start.end_unknown:
        return date
    joined = f"{start.since}–{last}"
    whole = dictionary_date(joined)
    if whole is None or (start.last is not None and start.last != whole.last):
        raise ValueError(f'the date "{date}" and the last date "{last[:80]}" do not make one span of years')
    return joined if start.last is None else date
