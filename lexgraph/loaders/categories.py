"""Categories of words: a user's own list, and the norms that Xu, Stellar & Xu (2021) saved."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_cells import is_number, is_unknown, is_value, number_at
from lexgraph.loaders.short_lists import lines_of, word_at
from lexgraph.loaders.tables import Row, is_clutter, read_table
from lexgraph.model.datasets import ACQUISITION, BIRDS, ENGLISH_EMOTIONS, FRENCH_EMOTIONS, RESERVED_COLUMNS, Category

MOST_PREDICTORS = 50

_WORD = ("word", "words", "term", "lemma", "member", "item", "name", "mot")
_RATING = ("rating", "ratings", "typicality", "prototypicality")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[,.][0-9]{3}")


class WordList(NamedTuple):
    category: Category
    ignored: list[str]
    """The columns that hold no number, and so are no predictors."""


def read_category(given: Input, name: str) -> WordList:
    given = lists.plain_list(given)
    if table := lists.headed_table(given, {"word": _WORD}, {"rating": _RATING}):
        header, columns, rows = table.header, table.columns, list(table.rows)
    else:
        header, columns, rows = ["word", "rating"], {"word": 0, "rating": 1}, _bare(given)
    if not rows:
        raise InputError(given, "holds no words")
    predictors: dict[str, list[float | None]] = {}
    ignored = []
    has_commas = any("," in cell and is_number(cell) for _, line in rows for cell in line)
    for place, heading in enumerate(header):
        cells = [(row, line[place]) for row, line in rows]
        if place == columns["word"] or all(is_unknown(cell) for _, cell in cells):
            continue
        key = "rating" if place == columns.get("rating") else _predictor_name(heading)
        if key != "rating" and not (key and any(re.fullmatch(r"\W*\d[\d\W]*", cell) for _, cell in cells)):
            ignored.append(heading or f"column {place + 1}")
        elif key in predictors:
            raise InputError(given, f'has two columns named "{heading}"')
        else:
            predictors[key] = _column(given, heading, cells, has_commas)
    if len(predictors) > MOST_PREDICTORS:
        raise InputError(given, f"has more than {MOST_PREDICTORS} columns of numbers, the limit for a list")
    lists.refuse_totals(given, rows[-1][0], rows[-1][1][columns["word"]], predictors.values())
    members: dict[str, dict[str, float]] = {}
    for place, (row, line) in enumerate(rows):
        word = lists.word_at(given, row, line[columns["word"]])
        values = {key: value for key, column in predictors.items() if (value := column[place]) is not None}
        if members.setdefault(word, values) != values:
            raise InputError(given, f'lists "{word}" again, with other values', row)
    return WordList(Category(name, members), ignored)


def _predictor_name(heading: str) -> str:
    """A name that a property of an edge, and a column beside the study's own, can have."""
    key = re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")
    return f"own_{key}" if key in (*RESERVED_COLUMNS, "source", "target") else key


def _column(given: Input, heading: str, cells: list[tuple[int, str]], has_commas: bool) -> list[float | None]:
    """In a file with commas in its numbers, a mark that always precedes three digits may group thousands."""
    for mark in ",." if has_commas else "":
        marked = [(row, cell) for row, cell in cells if mark in cell and is_number(cell)]
        if not marked or not all(_THOUSANDS.fullmatch(cell) for _, cell in marked):
            continue
        row, cell = marked[0]
        either = f"{cell.replace(mark, '')} or {cell.replace(mark, '.')}0"
        raise InputError(given, f'"{heading}" is {cell}, which may be {either}. Write it as one of those.', row)
    return [None if is_unknown(cell) else number_at(given, row, cell, f'"{heading}"') for row, cell in cells]


def _bare(given: Input) -> list[Row]:
    """Rows with no header, or under the one heading `word`: a word, and perhaps its rating."""
    rows = lists.best_reading(
        given, lambda cells: _is_entry(given, cells) or cells[-1].casefold() in _RATING, lists.filled
    )
    # Only titles may stand above a header. Below other words, "word" is a member like any other.
    top = lists.first_below_titles(given, rows)
    first = [cell.casefold() for cell in rows[top][1]] if rows and given.has_header is None else []
    if first in (["word"], ["words"]) or (len(first) == 2 and first[1] in _RATING):
        rows = lists.without_titles(given, rows, top)[1:]
    elif all(len(cells) == 2 for _, cells in rows[top:]):
        rows = lists.without_titles(given, rows, top)
    for row, cells in rows:
        if not _is_entry(given, cells):
            raise InputError(
                given,
                f'"{" ".join(cells)[:80]}" is neither a word nor a word and its rating. Put one word on each '
                'line, or give the table a header with a column named "word".',
                row,
            )
    lists.check_bare_words(given, rows)
    return [(row, [*cells, ""][:2]) for row, cells in rows]


def _is_entry(given: Input, cells: list[str]) -> bool:
    rated = len(cells) == 2 and is_value(cells[1])
    is_unsplit = given.path is not None and re.search(r"[\t;|,]", cells[0])
    return (len(cells) == 1 or rated) and not is_unsplit


_FILES = {
    "1987_ratings": "English emotion ratings",
    "shaver_valence": "English valence",
    "1975_birds": "bird ratings",
    "french/french_edit": "French emotion words",
    "french/ratings": "French emotion ratings",
    "french/valence": "French valence",
    "AoA_all": "ages of acquisition",
}

Values = dict[str, float]


class Norms(NamedTuple):
    categories: list[Category]
    absent: list[str]
    """What the folder lacks, with the file that would hold it."""


def read_norms(path: Path, encoding: str = "utf-8") -> Norms:
    """Read whichever of the files a folder has. It may be the authors' repository, whose `data` has them."""
    if not path.is_dir():
        cause = "is a file. Name the folder of the norms" if path.exists() else "there is no such folder"
        raise InputError(path, cause)
    files = {name: Input(file, encoding) for name, file in (_find(path) or _find(path / "data")).items()}
    if not files:
        raise InputError(path, f"holds none of the norms' files: {', '.join(_FILES)}")
    columns: dict[str, dict[str, Values]] = defaultdict(dict)
    if file := files.get("1987_ratings"):
        columns[ENGLISH_EMOTIONS]["rating"] = _rated(file)
    if file := files.get("shaver_valence"):
        columns[ENGLISH_EMOTIONS]["valence"] = _evaluations(file)
    if file := files.get("1975_birds"):
        # Rosch's 1 is the best example; negated, the scale runs as the emotions' do.
        columns[BIRDS]["rating"] = {word: -rating for word, rating in _rated(file).items()}
    if file := files.get("AoA_all"):
        columns[ACQUISITION]["acquisition"] = _acquisition(file)
    categories = [_joined(name, [], values) for name, values in columns.items()]
    if french := _french(files):
        categories.append(french)
    return Norms(categories, [f"{what} ({name})" for name, what in _FILES.items() if name not in files])


def _find(folder: Path) -> dict[str, Path]:
    """Letter case and an extension, which an editor may add, do not count."""
    names = {name.lower(): name for name in _FILES}
    found: dict[str, Path] = {}
    for file in sorted([*folder.glob("*"), *folder.glob("[Ff]rench/*")]):
        if is_clutter(file) or not file.is_file():
            continue
        if name := names.get(file.relative_to(folder).with_suffix("").as_posix().lower()):
            if name in found:
                raise InputError(file, f"and {found[name].name} both hold the {_FILES[name]}. Keep one.")
            found[name] = file
    return found


def _joined(name: str, words: list[str], columns: dict[str, Values]) -> Category:
    listed = dict.fromkeys([*words, *(word for values in columns.values() for word in values)])
    return Category(
        name, {word: {key: values[word] for key, values in columns.items() if word in values} for word in listed}
    )


def _collect(file: Input, entries: Iterator[tuple[int, str, float]]) -> Values:
    values: Values = {}
    for row, word, value in entries:
        if values.setdefault(word, value) != value:
            raise InputError(file, f'gives "{word}" a second, different value', row)
    if not values:
        raise InputError(file, "holds no word with a value")
    return values


def _rated(file: Input) -> Values:
    def entries() -> Iterator[tuple[int, str, float]]:
        for row, line in lines_of(file):
            if line.strip("-"):
                *word, rating = line.rstrip("* \t").split() or [line]
                if not word:
                    raise InputError(file, f'"{line[:80]}" is not a word, a space and a rating', row)
                yield row, word_at(file, row, " ".join(word)).lower(), number_at(file, row, rating)

    return _collect(file, entries())


def _evaluations(file: Input) -> Values:
    """Blocks of words, `Evaluation` and a value for each, then `Intensity` and a value for each."""

    def entries() -> Iterator[tuple[int, str, float]]:
        lines, at = lines_of(file), 0
        while at < len(lines):
            start = at
            while at < len(lines) and lines[at][1].lower() != "evaluation":
                if is_number(lines[at][1]):
                    raise InputError(file, f"has {lines[at][1]} where a word should be", lines[at][0])
                at += 1
            if at == len(lines):
                raise InputError(file, 'has no line "Evaluation" after these words', lines[start][0])
            words, blocks = lines[start:at], []
            for heading in ("evaluation", "intensity"):
                if at < len(lines) and lines[at][1].lower() == heading:
                    first = at = at + 1
                    while at < len(lines) and is_number(lines[at][1]):
                        at += 1
                    if at - first != len(words):
                        cause = f"has {at - first} values of {heading} in a row, for {len(words)} words"
                        raise InputError(file, cause, lines[first - 1][0])
                    blocks.append(lines[first:at])
            for (row, word), value in zip(words, blocks[0], strict=True):
                yield row, word_at(file, row, word).lower(), number_at(file, *value)

    return _collect(file, entries())


def _french(files: dict[str, Input]) -> Category | None:
    """Parallel lists, which only their order joins."""
    named = {"rating": "french/ratings", "valence": "french/valence"}
    lists = {key: files[name] for key, name in named.items() if name in files}
    source = files.get("french/french_edit")
    if not source:
        for file in lists.values():
            raise InputError(file, "has no french_edit beside it, to say which words its values are for")
        return None
    words = [(row, word_at(source, row, line).lower()) for row, line in lines_of(source)]
    if not words:
        raise InputError(source, "is empty")
    columns = {}
    for key, file in lists.items():
        values = [number_at(file, row, cell) for row, line in lines_of(file) for cell in line.split()]
        if len(values) != len(words):
            raise InputError(file, f"has {len(values)} values, but french_edit has {len(words)} words")
        columns[key] = _collect(source, ((*word, value) for word, value in zip(words, values, strict=True)))
    return _joined(FRENCH_EMOTIONS, [word for _, word in words], columns)


def _acquisition(file: Input) -> Values:
    """A row is one meaning of a word, and a word's age is the mean over those of its rows that give one."""
    table = read_table(file, {"word": ["WORD"], "age": ["LWV"]})
    ages = defaultdict(list)
    for row, cells in table.rows:
        word, age = cells[table.columns["word"]], cells[table.columns["age"]]
        if not is_unknown(age):
            ages[word_at(file, row, word)].append(number_at(file, row, age))
    return _collect(file, ((0, word, fmean(listed)) for word, listed in ages.items()))
