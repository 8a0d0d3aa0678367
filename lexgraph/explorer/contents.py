"""What a word's page holds: the questions that are asked for it, and the chart of each answer."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from lexgraph.analysis.change import TooFewWordsError, choose_k, rate_of_change, rate_quantiles, words_needed
from lexgraph.analysis.layout import cluster_neighbours
from lexgraph.errors import NotFoundError
from lexgraph.explorer import sense_charts, usage_charts
from lexgraph.explorer.page import Chart, Page
from lexgraph.model.choices import STORED_NEIGHBOURS, Kind
from lexgraph.model.dates import show_year
from lexgraph.model.decades import show_decades
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.spaces import space_of
from lexgraph.queries.usages import sampled_neighbours, usages_of
from lexgraph.queries.words import listed
from lexgraph.topics.change import change, note_on_k
from lexgraph.topics.neighbours import Neighbours, neighbours
from lexgraph.topics.senses import Chain, chain, senses

_MOST_CLUSTERED = 25


def word_page(snapshot: Snapshot, word: str, *, dataset: DatasetChoice) -> Page:
    """Every chart that the datasets allow. The page's notes say what is missing."""
    snapshot.chosen(dataset)  # A mistyped name is an error, not a part that the page lacks.
    charts: list[Chart] = []
    lacking: list[str] = []
    failures: dict[Kind, str] = {}
    parts: dict[Kind, Iterator[Chart]] = {
        "senses": _sense_charts(snapshot, word, dataset),
        "vectors": _usage_charts(snapshot, word, dataset, lacking),
    }
    for kind, part in parts.items():
        try:
            snapshot.dataset_to_join(kind, dataset)
            charts += part
        except NotFoundError as error:
            failures[kind] = str(error)
    if not charts:
        raise NotFoundError(" ".join(failures.values()))
    # The other kind has the word, so the errors' guesses at its spelling would only puzzle a reader.
    for kind in failures:
        searched = snapshot.dataset_to_join_if_any(kind, dataset)
        lacking.append(
            f'{searched.name} has no {kind} for "{word}".' if searched else f"No real {kind} were chosen or loaded."
        )
    rows = [(chart.title, len(chart.data), chart.data.source) for chart in charts]
    spelt = cast(Chain | Neighbours, charts[0].data).word
    return Page("", ("chart", "rows", "source"), rows, lacking, word=spelt, charts=charts)


def _sense_charts(snapshot: Snapshot, word: str, dataset: DatasetChoice) -> Iterator[Chart]:
    found = snapshot.ask(chain, word, dataset=dataset)
    yield sense_charts.tree(found)
    yield sense_charts.timeline(found, snapshot.ask(senses, word, dataset=dataset))


def _usage_charts(snapshot: Snapshot, word: str, dataset: DatasetChoice, lacking: list[str]) -> Iterator[Chart]:
    near = snapshot.ask(neighbours, word, k=STORED_NEIGHBOURS, dataset=dataset)
    decades = list(near.by_decade)
    yield usage_charts.by_decade(near)
    if len(decades) > 1:
        yield from _change_charts(snapshot, near, dataset, lacking)
    else:
        lacking.append(f'"{near.word}" has a vector in {show_year(decades[0])} alone, so no change can be measured.')
    if frequencies := snapshot.ask(_frequencies, word, dataset=dataset):
        yield usage_charts.frequency(frequencies)
    else:
        lacking.append(f'{near.source} gives no frequencies for "{near.word}".')


def _change_charts(snapshot: Snapshot, near: Neighbours, dataset: DatasetChoice, lacking: list[str]) -> Iterator[Chart]:
    vectors, first, last = snapshot.dataset("vectors", dataset), min(near.by_decade), max(near.by_decade)
    sizes = dict(zip(vectors.decades, vectors.sizes, strict=True))
    try:
        k = choose_k(None, {first: sizes[first], last: sizes[last]}, vectors.name)
    except TooFewWordsError as error:
        lacking.append(f"No rate of change is given. {error}")
        return
    lacking += note_on_k(None, k)
    decades = [decade for decade in near.by_decade if sizes[decade] >= words_needed(k)]
    if thin := [decade for decade in near.by_decade if decade not in decades]:
        lacking.append(f"No rate is given for {show_decades(thin)}, with too few words for {k} neighbours.")
    whole = snapshot.ask(change, near.word, start=first, end=last, k=k, dataset=dataset)
    yield usage_charts.turnover(near, whole, k)
    yield usage_charts.clusters(snapshot.ask(_clusters, near, min(k, _MOST_CLUSTERED), dataset=dataset))
    yield usage_charts.rates(near.word, snapshot.ask(_rates_beside_lexicon, near, decades, k, dataset=dataset), whole)


def _clusters(snapshot: Snapshot, near: Neighbours, k: int, *, dataset: DatasetChoice) -> Answer:
    snapshot.queries += near.queries
    lists = {decade: words[:k] for decade, words in near.words_by_decade().items()}
    vectors, pool = snapshot.dataset("vectors", dataset), set(listed(lists.values()))
    clusters = cluster_neighbours(lists, [space_of(snapshot, vectors, decade, pool) for decade in lists])
    rows = [
        (decade, ", ".join(cluster[:4]), len(members) / len(words), members)
        for cluster in clusters
        for decade, words in lists.items()
        for members in [[neighbour for neighbour in words if neighbour in cluster]]
    ]
    return Answer(f"{max(map(len, lists.values()))} nearest neighbours", ("decade", "cluster", "share", "words"), rows)


def _rates_beside_lexicon(
    snapshot: Snapshot, near: Neighbours, decades: list[int], k: int, *, dataset: DatasetChoice
) -> Answer:
    """The word's rate beside the lexicon's, from each decade to the next, then over the whole span."""
    vectors = snapshot.dataset("vectors", dataset)
    snapshot.queries += near.queries
    words = {decade: listed[:k] for decade, listed in near.words_by_decade().items() if decade in decades}
    rows = []
    for start, end in dict.fromkeys([*pairwise(words), (min(words), max(words))]):
        sample = sampled_neighbours(snapshot, vectors, start, end)
        rates = [rate_of_change(before[:k], after[:k]) for before, after in sample]
        own = rate_of_change(words[start], words[end])
        rows.append((start, end, own, *rate_quantiles(rates), rates))
    columns = ("from", "to", "rate", "p5", "p25", "median", "p75", "p95", "sampled_rates")
    return Answer("Rates of change", columns, rows)


def _frequencies(snapshot: Snapshot, word: str, *, dataset: DatasetChoice) -> Answer:
    usages = usages_of(snapshot, snapshot.dataset("vectors", dataset), word).values()
    rows = [(u.decade, u.frequency, u.place + 1) for u in usages if u.frequency is not None]
    return Answer("Frequency", ("decade", "frequency", "rank"), rows)
