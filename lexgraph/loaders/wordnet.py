"""WordNet's nouns, from a folder of its database files or from the `wn` library. Nothing is downloaded."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.tables import open_text

LARGEST_FILE = 256 << 20


class Nouns(NamedTuple):
    name: str
    senses: Callable[[str], list[str]]
    """A word's synsets, the commonest first."""
    hypernyms: Callable[[str], list[str]]


def open_wordnet(choice: str | None) -> Nouns | None:
    """A folder, or a lexicon that `wn` holds. With no choice, the English one that `wn` holds, if any."""
    if choice is not None and Path(choice).expanduser().is_dir():
        return _from_folder(Path(choice).expanduser())
    nouns = _from_library(choice) if find_spec("wn") else None
    if nouns is None and choice is not None:
        raise LexgraphError(
            f'--wordnet "{choice}" is no folder, and no lexicon that the wn library holds. Name a folder '
            "with index.noun and data.noun, or add a lexicon: `pip install wn`, then "
            "`python -m wn download omw-en:1.4`."
        )
    return nouns


def _from_library(choice: str | None) -> Nouns | None:
    import wn

    try:
        if not wn.config.database_path.is_file():
            return None
        held = wn.lexicons(lexicon=choice) if choice else wn.lexicons(lang="en")
    except (wn.Error, OSError) as error:
        raise LexgraphError(f"The wn library cannot open its data: {error}") from None
    if not held:
        return None
    # omw-en is WordNet 3.0, which the paper uses.
    name = min(held, key=lambda lexicon: (lexicon.id != "omw-en", lexicon.specifier())).specifier()
    wordnet = wn.Wordnet(name, expand="")
    return Nouns(
        f"{name}, through wn",
        lambda word: [sense.synset().id for sense in wordnet.senses(word, pos="n")],
        lambda synset: [above.id for above in wordnet.synset(synset).hypernyms()],
    )


def _from_folder(folder: Path) -> Nouns:
    """The layout is that of WordNet's manual page wndb(5)."""
    home = next((place for place in (folder, folder / "dict") if (place / "index.noun").is_file()), None)
    if home is None:
        raise InputError(folder, "holds no index.noun, so it is no WordNet folder")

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
    """Finds a line by its first field. Offsets are not trusted, as other line endings shift them."""
    if file.is_file() and file.stat().st_size > LARGEST_FILE:
        raise InputError(file, f"is larger than {LARGEST_FILE >> 20} MB, the limit for a WordNet file")
    with open_text(file) as text:
        lines = {line.partition(" ")[0]: (row, line) for row, line in enumerate(text, 1)}

    def find(key: str) -> list[str]:
        if key not in lines:
            return []
        row, line = lines[key]
        try:
            return parse(line.split())
        except (ValueError, IndexError):
            raise InputError(file, "is not in WordNet's database format", row) from None

    return find
