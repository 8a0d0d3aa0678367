"""Loading a dictionary."""

from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import Route
from lexgraph.output.answer import Answer
from lexgraph.topics.loading import new_dataset, write_thesaurus


def load_dictionary(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    cite: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Load a dictionary: a table of word, definition and date, or Wiktionary as wiktextract's JSON Lines.

    Args:
        path: A file, a folder of JSON Lines, a frame, or a list of dicts or of (word, definition, date) tuples.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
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
    return write_thesaurus(graph, read_dictionary(given), dataset, force, route)
