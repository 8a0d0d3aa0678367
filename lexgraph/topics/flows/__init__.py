"""Which domains lend words to which: the question `flows`, and its export for Gephi."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.analysis.flows import Division, Domain, flows_between
from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.model.codes import Code, parse_code
from lexgraph.model.dates import show_year
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.output.formats import readable
from lexgraph.places import AnyPath
from lexgraph.queries.concepts import find_concepts
from lexgraph.queries.snapshot import DatasetChoice, Snapshot, ask
from lexgraph.queries.taxonomy import domain_names, require_taxonomy
from lexgraph.topics.exports import _export
from lexgraph.topics.flows.answer import COLUMNS, Flows, row_of

if TYPE_CHECKING:
    from lexgraph.output.gephi import Network


def flows(
    snapshot: Snapshot,
    concept: str | None = None,
    *,
    depth: int = 2,
    start: int | None = None,
    end: int | None = None,
    overall: bool = False,
    phrases: bool = False,
    dataset: DatasetChoice = None,
) -> Flows:
    """Show which domains lend words to which, by century, against what their sizes would give.

    A domain lends a word when one of the word's senses in it is extended by a sense in another domain.

    Args:
        concept: Only the flows into and out of this main category: a code, such as "01.02.03", or a heading. If it
            lies below `depth`, it is a domain of its own.
        depth: How many tiers a domain's code has.
        start: Only senses that arose in or after this year. A year BC is negative.
        end: Only senses that arose in or before this year.
        overall: Give one row for each pair of domains, over all centuries.
        phrases: Count phrases and compounds too.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each pair of domains and century, the highest score first: `source` and `target` (codes), `century`
        (its first year), `links` (the sum of their probabilities), `expected`, `examples`, `source_heading`,
        `target_heading`, `score` and `words` (those lent, the surest first).

    Raises:
        NotFoundError: The concept or the dataset is unknown.
        LexgraphError: The dataset is a dictionary, the concept is a subcategory, `depth` is below 1, or `start` is
            after `end`.

    Example:
        >>> lexicon.flows("02")[0]["examples"] != []
        True
    """
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.flows.reading import steps_and_lives

    if depth < 1:
        raise LexgraphError(f"--depth is the number of tiers in a domain's code, so it is 1 or more, not {depth}.")
    if start is not None and end is not None and start > end:
        raise LexgraphError(f"--from {start} is after --to {end}. Give the earlier year first.")
    thesaurus = snapshot.dataset("senses", dataset)
    require_taxonomy(thesaurus)
    title, division = "Flows of words between domains", Division(depth)
    if concept is not None:
        name, found = find_concepts(snapshot, thesaurus, concept)
        codes = [parse_code(each.code) for each in found]
        if all(code.sub for code in codes):
            raise LexgraphError(
                f"{found[0].code} is a subcategory, and flows run between main categories. "
                f"Give {codes[0]._replace(sub=(), pos='')}."
            )
        title = f"Flows of words into and out of {name}"
        division = Division(depth, frozenset(code.main for code in codes if not code.sub))
    if start is not None:
        title += f" from {show_year(start)}"
    if end is not None:
        title += f" up to {show_year(end)}"

    links, lives = steps_and_lives(snapshot, WholeThesaurus(snapshot, thesaurus))
    links = [link for link in links if (start is None or link.year >= start) and (end is None or link.year <= end)]
    notes = [
        "links: the sum of the links' probabilities. expected: what the source's living senses would give it, among "
        "the domains that lie as far from the target. The most in excess come first.",
        f"These are the flows among the {counted(thesaurus.words, 'word')} of {thesaurus.name}.",
    ]
    if holders := sorted({str(Code(main[:depth])) for main in division.focus if len(main) > depth}):
        notes.append(f"Flows within {readable(holders)} are not counted. A greater --depth shows them.")
    if unweighted := sum(link.is_unweighted for link in links):
        links = [link for link in links if not link.shares_nothing]
        notes.append(
            f"No probability is stored for {counted(unweighted, 'link')}. Each counts as 1, unless its senses share "
            "no tier. A new load gives every link one."
        )
    if not phrases:
        lives = Counter({life: count for life, count in lives.items() if not life.is_phrase})
        plain = [link for link in links if not link.has_phrase]
        if left_out := len(links) - len(plain):
            notes.append(f"Left out: {counted(left_out, 'link')} to or from a phrase. --phrases counts them.")
        links = plain

    by_century, totals = flows_between(links, lives, division)
    if not totals:
        notes = ["No link crosses between these domains. Try a greater --depth, or more years.", *notes[1:]]
    elif not overall:
        notes.insert(1, "A few words in one century may be chance. --overall pools the centuries.")
    names = domain_names(snapshot, thesaurus, {d for flow in totals for d in (flow.source, flow.target)})
    sizes: Counter[Domain] = Counter()
    for life, count in lives.items():
        sizes[division.domain(life.category)] += count
    return Flows(
        title,
        COLUMNS,
        [row_of(flow, names) for flow in (totals if overall else by_century)],
        notes,
        max_rows=15,
        by_century=by_century,
        overall=totals,
        names=names,
        sizes=sizes,
    )


def export_flows(
    graph: Graph,
    concept: str | None = None,
    *,
    output: AnyPath,
    depth: int = 2,
    start: int | None = None,
    end: int | None = None,
    phrases: bool = False,
    dynamic: bool | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Export the flows of words between domains for Gephi: a node for each domain, and an edge for each flow.

    Args:
        concept: Only the flows into and out of this main category, as in `flows`.
        output: The file to write: .gexf, .graphml, or .csv for NAME-nodes.csv and NAME-edges.csv.
        depth: How many tiers a domain's code has.
        start: Only senses that arose in or after this year. A year BC is negative.
        end: Only senses that arose in or before this year.
        phrases: Count phrases and compounds too.
        dynamic: Whether the file has a timeline. By default GEXF has one.
        force: Overwrite CSV files that lexgraph did not write, or that you have changed.
        dataset: The thesaurus, if not the default.

    Returns:
        One row: `file` (a list of names), `nodes`, `edges` and `dynamic`.

    Raises:
        NotFoundError: The concept or the dataset is unknown.
        LexgraphError: `flows` refuses the question or finds no flow, or the file cannot be written.

    Example:
        >>> lexicon.export_flows(depth=1, output="flows.gexf")["nodes"]
        [3]
    """
    from lexgraph.topics.flows.network import network_of

    has_timeline = Path(output).suffix.lower() == ".gexf" if dynamic is None else dynamic

    def network() -> Network:
        found = ask(
            graph, flows, concept, depth=depth, start=start, end=end, overall=True, phrases=phrases, dataset=dataset
        )
        return network_of(found, has_timeline)

    return _export(network, output, has_timeline, force)
