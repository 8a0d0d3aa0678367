"""The norms of Xu, Stellar & Xu (2021), in the files that those authors saved."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_values import is_number, is_unknown, number_at
from lexgraph.loaders.short_lists import lines_of, word_at
from lexgraph.loaders.tables import is_clutter, read_table
from lexgraph.model.datasets import ACQUISITION, BIRDS, ENGLISH_EMOTIONS, FRENCH_EMOTIONS, Category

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
