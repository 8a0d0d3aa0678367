"""What the vectors say of a category's words. Each decade is pulled from the graph once."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lexgraph.analysis.category_measures import Neighbours, narrowed, neighbours, prototypicality, rates
from lexgraph.errors import NotFoundError
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import Category, Dataset
from lexgraph.model.spaces import Space
from lexgraph.progress import say
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.spaces import space_of
from lexgraph.topics.studies.categories.design import BOUNDED_K, CHOICES_OF_K, Design
from lexgraph.topics.studies.study import Study


def spellings(words: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Each word as another source spells it: exactly so, or else in its only other letter case."""
    variants = defaultdict(set)
    for word in known:
        variants[word.casefold()].add(word)
    alike = {word: variants[word.casefold()] for word in words}
    return {
        word: word if word in found else min(found) for word, found in alike.items() if word in found or len(found) == 1
    }


class Measures:
    """`listed` has a row for each member, best rated first, and `words` one for each member with a rate."""

    def __init__(
        self, snapshot: Snapshot, vectors: Dataset, design: Design, k: int, tags: list[str], study: Study
    ) -> None:
        self.snapshot, self.vectors, self.design, self.k, self.tags = snapshot, vectors, design, k, tags
        self._spaces: dict[int, Space] = {}
        self._neighbours: dict[int, Neighbours] = {}
        span = self.span = design.start, design.end
        self.listed = self._listed(design.category, study)
        if design.only_nouns:
            self._keep_nouns(study)
        absent = defaultdict(list)
        for word in self.listed.index:
            if lacking := [str(decade) for decade in span if word not in self.neighbours(decade)]:
                absent[" or ".join(lacking)].append(word)
        for decades, words in absent.items():
            study.leave_out(", ".join(words), f"No vector in {decades}, and so no rate (n = {len(words)}).")
        self.words = self.over(*span, self.listed.index)
        if self.words.empty:
            raise NotFoundError(
                f"None of the {len(design.category.members):,} words of {design.category.name} has a vector "
                f"in both {design.start} and {design.end} in {vectors.name}. Choose other vectors with "
                "--dataset, or other decades with --from and --to."
            )

    def space(self, decade: int) -> Space:
        if decade not in self._spaces:
            say(f"Reading the vectors of {decade}...")
            self._spaces[decade] = space_of(self.snapshot, self.vectors, decade)
        return self._spaces[decade]

    def neighbours(self, decade: int) -> Neighbours:
        """Enough of each member's neighbours for every k that the study tries."""
        if decade not in self._neighbours:
            most = max(self.k, *CHOICES_OF_K)
            self._neighbours[decade] = neighbours(self.space(decade), self.listed.index, most, self.tags)
        return self._neighbours[decade]

    def over(self, start: int, end: int, words: Iterable[str]) -> pd.DataFrame:
        """Those of the words that have a rate over a span, with their predictors in its first decade."""
        rate = rates(self.neighbours(start), self.neighbours(end), self.k)
        kept = [word for word in words if word in rate]
        members = narrowed(self.space(start), kept)
        columns = {"prototypicality": prototypicality(members), "rate": rate, "frequency": members.frequencies}
        frame = pd.DataFrame(columns, index=pd.Index(kept, dtype=object, name="word"), dtype=float)
        return frame.assign(log_frequency=np.log(frame["frequency"])).join(self.listed)

    def estimates(self, decade: int, words: Iterable[str]) -> pd.Series:
        """Prototypicality in one decade, about the mean of those of the words that are present in it."""
        space = self._spaces.get(decade) or space_of(self.snapshot, self.vectors, decade, words)
        return pd.Series(prototypicality(narrowed(space, words)), dtype=float)

    def bounded_rates(self) -> pd.Series:
        """Rates when only the studied words compete as neighbours."""
        words = self.words.index
        before, after = (neighbours(narrowed(self.space(d), words), words, BOUNDED_K) for d in self.span)
        return pd.Series(rates(before, after, BOUNDED_K), dtype=float)

    def fewest_competitors(self) -> int:
        """How many words compete as neighbours, in the decade that has fewer."""
        spaces = map(self.space, self.span)
        return min(len(space.words if (rows := space.tagged(self.tags)) is None else rows) for space in spaces)

    def rates_by_k(self) -> pd.DataFrame:
        before, after = map(self.neighbours, self.span)
        return pd.DataFrame({f"k_{k}": rates(before, after, k) for k in CHOICES_OF_K}, index=self.words.index)

    def rates_of(self, other: Category, study: Study) -> pd.DataFrame:
        listed = self._listed(other, study)
        before, after = (neighbours(self.space(d), listed.index, self.k, self.tags) for d in self.span)
        return listed.assign(rate=pd.Series(rates(before, after, self.k), dtype=float))

    def _listed(self, category: Category, study: Study) -> pd.DataFrame:
        spelt = spellings(category.members, (word for decade in self.span for word in self.space(decade).words))
        members: dict[str, dict[str, float]] = {}
        for word in sorted(category.members, key=lambda word: spelt.get(word) != word):
            name = spelt.get(word, word)
            if name in members:
                study.leave_out(word, f'It is "{name}" in the vectors, which the list already has.')
            members.setdefault(name, category.members[word])
        order = sorted(members, key=lambda word: (-members[word].get("rating", -np.inf), word))
        return pd.DataFrame(
            [members[word] for word in order],
            pd.Index(order, dtype=object, name="word"),
            list(dict.fromkeys(["rating", "valence", *category.predictors])),
            float,
        )

    def _keep_nouns(self, study: Study) -> None:
        last = self.space(self.design.end)
        if not (nouns := matching_pos("noun", set(last.tags.values()))):
            study.leave_out("The choice of nouns", f"{self.vectors.name} tags none, so every listed word counts.")
        elif others := [w for w in self.listed.index if w in last.index and last.tags.get(w) not in nouns]:
            study.leave_out(", ".join(others), f"Not tagged as nouns in {last.decade} (n = {len(others)}).")
            self.listed = self.listed.drop(others)
