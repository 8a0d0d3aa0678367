"""Checks of measured change: against shuffled dates, and against people's grades."""

from collections.abc import Iterable
from typing import Any

from lexgraph.analysis.change import check_alignable, choose_k
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.changes import is_tested
from lexgraph.model.choices import (
    CHANGE_MEASURES,
    SCORED_MEASURES,
    ChangeMeasure,
    ScoredMeasure,
    choose,
)
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_label, show_comparison
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.queries.changes import shuffled_vectors, tests_between
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import usage_in, usages_of
from lexgraph.queries.words import each_known, listed
from lexgraph.topics.change import change, note_on_k, two_decades

Span = tuple[int, int]


def control(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    by: ChangeMeasure | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Compare each word's change with its change when the texts' dates are shuffled (Dubossarsky et al. 2017).

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
            With no word, the whole lexicon is ranked by `excess`.
        start: A year of the first period. It defaults to the dataset's first.
        end: A year of the last period. It defaults to the dataset's last.
        k: How many neighbours to compare. It defaults to 100, or fewer in a small vocabulary.
        by: "cosine", which uses all the shuffles, or "neighbours", which uses one. It defaults to cosine unless
            `k` is given.
        dataset: A corpus that `load_corpus` loaded, if not the default vectors.

    Returns:
        A row for each `word`: `real`, `shuffled`, `excess` and `frequency`. Its `.more` sums up the whole lexicon.

    Raises:
        NotFoundError: The dataset has no test, or none of the words has a vector in both periods.
        LexgraphError: The periods have too few words, or `k` was given with cosine.

    Example:
        >>> texts = {1890: "The judge drew a nice point of law. " * 60, 1990: "We had a nice day at sea. " * 60}
        >>> _ = lexicon.load_corpus(texts, name="toy", dimensions=2, top=0)
        >>> lexicon.control("nice", k=2, dataset="toy")["word"]
        ['nice']
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.analysis.control import against_control, summarise
    from lexgraph.queries.spaces import vocabulary_of

    vectors, measure = snapshot.dataset("vectors", dataset), _choose_measure(by, k, "cosine", CHANGE_MEASURES)
    twin = None if is_tested(vectors) else _shuffled_twin(snapshot, vectors)
    span = two_decades(vectors, start, end)
    notes: list[str] = []
    asked = each_known(listed(words), lambda word: _spelling_in_both(snapshot, vectors, word, span), notes)
    k, rates = _changes(snapshot, vectors, span, measure, k, notes)
    first = vocabulary_of(snapshot, vectors, span[0])
    if twin:
        _, noise = _changes(snapshot, twin, two_decades(twin, *span), measure, k, [])
        notes.append(f"{vectors.name} has a single shuffle, and no p or q. Load the corpus again to get those.")
    else:
        noise = _shuffled_changes(snapshot, vectors, span, k)
    rows = against_control(rates, noise, dict(zip(first.words, first.frequencies, strict=True)))
    if not (summary := summarise(rows)):
        raise NotFoundError(f"No word has a vector in both {_show_ends(vectors, span)}.")
    notes.append("shuffled: the change that is measured when dates mean nothing. excess: real less shuffled.")
    if lacking := len(rows) - summary.words:
        notes.append(f"{counted(lacking, 'word')} with no vector in the control, and so no excess, stand last.")
    by_word = {row.word: row for row in rows}
    return Answer(
        f"Change {show_comparison(vectors, *span)} against shuffled time, by {_show_measure(measure, k)}",
        rows[0]._fields,
        [by_word[word] for word in asked] if words else rows,
        notes,
        more=[Answer("The whole lexicon", summary._fields, [summary], transposed=True)],
        max_rows=len(asked) or 15,
    )


def evaluate_change(
    snapshot: Snapshot,
    gold: Given,
    *,
    column: str | None = None,
    encoding: str = "utf-8",
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    by: ScoredMeasure | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Correlate measured change with graded change, as in SemEval-2020 Task 1.

    Args:
        gold: The grades: a file, a frame, or a mapping from word to score.
        column: The column of scores, if there are several.
        encoding: The encoding of the file.
        start: A year of the first period. It defaults to the dataset's first.
        end: A year of the last period. It defaults to the dataset's last.
        k: How many neighbours to compare. It defaults to 100, or fewer in a small vocabulary.
        by: "score", which orders `change`; "neighbours" for its `rate`; or "cosine" for cosine distance. It defaults
            to score for a corpus, unless `k` is given, and otherwise to neighbours.
        dataset: The vectors, if not the default.

    Returns:
        One row: `spearman`, `p`, `words`, `left_out`, `by`, `k`, `from` and `to`. Its `.more` lists the words.

    Raises:
        InputError: The grades cannot be read, or fewer than three of their words can be scored.
        NotFoundError: The dataset or a decade is unknown.
        LexgraphError: The decades have too few words, or `k` was given with another measure than neighbours.

    Example:
        >>> made_up = {"station": 0.9, "awe": 0.5, "house": 0.2, "water": 0.1}
        >>> lexicon.evaluate_change(made_up)["words"]
        [4]
    """
    from lexgraph.analysis.change import match_targets
    from lexgraph.analysis.significance import spearman
    from lexgraph.loaders.ratings import read_graded

    given = as_input(gold, encoding)
    grades, vectors = read_graded(given, column), snapshot.dataset("vectors", dataset)
    measure = _choose_measure(by, k, "score" if is_tested(vectors) else "neighbours", SCORED_MEASURES)
    span = two_decades(vectors, start, end)
    notes: list[str] = []
    k, rates = _changes(snapshot, vectors, span, measure, k, notes)
    matches = match_targets(grades, rates)
    left_out = [target for target in grades if target not in matches]
    lack = f"no vector of their own in both {_show_ends(vectors, span)} in {vectors.name}"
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
        f"Change {show_comparison(vectors, *span)} against {given.path.name if given.path else given}, "
        f"by {_show_measure(measure, k)}",
        ("spearman", "p", "words", "left_out", "by", "k", "from", "to"),
        [(rho, p, len(rows), left_out, measure, k, *span)],
        notes,
        more=[Answer("The words scored", ("target", "word", "grade", "change"), rows, max_rows=50)],
        shown=("spearman", "p", "words"),
    )


def _shuffled_twin(snapshot: Snapshot, vectors: Dataset) -> Dataset:
    """The second dataset, trained on shuffled sentences, that lexgraph 0.2 stored beside a corpus."""
    if vectors.control:
        raise LexgraphError(f"{vectors.name} is itself a control. Name its corpus with --dataset.")
    # A control was written after its corpus, so an earlier edition belongs to an earlier load.
    for twin in snapshot.catalogue.with_control(vectors.name)[1:]:
        if twin.edition > vectors.edition:
            return snapshot.dataset("vectors", twin.name)
    raise NotFoundError(
        f"{vectors.name} has no shuffled control. Only texts can be shuffled, so only `lexgraph load corpus` "
        "makes one. If this is a corpus, load it again, without --no-control; or name another with --dataset."
    )


def _spelling_in_both(snapshot: Snapshot, vectors: Dataset, word: str, span: Span) -> str:
    """The dataset's spelling of a word that both decades have."""
    usages = usages_of(snapshot, vectors, word)
    usage_in(usages, span[0], vectors)
    return usage_in(usages, span[1], vectors).word


def _changes(
    snapshot: Snapshot, vectors: Dataset, span: Span, measure: ScoredMeasure, k: int | None, notes: list[str]
) -> tuple[int | None, dict[str, float]]:
    """The k, if the measure has one, and each word's change."""
    if measure == "cosine" and is_tested(vectors):
        return None, {word: test.distance for word, test in tests_between(snapshot, vectors, *span).items()}
    if measure == "cosine":
        return None, _displacements(snapshot, vectors, span, notes)
    ranking = snapshot.ask(change, start=span[0], end=span[1], k=k, dataset=vectors.name)
    if measure == "score":
        return None, dict(zip(ranking["word"], ranking["score"], strict=True))
    chosen = choose_k(k, {decade: vectors.sizes[vectors.decades.index(decade)] for decade in span}, vectors.name)
    notes += note_on_k(k, chosen)
    return chosen, dict(zip(ranking["word"], ranking["rate"], strict=True))


def _shuffled_changes(snapshot: Snapshot, vectors: Dataset, span: Span, k: int | None) -> dict[str, float]:
    """Each word's change with the dates shuffled: by k neighbours, or else by cosine."""
    from lexgraph.analysis.knn import nearest
    from lexgraph.analysis.ranking import Turnover, shared_rows
    from lexgraph.model.spaces import unpack_directions

    if k is None:
        return {word: test.shuffled for word, test in tests_between(snapshot, vectors, *span).items()}
    packed = [shuffled_vectors(snapshot, vectors, decade) for decade in span]
    words = list(packed[0])
    shared = shared_rows(words, list(packed[1]))
    before, after = (
        nearest(unpack_directions(list(period.values())), k, of=rows).rows
        for period, rows in zip(packed, shared, strict=True)
    )
    return dict(zip((words[row] for row in shared[0]), Turnover(before, after, shared).rate.tolist(), strict=True))


def _displacements(snapshot: Snapshot, vectors: Dataset, span: Span, notes: list[str]) -> dict[str, float]:
    from lexgraph.analysis.alignment import displacement
    from lexgraph.queries.spaces import space_of

    earlier, later = (space_of(snapshot, vectors, decade) for decade in span)
    distances = displacement(earlier, later)
    check_alignable(len(distances), vectors.name)
    if len(distances) < 2 * (dimensions := earlier.vectors.shape[1]):
        notes.append(
            f"{vectors.name} has {len(distances):,} words to align {dimensions:,} dimensions on, so its distances "
            "are too low. Compare them only with each other."
        )
    return distances


def _choose_measure[Measure: str](by: str | None, k: int | None, usual: str, choices: tuple[Measure, ...]) -> Measure:
    """The measure that `by` names; else neighbours if `k` is given; else the usual one."""
    measure = choose("measure", by or (usual if k is None else "neighbours"), choices)
    if measure != "neighbours" and k is not None:
        raise LexgraphError(f"-k counts neighbours, which --by {measure} does not use. Leave out one of the two.")
    return measure


def _show_measure(measure: ScoredMeasure, k: int | None) -> str:
    return {"score": "score", "cosine": "cosine distance", "neighbours": f"{k} neighbours"}[measure]


def _show_ends(vectors: Dataset, span: Span) -> str:
    return " and ".join(period_label(vectors, decade) for decade in span)
