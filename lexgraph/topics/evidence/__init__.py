"""A corpus's own sentences: the questions `concordance` and `collocates`, and a word's typical use."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import DecadeChoice, choose_periods, describe_periods, period_label, period_noun
from lexgraph.model.text import counted
from lexgraph.output.answer import ColumnRows
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.topics.evidence.display import PAGE, Collocates, Concordance

if TYPE_CHECKING:
    from lexgraph.model.spaces import Ints
    from lexgraph.topics.evidence.search import Hit, Search

MOST_COLLOCATES = 1_000
_MARGIN = 60
"""How many characters of context a concordance gives on each side at least, if the paragraph has them."""
_FEWEST_TYPICAL, _MOST_TYPICAL = 2, 10
"""For each period."""


class Use(NamedTuple):
    """A word in its context. `left + word + right` is the text as it is written."""

    year: int
    text: str
    left: str
    word: str
    right: str


def concordance(
    snapshot: Snapshot,
    word: str,
    decade: DecadeChoice = None,
    *,
    near: str | None = None,
    typical: bool = False,
    page: int | None = None,
    dataset: DatasetChoice = None,
) -> Concordance:
    """Find every use of a word in a corpus's texts, with its context, in order of time.

    Args:
        word: A word or a phrase, in any letter case. "station" is also found in "station's" and "railway-station".
            A hyphen must be there as typed; a space stands for any spaces and punctuation within a sentence.
        decade: Any year of a period, a list, or a range such as "1850-1900". It defaults to all.
        near: Only the uses that have this word within five words, in the same sentence.
        typical: Only the few sentences that best show the word's meaning in each period, as against the others.
        page: Only this page of 25 uses, from 1. It defaults to every use.
        dataset: The corpus, if not the default vectors.

    Returns:
        A row for each use: `year`, `text` (its title), `left`, `word` and `right`, which together are whole sentences
        as they are written. `.total` is the number of uses on all pages, and `.counts` has it for each period.

    Raises:
        NotFoundError: The dataset has no texts, or they lack the word, the period or the page.
        LexgraphError: `word` or `near` holds no word, or `decade` is invalid.

    Example:
        >>> texts = {1850: "A man of high station in life. " * 30, 1900: "The train left the Station late. " * 30}
        >>> _ = lexicon.load_corpus(texts, name="toy", dimensions=2)
        >>> uses = lexicon.concordance("station", near="train", page=1, dataset="toy")
        >>> uses.counts, len(uses), uses[0]["word"]
        ({1850: 0, 1900: 30}, 25, 'Station')
        >>> _ = lexicon.drop("toy")
    """
    import numpy as np

    from lexgraph.topics.evidence.search import Search

    corpus = _corpus(snapshot, dataset)
    decades = choose_periods(corpus, decade)
    search = Search(snapshot, corpus, word)
    other = None if near is None else Search(snapshot, corpus, near)
    uses = search.uses(decades, other)
    counts = {period: len(some) for period, some in uses.items()}
    subject = f"{search.phrase}{f' near {other.phrase}' if other else ''} {describe_periods(corpus, decades)}"
    notes = [_describe_counts(corpus, counts)]
    if len(search.words) > 1 and not search.is_hyphenated:
        notes.append("Any punctuation may stand between the words of a phrase, within a sentence.")
    if typical:
        hits = _typical(search, uses, notes)
        hits = hits[_page(page, len(hits), notes)]
    else:
        hits = search.hits(np.concatenate(list(uses.values()))[_page(page, sum(counts.values()), notes)])
    return Concordance(
        f"{'Typical uses' if typical else 'Uses'} of {subject}",
        Use._fields,
        _rows(hits, 0 if typical else _MARGIN),
        notes,
        max_rows=max(PAGE, len(hits)) if typical else PAGE,
        counts=counts,
        whole_sentences=typical,
    )


def collocates(
    snapshot: Snapshot,
    word: str,
    decade: DecadeChoice = None,
    *,
    k: int = 10,
    all: bool = False,
    dataset: DatasetChoice = None,
) -> Collocates:
    """Rank the words that occur near a word in a corpus's texts by logDice, in each period.

    Args:
        word: A word or a phrase, in any letter case.
        decade: Any year of a period, a list, or a range such as "1850-1900". It defaults to all.
        k: How many collocates in each period, up to 1,000.
        all: Keep names, the corpus's commonest words and the word itself.
        dataset: The corpus, if not the default vectors.

    Returns:
        A row for each period and collocate: `decade`, `word`, `count` and `log_dice`. `count` is how many uses have
        the collocate within five words in the same sentence, which are those that `concordance` gives with `near`.

    Raises:
        NotFoundError: The dataset has no texts, or they lack the word or the period.
        LexgraphError: `word` holds no word, or `k` or `decade` is invalid.

    Example:
        >>> texts = {1850: "A high station. A man in life. " * 30, 1900: "A railway station. A man in life. " * 30}
        >>> _ = lexicon.load_corpus(texts, name="toy", dimensions=2)
        >>> lexicon.collocates("station", k=1, dataset="toy")["word"]
        ['high', 'railway']
        >>> _ = lexicon.drop("toy")
    """
    from lexgraph.model.running_text import WINDOW
    from lexgraph.topics.evidence.collocation import FEWEST_USES, rank_collocates
    from lexgraph.topics.evidence.search import Search

    if not 1 <= k <= MOST_COLLOCATES:
        raise LexgraphError(f"k is the number of collocates, from 1 to {MOST_COLLOCATES:,}.")
    corpus = _corpus(snapshot, dataset)
    decades = choose_periods(corpus, decade)
    search = Search(snapshot, corpus, word)
    uses = search.uses(decades)
    rule = f"A collocate is within {WINDOW} words of {FEWEST_USES} or more uses, in the same sentence."
    return Collocates(
        f"Collocates of {search.phrase} {describe_periods(corpus, decades)}",
        ("decade", "word", "count", "log_dice"),
        rank_collocates(search, uses, k, everything=all),
        [
            _describe_counts(corpus, {period: len(some) for period, some in uses.items()}),
            rule if all else f"{rule} Names and most very common words are left out; --all keeps them.",
        ],
        shown=("word", "count", "log_dice"),
    )


def typical_use(snapshot: Snapshot, dataset: Dataset, word: str, decade: int, other: int) -> Use | None:
    """The sentence that best shows a word's meaning in one period as against another.

    It is None if the dataset has no texts, or the word has no vector in `decade`.
    """
    if not dataset.texts:
        return None
    from lexgraph.queries.texts import vectors_of
    from lexgraph.topics.evidence.search import Search
    from lexgraph.topics.evidence.typical import typical_hits

    vectors = vectors_of(snapshot, dataset, word)
    if decade not in vectors:
        return None
    search = Search(snapshot, dataset, word)
    hits = typical_hits(search, search.uses([decade])[decade], vectors, decade, [other], 1)
    return next((Use(*row) for row in _rows(hits, 0)), None)


def _corpus(snapshot: Snapshot, choice: DatasetChoice) -> Dataset:
    dataset = snapshot.dataset_if_any("vectors", choice)
    if dataset and dataset.texts:
        return dataset
    if others := [other.name for other in snapshot.catalogue.datasets if other.texts]:
        cure = f"Texts are stored with {', '.join(others)}: add --dataset {others[0]}."
    else:
        cure = "Load a corpus with its texts: `lexgraph load corpus PATH`."
    raise NotFoundError(f"{f'{dataset.name} has vectors, but' if dataset else 'The graph has'} no texts. {cure}")


def _describe_counts(corpus: Dataset, counts: Mapping[int, int]) -> str:
    total = counted(sum(counts.values()), "use")
    if len(counts) == 1 or not any(counts.values()):
        return f"{total}."
    each = "; ".join(f"{period_label(corpus, decade)}: {count:,}" for decade, count in counts.items())
    return f"{total}. By {period_noun(corpus)}, {each}."


def _page(page: int | None, total: int, notes: list[str]) -> slice:
    """The rows of a page, which a note then names."""
    if page is None:
        return slice(None)
    pages = max(1, -(-total // PAGE))
    if not 1 <= page <= pages:
        raise NotFoundError(f"There is no page {page}. There {'is 1 page' if pages == 1 else f'are {pages:,} pages'}.")
    if pages > 1:
        following = (
            f" --page {page + 1} gives the next, and --format csv alone gives every use." if page < pages else ""
        )
        notes.append(f"Page {page:,} of {pages:,}.{following}")
    return slice((page - 1) * PAGE, page * PAGE)


def _typical(search: Search, uses: Mapping[int, Ints], notes: list[str]) -> list[Hit]:
    from lexgraph.queries.texts import vectors_of
    from lexgraph.topics.evidence.typical import typical_hits

    corpus = search.dataset
    vectors = vectors_of(search.snapshot, corpus, search.phrase)
    lacking = [decade for decade in uses if decade not in vectors]
    if len(lacking) == len(uses):
        raise NotFoundError(
            f'"{search.phrase}" has no vector {describe_periods(corpus, lacking)}, by which to tell what is typical. '
            "Leave out --typical to see every use."
        )
    if lacking:
        notes.append(f'"{search.phrase}" has no vector {describe_periods(corpus, lacking)}, and so no typical use.')
    k = min(_MOST_TYPICAL, max(_FEWEST_TYPICAL, PAGE // len(uses)))
    return [
        hit
        for decade in uses
        if decade in vectors
        for hit in typical_hits(search, uses[decade], vectors, decade, [d for d in vectors if d != decade], k)
    ]


def _rows(hits: Sequence[Hit], margin: int) -> ColumnRows:
    """A context is cut out only when it is read, as those of a frequent word would hold the corpus many times over."""
    from lexgraph.analysis.keywords import context_end, context_start

    def left(row: int) -> str:
        passage, start, _ = hits[row]
        return passage.text[context_start(passage.text, start, margin) : start]

    def word(row: int) -> str:
        passage, start, end = hits[row]
        return passage.text[start:end]

    def right(row: int) -> str:
        passage, _, end = hits[row]
        return passage.text[end : context_end(passage.text, end, margin)]

    return ColumnRows(
        range(len(hits)), [lambda row: hits[row].passage.year, lambda row: hits[row].passage.title, left, word, right]
    )
