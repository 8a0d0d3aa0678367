"""A corpus: its texts as they are read, and as numbered words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lexgraph.model.spaces import Ints

END = -1
"""The number that closes each sentence. No context reaches across it."""
SMALL_CORPUS = 10_000_000


class Document(NamedTuple):
    """One file or one row of a corpus, as plain text."""

    title: str
    year: int
    blocks: Iterable[str]
    """Read lazily, and once. A block may end in the middle of a word."""
    source: object
    row: int | None = None
    """`source` and `row` are where an error says that it is."""


class Text(NamedTuple):
    title: str
    year: int
    size: int
    """Its running words."""


class Passages(NamedTuple):
    """A text as it is written, in runs of whole sentences, each on one line."""

    written: Sequence[str]
    sizes: Ints
    """How many of the text's numbers, END among them, each passage has."""


class Passage(NamedTuple):
    """A stored run of whole sentences. Its words have the positions from `start` up to `stop`."""

    start: int
    stop: int
    year: int
    title: str
    text: str


@dataclass(frozen=True)
class Corpus:
    """Texts as numbers of words. The numbers are kept on disk, so memory does not grow with the text."""

    texts: Sequence[Text]
    words: Sequence[str]
    """Each number's word, in lower case."""
    counts: Ints
    """How often each word occurs."""
    capitalised: Ints
    """How often each word has a capital where no sentence starts."""
    uncapitalised: Ints
    """How often each word has no capital."""
    numbers: Callable[[int], Ints]
    """The numbers of the words of one of `texts`, with END after each sentence."""
    passages: Callable[[int], Passages]
    """The passages of one of `texts`."""
    characters: int
    """The size of all passages, in bytes of UTF-8."""

    @property
    def is_small(self) -> bool:
        """Whether it has too few words for the usual method, and so needs more guards against noise."""
        return bool(self.counts.sum() < SMALL_CORPUS)
