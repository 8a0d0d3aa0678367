"""Reads what the vectors, the thesaurus, WordNet and the norms say about a category's words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexgraph.analysis.alignment import align
from lexgraph.analysis.categories import (
    Neighbours,
    TreePosition,
    hierarchy,
    neighbours,
    principal_components,
    prototypicality,
    rates,
    subspace,
)
from lexgraph.analysis.change import rate_of_change
from lexgraph.errors import NotFoundError
from lexgraph.loaders.wordnet import Nouns
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import ACQUISITION, Category, Dataset
from lexgraph.model.decades import period_label
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Space
from lexgraph.progress import say
from lexgraph.queries.categories import category_of
from lexgraph.queries.senses import senses_by_word
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.spaces import space_of
from lexgraph.queries.usages import neighbours_of, usages_of
from lexgraph.topics.studies.category_plans import CHOICES_OF_K, Plan
from lexgraph.topics.studies.study import Study


class PredictorSources(NamedTuple):
    """Where the predictors other than the vectors come from. Any may be missing."""

    thesaurus: Dataset | None
    acquisition: Dataset | None
    wordnet: Nouns | None


@dataclass(frozen=True)
class CategoryData:
    """What has been read about a category. Whole decades are read, since neighbours are computed in numpy."""

    snapshot: Snapshot
    plan: Plan
    k: int
    tags: list[str]
    """Only words with one of these part-of-speech tags can be neighbours. If there are none, all words can."""
    listed: pd.DataFrame
    """The list's own values for each of its words, the best rated first."""
    spaces: dict[int, Space]
    """The vectors of the first and the last decade."""
    neighbours: dict[int, Neighbours]
    """The listed words' neighbours in those two decades, enough for every k that the study tries."""
    noun_senses: dict[str, list[Sense]]
    wordnet_positions: dict[str, TreePosition]
    ages_of_acquisition: dict[str, float]


def read_data(
    snapshot: Snapshot, study: Study, plan: Plan, sources: PredictorSources, k: int, tags: list[str]
) -> CategoryData:
    """Read the data of a plan's words, and record in `study` the words that are left out."""
    spaces = {decade: _read_space(snapshot, plan.vectors, decade) for decade in plan.span}
    listed = _list_table(study, plan.category, spaces)
    if plan.only_nouns:
        listed = listed.drop(_not_nouns(study, listed.index, spaces[plan.span[1]], plan.vectors))
    words = list(listed.index)
    nearest = {decade: neighbours(space, words, max(k, *CHOICES_OF_K), tags) for decade, space in spaces.items()}
    absent = defaultdict(list)
    for word in words:
        if lacking := [plan.label(decade) for decade in plan.span if word not in nearest[decade]]:
            absent[" or ".join(lacking)].append(word)
    for decades, group in absent.items():
        study.leave_out(", ".join(group), f"No vector in {decades}, and so no rate (n = {len(group)}).")
    if sum(map(len, absent.values())) == len(words):
        raise NotFoundError(
            f"None of the {len(plan.category.members):,} words of {plan.category.name} has a vector "
            f"in both {plan.labels[0]} and {plan.labels[1]} in {plan.vectors.name}. Choose other vectors with "
            "--dataset, or other years with --from and --to."
        )
    senses = senses_by_word(snapshot, sources.thesaurus, words) if sources.thesaurus else {}
    noun_senses = {
        word: [sense for sense in senses[spelt] if matching_pos("noun", [sense.pos])]
        for word, spelt in match_spellings(words, senses).items()
    }
    ages, positions = {}, {}
    if sources.acquisition:
        known = category_of(snapshot, sources.acquisition, ACQUISITION, words).values("acquisition")
        ages = {word: known[spelt] for word, spelt in match_spellings(words, known).items()}
    if (wordnet := sources.wordnet) and plan.root:
        positions = hierarchy(words, _root_synset(wordnet, plan.root), wordnet.senses, wordnet.hypernyms)
    return CategoryData(snapshot, plan, k, tags, listed, spaces, nearest, noun_senses, positions, ages)


def word_table(data: CategoryData, span: tuple[int, int], words: Iterable[str]) -> pd.DataFrame:
    """Tabulate the rate of change over `span` of the words that have one, with their predictors in its first decade."""
    spaces, nearest = dict(data.spaces), dict(data.neighbours)
    for decade in span:
        if decade not in spaces:
            spaces[decade] = _read_space(data.snapshot, data.plan.vectors, decade)
            nearest[decade] = neighbours(spaces[decade], data.listed.index, data.k, data.tags)
    start, end = span
    rate = rates(nearest[start], nearest[end], data.k)
    kept = [word for word in words if word in rate]
    members = subspace(spaces[start], kept)
    columns = {"prototypicality": prototypicality(members), "rate": rate, "frequency": members.frequencies}
    table = pd.DataFrame(columns, index=pd.Index(kept, dtype=object, name="word"), dtype=float)
    predictors = {
        "senses": {word: sum(sense.alive(start) for sense in senses) for word, senses in data.noun_senses.items()},
        "depth": {word: position.depth for word, position in data.wordnet_positions.items()},
        "acquisition": data.ages_of_acquisition,
    }
    table["log_frequency"] = np.log(table["frequency"])
    return table.join(data.listed).join(pd.DataFrame(predictors, dtype=float))


def prototypicality_in(data: CategoryData, decade: int, words: Iterable[str]) -> pd.Series:
    """Compute prototypicality in any decade, among those of the words that have a vector in it."""
    space = data.spaces.get(decade) or space_of(data.snapshot, data.plan.vectors, decade, words)
    return pd.Series(prototypicality(subspace(space, words)), dtype=float)


def rates_of_category(study: Study, data: CategoryData, category: Category) -> pd.DataFrame:
    """Tabulate the rates of another category's words, measured as the studied words' are."""
    listed = _list_table(study, category, data.spaces)
    before, after = (neighbours(space, listed.index, data.k, data.tags) for space in data.spaces.values())
    return listed.assign(rate=pd.Series(rates(before, after, data.k), dtype=float)).dropna(subset="rate")


def pair_by_decade(data: CategoryData, pair: list[str]) -> pd.DataFrame:
    """Tabulate two words' prototypicality, frequency and change since the first decade, in every decade."""
    snapshot, vectors, (start, end) = data.snapshot, data.plan.vectors, data.plan.span
    decades = [decade for decade in vectors.decades if start <= decade <= end]
    typicality = {decade: prototypicality_in(data, decade, data.listed.index) for decade in decades}
    rows = []
    for word in pair:
        usages, first = usages_of(snapshot, vectors, word), data.neighbours[start][word][: data.k]
        for decade in decades:
            if not (usage := usages.get(decade)):
                rows.append((word, decade, np.nan, np.nan, np.nan))
                continue
            if decade in data.neighbours:
                nearest = data.neighbours[decade][word][: data.k]
            else:
                # For two words, a query is cheaper than reading the decade's vectors.
                nearest = [each.word for each in neighbours_of(snapshot, vectors, usage, data.k, data.tags)]
            rate = rate_of_change(first, nearest) if nearest else np.nan
            rows.append((word, decade, typicality[decade][word], usage.frequency or np.nan, rate))
    return pd.DataFrame(rows, columns=["word", "decade", "prototypicality", "frequency", "rate"])


def pair_map(data: CategoryData, words: pd.DataFrame, pair: list[str]) -> pd.DataFrame:
    """Place two words and the twelve most typical others on two principal components, in the first and last decade."""
    ranked = words.sort_values(["rating", "prototypicality"], ascending=False)
    shown = [*pair, *ranked.index.drop(pair)[:12]]
    first, last = data.spaces.values()
    vectors = [space.vectors[[space.index[word] for word in shown]] for space in (align(first, last), last)]
    x, y = principal_components(np.concatenate(vectors))
    decades, valence = np.repeat(data.plan.span, len(shown)), np.tile(ranked["valence"][shown], 2)
    return pd.DataFrame({"word": shown * 2, "decade": decades, "valence": valence, "component_1": x, "component_2": y})


def match_spellings(words: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Map each word to its spelling among `known`: the exact one, or else its only other letter case."""
    variants = defaultdict(set)
    for word in known:
        variants[word.casefold()].add(word)
    spellings = {}
    for word in words:
        found = variants[word.casefold()]
        if word in found:
            spellings[word] = word
        elif len(found) == 1:
            spellings[word] = min(found)
    return spellings


def _read_space(snapshot: Snapshot, vectors: Dataset, decade: int) -> Space:
    say(f"Reading the vectors of {period_label(vectors, decade)}...")
    return space_of(snapshot, vectors, decade)


def _list_table(study: Study, category: Category, spaces: Mapping[int, Space]) -> pd.DataFrame:
    """Tabulate a list's values under the vectors' spellings of its words, the best rated first."""
    spelt = match_spellings(category.members, (word for space in spaces.values() for word in space.words))
    members: dict[str, dict[str, float]] = {}
    for word in sorted(category.members, key=lambda word: spelt.get(word) != word):
        name = spelt.get(word, word)
        if name in members:
            study.leave_out(word, f'It is "{name}" in the vectors, which the list already has.')
        members.setdefault(name, category.members[word])
    order = sorted(members, key=lambda word: (-members[word].get("rating", -np.inf), word))
    columns = list(dict.fromkeys(["rating", "valence", *category.predictors]))
    return pd.DataFrame([members[word] for word in order], pd.Index(order, dtype=object, name="word"), columns, float)


def _not_nouns(study: Study, words: Iterable[str], space: Space, vectors: Dataset) -> list[str]:
    """Return the words that are not tagged as nouns, and record them as left out."""
    if not (noun_tags := matching_pos("noun", set(space.tags.values()))):
        study.leave_out("The choice of nouns", f"{vectors.name} tags none, so every listed word counts.")
        return []
    if others := [word for word in words if word in space.index and space.tags.get(word) not in noun_tags]:
        when = period_label(vectors, space.decade)
        study.leave_out(", ".join(others), f"Not tagged as nouns in {when} (n = {len(others)}).")
    return others


def _root_synset(wordnet: Nouns, root: str) -> str:
    """Find the synset that `feeling.n.01`, or just `feeling`, names."""
    numbered = re.fullmatch(r"(.+)\.n\.0*([1-9][0-9]{0,2})", root)
    word, number = (numbered[1], int(numbered[2])) if numbered else (root, 1)
    senses = wordnet.senses(word.replace("_", " "))
    if number > len(senses):
        raise NotFoundError(f'WordNet ({wordnet.name}) has no "{root}": "{word}" has {len(senses)} noun senses.')
    return senses[number - 1]
