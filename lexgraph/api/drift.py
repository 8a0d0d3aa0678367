"""Senses joined to vectors."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexgraph.analysis.drift.anchors import concepts_around, groups_of
from lexgraph.api.base import DatasetChoice, answers
from lexgraph.api.pairing import Pairing
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.decades import describe_decades
from lexgraph.output.answer import Answer
from lexgraph.output.drift import Shares
from lexgraph.progress import track
from lexgraph.queries.drift import anchor_cosines, fellows_of, nearest_by_decade, words_in_both
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.usages import usages_of
from lexgraph.records.datasets import Dataset
from lexgraph.records.senses import Sense, require_pos
from lexgraph.records.usages import Usage

if TYPE_CHECKING:
    from lexgraph.analysis.drift.shares import Cosines, Leaning

CHECKED_WORDS = 500


class Drift(Pairing):
    @answers
    def drift(self, word: str, *, pos: str | None = None, dataset: DatasetChoice = None) -> Shares:
        """Which of its senses a word's usage leans toward in each decade."""
        from lexgraph.output.drift_table import shares_table

        thesaurus, vectors = self._paired("senses", dataset), self._paired("vectors", dataset)
        senses = require_pos(senses_of(self._graph, thesaurus, word), pos)
        usages = usages_of(self._graph, vectors, senses[0].word)
        title = f"Senses that {senses[0].word}{f' ({pos})' * bool(pos)} leans toward"
        shares = shares_table(title, *self._leaning(thesaurus, vectors, senses, usages))
        if absent := [decade for decade in vectors.decades if decade not in usages]:
            shares.notes.append(f'"{senses[0].word}" has no vector {describe_decades(absent, vectors.decades)}.')
        return shares

    def _leaning(
        self, thesaurus: Dataset, vectors: Dataset, senses: Sequence[Sense], usages: dict[int, Usage]
    ) -> tuple["Leaning", "Cosines"]:
        from lexgraph.analysis.drift.shares import leaning

        codes = (code for sense in senses for code in concepts_around(sense))
        groups = groups_of(senses, fellows_of(self._graph, thesaurus, vectors, codes))
        anchors = (anchor for group in groups for anchor in group.anchors)
        cosines = anchor_cosines(self._graph, vectors, next(iter(usages.values())).word, usages, anchors)
        return leaning(groups, list(usages), cosines), cosines

    @answers
    def evaluate_drift(self, *, sample: int = CHECKED_WORDS, seed: int = 0, dataset: DatasetChoice = None) -> Answer:
        """Test the shares and the rates of change against the thesaurus's dates, on up to `sample` words."""
        from lexgraph.analysis.drift import checks

        if sample < checks.FEWEST_WORDS:
            raise LexgraphError(f"--sample is a number of words, at least {checks.FEWEST_WORDS}.")
        thesaurus, vectors = self._paired("senses", dataset), self._paired("vectors", dataset)
        shared = words_in_both(self._graph, thesaurus, vectors)
        if not shared:
            raise NotFoundError(f"{thesaurus.name} and {vectors.name} have no word in common.")
        words = sorted(random.Random(seed).sample(shared, min(sample, len(shared))))
        senses, leanings, careers = senses_by_word(self._graph, thesaurus, words), [], []
        for word in track(words, "Placing senses"):
            usages = usages_of(self._graph, vectors, word)
            leanings.append(self._leaning(thesaurus, vectors, senses[word], usages)[0])
            nearest = nearest_by_decade(self._graph, vectors, word)
            frequency = next(iter(usages.values())).frequency
            careers.append(checks.Career([sense.first for sense in senses[word]], nearest, frequency))
        answer = Answer(
            "Vectors against the dates of senses",
            ("check", "null", *checks.Finding._fields),
            checks.all_checks(leanings, careers, vectors.decades, seed),
        )
        answer.notes = [
            f"{len(words):,} of the {len(shared):,} words that both datasets have. low and high bound 95%.",
            "share: the ratio to what dates shuffled within each word give.",
            "turnover: the added rate of change for each doubling of 1 + senses gained.",
        ]
        if not vectors.has_frequencies:
            answer.notes.append(f"{vectors.name} has no frequencies, so turnover is not adjusted for them.")
        if None in answer["effect"]:
            answer.notes.append(
                f"A check is blank where the evidence is too thin. It needs {checks.FEWEST_WORDS} words, "
                f"and a rise needs {checks.MARGIN} decades on each side of a first attestation."
            )
        return answer
