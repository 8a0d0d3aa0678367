"""Dated senses: per-word sheets, tables of word, code and date, or the thesaurus's licensed export."""

from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.hte_export import export_files, read_export
from lexgraph.loaders.sense_rows import SenseRows
from lexgraph.loaders.tables import DELIMITED, WORKBOOKS, is_clutter, read_table
from lexgraph.progress import track
from lexgraph.records.senses import Thesaurus

_REQUIRED = {"code": ("code", "Categories"), "date": ("date", "Starting Date", "dates", "fulldate")}
_OPTIONAL = {
    "word": ("word", "headword"),
    "form": ("form", "Word Form"),
    "headings": ("heading", "Identifiers", "headings"),
    "pos": ("pos", "part of speech"),
}


def read_hte(path: Path) -> Thesaurus:
    """Read a file, or every table in a folder. A table with no `word` column is the sheet of its file's name."""
    if export := export_files(path):
        return read_export(export)
    files = sorted(filter(_is_table, path.iterdir())) if path.is_dir() else [path]
    if not files:
        raise InputError(path, "holds no sheets (.xlsx or .csv). Name the folder that the sheets are in.")
    rows = SenseRows()
    sources: dict[str, Path] = {}
    for file in track(files, "Reading senses"):
        _read_file(file, rows, sources)
    return rows.thesaurus(path)


def _is_table(file: Path) -> bool:
    name = file.name.lower()
    is_aside = is_clutter(file) or name.startswith("_word_list") or name in ("readme.txt", "requirements.txt")
    return file.suffix.lower() in WORKBOOKS + DELIMITED and not is_aside


def _read_file(file: Path, rows: SenseRows, sources: dict[str, Path]) -> None:
    table = read_table(file, _REQUIRED, _OPTIONAL)
    is_sheet = table.header[table.columns["code"]].lower() == "categories"
    if "word" not in table.columns and not is_sheet:
        raise InputError(file, f'has no column "word". Its columns are: {", ".join(table.header)}')
    number = 0
    for number, cells in table.rows:
        cell = {column: cells[position] for column, position in table.columns.items()}
        word, code = cell.get("word", file.stem), cell["code"]
        if sources.setdefault(word, file) != file and "word" not in cell:
            raise InputError(file, f'lists "{word}" again, after {sources[word].name}. Keep one of the two files.')
        # The sheets' own PoS column is unreliable.
        if not is_sheet and code[-1:].isdigit():
            code = f"{code} {cell.get('pos', '')}"
        rows.add(file, number, word, cell.get("form", ""), code, cell["date"], cell.get("headings", ""))
    if not number:
        raise InputError(file, "has a header but no senses")
