"""WordNet's nouns, from a folder of its database files, as its manual page wndb(5) describes them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.files import check_size, open_text
from lexgraph.loaders.inputs import Input

LARGEST_FILE = 256 << 20
_WHERE_TO_GET = "Unpack WordNet 3.0's database from wordnet.princeton.edu, or NLTK's wordnet.zip, and name that folder."


class Nouns(NamedTuple):
    name: str
    senses: Callable[[str], list[str]]
    """A word's synsets, the commonest first."""
    hypernyms: Callable[[str], list[str]]


def open_wordnet(choice: str | None) -> Nouns | None:
    """Read the folder that has `index.noun` and `data.noun`, or has them in `dict`. None if none is named."""
    if choice is None:
        return None
    folder = Path(choice).expanduser()
    if not folder.is_dir():
        raise LexgraphError(f'--wordnet "{choice}" is no folder. {_WHERE_TO_GET}')
    home = next((place for place in (folder, folder / "dict") if (place / "index.noun").is_file()), None)
    if home is None:
        raise InputError(folder, f"holds no index.noun, so it is no WordNet folder. {_WHERE_TO_GET}")

    def synsets(fields: list[str]) -> list[str]:
        return fields[-int(fields[2]) :]

    def hypernyms(fields: list[str]) -> list[str]:
        count = 4 + 2 * int(fields[3], 16)
        pointers = range(count + 1, count + 1 + 4 * int(fields[count]), 4)
        return [fields[at + 1] for at in pointers if fields[at] in ("@", "@i")]

    senses = _look_up(home / "index.noun", synsets)
    return Nouns(
        f"the folder {folder.resolve().name}",
        lambda word: senses(word.lower().replace(" ", "_")),
        _look_up(home / "data.noun", hypernyms),
    )


def _look_up(file: Path, parse: Callable[[list[str]], list[str]]) -> Callable[[str], list[str]]:
    """Find a line by its first field. Offsets are not trusted, as other line endings shift them."""
    check_size(file, LARGEST_FILE, "a WordNet file")
    with open_text(Input(file)) as text:
        lines = {line.partition(" ")[0]: (row, line) for row, line in enumerate(text, 1)}

    def find(key: str) -> list[str]:
        if key not in lines:
            return []
        row, line = lines[key]
        try:
            return parse(line.split())
        except ValueError, IndexError:
            raise InputError(file, "is not in WordNet's database format", row) from None

    return find
