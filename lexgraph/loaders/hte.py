"""Dated senses: per-word sheets, tables of word, code and date, or the thesaurus's licensed export."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.files import is_hidden, walk
from lexgraph.loaders.inputs import Given, Input, as_input, clean_text, errors_in, first_few
from lexgraph.loaders.sense_tables import SenseRow, SenseTable, ThesaurusBuilder, read_sense_table
from lexgraph.loaders.tables import DELIMITED, WORKBOOKS, read_table
from lexgraph.model import citations
from lexgraph.model.codes import Code, normalise_pos, parse_code
from lexgraph.model.dates import words_in
from lexgraph.model.senses import Thesaurus
from lexgraph.progress import track

# Among files that do give ends, one with fewer senses may just hold senses that are each attested once.
_FEWEST_FIRST_YEARS = 4


_CATEGORIES, _LEXEMES, _SEARCH_WORDS = "category.csv", "lexeme.csv", "lexeme_search_words.csv"
_EXPORT_FILES = (_CATEGORIES, _LEXEMES, _SEARCH_WORDS)
_TIERS = tuple(f"t{tier}" for tier in range(1, 8))
# What a database dump leaves in a cell with no value, once its backslash is taken as an escape.
_NULLS = ("", "NULL", "N")

Tables = dict[str, tuple[Input, SenseTable]]
"""Each file and its table, by the file's name within the folder given."""


def read_hte(source: Given | Input) -> Thesaurus:
    """Read a file, a list or frame, or every table in and under a folder.

    A table with no `word` column is the sheet of its file's name. The result's notes name what was not read.
    """
    given = as_input(source)
    if export := _export_files(given):
        return _credited(_read_export(export))
    files, skipped = _table_files(given)
    tables = {name: (file, read_sense_table(file)) for name, file in track(files.items(), "Reading senses")}
    _refuse_repeated_senses(tables)
    _refuse_copied_sheets(tables)
    first_years_only = _with_first_years_only(tables)
    builder = ThesaurusBuilder()
    for name, (file, table) in tables.items():
        for row in table.rows:
            builder.add(file, row, end_unknown=name in first_years_only)
    thesaurus = builder.build(given, list(_notes(tables, skipped, first_years_only)))
    published = [_is_published_sheet(table) for _, table in tables.values()]
    return _credited(thesaurus, is_whole=all(published)) if any(published) else thesaurus


def _is_published_sheet(table: SenseTable) -> bool:
    """The thesaurus's own sheets are named after their word, and put their dates in brackets."""
    return table.is_sheet and 2 * sum(row.date.startswith("(") for row in table.rows) > len(table.rows)


def _credited(thesaurus: Thesaurus, is_whole: bool = True) -> Thesaurus:
    citation = citations.THESAURUS if is_whole else f"In part from {citations.THESAURUS}"
    return thesaurus._replace(citation=citation, licence=citations.THESAURUS_TERMS)


def _table_files(given: Input) -> tuple[dict[str, Input], list[str]]:
    """The tables to read by name, and the names of the other files."""
    folder = given.path
    if folder is None or not folder.is_dir():
        return {folder.name if folder else str(given): given}, []
    found = {file.relative_to(folder).as_posix(): file for file in walk(folder)}
    tables = {name: replace(given, path=file) for name, file in found.items() if _is_table(file)}
    if not tables:
        raise InputError(folder, "holds no sheets (.xlsx or .csv). Name the folder that the sheets are in.")
    return tables, [name for name in found if name not in tables]


def _is_table(file: Path) -> bool:
    name = file.name.lower()
    is_other = name.startswith("_word_list") or name in ("readme.txt", "requirements.txt", "license.txt", "licence.txt")
    return file.suffix.lower() in WORKBOOKS + DELIMITED and not is_other


def _refuse_repeated_senses(tables: Tables) -> None:
    """Refuse a sense that is in two files, as one is a copy. One file may list a sense twice, as the HTE does."""
    seen: dict[tuple[str, ...], tuple[str, int]] = {}
    for name, (file, table) in tables.items():
        for row in table.rows:
            earlier, number = seen.setdefault((row.word, row.form or row.word, row.code, row.date), (name, row.number))
            if earlier != name:
                cause = f'lists "{row.word}" again, after {earlier}, whose row {number} has the same code and date.'
                raise InputError(file, f"{cause} Keep one of the two.", row.number)


def _refuse_copied_sheets(tables: Tables) -> None:
    """Refuse a second sheet of one name, or the same rows under a longer name such as "loom - Kopie"."""
    by_stem: dict[str, str] = {}
    by_content: dict[tuple[tuple[str, ...], ...], tuple[str, str]] = {}
    for name, (file, table) in tables.items():
        if not table.is_sheet:
            continue
        word = table.rows[0].word
        if (earlier := by_stem.setdefault(Path(name).stem, name)) != name:
            raise InputError(file, f'lists "{word}" again, after {earlier}. Keep one of the two files.')
        content = tuple((row.form, row.code, row.date) for row in table.rows)
        earlier, its_word = by_content.setdefault(content, (name, word))
        shorter, longer = sorted((word, its_word), key=len)
        if earlier != name and shorter in re.split(r"[\W_]+", longer):
            raise InputError(file, f"has the same rows as {earlier}. Keep one of the two files.")


def _with_first_years_only(tables: Tables) -> list[str]:
    """The files in which no date says anything of an end."""
    endless = {name: table.rows for name, (_, table) in tables.items() if not table.has_ends}
    if len(endless) == len(tables):
        return list(endless)
    # The thesaurus's own sheets bracket their dates, and there one year means one attestation.
    unbracketed = [name for name, rows in endless.items() if not all(row.date.startswith("(") for row in rows)]
    return [name for name in unbracketed if len(endless[name]) >= _FEWEST_FIRST_YEARS]


def _notes(tables: Tables, skipped: list[str], first_years_only: list[str]) -> Iterator[str]:
    if first_years_only:
        where = "" if len(first_years_only) == len(tables) else f" in {first_few(first_years_only)}"
        yield (
            f"No date{where} has an end or a dash, so the ends are unknown and no such sense is taken to have died. "
            'To give them, write 1400–1650, or 1400– for a current sense, or add a column "last".'
        )
    if skipped:
        yield f"Files not read: {first_few(skipped)}."
    unread = dict.fromkeys(column for _, table in tables.values() for column in table.unread)
    if unread:
        yield f"Columns not read: {', '.join(unread)}."
    renamed = [
        f'{name} as "{table.rows[0].word}"'
        for name, (_, table) in tables.items()
        if table.is_sheet and table.rows[0].word != Path(name).stem
    ]
    if renamed:
        yield f"Read {first_few(renamed)}."


def _export_files(given: Input) -> dict[str, Input]:
    """The files in the export's folder by name, if what is given is that folder or one of the export's files."""
    path = given.path
    if path is None or not (path.is_dir() or (path.is_file() and path.name.lower() in _EXPORT_FILES)):
        return {}
    folder = path if path.is_dir() else path.parent
    files = {file.name.lower(): replace(given, path=file) for file in folder.iterdir() if not is_hidden(file)}
    return files if {_CATEGORIES, _LEXEMES} <= files.keys() else {}


def _read_export(files: dict[str, Input]) -> Thesaurus:
    notes: list[str] = []
    if others := sorted(files.keys() - set(_EXPORT_FILES)):
        notes.append(f"Not read, as they are no part of the export: {first_few(others)}.")
    concepts, headings = _read_categories(files[_CATEGORIES], notes)
    listed = _read_search_words(files[_SEARCH_WORDS], notes) if _SEARCH_WORDS in files else {}
    file = files[_LEXEMES]
    entries, seen, labels = [], set(), set()
    lexemes = _export_rows(file, notes, ("htid", "catid", "word", "fulldate"), ("label",))
    for row, (htid, catid, form, date, label) in track(lexemes, "Reading lexemes"):
        labels.add(label)
        if catid not in concepts:
            raise InputError(file, f'{_CATEGORIES} has no catid "{catid}"', row)
        if htid in seen:
            raise InputError(file, f'the htid "{htid}" is on an earlier row too', row)
        seen.add(htid)
        # A lexeme that no search word names stands under its own form, less the Old English etymon.
        words = listed.pop(htid, None) or {form.split("<")[0].strip() or form: 0}
        entries += [(place, row, word, form, catid, date) for word, place in words.items()]
    for htid, words in listed.items():
        raise InputError(files[_SEARCH_WORDS], f'{_LEXEMES} has no htid "{htid}"', min(words.values()))
    builder = ThesaurusBuilder(export_labels=words_in(" ".join(labels)))
    for _, row, word, form, catid, date in sorted(entries):
        code, path = concepts[catid]
        builder.add(file, SenseRow(row, word, form, code, date, path))
    return builder.build(file, notes)._replace(headings=headings)


def _export_rows(
    file: Input, notes: list[str], required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and its cells in the columns named. The other columns are named in the notes."""
    table = read_table(file, {name: [name] for name in required}, {name: [name] for name in optional}, escape="\\")
    positions = [table.columns.get(name) for name in required + optional]
    if unread := table.names_except(positions):
        notes.append(f"Columns not read in {file.path.name if file.path else file}: {unread}.")
    for row, cells in table.rows:
        yield row, ["" if position is None else cells[position] for position in positions]


def _read_categories(file: Input, notes: list[str]) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
    """The code and the path of headings of each catid, and the heading of each code."""
    own: dict[str, tuple[Code, str]] = {}
    headings: dict[Code, str] = {}
    categories = _export_rows(file, notes, ("catid", "pos", "heading", "subcat", "t1"), _TIERS[1:])
    for row, (catid, pos, heading, sub, *tiers) in categories:
        if catid in own:
            raise InputError(file, f'the catid "{catid}" is on an earlier row too', row)
        main = ".".join(tier for tier in tiers if tier not in _NULLS)
        with errors_in(file, row):
            code = parse_code(f"{main} {pos}" if sub in _NULLS else f"{main}|{sub} {pos}")
            own[catid] = code._replace(pos=normalise_pos(code.pos)), clean_text(heading)
        if heading:
            headings.setdefault(*own[catid])
    concepts = {}
    for catid, (code, heading) in own.items():
        above = [headings.get(code._replace(sub=code.sub[:depth])) for depth in range(len(code.sub))]
        concepts[catid] = str(code), " -> ".join(filter(None, [*above, heading]))
    return concepts, {str(code): heading for code, heading in headings.items()}


def _read_search_words(file: Input, notes: list[str]) -> dict[str, dict[str, int]]:
    """The headwords of each lexeme, with the row that first lists it there."""
    listed: dict[str, dict[str, int]] = {}
    blank = 0
    for row, (htid, word) in _export_rows(file, notes, ("htid", "searchword")):
        if word:
            listed.setdefault(htid, {}).setdefault(word, row)
        else:
            blank += 1
    if blank:
        notes.append(f"Rows of {_SEARCH_WORDS} with no searchword: {blank:,}. Their lexemes are still loaded.")
    return listed
