"""The sections on a word's senses: their tree, and their years."""

from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Content, Section, command
from lexgraph.model.dates import OLD_ENGLISH, show_tick
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense
from lexgraph.queries.lookup import synonyms_of
from lexgraph.queries.senses import entry_of
from lexgraph.queries.snapshot import Snapshot, ask
from lexgraph.topics.exports import export_chain, export_taxonomy
from lexgraph.topics.senses import chain, senses

_DEEPEST = 24
"""Senses below this depth are not indented further."""
_PRESENT = 2020
_MOST_TICKS = 5


class Branch(NamedTuple):
    """A line of the tree, in depth-first order."""

    link: Link
    depth: int
    below: int
    """How many senses grew from it."""
    closes: int
    """How many of the branches above it end with it."""


class Scale(NamedTuple):
    """The years across a timeline."""

    start: int
    end: int
    ticks: dict[int, str]

    def place(self, year: int | None) -> float:
        """In per cent of the width. None is the far end."""
        return 100 if year is None else round(100 * (year - self.start) / (self.end - self.start), 2)


def branches(outline: Sequence[tuple[str, Link]]) -> list[Branch]:
    depths = [min(len(guide) // 2, _DEEPEST) for guide, _ in outline]
    below, above = [0] * len(depths), list[int]()
    for place, depth in enumerate(depths):
        del above[depth:]
        for ancestor in above:
            below[ancestor] += 1
        above.append(place)
    return [
        Branch(link, depth, count, max(depth - following, 0))
        for (_, link), depth, count, following in zip(outline, depths, below, [*depths[1:], 0], strict=True)
    ]


def scale_of(dated: Sequence[Sense]) -> Scale:
    years = [year for sense in dated for span in sense.spans for year in (*span, sense.arose_by) if year is not None]
    start, end = min(years), max(years) + 30
    if any(sense.last is None for sense in dated):
        end = max(end, _PRESENT)
    step = next((step for step in (10, 25, 50, 100, 200, 250, 500) if (end - start) / step <= _MOST_TICKS), 1000)
    margin = (end - start) // 14
    ticks = {year: show_tick(year) for year in range(start + -start % step, end - margin, step)}
    if any(sense.since == "OE" for sense in dated):
        ticks = {OLD_ENGLISH[0]: "OE"} | {y: text for y, text in ticks.items() if not 0 <= y - OLD_ENGLISH[0] <= 150}
    return Scale(start - margin, end, ticks)


def _chain(snapshot: Snapshot, address: Address) -> Content:
    found = snapshot.ask(chain, address.word, dataset=address.dataset)
    return Content(
        found,
        command(found, "chain", found.word),
        {"branches": branches(list(found.outline()))},
        figure=found.plot,
        export=lambda graph, output: export_chain(graph, found.word, output=output, dataset=found.datasets[0].name),
    )


def _timeline(snapshot: Snapshot, address: Address) -> Content:
    listing = snapshot.ask(senses, address.word, dataset=address.dataset)
    (thesaurus,) = listing.datasets
    dated, undated = entry_of(snapshot, thesaurus, address.word)
    word = (dated or undated)[0].word
    values = {
        "dated": sorted(dated, key=lambda sense: (sense.first, sense.row)),
        "undated": undated,
        "scale": scale_of(dated) if dated else None,
        "synonyms": synonyms_of(snapshot, thesaurus, word) if thesaurus.concepts else {},
    }
    content = Content(listing, command(listing, "senses", word), values)
    if dated:
        content.figure = lambda: ask(snapshot.graph, chain, word, dataset=thesaurus.name).plot(panels="timeline")
    if thesaurus.concepts:
        content.export = lambda graph, output: export_taxonomy(graph, word, output=output, dataset=thesaurus.name)
    return content


CHAIN = Section("chain", "How its senses arose", _chain)
TIMELINE = Section("timeline", "When each sense lived", _timeline)
