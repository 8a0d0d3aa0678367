"""Loading a dictionary, and fetching Wiktionary."""

from collections.abc import Sequence

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.loaders.inputs import Given, Input, as_input, first_few
from lexgraph.loaders.sources import Source
from lexgraph.model.choices import Route
from lexgraph.model.datasets import Dataset
from lexgraph.output.answer import Answer
from lexgraph.queries.headwords import headwords
from lexgraph.topics.loading import new_dataset, write_thesaurus

_SOME_WORDS = "single words at "
"""How the source of a dataset begins if more words can be added to it."""


def load_dictionary(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    cite: str | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Load a dictionary: a table of word, definition and date, or Wiktionary as wiktextract's JSON Lines.

    Args:
        path: A file, a folder of JSON Lines, a frame, or a list of dicts or of (word, definition, date) tuples.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        language: For JSON Lines: the name or code of the language to load, if not English.
        encoding: The encoding of text files.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`. The notes count the undated senses, and name the dates not read.

    Raises:
        InputError: The dictionary cannot be read.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> rows = [("loom", "A tool.", "9th–17th c."), ("loom", "A frame for weaving.", "from 15th c.")]
        >>> lexicon.load_dictionary(rows, name="toy")["senses"]
        [2]
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.loaders.dictionary import read_dictionary

    given = as_input(path, encoding)
    dataset = new_dataset(graph, "senses", "dictionary", given, name, force, cite=cite)
    return write_thesaurus(graph, read_dictionary(given, language), dataset, force, route)


def fetch_wiktionary(graph: Graph, source: Source, dataset: Dataset, words: Sequence[str], force: bool) -> Answer:
    """Load all of English, or these words together with those that the dataset has already."""
    from lexgraph.loaders.dictionary import read_dictionary
    from lexgraph.loaders.kaikki import download_all, download_words
    from lexgraph.loaders.wiktextract import read_wiktextract

    if not words:
        return write_thesaurus(graph, read_dictionary(download_all(source)), dataset, force)
    earlier = _fetched_before(graph, dataset)
    wanted = list(dict.fromkeys([*words, *earlier]))
    files = download_words(source, wanted)
    dictionary = read_wiktextract([Input(file) for file in dict.fromkeys(files.values())])
    loaded = {*dictionary.senses, *(sense.word for sense in dictionary.undated)}
    if not force and (lost := [f'"{word}"' for word in earlier if word not in loaded]):
        raise LexgraphError(
            f'The source no longer has words that "{dataset.name}" holds: {first_few(lost)}. The graph is unchanged. '
            "To go on without them, add --force; to keep the new words apart, add --name."
        )
    found = {word.casefold() for word in loaded}
    unknown = [f'"{word}"' for word in wanted if word not in files]
    forms = [f'"{word}"' for word in files if word.casefold() not in found]
    causes = {"Not in Wiktionary's English": unknown, "Only a form or spelling of another word": forms}
    notes = [f"{cause}, and left out: {first_few(named)}." for cause, named in causes.items() if named]
    if not any(word in files and word.casefold() in found for word in words):
        raise NotFoundError(f"{' '.join(notes)} The graph is unchanged.")
    dataset = dataset._replace(source=_SOME_WORDS + dataset.source)
    return write_thesaurus(graph, dictionary._replace(notes=(*notes, *dictionary.notes)), dataset, force)


def _fetched_before(graph: Graph, dataset: Dataset) -> list[str]:
    old = current_catalogue(graph).named(dataset.name)
    if old is None or old.origin != dataset.origin:
        return []
    if not old.source.startswith(_SOME_WORDS):
        raise LexgraphError(f'"{old.name}" holds all of English already. To keep some words apart, add --name.')
    return headwords(graph, old)
