"""Queries that join senses to vectors. The server computes the cosines, so no vector is transferred."""

from collections.abc import Iterable

from lexgraph.analysis.drift import Synonym
from lexgraph.model.datasets import Dataset
from lexgraph.queries.snapshot import Snapshot

_SYNONYMS = """
MATCH (d:Dataset {name: $senses}), (v:Dataset {name: $vectors})
UNWIND $codes AS code
MATCH (c:Concept {code: code}) USING INDEX c:Concept(code)
WHERE c.edition = d.edition
MATCH (c)<-[:MEANS]-(s:Sense)<-[:HAS_SENSE]-(w:Word)
WITH d, v, w, collect([c.code, s.form]) AS meanings
WHERE EXISTS { (w)-[:USED_AS]->(u) WHERE u.edition = v.edition }
WITH w, meanings, COUNT { (w)-[:HAS_SENSE]->(other) WHERE other.edition = d.edition } AS senses
UNWIND meanings AS meaning
RETURN collect([meaning[0], w.name, meaning[1], senses]) AS synonyms"""

# vector.similarity.cosine gives (1 + cos) / 2.
_COSINES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $decades AS decade
MATCH (u:Usage {name: $word, decade: decade, edition: d.edition})
USING INDEX u:Usage(name, decade)
WITH decade, u.vector AS vector, d.edition AS edition
RETURN decade, COLLECT {
  UNWIND $anchors AS anchor
  MATCH (a:Usage {name: anchor, decade: decade, edition: edition})
  USING INDEX a:Usage(name, decade)
  RETURN [anchor, 2 * vector.similarity.cosine(vector, a.vector) - 1]
} AS cosines"""

_IN_BOTH = """
MATCH (d:Dataset {name: $senses}), (v:Dataset {name: $vectors})
MATCH (w:Word)
WHERE EXISTS { (w)-[:HAS_SENSE]->(s) WHERE s.edition = d.edition }
  AND EXISTS { (w)-[:USED_AS]->(u) WHERE u.edition = v.edition }
RETURN collect(w.name) AS words"""

_NEAREST = """
MATCH (d:Dataset {name: $dataset})
MATCH (:Word {name: $word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition
RETURN u.decade, u.nearest ORDER BY u.decade"""


def synonyms_of(snapshot: Snapshot, senses: Dataset, vectors: Dataset, codes: Iterable[str]) -> list[Synonym]:
    """The words of some concepts that have a vector in any decade."""
    found = snapshot.read(_SYNONYMS, senses=senses.name, vectors=vectors.name, codes=sorted(set(codes)))
    return [Synonym(*row) for row in found[0][0]]


def anchor_cosines(
    snapshot: Snapshot, dataset: Dataset, word: str, decades: Iterable[int], anchors: Iterable[str]
) -> dict[str, dict[int, float]]:
    """A word's cosine with each anchor, in each decade in which both have a vector."""
    asked = {"word": word, "decades": list(decades), "anchors": sorted(set(anchors))}
    cosines: dict[str, dict[int, float]] = {}
    for decade, found in snapshot.read(_COSINES, dataset=dataset.name, **asked):
        for anchor, cosine in found:
            cosines.setdefault(anchor, {})[decade] = cosine
    return dict(sorted(cosines.items()))


def words_in_both(snapshot: Snapshot, senses: Dataset, vectors: Dataset) -> list[str]:
    return sorted(snapshot.read(_IN_BOTH, senses=senses.name, vectors=vectors.name)[0][0])


def nearest_by_decade(snapshot: Snapshot, dataset: Dataset, word: str) -> dict[int, list[int]]:
    """The numbers of a word's stored neighbours in each decade that has it."""
    return {row[0]: row[1] for row in snapshot.read(_NEAREST, dataset=dataset.name, word=word)}
