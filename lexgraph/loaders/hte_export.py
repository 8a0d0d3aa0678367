"""The licensed export of the Historical Thesaurus: categories, lexemes and search words."""

from collections.abc import Iterator
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.sense_rows import SenseRows
from lexgraph.loaders.tables import read_table
from lexgraph.loaders.words import clean_text
from lexgraph.notation.codes import Code, parse_code
from lexgraph.progress import track
from lexgraph.records.senses import Thesaurus

_CATEGORIES, _LEXEMES, _SEARCH_WORDS = "category.csv", "lexeme.csv", "lexeme_search_words.csv"
_TIERS = tuple(f"t{tier}" for tier in range(1, 8))
# What a database dump leaves in a cell with no value, once its backslash is taken as an escape.
_NOTHING = ("", "NULL", "N")


def export_files(path: Path) -> dict[str, Path]:
    """The export's files by name, if the path is its folder or one of them."""
    if not path.is_dir() and path.name.lower() not in (_CATEGORIES, _LEXEMES, _SEARCH_WORDS):
        return {}
    folder = path if path.is_dir() else path.parent
    files = {file.name.lower(): file for file in folder.iterdir()}
    return files if {_CATEGORIES, _LEXEMES} <= files.keys() else {}


def read_export(files: dict[str, Path]) -> Thesaurus:
    concepts, headings = _read_categories(files[_CATEGORIES])
    listed = _read_search_words(files[_SEARCH_WORDS]) if _SEARCH_WORDS in files else {}
    file = files[_LEXEMES]
    entries, seen = [], set()
    for row, (htid, catid, form, date) in track(_rows(file, ("htid", "catid", "word", "fulldate")), "Reading lexemes"):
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
    rows = SenseRows()
    for _, row, word, form, catid, date in sorted(entries):
        code, path = concepts[catid]
        rows.add(file, row, word, form, code, date, path)
    return rows.thesaurus(file)._replace(headings=headings)


def _rows(file: Path, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> Iterator[tuple[int, list[str]]]:
    table = read_table(file, {name: [name] for name in required}, {name: [name] for name in optional}, escape="\\")
    positions = [table.columns.get(name) for name in required + optional]
    for row, cells in table.rows:
        yield row, ["" if position is None else cells[position] for position in positions]


def _read_categories(file: Path) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
    """The code and the path of headings of each catid, and the heading of each code."""
    own: dict[str, tuple[Code, str]] = {}
    headings: dict[Code, str] = {}
    for row, (catid, pos, heading, sub, *tiers) in _rows(file, ("catid", "pos", "heading", "subcat", "t1"), _TIERS[1:]):
        if catid in own:
            raise InputError(file, f'the catid "{catid}" is on an earlier row too', row)
        main = ".".join(tier for tier in tiers if tier not in _NOTHING)
        try:
            code = parse_code(f"{main} {pos}" if sub in _NOTHING else f"{main}|{sub} {pos}")
            own[catid] = code, clean_text(heading)
        except ValueError as error:
            raise InputError(file, str(error), row) from None
        if heading:
            headings.setdefault(*own[catid])
    concepts = {}
    for catid, (code, heading) in own.items():
        above = [headings.get(code._replace(sub=code.sub[:depth])) for depth in range(len(code.sub))]
        concepts[catid] = str(code), " -> ".join(filter(None, [*above, heading]))
    return concepts, {str(code): heading for code, heading in headings.items()}


def _read_search_words(file: Path) -> dict[str, dict[str, int]]:
    """The headwords of each lexeme, with the row that first lists it there."""
    listed: dict[str, dict[str, int]] = {}
    for row, (htid, word) in _rows(file, ("htid", "searchword")):
        if not word:
            raise InputError(file, "the searchword is empty", row)
        listed.setdefault(htid, {}).setdefault(word, row)
    return listed
