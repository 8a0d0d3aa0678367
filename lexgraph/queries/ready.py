"""The ready queries of ready.cypher, and the values that start them off on something that the graph has."""

import re
from importlib.resources import files
from typing import Any, NamedTuple

from lexgraph.analysis.change import USUAL_K, TooFewWordsError, choose_k
from lexgraph.model.datasets import Dataset
from lexgraph.queries.senses import senses_of
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.usages import usages_of

_EXAMPLES = {"senses": ["game", "face", "play"], "vectors": ["awe", "gay", "fear", "wonder"]}

_PRESENT = """
MATCH (d:Dataset {name: $dataset})
UNWIND $words AS word
MATCH (w:Word {name: word})
WHERE EXISTS { (w)-[:HAS_SENSE|USED_AS]->(n) WHERE n.edition = d.edition AND coalesce(n.first, n.decade) IS NOT NULL }
RETURN word"""

_SOME = {
    "senses": """
MATCH (d:Dataset {name: $dataset})
MATCH (s:Sense {edition: d.edition}) WHERE s.first IS NOT NULL RETURN DISTINCT s.word LIMIT 2""",
    "vectors": """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {edition: d.edition, decade: d.decades[-1]}) WHERE 0 <= u.place < 2 RETURN u.name""",
}


class Ready(NamedTuple):
    name: str
    text: str
    """Its first comment is a short title, which Browser takes as a favourite's name."""

    @property
    def about(self) -> list[str]:
        """Its title, and what it shows."""
        return [line.removeprefix("// ") for line in self.text.splitlines()[:2]]

    @property
    def kinds(self) -> list[str]:
        """The kinds of dataset that it reads."""
        return re.findall(r'kind: "(\w+)"', self.text)

    @property
    def needs_concepts(self) -> bool:
        return ":Concept" in self.text


def read_ready_queries() -> list[Ready]:
    blocks = files(__package__).joinpath("ready.cypher").read_text(encoding="utf-8").strip().split("\n\n")
    parts = (block.removeprefix("// ").split(": ", 1) for block in blocks)
    return [Ready(name, f"// {text}") for name, text in parts]


def starting_values(snapshot: Snapshot, dataset: Dataset, word: str | None) -> dict[str, Any]:
    """Values for a word, or for an example. A word that the dataset lacks raises NotFoundError."""
    found = snapshot.read(_PRESENT, dataset=dataset.name, words=_EXAMPLES[dataset.kind])
    examples = [name for (name,) in found]
    if len(examples) < 2:
        examples += [name for (name,) in snapshot.read(_SOME[dataset.kind], dataset=dataset.name)]
    typed = examples[0] if word is None else word
    values: dict[str, Any]
    if dataset.kind == "senses":
        senses = sorted(senses_of(snapshot, dataset, typed), key=lambda sense: sense.first)
        oldest, middle = senses[0], senses[len(senses) // 2]
        code = str(oldest.concept._replace(sub=())) if oldest.code else ""
        values = {"word": oldest.word, "year": middle.first, "code": code}
    else:
        usages = list(usages_of(snapshot, dataset, typed).values())
        start, end = usages[0].decade, usages[-1].decade
        values = {"word": usages[0].word, "start": start, "end": end, "k": _usual_k(dataset, start, end)}
    return {**values, "other": next((name for name in examples if name != values["word"]), typed)}


def _usual_k(dataset: Dataset, start: int, end: int) -> int:
    """How many neighbours `change` would compare."""
    sizes = dict(zip(dataset.decades, dataset.sizes, strict=True))
    try:
        return choose_k(None, {start: sizes[start], end: sizes[end]}, dataset.name)
    except TooFewWordsError:
        return USUAL_K
