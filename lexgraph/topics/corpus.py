"""A user's own corpus: `load_corpus` trains vectors on it; `control` and `evaluate_change` check the change found."""

import shlex
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.change import USUAL_K, check_alignable, choose_k, words_needed
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import CHANGE_MEASURES, STORED_NEIGHBOURS, ChangeMeasure, Route, TrainingSettings, choose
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


def load_corpus(
    graph: Graph,
    path: Given,
    *,
    name: str | None = None,
    encoding: str = "utf-8",
    window: int = TrainingSettings.window,
    dimensions: int = TrainingSettings.dimensions,
    min_count: int = TrainingSettings.min_count,
    vocabulary: int = TrainingSettings.vocabulary,
    seed: int = TrainingSettings.seed,
    by_line: bool = False,
    control: bool = True,
    top: int = STORED_NEIGHBOURS,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Train vectors on each decade of a dated corpus, and load them.

    Args:
        path: A folder of dated texts, or a table of year and text: a file, a frame, a list of (year, text), or a
            mapping from a year to its text or texts.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        encoding: The encoding of text files.
        window: How many words to each side are a word's context.
        dimensions: The length of a vector.
        min_count: How often a word must occur in a decade to have a vector there.
        vocabulary: The most words to keep in a decade, the commonest first.
        seed: Fixes the training and the shuffle.
        by_line: Take each line as a sentence, whatever its punctuation.
        control: Also deal the sentences to decades at random, and load that as NAME-shuffled.
        top: How many neighbours of each word to store as edges, from 0 to 100. Answers are exact for any.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`. Its `.more` counts each decade's running words and vectors.

    Raises:
        InputError: The corpus cannot be read, or is too small.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> texts = {1890: "The judge drew a nice point of law. " * 30, 1990: "We had a nice day at sea. " * 30}
        >>> lexicon.load_corpus(texts, name="toy", dimensions=2, control=False)["span"]
        ['1890–1990']
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.loaders.training import train_corpus

    settings = TrainingSettings(window, dimensions, min_count, vocabulary, seed)
    given = as_input(path, encoding)
    dataset = new_dataset(graph, "vectors", "corpus", given, name, force)
    described = f"{settings}, by line" if by_line else str(settings)
    dataset = dataset._replace(source=f"{dataset.source} ({described})")
    shuffled = dataset._replace(name=_control_name(dataset), source=f"{dataset.source}, shuffled in time", control=True)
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


def control(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    by: ChangeMeasure | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Compare each word's change with its change in the shuffled corpus (Dubossarsky et al. 2017).

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
            With no word, the whole lexicon is ranked by `excess`.
        start: The first decade. It defaults to the dataset's first.
        end: The last decade. It defaults to the dataset's last.
        k: How many neighbours to compare. It defaults to 100, or fewer in a small vocabulary.
        by: "cosine" or "neighbours". It defaults to cosine unless `k` is given, since a changed word has both its
            senses in the control, and its neighbours can flip from one to the other by chance.
        dataset: A corpus that `load_corpus` loaded with its control, if not the default vectors.

    Returns:
        A row for each `word`: `real`, `shuffled`, `excess` and `frequency`. Its `.more` sums up the whole lexicon.

    Raises:
        NotFoundError: The dataset has no control, or none of the words has a vector in both decades.
        LexgraphError: The decades have too few words, or `k` was given with cosine.

    Example:
        >>> texts = {1890: "The judge drew a nice point of law. " * 60, 1990: "We had a nice day at sea. " * 60}
        >>> _ = lexicon.load_corpus(texts, name="toy", dimensions=2, top=0)
        >>> lexicon.control("nice", k=2, dataset="toy")["word"]
        ['nice']
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.analysis.control import against_control, summarise
    from lexgraph.queries.spaces import vocabulary_of

    real, measure = snapshot.dataset("vectors", dataset), _choose_measure(by, k, "cosine")
    shuffled = _control_of(snapshot, real)
    span = two_decades(shuffled, *two_decades(real, start, end))
    notes: list[str] = []
    asked = each_known(listed(words), lambda word: _spelling_in_both(snapshot, real, word, span), notes)
    first = vocabulary_of(snapshot, real, span[0])
    k, (rates, noise) = _rates(snapshot, [real, shuffled], span, measure, k, notes)
    rows = against_control(rates, noise, dict(zip(first.words, first.frequencies, strict=True)))
    if not (summary := summarise(rows)):
        raise NotFoundError(f"No word has a vector in {_show_ends(span)} in both corpora.")
    notes.append("shuffled: the change that is measured when dates mean nothing. excess: real less shuffled.")
    if lacking := len(rows) - summary.words:
        notes.append(f"{lacking:,} words lack a vector in the control, so have no excess and come last.")
    by_word = {row.word: row for row in rows}
    return Answer(
        f"Change {show_span(*span)} against shuffled time, by {_show_measure(k)}",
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
    by: ChangeMeasure | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Correlate measured change with graded change, as in SemEval-2020 Task 1.

    Args:
        gold: The grades: a file, a frame, or a mapping from word to score.
        column: The column of scores, if there are several.
        encoding: The encoding of the file.
        start: The first decade. It defaults to the dataset's first.
        end: The last decade. It defaults to the dataset's last.
        k: How many neighbours to compare. It defaults to 100, or fewer in a small vocabulary.
        by: "neighbours", the default, or "cosine" for cosine distance after alignment.
        dataset: The vectors, if not the default.

    Returns:
        One row: `spearman`, `p`, `words`, `left_out`, `by`, `k`, `from` and `to`. Its `.more` lists the words.

    Raises:
        InputError: The grades cannot be read, or fewer than three of their words can be scored.
        NotFoundError: The dataset or a decade is unknown.
        LexgraphError: The decades have too few words, or `k` was given with cosine.

    Example:
        >>> made_up = {"gay": 0.9, "awe": 0.5, "house": 0.2, "water": 0.1}
        >>> lexicon.evaluate_change(made_up)["words"]
        [4]
    """
    from lexgraph.analysis.change import match_targets
    from lexgraph.analysis.significance import spearman
    from lexgraph.loaders.ratings import read_graded

    given, measure = as_input(gold, encoding), _choose_measure(by, k, "neighbours")
    grades, vectors = read_graded(given, column), snapshot.dataset("vectors", dataset)
    span = two_decades(vectors, start, end)
    notes: list[str] = []
    k, (rates,) = _rates(snapshot, [vectors], span, measure, k, notes)
    matches = match_targets(grades, rates)
    left_out = [target for target in grades if target not in matches]
    lack = f"no vector of their own in both {_show_ends(span)} in {vectors.name}"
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
        f"Change {show_span(*span)} against {given.path.name if given.path else given}, by {_show_measure(k)}",
        ("spearman", "p", "words", "left_out", "by", "k", "from", "to"),
        [(rho, p, len(rows), left_out, measure, k, *span)],
        notes,
        more=[Answer("The words scored", ("target", "word", "grade", "change"), rows, max_rows=50)],
        shown=("spearman", "p", "words"),
    )


def _control_name(dataset: Dataset) -> str:
    return f"{dataset.name}-shuffled"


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


def _control_of(snapshot: Snapshot, real: Dataset) -> Dataset:
    if real.control:
        raise LexgraphError(f"{real.name} is itself a control. Name its corpus with --dataset.")
    shuffled = snapshot.catalogue.named(_control_name(real))
    # A control is written after its corpus, so an earlier edition belongs to an earlier load.
    if not (shuffled and shuffled.control and shuffled.edition > real.edition):
        raise NotFoundError(
            f"{real.name} has no shuffled control. Only texts can be shuffled, so only `lexgraph load corpus` "
            "makes one, unless given --no-control. To check a corpus that has one, name it with --dataset."
        )
    return snapshot.dataset("vectors", shuffled.name)


def _spelling_in_both(snapshot: Snapshot, vectors: Dataset, word: str, span: Span) -> str:
    """The dataset's spelling of a word that both decades have."""
    usages = usages_of(snapshot, vectors, word)
    usage_in(usages, span[0], vectors)
    return usage_in(usages, span[1], vectors).word


def _rates(
    snapshot: Snapshot, datasets: list[Dataset], span: Span, measure: ChangeMeasure, k: int | None, notes: list[str]
) -> tuple[int | None, list[dict[str, float]]]:
    """The k that suits every dataset (None for cosine), and each dataset's rate of change by word."""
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


def _choose_measure(by: ChangeMeasure | None, k: int | None, usual: ChangeMeasure) -> ChangeMeasure:
    """The measure that `by` names; else neighbours if `k` is given; else the usual one."""
    measure = choose("measure", by or (usual if k is None else "neighbours"), CHANGE_MEASURES)
    if measure == "cosine" and k is not None:
        raise LexgraphError("-k counts neighbours, which --by cosine does not use. Leave out one of the two.")
    return measure


def _show_measure(k: int | None) -> str:
    return f"{k} neighbours" if k else "cosine distance after alignment"


def _show_ends(span: Span) -> str:
    return " and ".join(map(show_year, span))
