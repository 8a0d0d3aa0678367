"""The `load` commands. Each reads its input, lays it out as nodes and edges, and writes that."""

import hashlib
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.loaders.inputs import Given, Input, as_input, clean_text
from lexgraph.model import citations
from lexgraph.model.choices import ROUTES, STORED_NEIGHBOURS, Kind, Route, choose
from lexgraph.model.datasets import Category, Dataset
from lexgraph.model.decades import DecadeChoice, DecadeRanges, parse_decades
from lexgraph.model.senses import Thesaurus, truncation_notes
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.places import AnyPath
from lexgraph.topics.datasets import describe
from lexgraph.topics.preparing import prepare

if TYPE_CHECKING:
    from lexgraph.graph.parts import Incoming
    from lexgraph.model.spaces import Space


_UNKNOWN_TERMS = "As its source's."
_HISTWORDS_TERMS = "As its source's. HistWords is by Hamilton, Leskovec & Jurafsky (2016)."
_NORMS_TERMS = (
    "As its sources': Shaver et al. (1987), Niedenthal et al. (2004), Rosch (1975) and the Living Word "
    "Vocabulary, as gathered by Xu, Stellar & Xu (2021)."
)


def load_hte(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    cite: str | None = None,
    encoding: str = "utf-8",
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Load dated senses: per-word sheets, a table of word, code and date, or the thesaurus's licensed export.

    Args:
        path: A file or folder, a frame, or a list of dicts or of (word, code, date) tuples.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        encoding: The encoding of text files.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`. The notes name whatever was not read.

    Raises:
        InputError: The senses cannot be read.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> rows = [("loom", "03.02 n", "1400–"), ("loom", "03.05 n", "1700–1850")]
        >>> lexicon.load_hte(rows, name="toy")["senses"]
        [2]
        >>> _ = lexicon.drop("toy")
    """
    given = as_input(path, encoding)
    return write_senses(graph, given, new_dataset(graph, "senses", "hte", given, name, force, cite=cite), force, route)


def load_histwords(
    graph: Graph,
    path: AnyPath,
    *,
    name: str | None = None,
    cite: str | None = None,
    decades: DecadeChoice = None,
    top: int = STORED_NEIGHBOURS,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Load vectors in the layout of HistWords.

    Args:
        path: A folder or zip file, with YEAR-w.npy and YEAR-vocab.pkl for each decade.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        decades: Only these: a decade, a list, or a range such as "1900-1990".
        top: How many neighbours of each word to store as edges, from 0 to 100. Answers are exact for any.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`.

    Raises:
        InputError: The vectors cannot be read.
        NotFoundError: They lack one of `decades`.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> import pathlib, pickle, numpy
        >>> pathlib.Path("toy").mkdir()
        >>> numpy.save("toy/1890-w.npy", [[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]])
        >>> _ = pathlib.Path("toy/1890-vocab.pkl").write_bytes(pickle.dumps(["awe", "dread", "joy"]))
        >>> lexicon.load_histwords("toy")["usages"]
        [3]
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.loaders.sources import is_histwords

    given = as_input(path)
    dataset = new_dataset(graph, "vectors", "histwords", given, name, force, cite=cite)
    if given.path and is_histwords(_usual_name(given.path)):
        dataset = _credited(dataset, citations.HISTWORDS, _HISTWORDS_TERMS)
    return write_histwords(graph, Path(path).expanduser(), dataset, parse_decades(decades), top, force, route)


def load_vectors(
    graph: Graph,
    path: AnyPath,
    *,
    name: str | None = None,
    cite: str | None = None,
    encoding: str = "utf-8",
    top: int = STORED_NEIGHBOURS,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    r"""Load vectors in word2vec's text or binary format.

    Args:
        path: A folder with a file for each decade, named by a year in it, such as 1890.txt or 1890.bin.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        encoding: The encoding of the words.
        top: How many neighbours of each word to store as edges, from 0 to 100. Answers are exact for any.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`. The notes name any row whose word could not be used.

    Raises:
        InputError: The vectors cannot be read.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> import pathlib
        >>> pathlib.Path("toy").mkdir()
        >>> _ = pathlib.Path("toy/1890.txt").write_text("3 2\nawe 1 0\ndread 0.8 0.6\njoy 0 1\n")
        >>> lexicon.load_vectors("toy")["usages"]
        [3]
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.loaders.word2vec import read_vectors

    given = as_input(path, encoding)
    dataset = new_dataset(graph, "vectors", "vectors", given, name, force, cite=cite)
    left_out: list[str] = []
    answer = write_spaces(graph, read_vectors(given, left_out), dataset, top, force, route)
    answer.notes += left_out
    return answer


def load_norms(
    graph: Graph,
    path: AnyPath,
    *,
    name: str | None = None,
    cite: str | None = None,
    force: bool = False,
    encoding: str = "utf-8",
) -> Answer:
    """Load the emotion and bird norms, valence and ages of acquisition, as Xu, Stellar & Xu (2021) saved them.

    Args:
        path: A folder with any of their files, or their repository.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        encoding: The encoding of text files.

    Returns:
        One row, with the columns of `datasets`. The notes count the words, and name any file that is absent.

    Raises:
        InputError: The folder has none of the files, or one cannot be read.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> import pathlib
        >>> pathlib.Path("toy").mkdir()
        >>> _ = pathlib.Path("toy/1975_birds").write_text("robin 1.0")
        >>> lexicon.load_norms("toy")["kind"]
        ['categories']
        >>> _ = lexicon.drop("toy")
    """
    dataset = new_dataset(graph, "categories", "norms", as_input(path, encoding), name, force, cite=cite)
    dataset = _credited(dataset, citations.NORMS, _NORMS_TERMS)
    return write_norms(graph, Path(path).expanduser(), dataset, force, encoding)


def load_category(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    cite: str | None = None,
    force: bool = False,
    encoding: str = "utf-8",
) -> Answer:
    """Load a list of words, for `study_category`.

    Args:
        path: A file with a word on each line, a list, or a table or frame with a column `word` and columns of numbers.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the data. Figures and pages carry it.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        encoding: The encoding of the file.

    Returns:
        One row, with the columns of `datasets`.

    Raises:
        InputError: The list cannot be read.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> lexicon.load_category(["oak", "elm", "ash"], name="trees").notes
        ['trees: 3 words.']
        >>> _ = lexicon.drop("trees")
    """
    from lexgraph.loaders.categories import read_category

    given = as_input(path, encoding)
    dataset = new_dataset(graph, "categories", "category", given, name, force, cite=cite)
    category, ignored = read_category(given, dataset.name)
    answer = _write_categories(graph, [category], dataset, force, are_norms=False)
    if ignored:
        answer.notes.append(f"Left out, having no name or no numbers: {', '.join(ignored)}.")
    return answer


def new_dataset(
    graph: Graph,
    kind: Kind,
    loader: str,
    given: Input,
    name: str | None,
    force: bool,
    licence: str = _UNKNOWN_TERMS,
    cite: str | None = None,
) -> Dataset:
    """Describe what is about to be loaded, and refuse at once if it would replace another source's dataset.

    `loader` is the command's second word, such as "hte". The name is by default the file's or the folder's.
    """
    usual, source = (_usual_name(given.path), _named(given.path).name) if given.path else (loader, "data from Python")
    try:
        citation = clean_text(cite or "")
    except ValueError as error:
        raise LexgraphError(f"--cite takes plain text, and {error}.") from None
    origin = origin_of(loader, given.identity)
    dataset = Dataset(
        checked_name(usual if name is None else name), kind, source, licence, origin=origin, citation=citation
    )
    if given.path is None or given.path.exists():
        current_catalogue(graph).check_replaceable(dataset, force)
    return dataset


def _named(path: Path) -> Path:
    """The path in a form that ends in a name, as "." does not."""
    return path.absolute() if path.name not in ("", "..") else path.resolve()


def _usual_name(path: Path) -> str:
    path = _named(path)
    named = path.parent if path.name.lower() == "sgns" else path
    return (named.name if named.is_dir() else Path(named.name.removesuffix(".gz")).stem).removesuffix("_sgns")


def _credited(dataset: Dataset, citation: str, licence: str) -> Dataset:
    """The dataset with a recognised source's citation and terms, where it has none of its own."""
    licence = licence if licence and dataset.licence == _UNKNOWN_TERMS else dataset.licence
    return dataset._replace(citation=dataset.citation or citation, licence=licence)


def checked_name(name: str) -> str:
    """The name, if a dataset can have it."""
    if not re.fullmatch(r"\S(.{0,98}\S)?", name) or not name.isprintable():
        raise LexgraphError(f"{name!r} cannot name a dataset. Give --name from 1 to 100 printable characters.")
    return name


def origin_of(loader: str, identity: str) -> str:
    """Identify a source by a digest, so that a shared graph or backup does not show anyone's folders."""
    return hashlib.sha256(f"{loader} {identity}".encode(errors="backslashreplace")).hexdigest()[:32]


def write_senses(graph: Graph, given: Input, dataset: Dataset, force: bool = False, route: Route = "auto") -> Answer:
    from lexgraph.loaders.hte import read_hte

    return write_thesaurus(graph, read_hte(given), dataset, force, route)


def write_thesaurus(graph: Graph, thesaurus: Thesaurus, dataset: Dataset, force: bool, route: Route = "auto") -> Answer:
    from lexgraph.loaders.sense_graph import lay_out_thesaurus
    from lexgraph.queries.chosen_links import chosen_for_load

    dataset = _credited(dataset, thesaurus.citation, thesaurus.licence)
    answer = _write(graph, lay_out_thesaurus(thesaurus, dataset, chosen_for_load(graph, dataset.name)), force, route)
    answer.notes = [*thesaurus.notes, *truncation_notes(thesaurus.senses.values()), *answer.notes]
    return answer


def write_histwords(
    graph: Graph,
    path: Path,
    dataset: Dataset,
    decades: DecadeRanges,
    top: int = STORED_NEIGHBOURS,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    from lexgraph.loaders.histwords import read_histwords

    return write_spaces(graph, read_histwords(path, decades), dataset, top, force, route)


def write_spaces(
    graph: Graph, spaces: Sequence[Space], dataset: Dataset, top: int, force: bool, route: Route
) -> Answer:
    from lexgraph.loaders.to_graph import check_top, lay_out_spaces

    check_top(top)
    return _write(graph, lay_out_spaces(spaces, dataset, top), force, route, spaces)


def write_norms(graph: Graph, folder: Path, dataset: Dataset, force: bool, encoding: str = "utf-8") -> Answer:
    from lexgraph.loaders.categories import read_norms

    norms = read_norms(folder, encoding)
    answer = _write_categories(graph, norms.categories, dataset, force, are_norms=True)
    if norms.absent:
        answer.notes.append(f"The folder has no {', '.join(norms.absent)}.")
    return answer


def _write_categories(
    graph: Graph, categories: list[Category], dataset: Dataset, force: bool, are_norms: bool
) -> Answer:
    from lexgraph.loaders.to_graph import lay_out_categories

    answer = _write(graph, lay_out_categories(categories, dataset, are_norms), force, "auto")
    for category in categories:
        known = "".join(f", {len(category.values(key)):,} with {key}" for key in category.predictors)
        answer.notes.append(f"{category.name}: {counted(len(category.members), 'word')}{known}.")
    return answer


def _write(graph: Graph, incoming: Incoming, force: bool, route: Route, spaces: Sequence[Space] = ()) -> Answer:
    from lexgraph.graph.writing import write_dataset

    name = incoming.dataset.name
    before, after = write_dataset(graph, incoming, force, choose("route", route, ROUTES))
    dataset = after.find(name)
    prepare(graph, dataset, spaces)
    answer = describe(f"{'Reloaded' if before.named(name) else 'Loaded'} {name}", [dataset])
    if not (dataset.default or dataset.control or dataset.kind == "categories"):
        quoted = shlex.quote(name)
        answer.notes.append(f"To answer from it, add --dataset {quoted} or run `lexgraph use {quoted}`.")
    return answer
