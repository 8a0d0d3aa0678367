"""A word's page: which sections the data allow, and what its opening sentences say."""

from typing import Any

from lexgraph.analysis.change import TooFewWordsError
from lexgraph.errors import NotFoundError
from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Page
from lexgraph.explorer.sense_sections import CHAIN, TIMELINE
from lexgraph.explorer.usage_sections import CHANGE, CLUSTERS, COLLOCATES, FREQUENCY, NEIGHBOURS, TURNOVER, change_of
from lexgraph.model.choices import Kind
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_label
from lexgraph.queries.senses import entry_of
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.usages import neighbours_of, usages_of
from lexgraph.queries.words import datasets_with

_IN_A_SENTENCE = 3
_LARGE = 200_000
"""In a dataset of more nodes, synonyms and neighbours may have to come from disk, so they follow the first content."""


def word_page(snapshot: Snapshot, address: Address) -> Page:
    snapshot.chosen(address.dataset)  # A mistyped name is an error, not a part that the page lacks.
    page = Page(address.word, [], {"senses": None, "usage": None})
    failures: dict[Kind, str] = {}
    parts: dict[Kind, Any] = {"senses": _add_senses, "vectors": _add_usage}
    for kind, add in parts.items():
        try:
            dataset = snapshot.dataset_to_join(kind, address.dataset)
            add(page, snapshot, dataset, address)
            page.cited = [*page.cited, dataset]
        except NotFoundError as error:
            failures[kind] = str(error)
    if not page.sections:
        raise NotFoundError(" ".join(failures.values()))
    # The other kind has the word, so the errors' guesses at its spelling would only puzzle a reader.
    for kind in failures:
        searched = snapshot.dataset_to_join_if_any(kind, address.dataset)
        page.lacking.append(
            f'{searched.name} has no {kind} for "{page.title}".'
            if searched
            else f"No real {kind} were chosen or loaded."
        )
    holders = datasets_with(snapshot, page.title) if failures else []
    page.values["elsewhere"] = [each for each in holders if each.kind in failures]
    return page


def _add_senses(page: Page, snapshot: Snapshot, thesaurus: Dataset, address: Address) -> None:
    dated, undated = entry_of(snapshot, thesaurus, address.word)
    page.title = (dated or undated)[0].word
    page.sections = [*page.sections, *([CHAIN] if dated else []), TIMELINE._replace(slow=thesaurus.nodes > _LARGE)]
    # A quotation shows only that a sense had arisen by then, so it makes none the oldest or the newest.
    ordered = sorted((sense for sense in dated if not sense.quoted), key=lambda sense: (sense.first, sense.row))
    earliest = min((sense.arose_by for sense in ordered), default=0)
    oldest = [sense for sense in ordered if sense.first <= earliest]
    page.values["senses"] = {
        "dataset": thesaurus,
        "count": len(dated) + len(undated),
        "undated": len(undated),
        "oldest": oldest,
        "newest": [sense for sense in ordered[len(oldest) :] if sense.arose_by >= ordered[-1].first],
        "obsolete": sum(sense.last is not None or sense.obsolete for sense in dated),
    }


def _add_usage(page: Page, snapshot: Snapshot, vectors: Dataset, address: Address) -> None:
    usages = usages_of(snapshot, vectors, address.word)
    first, last = usages[min(usages)], usages[max(usages)]
    if not page.sections:
        page.title = first.word
    ends = {
        period_label(vectors, usage.decade): [n.word for n in neighbours_of(snapshot, vectors, usage, _IN_A_SENTENCE)]
        for usage in (first, last)
    }
    sections, change = [NEIGHBOURS._replace(slow=vectors.nodes > _LARGE)], None
    if first == last:
        page.lacking.append(f'"{first.word}" has a vector in {next(iter(ends))} alone, so no change can be measured.')
    else:
        try:
            change = change_of(snapshot, vectors, first, last)[0]
            sections += [CHANGE, TURNOVER, CLUSTERS]
        except TooFewWordsError as error:
            page.lacking.append(f"No rate of change is given. {error}")
    if vectors.texts:
        sections.append(COLLOCATES)
    if any(usage.frequency for usage in usages.values()):
        sections.append(FREQUENCY)
    else:
        page.lacking.append(f'{vectors.name} gives no frequencies for "{first.word}".')
    page.sections = [*page.sections, *sections]
    page.values["usage"] = {"dataset": vectors, "ends": ends, "change": change}
