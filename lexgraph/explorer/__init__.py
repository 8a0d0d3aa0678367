"""The web page of a word. `contents` chooses its charts, and `page` writes them as one file."""

from pathlib import Path

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.output.answer import Answer
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, ask


def report(graph: Graph, word: str, output: AnyPath, *, dataset: DatasetChoice = None) -> Answer:
    """Write one offline web page of all that the graph knows of a word.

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
    from lexgraph.explorer.contents import word_page

    target = Path(output)
    if target.suffix.lower() not in (".html", ".htm"):
        raise LexgraphError(f"A report is a web page, so its name ends in .html, and {target} does not.")
    page = ask(graph, word_page, word, dataset=dataset)
    page.title = f"The page of {page.word} is in {target}"
    # Only the datasets that gave a chart are named.
    page.datasets = tuple(dict.fromkeys(d for chart in page.charts for d in chart.data.datasets))
    page.write(target)
    return page
