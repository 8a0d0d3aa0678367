"""The sections on a word's use: its neighbours, its change, its collocates and its sentences."""

from collections import defaultdict

from lexgraph.analysis.change import choose_k
from lexgraph.analysis.layout import cluster_neighbours
from lexgraph.explorer.address import Address
from lexgraph.explorer.charts import clusters_chart, frequency_chart, uses_chart
from lexgraph.explorer.page import Content, Section, command
from lexgraph.model.datasets import Dataset, NeighbourCriteria, Usage
from lexgraph.output.answer import Answer
from lexgraph.output.figures import PALETTE
from lexgraph.queries.snapshot import Snapshot, ask
from lexgraph.queries.spaces import space_of
from lexgraph.queries.usages import neighbours_of, usages_of
from lexgraph.queries.words import datasets_with, listed
from lexgraph.topics.change import change
from lexgraph.topics.change.rows import COLUMNS, word_row
from lexgraph.topics.evidence import collocates, concordance, typical_use
from lexgraph.topics.evidence.display import PAGE
from lexgraph.topics.exports import export_change, export_neighbours
from lexgraph.topics.neighbours import neighbours

_CLUSTERED = 25
_NAMING_A_CLUSTER = 3


def change_of(snapshot: Snapshot, vectors: Dataset, first: Usage, last: Usage) -> Answer:
    """The row of `change` for a word's first and last usage, without the time that its sentences take."""
    sizes = {usage.decade: vectors.sizes[vectors.decades.index(usage.decade)] for usage in (first, last)}
    measure = NeighbourCriteria(vectors, choose_k(None, sizes, vectors.name), [])
    row = word_row(snapshot, measure, first.word, first.decade, last.decade)
    return Answer("", (*COLUMNS, "k"), [(*row, measure.k)], datasets=[vectors])


def _ends(snapshot: Snapshot, address: Address) -> tuple[Dataset, Usage, Usage]:
    vectors = snapshot.dataset("vectors", address.dataset)
    usages = usages_of(snapshot, vectors, address.word)
    return vectors, usages[min(usages)], usages[max(usages)]


def _neighbours(snapshot: Snapshot, address: Address) -> Content:
    near = snapshot.ask(neighbours, address.word, dataset=address.dataset)
    return Content(
        near,
        command(near, "neighbours", near.word),
        {"lists": near.words_by_decade()},
        figure=near.plot,
        export=lambda graph, output: export_neighbours(graph, near.word, output=output, dataset=near.datasets[0].name),
    )


def series_of(snapshot: Snapshot, address: Address, *words: str) -> Content:
    """Words' change step by step, over the periods from the first that has any of them to the last."""
    vectors = snapshot.dataset("vectors", address.dataset)
    present = [decade for word in words for decade in usages_of(snapshot, vectors, word)]
    start, end = min(present), max(present)
    series = snapshot.ask(change, words, start=start, end=end, series=True, dataset=vectors.name)
    return Content(
        series,
        command(series, "change", *words, series=True, **{"from": start, "to": end}),
        chart=series.plot(),  # type: ignore[attr-defined]
        export=lambda graph, output: export_change(graph, words, output=output, dataset=vectors.name),
    )


def _change(snapshot: Snapshot, address: Address) -> Content:
    content = series_of(snapshot, address, address.word)
    vectors, first, last = _ends(snapshot, address)
    uses = [typical_use(snapshot, vectors, a.word, a.decade, b.decade) for a, b in ((first, last), (last, first))]
    content.values["uses"] = uses if all(uses) else []
    return content


def _turnover(snapshot: Snapshot, address: Address) -> Content:
    vectors, first, last = _ends(snapshot, address)
    whole = change_of(snapshot, vectors, first, last)
    (row,) = whole
    later = [near.word for near in neighbours_of(snapshot, vectors, last, row["k"])]
    fates = {"lost": row["lost"], "kept": [w for w in later if w not in row["gained"]], "gained": row["gained"]}
    span = {"from": first.decade, "to": last.decade}
    return Content(whole, command(whole, "change", first.word, **span), {"fates": fates})


def _cluster_shares(snapshot: Snapshot, address: Address) -> Answer:
    near = snapshot.ask(neighbours, address.word, k=_CLUSTERED, dataset=address.dataset)
    lists = near.words_by_decade()
    pool = set(listed(lists.values()))
    groups = cluster_neighbours(lists, [space_of(snapshot, near.datasets[0], decade, pool) for decade in lists])
    rows = [
        (decade, ", ".join(group[:_NAMING_A_CLUSTER]), len(members) / len(words), members)
        for group in groups
        for decade, words in lists.items()
        for members in [[neighbour for neighbour in words if neighbour in group]]
    ]
    title = f"Groups among the {max(map(len, lists.values()))} nearest neighbours of {near.word}"
    return Answer(title, ("decade", "cluster", "share", "words"), rows)


def _clusters(snapshot: Snapshot, address: Address) -> Content:
    shares = snapshot.ask(_cluster_shares, address)
    members = defaultdict(list)
    for row in shares:
        members[row["cluster"]].append(row["words"])
    groups = [(colour, listed(lists)) for colour, lists in zip(PALETTE, members.values(), strict=False)]
    source = command(shares, "report", address.word, o="page.html")
    return Content(shares, source, {"groups": groups}, chart=clusters_chart(shares))


def _frequencies(snapshot: Snapshot, address: Address) -> Answer:
    usages = list(usages_of(snapshot, snapshot.dataset("vectors", address.dataset), address.word).values())
    rows = [(usage.decade, usage.frequency, usage.place + 1) for usage in usages if usage.frequency is not None]
    return Answer(f"Frequency of {usages[0].word}", ("decade", "frequency", "rank"), rows)


def _frequency(snapshot: Snapshot, address: Address) -> Content:
    counts = snapshot.ask(_frequencies, address)
    return Content(counts, command(counts, "report", address.word, o="page.html"), chart=frequency_chart(counts))


def _collocates(snapshot: Snapshot, address: Address) -> Content:
    found = snapshot.ask(collocates, address.word, dataset=address.dataset)
    lists = defaultdict(list)
    for row in found:
        lists[row["decade"]].append(row)
    return Content(found, command(found, "collocates", address.word), {"lists": lists})


def _sentences(snapshot: Snapshot, address: Address) -> Content:
    word, period, near, typical = address.word, address.period, address.near or None, address.typical
    page = None if typical else address.page
    uses = snapshot.ask(concordance, word, period, near=near, typical=typical, page=page, dataset=address.dataset)
    (corpus,) = uses.datasets
    graph = snapshot.graph
    content = Content(
        uses,
        command(uses, "concordance", word, decade=period, near=near, typical=typical, page=page),
        {"pages": 1 if typical else -(-uses.total // PAGE)},
        figure=lambda: uses_chart(ask(graph, concordance, word, near=near, page=1, dataset=corpus.name)),
        all_rows=lambda: ask(graph, concordance, word, period, near=near, typical=typical, dataset=corpus.name),
    )
    if corpus in datasets_with(snapshot, word):
        content.export = lambda graph, output: export_neighbours(graph, word, output=output, dataset=corpus.name)
    return content


NEIGHBOURS = Section("neighbours", "The words most like it", _neighbours)
CHANGE = Section("change", "When it changed", _change, slow=True)
TURNOVER = Section("turnover", "Neighbours lost, kept and gained", _turnover, slow=True)
CLUSTERS = Section("clusters", "The company it kept", _clusters, slow=True)
COLLOCATES = Section("collocates", "The words beside it", _collocates, slow=True)
FREQUENCY = Section("frequency", "How often it was used", _frequency, slow=True)
SENTENCES = Section("sentences", "Sentences", _sentences)
