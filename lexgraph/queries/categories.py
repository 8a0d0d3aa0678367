"""Categories and their members."""

from collections.abc import Iterable

from lexgraph.model.datasets import Category, Dataset
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.words import folded

_NAMES = """
MATCH (d:Dataset {kind: 'categories'})
MATCH (c:Category {edition: d.edition})
RETURN d.name, c.name, c.origin = 'norms' ORDER BY d.edition DESC, c.name"""

_MEMBERS = """
MATCH (d:Dataset {name: $dataset})
MATCH (w:Word)-[m:MEMBER_OF]->(:Category {edition: d.edition, name: $category})
WHERE $words IS NULL OR w.folded IN $words
WITH w, m ORDER BY w.name
RETURN collect([w.name, [key IN $keys | m[key]]]) AS members"""


def category_names(snapshot: Snapshot) -> list[tuple[str, str, bool]]:
    """Each category's dataset, its name, and whether it is of the published norms; latest first."""
    return [(dataset, name, is_norms) for dataset, name, is_norms in snapshot.read(_NAMES)]


def category_of(snapshot: Snapshot, dataset: Dataset, name: str, words: Iterable[str] | None = None) -> Category:
    """All the members, or those that match the given words in any letter case."""
    keys = [key.partition(".")[2] for key in dataset.properties if key.startswith("MEMBER_OF.")]
    wanted = None if words is None else sorted(set(map(folded, words)))
    found = snapshot.read(_MEMBERS, dataset=dataset.name, category=name, keys=keys, words=wanted)
    members = {
        word: {key: value for key, value in zip(keys, values, strict=True) if value is not None}
        for word, values in (found[0][0] if found else ())
    }
    return Category(name, members)
