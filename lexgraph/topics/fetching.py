"""Downloading the public datasets."""

from collections.abc import Collection
from pathlib import Path

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.loaders.inputs import as_input, clean_word
from lexgraph.loaders.sources import SMALL_SOURCES, WIKTIONARY, Source, sources
from lexgraph.model.choices import STORED_NEIGHBOURS
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import DecadeChoice, DecadeRanges, parse_decades
from lexgraph.output.answer import Answer
from lexgraph.progress import say
from lexgraph.topics.dictionaries import fetch_wiktionary
from lexgraph.topics.loading import checked_name, origin_of, write_norms, write_senses, write_spaces


def fetch(
    graph: Graph,
    source: str | None = None,
    *words: str,
    yes: bool = False,
    name: str | None = None,
    decades: DecadeChoice = None,
    top: int | None = None,
    force: bool = False,
) -> Answer:
    """Download, check and load a public dataset, or list those that there are.

    Args:
        source: What to fetch. Without it, the sources are listed.
        *words: For "wiktionary": the words to add to those fetched before. With none, all of English is fetched.
        yes: Accept the source's terms. Otherwise they are shown, and you are asked.
        name: The dataset's name. It defaults to the source's.
        decades: For vectors: download and load only these, as a decade, a list, or a range such as "1900-1990".
        top: For vectors: how many neighbours of each word to store as edges, from 0 to 100, the default.
        force: Load even if that destroys your edits, or a dataset of this name from another source.

    Returns:
        One row, with the columns of `datasets`. With no source, a row for each: `name`, `kind`, `size`, `about`,
        `source` and `terms`.

    Raises:
        NotFoundError: The source is unknown, or has none of the words.
        LexgraphError: An option is invalid, the terms were declined, or the download or the load failed.

    Example:
        >>> lexicon.fetch()["name"][:3]
        ['hte-sheets', 'norms', 'eng-all']
        >>> lexicon.fetch("eng-all", decades="1890,1990", yes=True)  # doctest: +SKIP
        >>> lexicon.fetch("wiktionary", "meat", "nice", yes=True)  # doctest: +SKIP
    """
    if source is None:
        return _listing()
    from lexgraph.loaders.downloads import address, downloaded, folder_of

    chosen = sources().get(source.strip().lower())
    if not chosen:
        raise NotFoundError(f'There is no "{source}" to fetch. There are: {", ".join(sources())}.')
    # Options are checked before the download, which may be gigabytes.
    name = checked_name(chosen.name if name is None else name)
    _check_options(chosen, decades, top)
    wanted = _checked_words(chosen, words)
    url = address(chosen)
    origin = url if url == chosen.url else f"{chosen.url}, through the mirror {url}"
    say(_notice(chosen, origin))
    say(f'It is kept in {folder_of(chosen)}, and becomes the dataset "{name}".')
    if not (yes or _confirm("Accept these terms and fetch it?")):
        raise LexgraphError("Nothing was fetched. To accept without being asked, add --yes.")
    dataset = Dataset(
        name, chosen.kind, origin, chosen.terms, origin=origin_of("fetch", chosen.url), citation=chosen.citation
    )
    # So are the connection to the server, and whether another source has this name.
    current_catalogue(graph).check_replaceable(dataset, force)
    if chosen.name == WIKTIONARY:
        return fetch_wiktionary(graph, chosen, dataset, wanted, force)
    if chosen.kind == "vectors":
        stored = STORED_NEIGHBOURS if top is None else top
        return _fetch_vectors(graph, chosen, dataset, parse_decades(decades), stored, force)
    with downloaded(chosen) as path:
        if chosen.kind == "senses":
            return write_senses(graph, as_input(path), dataset, force)
        return write_norms(graph, path, dataset, force)


def offer_small_sources(taken: Collection[str]) -> list[str]:
    """Show the small sources whose names are not taken, and return their names if the user wants them."""
    offered = [name for name in SMALL_SOURCES if name not in taken]
    if not offered:
        return []
    say("\nReal data is a small download away.")
    for name in offered:
        say(f"\n{_notice(sources()[name], sources()[name].url)}")
    return offered if _confirm(f"\nAccept these terms and fetch {' and '.join(offered)}?") else []


def _fetch_vectors(
    graph: Graph, source: Source, dataset: Dataset, decades: DecadeRanges, top: int, force: bool
) -> Answer:
    from lexgraph.loaders.downloads import downloaded_members
    from lexgraph.loaders.histwords import needed_files, read_spaces

    path = Path(source.file_name)
    with downloaded_members(source, lambda files: needed_files(path, files, decades)) as files:
        spaces = read_spaces(path, files, decades)
    return write_spaces(graph, spaces, dataset, top, force, "auto")


def _notice(source: Source, origin: str) -> str:
    size = source.size
    if source.kind == "vectors":
        size += " in all. Only the files that the chosen decades need are downloaded, if the server allows."
    return f"{source.name}: {source.about}\nSource: {origin}\nSize:   {size}\nTerms:  {source.terms}"


def _listing() -> Answer:
    shown = ("name", "kind", "size", "about")
    rows = [(s.name, s.kind, s.size, s.about, s.url, s.terms) for s in sources().values()]
    note = "`lexgraph fetch NAME` shows the source and the terms, and asks before it downloads."
    return Answer("What can be fetched", (*shown, "source", "terms"), rows, [note], shown=shown)


def _check_options(source: Source, decades: DecadeChoice, top: int | None) -> None:
    if source.kind != "vectors" and (decades is not None or top is not None):
        raise LexgraphError(f"--decades and --top are for vectors, and {source.name} holds {source.kind}.")
    if top is not None and not 0 <= top <= STORED_NEIGHBOURS:
        raise LexgraphError(f"--top is from 0 to {STORED_NEIGHBOURS}.")
    parse_decades(decades)


def _checked_words(source: Source, words: tuple[str, ...]) -> list[str]:
    if words and source.name != WIKTIONARY:
        raise LexgraphError(f'Only {WIKTIONARY} is fetched by the word. Fetch {source.name} without "{words[0]}".')
    try:
        return list(dict.fromkeys(map(clean_word, words)))
    except ValueError as error:
        raise LexgraphError(f"Nothing was fetched, as {error}.") from None


def _confirm(question: str) -> bool:
    # input() would write its prompt to stdout, which holds only the answer.
    say(f"{question} [y/N]")
    try:
        return input().strip().lower() in ("y", "yes")
    except EOFError:
        return False
