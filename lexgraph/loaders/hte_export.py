"""The licensed export of the Historical Thesaurus: categories, lexemes and search words."""

from collections.abc import Iterator
from dataclasses import replace

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.sense_rows import SenseRow, SenseRows, some_of
from lexgraph.loaders.tables import is_clutter, read_table
from lexgraph.loaders.words import clean_text
from lexgraph.model.codes import Code, parse_code, tidy_pos
from lexgraph.model.dates import words_in
from lexgraph.model.senses import Thesaurus
from lexgraph.progress import track

_CATEGORIES, _LEXEMES, _SEARCH_WORDS = "category.csv", "lexeme.csv", "lexeme_search_words.csv"
_FILES = (_CATEGORIES, _LEXEMES, _SEARCH_WORDS)
_TIERS = tuple(f"t{tier}" for tier in range(1, 8))
# What a database dump leaves in a cell with no value, once its backslash is taken as an escape.
_NOTHING = ("", "NULL", "N")


def export_files(given: Input) -> dict[str, Input]:
    """The files in the export's folder by name, if what is given is that folder or one of the export's files."""
    path = given.path
    if path is None or not (path.is_dir() or (path.is_file() and path.name.lower() in _FILES)):
        return {}
    folder = path if path.is_dir() else path.parent
    files = {file.name.lower(): replace(given, path=file) for file in folder.iterdir() if not is_clutter(file)}
    return files if {_CATEGORIES, _LEXEMES} <= files.keys() else {}


def read_export(files: dict[str, Input]) -> Thesaurus:
    notes: list[str] = []
    if others := sorted(files.keys() - set(_FILES)):
        notes.append(f"Not read, as they are no part of the export: {some_of(others)}.")
    concepts, headings = _read_categories(files[_CATEGORIES], notes)
    listed = _read_search_words(files[_SEARCH_WORDS], notes) if _SEARCH_WORDS in files else {}
    file = files[_LEXEMES]
    entries, seen, labels = [], set(), set()
    lexemes = _rows(file, notes, ("htid", "catid", "word", "fulldate"), ("label",))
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
    rows = SenseRows(export_labels=words_in(" ".join(labels)))
    for _, row, word, form, catid, date in sorted(entries):
        code, path = concepts[catid]
        rows.add(file, SenseRow(row, word, form, code, date, path))
    return rows.thesaurus(file, notes)._replace(headings=headings)


def _rows(
    file: Input, notes: list[str], required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and its cells in the columns named. The other columns are named in the notes."""
    table = read_table(file, {name: [name] for name in required}, {name: [name] for name in optional}, escape="\\")
    positions = [table.columns.get(name) for name in required + optional]
    if unread := [name for position, name in enumerate(table.header) if name and position not in positions]:
        notes.append(f"Columns not read in {file.path.name if file.path else file}: {', '.join(unread)}.")
    for row, cells in table.rows:
        yield row, ["" if position is None else cells[position] for position in positions]


def _read_categories(file: Input, notes: list[str]) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
    """The code and the path of headings of each catid, and the heading of each code."""
    own: dict[str, tuple[Code, str]] = {}
    headings: dict[Code, str] = {}
    categories = _rows(file, notes, ("catid", "pos", "heading", "subcat", "t1"), _TIERS[1:])
    for row, (catid, pos, heading, sub, *tiers) in categories:
        if catid in own:
            raise InputError(file, f'the catid "{catid}" is on an earlier row too', row)
        main = ".".join(tier for tier in tiers if tier not in _NOTHING)
        try:
            code = parse_code(f"{main} {pos}" if sub in _NOTHING else f"{main}|{sub} {pos}")
            own[catid] = code._replace(pos=tidy_pos(code.pos)), clean_text(heading)
        except ValueError as error:
            raise InputError(file, str(error), row) from None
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
    for row, (htid, word) in _rows(file, notes, ("htid", "searchword")):
        if word:
            listed.setdefault(htid, {}).setdefault(word, row)
        else:
            blank += 1
    if blank:
        notes.append(f"Rows of {_SEARCH_WORDS} with no searchword: {blank:,}. Their lexemes are still loaded.")
    return listed
