"""Loading a corpus: its periods, their vectors, the test of every word's change, and the texts."""

import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.change import USUAL_K, words_needed
from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import (
    CORPUS_TOP,
    ROUTES,
    SMALL_CORPUS_SETTINGS,
    Route,
    TrainingSettings,
    choose,
)
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import DecadeChoice, period_label, show_periods
from lexgraph.model.periods import parse_periods
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.progress import say
from lexgraph.topics.loading import _write, new_dataset

if TYPE_CHECKING:
    from lexgraph.analysis.corpus_change import Division
    from lexgraph.model.corpus import Corpus

_NAMES_SHOWN = 8


def load_corpus(
    graph: Graph,
    path: Given,
    *,
    periods: DecadeChoice = None,
    span: int | None = None,
    metadata: Given | None = None,
    name: str | None = None,
    cite: str | None = None,
    encoding: str = "utf-8",
    window: int | None = None,
    dimensions: int | None = None,
    min_count: int = TrainingSettings.min_count,
    vocabulary: int = TrainingSettings.vocabulary,
    seed: int = TrainingSettings.seed,
    keep_names: bool = False,
    by_line: bool = False,
    control: bool = True,
    top: int = CORPUS_TOP,
    force: bool = False,
    route: Route = "auto",
) -> Answer:
    """Load a dated corpus: vectors for each period, a test of every word's change, and the texts themselves.

    Args:
        path: A folder, zip or gzip of dated texts, or a table of year and text: a file, a frame, a list of
            (year, text), or a mapping from a year to its text or texts.
        periods: The periods, as "1770-1839,1890-1929". Other texts are left out. The default is decades, pooled
            where they have too little text.
        span: The length of every period in years, in place of `periods`.
        metadata: A table that gives each file's year and title.
        name: The dataset's name. It defaults to the path's. A load from the same source replaces it.
        cite: How to cite the corpus. Figures and pages carry it.
        encoding: The encoding of text files.
        window: How many words to each side are a word's context. It defaults to 4, or 10 for a small corpus.
        dimensions: The length of a vector. It defaults to 100, or 50 for a small corpus (under ten million words).
        min_count: How often a word must occur in a period to have a vector there.
        vocabulary: The most words to keep in a period, the commonest first.
        seed: Fixes the training and the shuffles.
        keep_names: Give names vectors too, so that they can be neighbours and be ranked.
        by_line: Take each line as a sentence, whatever its punctuation.
        control: Test each word's change by shuffling the texts. Without that there is no p or q.
        top: How many neighbours of each word to store as edges, from 0 to 100. Answers are exact for any.
        force: Load even if that destroys your edits, or a dataset of this name from another source.
        route: "bolt" writes through the driver, "bulk" rebuilds the store, and "auto" takes the quicker.

    Returns:
        One row, with the columns of `datasets`. Its `.more` counts each period's texts, running words and vectors.

    Raises:
        InputError: The corpus cannot be read, or is too small to compare two periods.
        LexgraphError: An option is invalid, or the load needs `force`.

    Example:
        >>> texts = {1890: "The judge drew a nice point of law. " * 30, 1990: "We had a nice day at sea. " * 30}
        >>> lexicon.load_corpus(texts, name="toy", dimensions=2).more[0]["running words"]
        [240, 210]
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.analysis.corpus_change import measure_corpus
    from lexgraph.loaders.corpus import read_documents
    from lexgraph.loaders.text_graph import lay_out_texts
    from lexgraph.loaders.to_graph import check_top, lay_out_spaces, one_after_another
    from lexgraph.loaders.tokens import tokenise_corpus
    from lexgraph.loaders.training import check_filled, divide, in_periods

    chosen: dict[str, Any] = {"window": window, "dimensions": dimensions}
    chosen = {setting: value for setting, value in chosen.items() if value is not None}
    settings = TrainingSettings(min_count=min_count, vocabulary=vocabulary, seed=seed, names=keep_names, **chosen)
    if periods is not None and span is not None:
        raise LexgraphError("--periods and --span each choose the periods. Leave out one of the two.")
    if span is not None and span < 1:
        raise LexgraphError(f"--span is {span:,}; it is the years in a period, so it must be 1 or more.")
    check_top(top)
    named, route = [] if periods is None else parse_periods(periods), choose("route", route, ROUTES)
    given, table = as_input(path, encoding), None if metadata is None else as_input(metadata, encoding)
    dataset = new_dataset(graph, "vectors", "corpus", given, name, force, cite=cite)
    skipped: Counter[int] = Counter()
    with TemporaryDirectory(prefix="lexgraph-") as folder:
        corpus = tokenise_corpus(in_periods(read_documents(given, table), named, skipped), Path(folder), by_line)
        check_filled(given, corpus, named, skipped)
        if corpus.is_small:
            chosen = SMALL_CORPUS_SETTINGS | chosen
            settings = replace(settings, **chosen)
        division = divide(given, corpus, named, span, settings)
        say("Training, and shuffling the texts..." if control else "Training...")
        dataset = dataset._replace(
            source=f"{dataset.source} ({settings}{', by line' if by_line else ''})",
            last_years=tuple(period.last for period in division.periods),
        )
        vectors = lay_out_spaces(measure_corpus(corpus, division, settings, control), dataset, top)
        incoming = one_after_another(vectors, lay_out_texts(corpus, division.periods, vectors.dataset))
        answer = _write(graph, incoming, force, route)
    answer.more.append(_periods_table(corpus, division, incoming.dataset))
    if skipped:
        answer.notes.append(f"Left out, as they lie outside --periods: {counted(skipped.total(), 'text')}.")
    elif not named:
        answer.notes += _note_on_periods(division, incoming.dataset, span)
    answer.notes += _notes_on_words(division, incoming.dataset, control)
    return answer


def _periods_table(corpus: Corpus, division: Division, dataset: Dataset) -> Answer:
    from lexgraph.analysis.periods import period_sizes, texts_by_period

    texts, sizes = texts_by_period(corpus.texts, division.periods), period_sizes(corpus.texts, division.periods)
    labels = [period_label(dataset, decade) for decade in dataset.decades]
    rows = list(zip(dataset.decades, labels, map(len, texts), sizes, dataset.sizes, strict=True))
    columns = ("decade", "period", "texts", "running words", "vectors")
    return Answer(f"Trained on {dataset.source}", columns, rows, shown=columns[1:])


def _note_on_periods(division: Division, dataset: Dataset, span: int | None) -> list[str]:
    unit = f"spans of {counted(span, 'year')}" if span else "decades"
    if not (pooled := [first for first, last in division.periods if last - first >= (span or 10)]):
        return [] if span else ["The periods are decades, as each has enough text. --periods or --span chooses others."]
    return [
        f"Pooled from {unit} that have too little text alone: {show_periods(dataset, pooled)}. "
        "--periods or --span chooses others."
    ]


def _notes_on_words(division: Division, dataset: Dataset, control: bool) -> list[str]:
    from lexgraph.analysis.periods import FEWEST_TEXTS

    notes = []
    if names := division.vocabulary.names:
        # The commonest are "I" and titles, which would be puzzling examples.
        shown = sorted(names, key=lambda name: len(name) < 5 or not name.isalpha())[:_NAMES_SHOWN]
        notes.append(
            f"{counted(len(names), 'word')} taken for names, such as {', '.join(shown)}, "
            "got no vector. --keep-names keeps them."
        )
    if small := [d for d, size in zip(dataset.decades, dataset.sizes, strict=True) if size < words_needed(USUAL_K)]:
        notes.append(
            f"Few words have vectors in {show_periods(dataset, small)}, so change there is measured by few "
            "neighbours, if at all. More text or a lower --min-count gives more."
        )
    few = [d for d, enough in zip(dataset.decades, division.has_texts_to_shuffle(), strict=True) if not enough]
    if control and few:
        notes.append(
            f"There are under {FEWEST_TEXTS} texts in {show_periods(dataset, few)}, too few to shuffle, so change "
            "there has no p or q. If a file holds many texts, give each its own file or row."
        )
    return [*notes, f"`lexgraph change --dataset {shlex.quote(dataset.name)}` ranks the words that changed."]
