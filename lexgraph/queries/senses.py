"""Senses, of one word or of all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from lexgraph.errors import NotFoundError
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense, UndatedSense, caveats
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.words import folded, spelling

SENSE = """[s.word, s.name, s.form, coalesce(s.code, ''), s.date, s.first, s.last, s.row,
  s.etymology, s.pos, s.first_by, s.quoted, s.quotation]"""
"""Cypher for the fields of a `Sense`, from the node s."""

_OF_WORD = f"""
MATCH (d:Dataset {{name: $dataset}})
MATCH (w:Word {{folded: $word}})-[:HAS_SENSE]->(s:Sense)
USING INDEX w:Word(folded)
WHERE s.edition = d.edition
RETURN collect({SENSE}) AS senses"""

_OF_WORDS = f"""
MATCH (d:Dataset {{name: $dataset}})
UNWIND $words AS word
MATCH (w:Word {{folded: word}})
USING INDEX w:Word(folded)
RETURN COLLECT {{
  MATCH (w)-[:HAS_SENSE]->(s) WHERE s.edition = d.edition AND s.first IS NOT NULL
  RETURN {SENSE}
}} AS senses"""

_HEADINGS = """
MATCH (d:Dataset {name: $dataset})
MATCH (c:Concept {edition: d.edition}) WHERE c.heading IS NOT NULL
RETURN collect([c.code, c.heading]) AS headings"""


def entry_of(snapshot: Snapshot, dataset: Dataset, word: str) -> tuple[list[Sense], list[UndatedSense]]:
    """A word's dated and undated senses, in row order. Letter case is forgiven; an unknown word is a NotFoundError."""
    variants = by_word(snapshot.read(_OF_WORD, dataset=dataset.name, word=folded(word))[0][0])
    found = variants[spelling(snapshot, dataset, word, variants)]
    dated = [sense for sense in found if sense.first is not None]
    undated = [UndatedSense(s.word, s.name, s.date or "", s.row, s.etymology, s.pos) for s in found if s.first is None]
    snapshot.caveats += caveats([dated]) if dated else []
    return dated, undated


def senses_of(snapshot: Snapshot, dataset: Dataset, word: str) -> list[Sense]:
    """A word's dated senses. It is a NotFoundError if there are none."""
    dated, undated = entry_of(snapshot, dataset, word)
    if not dated:
        word = undated[0].word
        raise NotFoundError(f'No sense of "{word}" has a date in {dataset.name}. `lexgraph senses` lists them.')
    if undated:
        count, word = len(dated) + len(undated), dated[0].word
        snapshot.caveats.append(f'Left out for want of a date: {len(undated):,} of {count:,} senses of "{word}".')
    return dated


def senses_by_word(snapshot: Snapshot, dataset: Dataset, words: Iterable[str]) -> dict[str, list[Sense]]:
    """The dated senses of the words that match the given ones in any letter case, alphabetically."""
    records = snapshot.read(_OF_WORDS, dataset=dataset.name, words=sorted(set(map(folded, words))))
    found = by_word(row for (rows,) in records for row in rows)
    snapshot.caveats += caveats(found.values())
    return found


def headings(snapshot: Snapshot, dataset: Dataset) -> dict[str, str]:
    """The heading of each concept that has one, by code."""
    return dict(snapshot.read(_HEADINGS, dataset=dataset.name)[0][0])


def by_word(rows: Iterable[Sequence[Any]]) -> dict[str, list[Sense]]:
    """Senses by word, alphabetically, from rows of `SENSE`."""
    senses = defaultdict(list)
    for sense in map(Sense._make, rows):
        senses[sense.word].append(sense)
    return {word: sorted(senses[word], key=attrgetter("row")) for word in sorted(senses)}


_OF_CODES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $codes AS code
MATCH (c:Concept {code: code})
USING INDEX c:Concept(code)
WHERE c.edition = d.edition AND c.heading IS NOT NULL
RETURN collect([c.code, c.heading]) AS headings"""


def headings_of(snapshot: Snapshot, dataset: Dataset, codes: Iterable[str]) -> dict[str, str]:
    return dict(snapshot.read(_OF_CODES, dataset=dataset.name, codes=list(codes))[0][0])
