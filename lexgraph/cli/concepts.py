"""Commands on the taxonomy: its concepts, their words, and the flows between them."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, command, export, with_plot
from lexgraph.cli.options import Alive, Datasets, Plot, Pos
from lexgraph.cli.views import Dynamic, Output, Overwrite

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer

Phrases = Annotated[bool, typer.Option("--phrases", help="Include phrases and compounds, such as *make game of*.")]
Focus = Annotated[
    str | None, typer.Argument(help="Only the flows into and out of this main category: a code or a heading.")
]
Depth = Annotated[int, typer.Option(help="The number of tiers in a domain's code.")]
FromYear = Annotated[
    int | None, typer.Option("--from", metavar="YEAR", help="Only senses that arose in or after this year.")
]
ToYear = Annotated[
    int | None, typer.Option("--to", metavar="YEAR", help="Only senses that arose in or before this year.")
]


@command(panel=ASK)
def words(
    lexicon: Lexicon,
    concept: Annotated[str, typer.Argument(help='A code, such as 02.02 or "02.02|01 n", or a heading.')],
    alive: Alive = None,
    under: Annotated[bool, typer.Option(help="Include the concepts under it.")] = True,
    pos: Pos = None,
    phrases: Phrases = False,
    growth: Annotated[bool, typer.Option("--growth", help="Give only the counts by century.")] = False,
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """List the words that expressed a concept, and show how their number grew.

    Columns, with a row for each sense, oldest first: `word`, `sense`, `code`, `pos`, `date`, `first`, `last`, `form`,
    `gap`.

    Columns with `--growth`: `period`; `gained` and `lost` (senses first and last attested in it); `senses` and
    `words` (alive at any time in it); `newcomers` (words new to the concept).
    """
    answer = lexicon.words(concept, alive=alive, under=under, pos=pos, phrases=phrases, growth=growth, dataset=dataset)
    return with_plot(answer, plot)


@command(panel=ASK)
def concepts(
    lexicon: Lexicon,
    text: Annotated[
        list[str] | None,
        typer.Argument(help="A code, such as 02.04; or words or parts of words, in any order and letter case."),
    ] = None,
    dataset: Datasets = None,
) -> Answer:
    """List the top of the taxonomy or a code's children, or search the headings.

    Columns: `code`, `heading`, `words` (how many lie in or under it), `children` (how many), `senses` (how many lie in
    or under it).

    Columns of a search: `code`, `heading` (from the main category's down), `words` (a list of those of this very
    concept, at any date), `children`.
    """
    return lexicon.concepts(" ".join(text) if text else None, dataset=dataset)


@command(panel=ASK)
def flows(
    lexicon: Lexicon,
    concept: Focus = None,
    depth: Depth = 2,
    start: FromYear = None,
    end: ToYear = None,
    overall: Annotated[bool, typer.Option("--overall", help="Take all centuries together.")] = False,
    phrases: Phrases = False,
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """Show which domains lend words to which, by century, against what their sizes would give.

    Columns, the highest score first: `source` and `target` (codes), `century` (its first year), `links` (the sum of
    their probabilities), `expected`, `examples`, `source_heading`, `target_heading`, `score`, `words` (those lent).
    """
    answer = lexicon.flows(
        concept, depth=depth, start=start, end=end, overall=overall, phrases=phrases, dataset=dataset
    )
    return with_plot(answer, plot)


@command(export, "flows")
def export_flows(
    lexicon: Lexicon,
    output: Output,
    concept: Focus = None,
    depth: Depth = 2,
    start: FromYear = None,
    end: ToYear = None,
    phrases: Phrases = False,
    dynamic: Dynamic = None,
    force: Overwrite = False,
    dataset: Datasets = None,
) -> Answer:
    """Export domains, with an edge from each to those that it lends words to.

    Nodes have their code as id, and `heading`, `senses`, `lent`, `borrowed` and `dataset`. Edges have `links`,
    `expected`, `score` and `examples` over all centuries; `century`, that of the highest score; and `weight`, which is
    the links of each century on a timeline, and otherwise of all.
    """
    return lexicon.export_flows(
        concept,
        output=output,
        depth=depth,
        start=start,
        end=end,
        phrases=phrases,
        dynamic=dynamic,
        force=force,
        dataset=dataset,
    )
