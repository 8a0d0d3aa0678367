"""A user's own corpus: training vectors on it, and checking its change against shuffled dates or people's grades."""

import shlex
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.change import USUAL_K, check_alignable, choose_k, words_needed
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import MEASURES, STORED_NEIGHBOURS, Measure, Route, Training, choose
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.decades import show_decades, show_span
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import usage_in, usages_of
from lexgraph.queries.words import each_known, listed
from lexgraph.topics.change import change, note_on_k, two_decades
from lexgraph.topics.loading import new_dataset, write_spaces

if TYPE_CHECKING:
    from lexgraph.loaders.training import TrainedCorpus


Span = tuple[int, int]


def control_name(dataset: Dataset) -> str:
    return f"{dataset.name}-shuffled"


def load_corpus(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    encoding: str = "utf-8",
    window: int = Training.window,
    dimensions: int = Training.dimensions,
    min_count: int = Training.min_count,
    vocabulary: int = Training.vocabulary,
    seed: int = Training.seed,
    by_line: bool = False,
    control: bool = True,
    top: int = STORED_NEIGHBOURS,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Train and load vectors for each decade of a folder of dated texts, or a table of year and text.

    The table may be a file, a frame, a list of (year, text), or a mapping from a year to its text or texts.
    With `control`, the same sentences are also dealt to decades at random and loaded as NAME-shuffled.
    """
    from lexgraph.loaders.training import train_corpus

    settings = Training(window, dimensions, min_count, vocabulary, seed)
    given = as_input(path, encoding)
    dataset = new_dataset(graph, "vectors", "corpus", given, name, force)
    described = f"{settings}, by line" if by_line else str(settings)
    dataset = dataset._replace(source=f"{dataset.source} ({described})")
    shuffled = dataset._replace(name=control_name(dataset), source=f"{dataset.source}, shuffled in time", control=True)
    held = read_catalogue(graph).named(shuffled.name)
    if control and held and not held.control:
        mend = "Choose another --name, or add --no-control."
        raise LexgraphError(f'The control would replace "{held.name}", which is no control. {mend}')
    corpus = train_corpus(given, settings, by_line, control)
    answer = write_spaces(graph, corpus.spaces, dataset, top, force, route)
    _report_training(answer, corpus, dataset)
    if corpus.shuffled:
        # Rankings read the usages' own lists, so the control needs no edges.
        write_spaces(graph, corpus.shuffled, shuffled, 0, force, route)
        command = f"lexgraph control --dataset {shlex.quote(dataset.name)}"
        answer.notes.append(f"{shuffled.name} is its control: `{command}` shows how much change is noise.")
    return answer


def _report_training(answer: Answer, corpus: "TrainedCorpus", dataset: Dataset) -> None:
    vectors = {space.decade: len(space.words) for space in corpus.spaces}
    rows = [(decade, size, vectors.get(decade, 0)) for decade, size in corpus.sizes.items()]
    answer.more.append(Answer(f"Trained on {dataset.source}", ("decade", "running words", "vectors"), rows))
    if thin := [decade for decade in corpus.sizes if decade not in vectors]:
        answer.notes.append(f"Left out, with too little text for this --min-count: {show_decades(thin)}.")
    if small := [decade for decade, size in vectors.items() if size < words_needed(USUAL_K)]:
        answer.notes.append(
            f"Few words have vectors in {show_decades(small)}, so change there is measured by few neighbours, "
            "if at all. More text or a lower --min-count gives more."
        )


def control(
    snapshot: Snapshot,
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
    from lexgraph.analysis.change import against_control, summarise
    from lexgraph.queries.spaces import vocabulary_of

    real, measure = snapshot.dataset("vectors", dataset), _measure(by, k, "cosine")
    shuffled = _control_of(snapshot, real)
    span = two_decades(shuffled, *two_decades(real, start, end))
    notes: list[str] = []
    asked = each_known(listed(words), lambda word: _in_both(snapshot, real, word, span), notes)
    first = vocabulary_of(snapshot, real, span[0])
    k, (rates, noise) = _measured(snapshot, [real, shuffled], span, measure, k, notes)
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
    by: Measure | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Spearman's ρ between measured change and a graded list in the layout of SemEval-2020 Task 1.

    `gold` is a file, a frame, or a mapping from word to score. `column` names the scores among several columns.
    """
    from lexgraph.analysis.change import match_targets
    from lexgraph.analysis.significance import spearman
    from lexgraph.loaders.ratings import read_graded

    given, measure = as_input(gold, encoding), _measure(by, k, "neighbours")
    grades, vectors = read_graded(given, column), snapshot.dataset("vectors", dataset)
    span = two_decades(vectors, start, end)
    notes: list[str] = []
    k, (rates,) = _measured(snapshot, [vectors], span, measure, k, notes)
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
        more=[Answer("The words scored", ("target", "word", "grade", "change"), rows, max_rows=50)],
        shown=("spearman", "p", "words"),
    )


def _control_of(snapshot: Snapshot, real: Dataset) -> Dataset:
    if real.control:
        raise LexgraphError(f"{real.name} is itself a control. Name its corpus with --dataset.")
    shuffled = snapshot.catalogue.named(control_name(real))
    # A control is written after its corpus, so an earlier edition belongs to an earlier load.
    if not (shuffled and shuffled.control and shuffled.edition > real.edition):
        raise NotFoundError(
            f"{real.name} has no shuffled control. Only texts can be shuffled, so only `lexgraph load corpus` "
            "makes one, unless given --no-control. To check a corpus that has one, name it with --dataset."
        )
    return snapshot.dataset("vectors", shuffled.name)


def _in_both(snapshot: Snapshot, vectors: Dataset, word: str, span: Span) -> str:
    """The dataset's spelling of a word that both decades have."""
    usages = usages_of(snapshot, vectors, word)
    usage_in(usages, span[0], vectors)
    return usage_in(usages, span[1], vectors).word


def _measured(
    snapshot: Snapshot, datasets: list[Dataset], span: Span, measure: Measure, k: int | None, notes: list[str]
) -> tuple[int | None, list[dict[str, float]]]:
    """The k that suits all the datasets, None for cosine, and in each the change of the words of both decades."""
    if measure == "cosine":
        return None, [_displacements(snapshot, vectors, span, notes) for vectors in datasets]
    chosen = min(
        choose_k(k, {decade: vectors.sizes[vectors.decades.index(decade)] for decade in span}, vectors.name)
        for vectors in datasets
    )
    notes += note_on_k(k, chosen)
    rankings = (
        snapshot.ask(change, start=span[0], end=span[1], k=chosen, dataset=vectors.name) for vectors in datasets
    )
    return chosen, [dict(zip(ranking["word"], ranking["rate"], strict=True)) for ranking in rankings]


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
