"""Categories of words: a user's own list, and the norms that Xu, Stellar & Xu (2021) saved."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import word_lists as lists
from lexgraph.loaders.files import is_hidden
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_text import plain_list, read_lines
from lexgraph.loaders.tables import Row, is_number, is_unknown, is_value, number_at, quoted, read_table, word_at
from lexgraph.model.datasets import ACQUISITION, BIRDS, ENGLISH_EMOTIONS, FRENCH_EMOTIONS, RESERVED_COLUMNS, Category

MOST_PREDICTORS = 50

_WORD = ("word", "words", "term", "lemma", "member", "item", "name", "mot")
_RATING = ("rating", "ratings", "typicality", "prototypicality")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[,.][0-9]{3}")

_NORMS_FILES = {
    "1987_ratings": "English emotion ratings",
    "shaver_valence": "English valence",
    "1975_birds": "bird ratings",
    "french/french_edit": "French emotion words",
    "french/ratings": "French emotion ratings",
    "french/valence": "French valence",
    "AoA_all": "ages of acquisition",
}

Values = dict[str, float]


class WordList(NamedTuple):
    category: Category
    ignored: list[str]
    """The columns that hold no number, and so are no predictors."""


class Norms(NamedTuple):
    categories: list[Category]
    absent: list[str]
    """What the folder lacks, with the file that would hold it."""


def read_category(given: Input, name: str) -> WordList:
    """Read one word to a line, perhaps with a rating, or a table whose columns of numbers become predictors."""
    given = plain_list(given)
    if table := lists.table_with_header(given, {"word": _WORD}, {"rating": _RATING}):
        header, columns, rows = table.header, table.columns, list(table.rows)
    else:
        header, columns, rows = ["word", "rating"], {"word": 0, "rating": 1}, _rows_without_header(given)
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
            predictors[key] = _numbers(given, heading, cells, has_commas)
    if len(predictors) > MOST_PREDICTORS:
        raise InputError(given, f"has more than {MOST_PREDICTORS} columns of numbers, the limit for a list")
    lists.refuse_totals(given, rows[-1][0], rows[-1][1][columns["word"]], predictors.values())
    members: dict[str, dict[str, float]] = {}
    for place, (row, line) in enumerate(rows):
        word = word_at(given, row, line[columns["word"]])
        values = {key: value for key, column in predictors.items() if (value := column[place]) is not None}
        if members.setdefault(word, values) != values:
            raise InputError(given, f'lists "{word}" again, with other values', row)
    return WordList(Category(name, members), ignored)


def _predictor_name(heading: str) -> str:
    """Turn a heading into a property's name that does not clash with those that lexgraph uses."""
    key = re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")
    return f"own_{key}" if key in (*RESERVED_COLUMNS, "source", "target") else key


def _numbers(given: Input, heading: str, cells: list[tuple[int, str]], has_commas: bool) -> list[float | None]:
    """Parse a column. If the file has commas in its numbers, refuse a mark that may be grouping thousands."""
    for mark in ",." if has_commas else "":
        marked = [(row, cell) for row, cell in cells if mark in cell and is_number(cell)]
        if not marked or not all(_THOUSANDS.fullmatch(cell) for _, cell in marked):
            continue
        row, cell = marked[0]
        either = f"{cell.replace(mark, '')} or {cell.replace(mark, '.')}0"
        raise InputError(given, f'"{heading}" is {cell}, which may be {either}. Write it as one of those.', row)
    return [None if is_unknown(cell) else number_at(given, row, cell, f'"{heading}"') for row, cell in cells]


def _rows_without_header(given: Input) -> list[Row]:
    """Rows with no header, or under the one heading `word`: a word, and perhaps its rating."""
    rows = lists.headerless_rows(
        given, lambda cells: _is_entry(given, cells) or cells[-1].casefold() in _RATING, lists.non_empty_cells
    )
    rows = lists.entries_only(given, rows, _is_header)
    for row, cells in rows:
        if not _is_entry(given, cells):
            advice = 'Put one word on each line, or give the table a header with a column named "word".'
            raise InputError(given, f"{quoted(cells)} is neither a word nor a word and its rating. {advice}", row)
    lists.refuse_non_words(given, rows)
    return [(row, [*cells, ""][:2]) for row, cells in rows]


def _is_header(cells: list[str]) -> bool:
    names = [cell.casefold() for cell in cells]
    return names in (["word"], ["words"]) or (len(names) == 2 and names[1] in _RATING)


def _is_entry(given: Input, cells: list[str]) -> bool:
    rated = len(cells) == 2 and is_value(cells[1])
    is_unsplit = given.path is not None and re.search(r"[\t;|,]", cells[0])
    return (len(cells) == 1 or rated) and not is_unsplit


def read_norms(path: Path, encoding: str = "utf-8") -> Norms:
    """Read whichever of the files a folder has. It may be the authors' repository, whose `data` has them."""
    if not path.is_dir():
        cause = "is a file. Name the folder of the norms" if path.exists() else "there is no such folder"
        raise InputError(path, cause)
    files = {name: Input(file, encoding) for name, file in (_find_norms(path) or _find_norms(path / "data")).items()}
    if not files:
        raise InputError(path, f"holds none of the norms' files: {', '.join(_NORMS_FILES)}")
    columns: dict[str, dict[str, Values]] = defaultdict(dict)
    if file := files.get("1987_ratings"):
        columns[ENGLISH_EMOTIONS]["rating"] = _by_word(file, _ratings(file))
    if file := files.get("shaver_valence"):
        columns[ENGLISH_EMOTIONS]["valence"] = _by_word(file, _evaluations(file))
    if file := files.get("1975_birds"):
        # Rosch's 1 is the best example; negated, the scale runs as the emotions' do.
        columns[BIRDS]["rating"] = {word: -rating for word, rating in _by_word(file, _ratings(file)).items()}
    if file := files.get("AoA_all"):
        columns[ACQUISITION]["acquisition"] = _acquisition(file)
    categories = [_category(name, [], values) for name, values in columns.items()]
    if french := _french(files):
        categories.append(french)
    return Norms(categories, [f"{what} ({name})" for name, what in _NORMS_FILES.items() if name not in files])


def _find_norms(folder: Path) -> dict[str, Path]:
    """The norms' files in a folder, ignoring letter case and any extension that an editor added."""
    names = {name.lower(): name for name in _NORMS_FILES}
    found: dict[str, Path] = {}
    for file in sorted([*folder.glob("*"), *folder.glob("[Ff]rench/*")]):
        if is_hidden(file) or not file.is_file():
            continue
        if name := names.get(file.relative_to(folder).with_suffix("").as_posix().lower()):
            if name in found:
                raise InputError(file, f"and {found[name].name} both hold the {_NORMS_FILES[name]}. Keep one.")
            found[name] = file
    return found


def _category(name: str, words: list[str], columns: dict[str, Values]) -> Category:
    listed = dict.fromkeys([*words, *(word for values in columns.values() for word in values)])
    return Category(
        name, {word: {key: values[word] for key, values in columns.items() if word in values} for word in listed}
    )


def _by_word(file: Input, entries: Iterable[tuple[int, str, float]]) -> Values:
    values: Values = {}
    for row, word, value in entries:
        if values.setdefault(word, value) != value:
            raise InputError(file, f'gives "{word}" a second, different value', row)
    if not values:
        raise InputError(file, "holds no word with a value")
    return values


def _norm_word(file: Input, row: int, text: str) -> str:
    word = word_at(file, row, text).lower()
    if not re.fullmatch(r"\w[\w'’ -]*", word):
        raise InputError(file, f"{quoted([text])} is more than a word. Take out its punctuation.", row)
    return word


def _ratings(file: Input) -> Iterator[tuple[int, str, float]]:
    """Lines of a word and its rating. Some end in an asterisk, and one is a rule of dashes."""
    for row, line in read_lines(file).items():
        if line.strip().strip("-"):
            *word, rating = line.rstrip("* \t").split() or [line]
            if not word:
                raise InputError(file, f"{quoted([line])} is not a word, a space and a rating", row)
            yield row, _norm_word(file, row, " ".join(word)), number_at(file, row, rating)


def _evaluations(file: Input) -> Iterator[tuple[int, str, float]]:
    """Blocks of words, `Evaluation` and a value for each, then `Intensity` and a value for each."""
    lines = [(row, line.strip()) for row, line in read_lines(file).items()]
    runs = [list(run) for _, run in groupby(lines, lambda line: is_number(line[1]))]
    words: list[tuple[int, str]] = []
    for texts, values in zip(runs[::2], [*runs[1::2], []], strict=False):
        heading = texts[-1][1].lower()
        if heading == "evaluation":
            words = texts[:-1]
        elif heading != "intensity" or len(texts) > 1:
            raise InputError(file, 'has no line "Evaluation" and values after these words', texts[0][0])
        if len(values) != len(words):
            cause = f"has {len(values)} values of {heading} in a row, for {len(words)} words"
            raise InputError(file, cause, texts[-1][0])
        if heading == "evaluation":
            for (row, word), value in zip(words, values, strict=True):
                yield row, _norm_word(file, row, word), number_at(file, *value)


def _french(files: dict[str, Input]) -> Category | None:
    """Join the French words to their values, which are in other files in the same order."""
    named = {"rating": "french/ratings", "valence": "french/valence"}
    parallel = {key: files[name] for key, name in named.items() if name in files}
    source = files.get("french/french_edit")
    if not source:
        for file in parallel.values():
            raise InputError(file, "has no french_edit beside it, to say which words its values are for")
        return None
    words = [(row, _norm_word(source, row, line)) for row, line in read_lines(source).items()]
    if not words:
        raise InputError(source, "is empty")
    columns = {}
    for key, file in parallel.items():
        values = [number_at(file, row, cell) for row, line in read_lines(file).items() for cell in line.split()]
        if len(values) != len(words):
            raise InputError(file, f"has {len(values)} values, but french_edit has {len(words)} words")
        columns[key] = _by_word(source, ((*word, value) for word, value in zip(words, values, strict=True)))
    return _category(FRENCH_EMOTIONS, [word for _, word in words], columns)


def _acquisition(file: Input) -> Values:
    """A row is one meaning of a word, and a word's age is the mean over those of its rows that give one."""
    table = read_table(file, {"word": ["WORD"], "age": ["LWV"]})
    word, age = table.columns["word"], table.columns["age"]
    ages = defaultdict(list)
    for row, cells in table.rows:
        if not is_unknown(cells[age]):
            ages[word_at(file, row, cells[word])].append(number_at(file, row, cells[age]))
    if ages:
        lists.refuse_totals(file, row, cells[word], [list(chain(*ages.values()))])
    return _by_word(file, ((0, text, fmean(listed)) for text, listed in ages.items()))
