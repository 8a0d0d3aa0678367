"""From what a user typed to a word of a dataset."""

import shlex
import unicodedata
from collections.abc import Callable, Collection, Iterable

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.datasets import Dataset
from lexgraph.queries.headwords import headwords
from lexgraph.queries.snapshot import Snapshot

# A slip seldom changes both ends of a word, or its length by much.
_ALIKE = """
MATCH (d:Dataset {name: $dataset})
MATCH (w:Word)
WHERE w.folded >= '' AND abs(size(w.folded) - size($word)) <= 2
  AND (w.folded STARTS WITH left($word, 1) OR w.folded ENDS WITH right($word, 2))
  AND EXISTS { (w)-[:HAS_SENSE|USED_AS]->(n) WHERE n.edition = d.edition }
RETURN collect(w.name)"""

_EDITIONS = """
MATCH (w:Word {folded: $word})-[:HAS_SENSE|USED_AS]->(n)
RETURN collect(DISTINCT n.edition) AS editions"""


def composed(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(word.split()))


def folded(word: str) -> str:
    return composed(word).casefold()


def spelling(snapshot: Snapshot, dataset: Dataset, typed: str, variants: Collection[str]) -> str:
    """Choose among a dataset's words that differ from the typed one at most in letter case."""
    word = composed(typed)
    if word in variants:
        return word
    if len(variants) == 1:
        return next(iter(variants))
    if variants:
        raise NotFoundError(f'{dataset.name} has no "{word}", but has {_quoted(sorted(variants))}. Name one of them.')
    message = f'"{word}" has no {"senses" if dataset.kind == "senses" else "vector"} in {dataset.name}.'
    if near := near_spellings(snapshot, dataset, word):
        message += f" Did you mean {_quoted(near)}?"
    if others := [other.name for other in datasets_with(snapshot, word) if other.kind == dataset.kind]:
        message += f" It is in {', '.join(others)}: add --dataset {others[0]}."
    if dataset.is_starter:
        message += f" {_beyond_the_starter(snapshot, dataset, word)}"
    raise NotFoundError(message)


def near_spellings(snapshot: Snapshot, dataset: Dataset, word: str) -> list[str]:
    """The few words that the fewest slips would turn into this one."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    alike = sorted(snapshot.read(_ALIKE, dataset=dataset.name, word=folded(word))[0][0])
    most = 1 if len(word) < 4 else 2
    near = process.extract(word, alike, scorer=OSA.distance, processor=str.casefold, score_cutoff=most, limit=5)
    return [name for name, slips, _ in near if slips == near[0][1]]


def datasets_with(snapshot: Snapshot, word: str) -> list[Dataset]:
    """The datasets of senses and of vectors that have a word, in any letter case."""
    editions = snapshot.read(_EDITIONS, word=folded(word))[0][0]
    return sorted(dataset for dataset in snapshot.catalogue.datasets if dataset.edition in editions)


def _beyond_the_starter(snapshot: Snapshot, starter: Dataset, word: str) -> str:
    if starter.kind != "senses":
        return f"The starter has only {starter.words:,} words. `lexgraph fetch` and `lexgraph load corpus` bring more."
    return (
        f"The starter has only these words: {', '.join(headwords(snapshot.graph, starter))}. For real senses, run "
        f"`lexgraph fetch wiktionary {shlex.quote(word)}`, or `lexgraph fetch hte-sheets` for 500 words of the "
        "Historical Thesaurus."
    )


def _quoted(words: list[str]) -> str:
    return " or ".join(f'"{word}"' for word in words)


def listed(words: Iterable[str | Iterable[str]]) -> list[str]:
    """Words given one by one or in lists, each once."""
    return list(dict.fromkeys(word for item in words for word in ([item] if isinstance(item, str) else item)))


def each_known[T](words: Iterable[str], look_up: Callable[[str], T], notes: list[str]) -> list[T]:
    """What `look_up` finds for each word. An unknown word is named in the notes, unless none is known."""
    found, failures = [], []
    for word in words:
        try:
            found.append(look_up(word))
        except NotFoundError as error:
            failures.append(str(error))
    if failures and not found:
        raise NotFoundError("\n".join(dict.fromkeys(failures)))
    notes += [f"Left out: {failure}" for failure in failures]
    return found


def words_or_all(words: Iterable[str | Iterable[str]], all: bool) -> list[str]:
    """The words named, which are none where all are wanted."""
    asked = listed(words)
    if bool(asked) == all:
        raise LexgraphError("Name one or more words, or give --all.")
    return asked
