"""The explorer: a local site on the graph, and the one page of it that `report` saves.

An `Address` names a view. A view is a function that gives a `Page`, which lists its sections, and each section reads
one answer. `writing` turns them into HTML, and `site` serves that.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.output.answer import Answer
from lexgraph.output.files import atomic_write
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, ask
from lexgraph.queries.words import listed

if TYPE_CHECKING:
    from lexgraph.explorer.serving import Site


def explore(
    graph: Graph, word: str | None = None, *, port: int | None = None, open: bool = True, dataset: DatasetChoice = None
) -> "Site":
    """Serve a read-only site on the graph, to this machine alone, until it is stopped or the program ends.

    Args:
        word: Open on this word's page, and not on the search.
        port: The port. It defaults to 7480 or, if that is taken, any free one. 0 is any free one.
        open: Whether to start a web browser.
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        One row, with the `url`. Its `.stop()` ends the site, and `.wait()` waits for Ctrl+C.

    Raises:
        NotFoundError: The word or a dataset is unknown.
        LexgraphError: The port cannot be used.

    Example:
        >>> site = lexicon.explore("game", port=0, open=False)
        >>> site[0]["url"]
        'http://127.0.0.1:.../word?word=game'
        >>> site.stop()
    """
    from lexgraph.explorer.address import Address
    from lexgraph.explorer.page import read_page
    from lexgraph.explorer.serving import serve
    from lexgraph.explorer.views import suggestions
    from lexgraph.explorer.word import word_page
    from lexgraph.explorer.writing import Writer
    from lexgraph.topics.browser import open_page

    address = Address("word" if word else "", word=word or "", dataset=_names(dataset))
    # The first page of a word is the slowest, for imports and Neo4j's plans, so one is made before the reader comes.
    # This also refuses a mistyped word or dataset.
    for some in [word] if word else ask(graph, suggestions, address).values["words"][:1]:
        first = address._replace(view="word", word=some)
        Writer(graph, first, is_live=True).page(ask(graph, read_page, word_page, first))
    site = serve(graph, port, address)
    if open:
        open_page(site[0]["url"])
    return site


def report(graph: Graph, word: str, output: AnyPath, *, dataset: DatasetChoice = None) -> Answer:
    """Save a word's page of the explorer as one file that works offline.

    Args:
        word: A word, in any letter case.
        output: The .html file to write.
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        A row for each `chart`, with its `rows` and `source`. The notes say what the page lacks.

    Raises:
        NotFoundError: Neither dataset has the word, or a dataset is unknown.
        LexgraphError: The file has another suffix, or cannot be written.

    Example:
        >>> lexicon.report("awe", "awe.html")["chart"][:2]
        ['How its senses arose', 'When each sense lived']
    """
    from lexgraph.explorer.address import Address
    from lexgraph.explorer.page import read_page
    from lexgraph.explorer.word import word_page
    from lexgraph.explorer.writing import Writer

    target = Path(output)
    if target.suffix.lower() not in (".html", ".htm"):
        raise LexgraphError(f"A report is a web page, so its name ends in .html, and {target} does not.")
    address = Address("word", word=word, dataset=_names(dataset), whole=True)
    page = ask(graph, read_page, word_page, address)
    text = Writer(graph, address._replace(word=page.title), is_live=False).page(page)
    with atomic_write(target) as draft:
        draft.write_text(text, encoding="utf-8")
    rows = [(section.title, len(content.answer), content.answer.source) for section, content in page.contents.items()]
    title = f"The page of {page.title} is in {target}"
    notes = [*page.lacking, *page.notes]
    return Answer(title, ("chart", "rows", "source"), rows, notes, datasets=page.cited, queries=page.queries)


def _names(dataset: DatasetChoice) -> tuple[str, ...]:
    return tuple(listed([dataset or ()]))
