"""Whether measured change is real: against a shuffled-time control, and against people's judgements."""

from collections.abc import Iterable
from typing import Any

from lexgraph.analysis.change import check_alignable, choose_k
from lexgraph.api.base import DatasetChoice, answers, each_known, listed
from lexgraph.api.change import Changes, note_on_k, two_decades
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.notation.counts import counted
from lexgraph.notation.dates import show_year
from lexgraph.notation.decades import show_span
from lexgraph.output.answer import Answer
from lexgraph.queries.usages import usage_in, usages_of
from lexgraph.records.choices import choose
from lexgraph.records.datasets import Dataset
from lexgraph.records.training import MEASURES, Measure

Span = tuple[int, int]


def control_name(dataset: Dataset) -> str:
    return f"{dataset.name}-shuffled"


class ChangeChecks(Changes):
    @answers
    def control(
        self,
        *words: str | Iterable[str],
        start: int | None = None,
        end: int | None = None,
        k: int | None = None,
        by: Measure | None = None,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Each word's change beside its change in the shuffled corpus (Dubossarsky et al. 2017).

        With no word, the whole lexicon is ranked by the excess of the one over the other. The measure is
        theirs, cosine distance, unless `by` or `k` asks for neighbours: a changed word has both its senses
        in the control, and its list of neighbours can flip from one to the other by chance.
        """
        from lexgraph.analysis.control import against_control, summarise
        from lexgraph.queries.spaces import vocabulary_of

        real, measure = self._dataset("vectors", dataset), _measure(by, k, "cosine")
        shuffled = self._control_of(real)
        span = two_decades(shuffled, *two_decades(real, start, end))
        notes: list[str] = []
        asked = each_known(listed(words), lambda word: self._in_both(real, word, span), notes)
        first = vocabulary_of(self._graph, real, span[0])
        k, (rates, noise) = self._measured([real, shuffled], span, measure, k, notes)
        rows = against_control(rates, noise, dict(zip(first.words, first.frequencies, strict=True)))
        if not (summary := summarise(rows)):
            raise NotFoundError(f"No word has a vector in {_both(span)} in both corpora.")
        notes.append("shuffled: the change that is measured when dates mean nothing. excess: real less shuffled.")
        if lacking := len(rows) - summary.words:
            notes.append(f"{lacking:,} words lack a vector in the control, so have no excess and come last.")
        by_word = {row.word: row for row in rows}
        return Answer(
            f"Change {show_span(*span)} against shuffled time, by {_describe(k)}",
            rows[0]._fields,
            [by_word[word] for word in asked] if words else rows,
            notes,
            more=[Answer("The whole lexicon", summary._fields, [summary], upright=True)],
            most_shown=len(asked) or 15,
        )

    @answers
    def evaluate_change(
        self,
        gold: Given,
        *,
        column: str | None = None,
        encoding: str = "utf-8",
        start: int | None = None,
        end: int | None = None,
        k: int | None = None,
        by: Measure | None = None,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Spearman's ρ between measured change and a graded list in the layout of SemEval-2020 Task 1.

        `gold` is a file, a frame, or a mapping from word to score. `column` names the scores among several columns.
        """
        from lexgraph.analysis.grading import match_targets
        from lexgraph.analysis.significance import spearman
        from lexgraph.loaders.graded import read_graded

        given, measure = as_input(gold, encoding), _measure(by, k, "neighbours")
        grades, vectors = read_graded(given, column), self._dataset("vectors", dataset)
        span = two_decades(vectors, start, end)
        notes: list[str] = []
        k, (rates,) = self._measured([vectors], span, measure, k, notes)
        matches = match_targets(grades, rates)
        left_out = [target for target in grades if target not in matches]
        lack = f"no vector of their own in both {_both(span)} in {vectors.name}"
        if len(matches) < 3:
            cause = f"has {counted(len(matches), 'word')} that can be scored, and a correlation needs 3."
            if left_out:
                cause += f" These have {lack}: {', '.join(left_out[:20])}"
            raise InputError(given, cause)
        rows: list[Any] = sorted(((t, w, grades[t], rates[w]) for t, w in matches.items()), key=lambda r: -r[2])
        rho, p = spearman([row[2] for row in rows], [row[3] for row in rows])
        if left_out:
            notes.append(f"Left out, with {lack}: {', '.join(left_out)}.")
        if rho is None:
            notes.append("There is no correlation to give, as all the grades or all the rates are equal.")
        return Answer(
            f"Change {show_span(*span)} against {given.path.name if given.path else given}, by {_describe(k)}",
            ("spearman", "p", "words", "left_out", "by", "k", "from", "to"),
            [(rho, p, len(rows), left_out, measure, k, *span)],
            notes,
            more=[Answer("The words scored", ("target", "word", "grade", "change"), rows, most_shown=50)],
            shown=("spearman", "p", "words"),
        )

    def _control_of(self, real: Dataset) -> Dataset:
        if real.control:
            raise LexgraphError(f"{real.name} is itself a control. Name its corpus with --dataset.")
        shuffled = self._catalogue().named(control_name(real))
        # A control is written after its corpus, so an earlier edition belongs to an earlier load.
        if not (shuffled and shuffled.control and shuffled.edition > real.edition):
            raise NotFoundError(
                f"{real.name} has no shuffled control. Only texts can be shuffled, so only `lexgraph load corpus` "
                "makes one, unless given --no-control. To check a corpus that has one, name it with --dataset."
            )
        return self._dataset("vectors", shuffled.name)

    def _in_both(self, vectors: Dataset, word: str, span: Span) -> str:
        """The dataset's spelling of a word that both decades have."""
        usages = usages_of(self._graph, vectors, word)
        usage_in(usages, span[0], vectors)
        return usage_in(usages, span[1], vectors).word

    def _measured(
        self, datasets: list[Dataset], span: Span, measure: Measure, k: int | None, notes: list[str]
    ) -> tuple[int | None, list[dict[str, float]]]:
        """The k that suits all the datasets, None for cosine, and in each the change of the words of both decades."""
        if measure == "cosine":
            return None, [self._displacements(vectors, span, notes) for vectors in datasets]
        chosen = min(
            choose_k(k, {decade: vectors.sizes[vectors.decades.index(decade)] for decade in span}, vectors.name)
            for vectors in datasets
        )
        notes += note_on_k(k, chosen)
        rankings = (self.change(start=span[0], end=span[1], k=chosen, dataset=vectors.name) for vectors in datasets)
        return chosen, [dict(zip(ranking["word"], ranking["rate"], strict=True)) for ranking in rankings]

    def _displacements(self, vectors: Dataset, span: Span, notes: list[str]) -> dict[str, float]:
        from lexgraph.analysis.alignment import displacement
        from lexgraph.queries.spaces import space_of

        earlier, later = (space_of(self._graph, vectors, decade) for decade in span)
        distances = displacement(earlier, later)
        check_alignable(len(distances), vectors.name)
        if len(distances) < 2 * (dimensions := earlier.vectors.shape[1]):
            notes.append(
                f"{vectors.name} has {len(distances):,} words to align {dimensions:,} dimensions on, so its distances "
                "are too low. Compare them only with each other."
            )
        return distances


def _measure(by: Measure | None, k: int | None, usual: Measure) -> Measure:
    """A k alone asks for neighbours."""
    measure = choose("measure", by or (usual if k is None else "neighbours"), MEASURES)
    if measure == "cosine" and k is not None:
        raise LexgraphError("-k counts neighbours, which --by cosine does not use. Leave out one of the two.")
    return measure


def _describe(k: int | None) -> str:
    return f"{k} neighbours" if k else "cosine distance after alignment"


def _both(span: Span) -> str:
    return " and ".join(map(show_year, span))
