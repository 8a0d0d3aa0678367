"""The pages that compare words: the most changed, and two side by side."""

from lexgraph.errors import NotFoundError
from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Content, Page, Section, command
from lexgraph.explorer.usage_sections import series_of
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import Snapshot, ask
from lexgraph.queries.words import datasets_with
from lexgraph.topics.change import change, two_decades
from lexgraph.topics.exports import export_chain, export_change, export_neighbours
from lexgraph.topics.neighbours import neighbours, similarity

_DRAWN, _EXPORTED = 5, 10
"""How many of the most changed words are in the figure, and in the Gephi file."""


def changed_page(snapshot: Snapshot, address: Address) -> Page:
    vectors = snapshot.dataset("vectors", address.dataset)
    start, end = two_decades(vectors, address.start, address.end)
    return Page("The most changed words", [RANKING], {"vectors": vectors, "start": start, "end": end})


def compare_page(snapshot: Snapshot, address: Address) -> Page:
    if not (address.word and address.other):
        return Page("Two words side by side")
    page = Page(f"{address.word} and {address.other}")
    for kind, sections in (("vectors", [SIDE_BY_SIDE, COSINE, BOTH_CHANGES]), ("senses", [CLOSEST])):
        if dataset := snapshot.dataset_to_join_if_any(kind, address.dataset):  # type: ignore[arg-type]
            absent = [word for word in (address.word, address.other) if dataset not in datasets_with(snapshot, word)]
            page.lacking += [f'{dataset.name} has no {kind} for "{word}".' for word in absent]
            if not absent:
                page.sections, page.cited = [*page.sections, *sections], [*page.cited, dataset]
    if not page.sections:
        raise NotFoundError(" ".join(page.lacking) or "The graph has no words yet.")
    return page


def _ranking(snapshot: Snapshot, address: Address) -> Content:
    span = {"start": address.start, "end": address.end, "dataset": address.dataset}
    found = snapshot.ask(change, start=address.start, end=address.end, dataset=address.dataset)
    first = [row["word"] for row in found[:_EXPORTED]]
    return Content(
        found,
        command(found, "change", **{"from": address.start, "to": address.end}),
        figure=lambda: ask(snapshot.graph, change, first[:_DRAWN], series=True, **span).plot(),  # type: ignore
        export=lambda graph, output: export_change(graph, first, output=output, **span),  # type: ignore[arg-type]
    )


def _both_neighbours(snapshot: Snapshot, address: Address) -> Answer:
    both = [snapshot.ask(neighbours, word, dataset=address.dataset) for word in (address.word, address.other)]
    rows = [(near.word, *row) for near in both for row in near.rows]
    return Answer(f"Neighbours of {both[0].word} and {both[1].word}", ("of", *both[0].columns), rows)


def _side_by_side(snapshot: Snapshot, address: Address) -> Content:
    found = snapshot.ask(_both_neighbours, address)
    words = list(dict.fromkeys(found["of"]))
    lists: dict[int, dict[str, list[str]]] = {d: {word: [] for word in words} for d in sorted(set(found["decade"]))}
    for row in found:
        lists[row["decade"]][row["of"]].append(row["word"])
    return Content(
        found,
        "\n".join(command(found, "neighbours", word) for word in words),
        {"words": words, "lists": lists},
        export=lambda graph, output: export_neighbours(graph, words, output=output, dataset=address.dataset),
    )


def _cosine(snapshot: Snapshot, address: Address) -> Content:
    pair = address.word, address.other
    found = snapshot.ask(similarity, *pair, by="vectors", dataset=address.dataset)
    return Content(found, command(found, "similarity", *pair), chart=found.plot())  # type: ignore[attr-defined]


def _closest(snapshot: Snapshot, address: Address) -> Content:
    pair = address.word, address.other
    found = snapshot.ask(similarity, *pair, by="senses", dataset=address.dataset)
    return Content(
        found,
        command(found, "similarity", *pair, by="senses"),
        export=lambda graph, output: export_chain(graph, pair, output=output, dataset=address.dataset),
    )


RANKING = Section("ranking", "The ranking", _ranking, slow=True)
SIDE_BY_SIDE = Section("side_by_side", "The words most like each", _side_by_side)
COSINE = Section("cosine", "How alike they were", _cosine, slow=True)
BOTH_CHANGES = Section("changes", "When each changed", lambda read, at: series_of(read, at, at.word, at.other), True)
CLOSEST = Section("closest", "Their closest senses", _closest)
