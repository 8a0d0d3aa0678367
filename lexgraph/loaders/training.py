"""From a corpus's documents to its periods: choosing them, and refusing a corpus that supports no comparison."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lexgraph.analysis.corpus_change import Division
from lexgraph.analysis.periods import default_periods, period_sizes, pool_one, samples_of, spans_of, texts_by_period
from lexgraph.analysis.vocabulary import choose_vocabulary
from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import Corpus, Document
from lexgraph.model.periods import MOST_PERIODS, Period
from lexgraph.model.text import counted


def in_periods(documents: Iterable[Document], periods: Sequence[Period], skipped: Counter[int]) -> Iterator[Document]:
    """The documents that lie in one of the periods, or all if none is given. `skipped` counts the others by year."""
    for document in documents:
        if not periods or any(first <= document.year <= last for first, last in periods):
            yield document
        else:
            skipped[document.year] += 1


def check_filled(given: Input, corpus: Corpus, periods: Sequence[Period], skipped: Counter[int]) -> None:
    """Refuse a corpus with no words, or with none in a period that the user named."""
    years = {*skipped, *(text.year for text in corpus.texts)}
    if not years:
        raise InputError(given, "holds no words")
    for period, held in zip(periods, texts_by_period(corpus.texts, periods) if periods else (), strict=True):
        if not held:
            dated = Period(min(years), max(years))
            raise InputError(given, f"has no text from {period}; its texts are from {dated}. Choose other --periods.")


def divide(
    given: Input, corpus: Corpus, named: Sequence[Period], span: int | None, settings: TrainingSettings
) -> Division:
    """Divide a corpus into the named periods, or spans of years, or else the default ones.

    A period that is too thin for vectors joins a neighbour, unless the user named it.
    """
    periods = list(named) or (spans_of(corpus.texts, span) if span else default_periods(corpus.texts))
    if len(periods) < 2:
        years = Period(min(text.year for text in corpus.texts), max(text.year for text in corpus.texts))
        mend = "Add texts from another time." if years.first == years.last else "Give --periods or a shorter --span."
        raise InputError(given, f"has texts only from {years}, which is one period, and change needs two. {mend}")
    if len(periods) > MOST_PERIODS:
        raise InputError(
            given, f"would have {len(periods):,} periods, and the limit is {MOST_PERIODS}. Give a longer --span."
        )
    while True:
        samples, sizes = samples_of(corpus.texts, periods), period_sizes(corpus.texts, periods)
        vocabulary = choose_vocabulary(corpus, samples, settings)
        if not any(thin := vocabulary.is_thin(sizes, settings)):
            break
        if named or len(periods) == 2:
            place = thin.index(True)
            words = counted(int(vocabulary.present[:, place].sum()), "word")
            raise InputError(
                given,
                f"has too little text in {periods[place]} for a comparison: {counted(sizes[place], 'running word')}, "
                f"which give vectors to {words}. Add text{', widen --periods' if named else ''}, or lower --min-count.",
            )
        periods = pool_one(periods, thin)
    if not (vocabulary.present.sum(axis=1) > 1).any():
        raise InputError(
            given,
            "has no word that is common in two periods, so nothing can be compared. Add text, or lower --min-count.",
        )
    if not named and periods[-1].last - periods[-1].first >= (span or 10):
        # A pooled period does not claim years that are still to come.
        periods[-1] = periods[-1]._replace(last=max(text.year for text in corpus.texts))
    return Division(periods, samples, vocabulary)
