"""Downloading the public datasets."""

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.graph.sweep import current_catalogue
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.sources import Source, sources
from lexgraph.model.choices import STORED_NEIGHBOURS
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import DecadeChoice, parse_decades
from lexgraph.output.answer import Answer
from lexgraph.progress import say
from lexgraph.topics.loading import checked_name, origin_of, write_histwords, write_norms, write_senses


def fetch(
    graph: Graph,
    source: str | None = None,
    *,
    yes: bool = False,
    name: str | None = None,
    decades: DecadeChoice = None,
    top: int | None = None,
    force: bool = False,
) -> Answer:
    """Download, check and load a public dataset, or with no name list them.

    It shows the source, size and terms, and asks first unless `yes`. `decades` and `top` are for vectors.
    """
    if source is None:
        return _listing()
    from lexgraph.loaders.downloads import address, downloaded, folder_of

    chosen = sources().get(source.strip().lower())
    if not chosen:
        raise NotFoundError(f'There is no "{source}" to fetch. There are: {", ".join(sources())}.')
    # A slip in an option is caught here, not after gigabytes have come.
    name = checked_name(chosen.name if name is None else name)
    _check_options(chosen, decades, top)
    url = address(chosen)
    origin = url if url == chosen.url else f"{chosen.url}, through the mirror {url}"
    say(f"{chosen.name}: {chosen.about}\nSource: {origin}\nSize:   {chosen.size}\nTerms:  {chosen.terms}")
    say(f'It is kept in {folder_of(chosen)}, and becomes the dataset "{name}".')
    if not (yes or _agrees()):
        raise LexgraphError("Nothing was fetched. To accept without being asked, add --yes.")
    dataset = Dataset(name, chosen.kind, origin, chosen.terms, origin=origin_of("fetch", chosen.url))
    # So is a server that cannot be reached, or a name that another source has.
    current_catalogue(graph).check_replaceable(dataset, force)
    with downloaded(chosen) as path:
        if chosen.kind == "senses":
            return write_senses(graph, as_input(path), dataset, force)
        if chosen.kind == "categories":
            return write_norms(graph, path, dataset, force)
        stored = STORED_NEIGHBOURS if top is None else top
        return write_histwords(graph, path, dataset, parse_decades(decades), stored, force)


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


def _agrees() -> bool:
    # input() would write its prompt to stdout, which holds only the answer.
    say("Accept these terms and fetch it? [y/N]")
    try:
        return input().strip().lower() in ("y", "yes")
    except EOFError:
        return False
