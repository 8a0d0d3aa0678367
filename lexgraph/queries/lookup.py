"""Quick look-ups for the explorer: words and concepts as they are typed, and a word's synonyms."""

from collections.abc import Sequence

from lexgraph.model.datasets import Dataset
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.words import composed, folded

_WORDS = """
MATCH (d:Dataset) WHERE d.name IN $datasets
WITH collect(d.edition) AS editions
MATCH (w:Word) USING INDEX w:Word(folded)
WHERE w.folded STARTS WITH $text AND EXISTS { (w)-[:HAS_SENSE|USED_AS]->(n) WHERE n.edition IN editions }
RETURN w.name ORDER BY w.folded LIMIT $most"""

_CONCEPTS = """
MATCH (d:Dataset {name: $dataset})
MATCH (c:Concept {edition: d.edition}) WHERE toLower(c.heading) STARTS WITH $text
RETURN c.code, c.heading ORDER BY c.code CONTAINS '|', size(c.heading), c.code LIMIT $most"""

_MANY_SENSED = """
MATCH (d:Dataset {name: $dataset})
MATCH (s:Sense {edition: d.edition}) WHERE s.first IS NOT NULL
WITH s LIMIT 20000
RETURN s.word, count(*) AS senses ORDER BY senses DESC, s.word LIMIT 24"""

_SYNONYMS = """
MATCH (d:Dataset {name: $dataset})
MATCH (:Word {name: $word})-[:HAS_SENSE]->(s:Sense)-[:MEANS]->(c:Concept) WHERE s.edition = d.edition
MATCH (c)<-[:MEANS]-(other:Sense) WHERE other.word <> $word AND other.edition = d.edition
WITH c, other ORDER BY other.first, other.word
RETURN c.code, collect(DISTINCT other.word) AS synonyms"""


def words_starting(snapshot: Snapshot, datasets: Sequence[Dataset], text: str, most: int) -> list[str]:
    names = [dataset.name for dataset in datasets]
    return [word for (word,) in snapshot.read(_WORDS, datasets=names, text=folded(text), most=most)]


def concepts_starting(snapshot: Snapshot, dataset: Dataset, text: str, most: int) -> list[tuple[str, str]]:
    """Codes and headings: main categories first, and then the shortest."""
    return list(map(tuple, snapshot.read(_CONCEPTS, dataset=dataset.name, text=composed(text).lower(), most=most)))


def many_sensed(snapshot: Snapshot, dataset: Dataset) -> list[str]:
    """Some words that have many dated senses, alphabetically."""
    return sorted(word for word, _ in snapshot.read(_MANY_SENSED, dataset=dataset.name))


def synonyms_of(snapshot: Snapshot, dataset: Dataset, word: str) -> dict[str, list[str]]:
    """The other words for each of a word's concepts, oldest first."""
    return dict(snapshot.read(_SYNONYMS, dataset=dataset.name, word=word))
