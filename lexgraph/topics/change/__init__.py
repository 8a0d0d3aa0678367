"""How far meanings changed: the question `change`, for named words, period by period, or for the whole lexicon."""

from collections.abc import Iterable

from lexgraph.analysis.change import USUAL_K, choose_k, words_needed
from lexgraph.analysis.noise import FEWEST_STEPS
from lexgraph.errors import LexgraphError
from lexgraph.model.changes import SIGNIFICANT, is_tested
from lexgraph.model.datasets import Dataset, NeighbourCriteria
from lexgraph.model.decades import period_label, period_noun, periods_to_compare, show_comparison, show_periods
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import competitors, count_competitors
from lexgraph.queries.words import each_known, listed
from lexgraph.topics.change.figure import ChangeSeries
from lexgraph.topics.change.rows import COLUMNS, SERIES_COLUMNS, ranking, series_rows, word_row

_SHOWN = ("word", "score", "turn", "q", "rate", "percentile", "coverage", "gained", "lost")
_SHOWN_OF_CORPUS = ("word", "score", "turn", "p", "q", "rate", "gained", "lost")
_MOST_WITH_SENTENCES = 10


def change(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str | None = None,
    series: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Measure how far words changed between two periods, whether that is more than noise, and when it happened.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
            With no word, the whole lexicon is ranked by `score`, those that changed significantly first.
        start: A year of the first period. It defaults to the dataset's first.
        end: A year of the last period. It defaults to the dataset's last.
        k: How many neighbours `rate` compares. It defaults to 100, or fewer in a small vocabulary.
        pos: Only neighbours of this part of speech, such as "noun", count towards `rate`.
        series: Compare each period with the one before it.
        dataset: The vectors, if not the default.

    Returns:
        A row for each `word`: `rate` (the Jaccard distance between its neighbours), `gained`, `lost`, `percentile`
        (among words of like frequency), `coverage`, `frequency_from`, `frequency_to`, `from`, `to`, `score`
        (`distance` less `noise`), `band` (the top of the noise), `turn`, and for a corpus `p` and `q`. For a corpus,
        `.more` has a typical sentence from each period. With `series`, a row for each step, which also has
        `cumulative`, `cumulative_distance`, `cumulative_noise` and `cumulative_band`, since the first period;
        `.plot()` draws them.

    Raises:
        NotFoundError: The dataset or a period is unknown, or none of the words has a vector in both periods.
        LexgraphError: The periods are the same or have too few words for `k`, or `series` has no word.

    Example:
        >>> (awe,) = lexicon.change("awe")
        >>> awe["score"] == awe["distance"] - awe["noise"]
        True
    """
    vectors, asked = snapshot.dataset("vectors", dataset), listed(words)
    tags, notes = competitors(vectors, USUAL_K if k is None else k, pos)
    first, last = two_decades(vectors, start, end)
    between = [decade for decade in vectors.decades if min(first, last) <= decade <= max(first, last)]
    enough = words_needed(k or USUAL_K)
    sizes = count_competitors(snapshot, vectors, between if series else (first, last), tags, enough)
    of_tags = f" ({', '.join(tags)})" if tags else ""
    measure = NeighbourCriteria(
        vectors, choose_k(k, {d: sizes[d] for d in (first, last)}, vectors.name + of_tags), tags
    )
    notes += note_on_k(k, measure.k)
    title = f"Change {show_comparison(vectors, first, last)}"
    title += "" if is_tested(vectors) else f", by {measure.k} neighbours{of_tags}"
    shown = _SHOWN_OF_CORPUS if is_tested(vectors) else _SHOWN
    if series and not asked:
        raise LexgraphError("--series follows the words that you name. Name one or more.")
    if not words:
        answer = Answer(title, COLUMNS, ranking(snapshot, measure, first, last), notes, shown=shown, max_rows=25)
        totals = dict(zip(vectors.decades, vectors.sizes, strict=True))
        both = f"both {period_noun(vectors)}s"
        notes.append(f"{len(answer):,} words are in {both}, of {totals[first]:,} and {totals[last]:,}.")
    elif series:
        span = sorted((d for d in between if sizes[d] >= words_needed(measure.k)), reverse=first > last)
        if thin := [decade for decade in between if decade not in span]:
            notes.append(f"Left out, with too few words for {measure.k} neighbours: {show_periods(vectors, thin)}.")
        each = each_known(asked, lambda word: series_rows(snapshot, measure, word, span, notes), notes)
        rows = [row for steps in each for row in steps]
        shown_in_series = ("word", "from", "to", "score", "p", "q", "rate", "cumulative", "gained", "lost")
        answer = ChangeSeries(title, SERIES_COLUMNS, rows, notes, shown=shown_in_series)
        notes += _notes_on_turns(vectors, answer)
    else:
        rows = each_known(asked, lambda word: word_row(snapshot, measure, word, first, last), notes)
        answer = Answer(title, COLUMNS, rows, notes, shown=shown)
        if vectors.texts and len(rows) <= _MOST_WITH_SENTENCES:
            answer.more += _sentences(snapshot, vectors, answer["word"], first, last)
    if is_tested(vectors):
        _explain_test(answer, measure, is_ranking=not words)
    else:
        notes += _notes_without_test(measure, len(between), is_ranking=not words, series=series)
    return answer


def two_decades(vectors: Dataset, start: int | None, end: int | None) -> tuple[int, int]:
    """The two periods between which change is measured, by default the first and the last."""
    first, last = periods_to_compare(vectors, start, end)
    if first == last:
        has = f"{vectors.name} has {show_periods(vectors, vectors.decades)}"
        raise LexgraphError(
            f"Change needs two {period_noun(vectors)}s, not {period_label(vectors, first)} twice. {has}."
        )
    return first, last


def note_on_k(asked: int | None, chosen: int) -> list[str]:
    """The note, if any, that a small vocabulary lowered the usual k."""
    if asked is not None or chosen == USUAL_K:
        return []
    return [f"There are too few words for the usual {USUAL_K} neighbours, so {chosen} are compared."]


def _sentences(snapshot: Snapshot, vectors: Dataset, words: list[str], first: int, last: int) -> list[Answer]:
    from lexgraph.topics.evidence import typical_use

    rows = [
        (word, use.year, use.text, f"{use.left}{use.word}{use.right}".strip())
        for word in words
        for decade, other in ((first, last), (last, first))
        if (use := typical_use(snapshot, vectors, word, decade, other))
    ]
    return [Answer("A typical use, before and after", ("word", "year", "text", "sentence"), rows)] if rows else []


def _notes_on_turns(vectors: Dataset, series: Answer) -> list[str]:
    turns = {word: turn for word, turn in zip(series["word"], series["turn"], strict=True) if turn is not None}
    return [f'"{word}" moved most decisively in {period_label(vectors, turn)}.' for word, turn in turns.items()]


def _explain_test(answer: Answer, measure: NeighbourCriteria, is_ranking: bool) -> None:
    """Say what the test found, before the table if that is nothing, and what its columns mean."""
    tested = [(word, q) for word, q in zip(answer["word"], answer["q"], strict=True) if q is not None]
    significant = [word for word, q in tested if q < SIGNIFICANT]
    if len(tested) < len(answer):
        answer.notes.append(
            "There is no p or q where a period has too few texts to shuffle. Its noise is then that between passages, "
            "which misses the differences between authors."
        )
    if is_ranking and tested and not significant:
        answer.opening = [
            f"No word's change is significant (q < {SIGNIFICANT}). This ranking may be nothing but noise."
        ]
    elif is_ranking and tested:
        answer.notes.append(
            f"{counted(len(significant), 'word')} changed significantly (q < {SIGNIFICANT}), listed first."
        )
    else:
        # In a series, a word with a turn changed over the whole span, though perhaps at no one step.
        moved = {*significant, *(row["word"] for row in answer if row["turn"] is not None)} if tested else set()
        if steady := [word for word in dict(tested) if word not in moved]:
            answer.notes.append(f"No significant change (q < {SIGNIFICANT}): {', '.join(steady)}.")
    answer.notes.append(
        "score: the cosine distance beyond the noise that shuffling the texts gives. A change of subject or style "
        f"counts too, so read the sentences. rate: the turnover of {measure.k} neighbours."
    )


def _notes_without_test(measure: NeighbourCriteria, decades: int, is_ranking: bool, series: bool) -> list[str]:
    vectors = measure.dataset
    peers = "words of like frequency" if vectors.has_frequencies else "the lexicon"
    own = f"of the word from one {period_noun(vectors)} to the next, or " if decades > FEWEST_STEPS else ""
    notes = [
        f"score: the rate beyond the median rate {own}of {peers}{' if higher' if own else ''}. "
        "There is no p or q without a corpus's texts."
    ]
    if measure.tags or (measure.k != USUAL_K and min(vectors.sizes) >= words_needed(USUAL_K)):
        notes.append(f"score uses the usual {USUAL_K} neighbours of any part of speech, whatever -k and --pos are.")
    if series:
        return notes
    if not vectors.has_frequencies:
        notes.append(f"{vectors.name} has no frequencies, so there is no percentile among words of like frequency.")
    elif not is_ranking and not measure.is_stored:
        notes.append("For this k or --pos, only the ranking of the whole lexicon gives percentiles.")
    else:
        notes.append("percentile: the share of words of like frequency that changed less.")
    return [*notes, "coverage: the share of the neighbours that have a vector in both decades."]
