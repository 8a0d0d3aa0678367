"""What the thesaurus, WordNet and the ages of acquisition say of a category's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from lexgraph.analysis.category_measures import Rung, hierarchy
from lexgraph.errors import NotFoundError
from lexgraph.loaders.wordnet import Nouns
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import ACQUISITION, Dataset
from lexgraph.model.senses import Sense
from lexgraph.queries.categories import category_of
from lexgraph.queries.senses import senses_by_word
from lexgraph.queries.snapshot import Snapshot
from lexgraph.topics.studies.categories.measures import spellings


class Sources(NamedTuple):
    """Any may be missing."""

    thesaurus: Dataset | None = None
    acquisition: Dataset | None = None
    wordnet: Nouns | None = None


@dataclass(frozen=True)
class Entries:
    noun_senses: dict[str, list[Sense]]
    """Only of the words that the thesaurus has."""
    rungs: dict[str, Rung]
    ages: dict[str, float]

    def predictors(self, year: int) -> pd.DataFrame:
        alive = {word: sum(s.alive(year) for s in senses) for word, senses in self.noun_senses.items()}
        depth = {word: rung.depth for word, rung in self.rungs.items()}
        return pd.DataFrame({"senses": alive, "depth": depth, "acquisition": self.ages}, dtype=float)

    def first_years(self) -> pd.Series:
        first = {word: min(s.first for s in senses) for word, senses in self.noun_senses.items() if senses}
        return pd.Series(first, dtype=float)


def root_sense(wordnet: Nouns, root: str) -> str:
    """The synset that `feeling.n.01`, or just `feeling`, names."""
    numbered = re.fullmatch(r"(.+)\.n\.0*([1-9][0-9]{0,2})", root)
    word, number = (numbered[1], int(numbered[2])) if numbered else (root, 1)
    senses = wordnet.senses(word.replace("_", " "))
    if number > len(senses):
        raise NotFoundError(f'WordNet ({wordnet.name}) has no "{root}": "{word}" has {len(senses)} noun senses.')
    return senses[number - 1]


def look_up(snapshot: Snapshot, sources: Sources, words: Iterable[str], root: str | None) -> Entries:
    words = list(words)
    senses = senses_by_word(snapshot, sources.thesaurus, words) if sources.thesaurus else {}
    nouns = {
        word: [sense for sense in senses[spelt] if matching_pos("noun", [sense.pos])]
        for word, spelt in spellings(words, senses).items()
    }
    ages, rungs = {}, {}
    if sources.acquisition:
        known = category_of(snapshot, sources.acquisition, ACQUISITION, words).values("acquisition")
        ages = {word: known[spelt] for word, spelt in spellings(words, known).items()}
    if (wordnet := sources.wordnet) and root:
        rungs = hierarchy(words, root_sense(wordnet, root), wordnet.senses, wordnet.hypernyms)
    return Entries(nouns, rungs, ages)
