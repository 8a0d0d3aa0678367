"""Senses joined to vectors."""

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.anchors import concepts_around, groups_of
from lexgraph.api.base import AnyPath, DatasetChoice, Subject, answers
from lexgraph.api.senses import _required
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.decades import describe_decades
from lexgraph.output import drift
from lexgraph.output.answer import Answer
from lexgraph.output.drift import Shares
from lexgraph.output.figures import picture_format
from lexgraph.progress import track
from lexgraph.queries.drift import anchor_cosines, fellows_of, nearest_by_decade, words_in_both
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.usages import usages_of
from lexgraph.records.datasets import Dataset
from lexgraph.records.senses import Sense
from lexgraph.records.usages import Usage

if TYPE_CHECKING:
    from lexgraph.analysis.drift import Cosines, Leaning

CHECKED_WORDS = 500

_NAMED_ANCHORS = 5


class Drift(Subject):
    def drift(
        self, word: str, *, pos: str | None = None, plot: AnyPath | None = None, dataset: DatasetChoice = None
    ) -> Shares:
        """Which of its senses a word's usage leans toward in each decade. `plot` is a figure's file."""
        if plot is not None:
            picture_format(plot)
        shares = self._shares(word, pos, dataset=dataset)
        if plot is not None:
            shares.picture().save(plot)
            shares.notes.append(f"The figure is in {plot}.")
        return shares

    @answers
    def _shares(self, word: str, pos: str | None, *, dataset: DatasetChoice) -> Shares:
        thesaurus, vectors = self._dataset("senses", dataset), self._dataset("vectors", dataset)
        senses = _required(senses_of(self._graph, thesaurus, word), pos)
        usages = usages_of(self._graph, vectors, senses[0].word)
        leaning, cosines = self._leaning(thesaurus, vectors, senses, usages)
        title = f"Senses that {senses[0].word}{f' ({pos})' * bool(pos)} leans toward"
        shares = Shares(title, drift.COLUMNS, list(_rows(leaning, cosines)), decades=list(usages))
        shares.notes = _notes(shares, leaning)
        if absent := [decade for decade in vectors.decades if decade not in usages]:
            shares.notes.append(
                f'"{senses[0].word}" has no vector {describe_decades(absent, vectors.decades)}.'
            )
        if peaks := [drift.peak(course) for course in shares.leading()]:
            rows = [(row["sense"], row["decade"], row["anchors"]) for row in peaks]
            shares.more.append(
                Answer("Anchors: the words that stand for each", ("sense", "peak", "nearest then"), rows)
            )
        return shares

    def _leaning(
        self, thesaurus: Dataset, vectors: Dataset, senses: Sequence[Sense], usages: dict[int, Usage]
    ) -> tuple["Leaning", "Cosines"]:
        from lexgraph.analysis.drift import leaning

        codes = (code for sense in senses for code in concepts_around(sense))
        groups = groups_of(senses, fellows_of(self._graph, thesaurus, vectors, codes))
        anchors = (anchor for group in groups for anchor in group.anchors)
        cosines = anchor_cosines(self._graph, vectors, next(iter(usages.values())).word, usages, anchors)
        return leaning(groups, list(usages), cosines), cosines

    @answers
    def evaluate_drift(
        self, *, sample: int = CHECKED_WORDS, seed: int = 0, dataset: DatasetChoice = None
    ) -> Answer:
        """Test the shares and the rates of change against the thesaurus's dates, on up to `sample` words."""
        from lexgraph.analysis import drift_checks as checks

        if sample < checks.FEWEST_WORDS:
            raise LexgraphError(f"--sample is a number of words, at least {checks.FEWEST_WORDS}.")
        thesaurus, vectors = self._dataset("senses", dataset), self._dataset("vectors", dataset)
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


def _rows(leaning: "Leaning", cosines: "Cosines") -> Iterator[tuple[Any, ...]]:
    from lexgraph.analysis.drift import ENOUGH

    for decade, shares, evidence in zip(
        leaning.decades, leaning.shares.T.tolist(), leaning.evidence.T.tolist(), strict=True
    ):
        placed = [found for found in zip(shares, evidence, leaning.groups, strict=True) if found[0] > 0]
        for share, weight, group in sorted(placed, key=lambda found: -found[0]):
            near = sorted((-cosines[a][decade], a) for a in group.anchors if decade in cosines.get(a, ()))
            yield (
                *(decade, group.name, share, group.senses[0].code, len(group.senses)),
                *(group.date, group.first, group.last, group.alive_in(decade)),
                *(weight, weight < ENOUGH, [anchor for _, anchor in near[:_NAMED_ANCHORS]]),
            )


def _notes(shares: Shares, leaning: "Leaning") -> list[str]:
    if len(leaning.groups) == 1:
        return ["All its senses lie in one main category, so there is nothing to tell apart."]
    if not shares.rows:
        return ["The evidence is too thin: fewer than two groups of its senses have an anchor with a vector."]
    notes = [
        "A share is a leaning of the word's vector, not a count of uses. (+n): further senses in the group."
    ]
    if thin := sum(shares["thin"]):
        notes.append(
            "The evidence is too thin to rely on: " * (2 * thin > len(shares))
            + f"{thin:,} of {len(shares):,} shares rest on very few anchors. They are marked thin, or ?."
        )
    placed = set(shares["sense"])
    if unplaced := [group.name for group in leaning.groups if group.name not in placed]:
        named = "; ".join(unplaced[:3]) + "; …" * (len(unplaced) > 3)
        notes.append(f"{len(unplaced)} of {len(leaning.groups)} groups have no anchor with a vector: {named}")
    return notes
