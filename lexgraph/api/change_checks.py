"""Whether measured change is real: against a shuffled-time control, and against people's judgements."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexgraph.api.base import AnyPath, DatasetChoice, answers, listed
from lexgraph.api.change import Changes
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.notation.counts import counted
from lexgraph.notation.decades import ends_among
from lexgraph.output.answer import Answer
from lexgraph.queries.usages import usage_in, usages_of
from lexgraph.records.choices import STORED_NEIGHBOURS, choose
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

        real, k = self._dataset("vectors", dataset), _neighbours(by, k, "cosine")
        shuffled = self._control_of(real)
        span = _span(shuffled, *_span(real, start, end))
        asked = [self._in_both(real, word, span) for word in listed(words)]
        first = vocabulary_of(self._graph, real, span[0])
        rates, noise = (self._measured(vectors, span, k) for vectors in (real, shuffled))
        rows = against_control(rates, noise, dict(zip(first.words, first.frequencies, strict=True)))
        if not (summary := summarise(rows)):
            raise NotFoundError(f"No word has a vector in {span[0]} and {span[1]} in both corpora.")
        notes = ["shuffled: the change that is measured when dates mean nothing. excess: real less shuffled."]
        if lacking := len(rows) - summary.words:
            notes.append(f"{lacking:,} words lack a vector in the control, so have no excess and come last.")
        by_word = {row.word: row for row in rows}
        return Answer(
            f"Change from {span[0]} to {span[1]} against shuffled time, by {_describe(k)}",
            rows[0]._fields,
            [by_word[word] for word in asked] if words else rows,
            notes,
            more=[Answer("The whole lexicon", summary._fields, [summary], upright=True)],
            most_shown=len(asked) or 15,
        )

    @answers
    def evaluate_change(
        self,
        gold: AnyPath,
        *,
        start: int | None = None,
        end: int | None = None,
        k: int | None = None,
        by: Measure | None = None,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Spearman's ρ between measured change and a graded list in the layout of SemEval-2020 Task 1."""
        from lexgraph.analysis.grading import match_targets
        from lexgraph.analysis.significance import spearman
        from lexgraph.loaders.graded import read_graded

        file, k = Path(gold), _neighbours(by, k, "neighbours")
        grades, vectors = read_graded(file), self._dataset("vectors", dataset)
        span = _span(vectors, start, end)
        rates = self._measured(vectors, span, k)
        matches = match_targets(grades, rates)
        left_out = [target for target in grades if target not in matches]
        lack = f"no vector of their own in both {span[0]} and {span[1]} in {vectors.name}"
        if len(matches) < 3:
            cause = f"has {counted(len(matches), 'word')} that can be scored, and a correlation needs 3."
            raise InputError(file, cause + f" These have {lack}: {', '.join(left_out[:20])}" * bool(left_out))
        rows: list[Any] = sorted(((t, w, grades[t], rates[w]) for t, w in matches.items()), key=lambda r: -r[2])
        rho, p = spearman([row[2] for row in rows], [row[3] for row in rows])
        notes = [f"Left out, with {lack}: {', '.join(left_out)}."] * bool(left_out)
        if rho is None:
            notes.append("There is no correlation to give, as all the grades or all the rates are equal.")
        return Answer(
            f"Change from {span[0]} to {span[1]} against {file.name}, by {_describe(k)}",
            ("spearman", "p", "words", "left_out", "by", "k", "from", "to"),
            [(rho, p, len(rows), left_out, "neighbours" if k else "cosine", k, *span)],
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
            command = f"lexgraph load corpus PATH --name {shlex.quote(real.name)}"
            raise NotFoundError(
                f"{real.name} has no shuffled control. Only texts can be shuffled: `{command}` makes one. "
                "For another corpus, add --dataset."
            )
        return self._dataset("vectors", shuffled.name)

    def _in_both(self, vectors: Dataset, word: str, span: Span) -> str:
        """The dataset's spelling of a word that both decades have."""
        usages = usages_of(self._graph, vectors, word)
        usage_in(usages, span[0], vectors)
        return usage_in(usages, span[1], vectors).word

    def _measured(self, vectors: Dataset, span: Span, k: int | None) -> dict[str, float]:
        """The change of every word that both decades have: by k neighbours, or else by cosine."""
        if k is None:
            from lexgraph.analysis.alignment import displacement
            from lexgraph.queries.spaces import space_of

            return displacement(*(space_of(self._graph, vectors, decade) for decade in span))
        for decade, size in zip(vectors.decades, vectors.sizes, strict=True):
            if decade in span and k >= size - 1:
                cause = f"{vectors.name} has only {size:,} words in {decade}, so each is every other's neighbour."
                raise LexgraphError(f"{cause} Choose a -k well under that, or --by cosine.")
        ranking = self.change(start=span[0], end=span[1], k=k, dataset=vectors.name)
        return dict(zip(ranking["word"], ranking["rate"], strict=True))


def _neighbours(by: Measure | None, k: int | None, usual: Measure) -> int | None:
    """How many neighbours to compare, or None for cosine distance. A k alone asks for neighbours."""
    if choose("measure", by or (usual if k is None else "neighbours"), MEASURES) == "neighbours":
        return STORED_NEIGHBOURS if k is None else k
    if k is not None:
        raise LexgraphError("-k counts neighbours, which --by cosine does not use. Leave out one of the two.")
    return None


def _describe(k: int | None) -> str:
    return f"{k} neighbours" if k else "cosine distance after alignment"


def _span(vectors: Dataset, start: int | None, end: int | None) -> Span:
    first, last = ends_among(start, end, vectors.decades, vectors.name)
    if first == last:
        has = ", ".join(map(str, vectors.decades))
        raise LexgraphError(f"Change needs two decades, not {first} twice. {vectors.name} has {has}.")
    return first, last
