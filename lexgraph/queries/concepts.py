"""Concepts by code or heading, and the senses that mean them."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.codes import Code, parse_code
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense
from lexgraph.queries.senses import SENSE
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.taxonomy import domain_names, require_taxonomy
from lexgraph.queries.words import composed

_DESCRIBED = """
WITH c, split(split(c.code, ' ')[0], '|')[0] AS main
RETURN collect([
  c.code,
  COLLECT {
    MATCH above = (c)-[:UNDER*0..]->(a)
    WHERE a.heading IS NOT NULL AND split(split(a.code, ' ')[0], '|')[0] = main
    RETURN a.heading ORDER BY length(above) DESC
  },
  c.heading IS NOT NULL,
  COLLECT { MATCH (s:Sense)-[:MEANS]->(c) RETURN DISTINCT s.word ORDER BY s.word },
  COUNT { (c)<-[:UNDER]-() }
]) AS concepts"""

_BY_CODE = (
    """
MATCH (d:Dataset {name: $dataset})
MATCH (c:Concept) USING INDEX c:Concept(code)
WHERE c.code STARTS WITH $tiers AND c.edition = d.edition AND split(c.code, ' ')[0] = $tiers"""
    + _DESCRIBED
)

_BY_HEADING = (
    """
MATCH (d:Dataset {name: $dataset})
MATCH (c:Concept {edition: d.edition})
WHERE all(term IN $terms WHERE toLower(c.heading) CONTAINS term)"""
    + _DESCRIBED
)

# The driver's cost is by the row, so rows hold thousands of senses.
_SENSES = f"""
MATCH (d:Dataset {{name: $dataset}})
UNWIND $codes AS code
MATCH (top:Concept {{code: code}}) USING INDEX top:Concept(code)
WHERE top.edition = d.edition
MATCH (top)(()<-[:UNDER]-(lower WHERE $under))*(c)<-[:MEANS]-(s:Sense)
WHERE s.edition = d.edition
WITH collect(DISTINCT s) AS found
UNWIND range(0, size(found) - 1, 5000) AS i
RETURN [s IN found[i..i + 5000] | {SENSE}]"""

_BETWEEN_HEADINGS = re.compile(r" ?(?:›|->) ?| > ")


class Concept(NamedTuple):
    code: str
    headings: list[str]
    """From its main category's to its own. An unnamed concept has none."""
    words: list[str]
    children: int

    @property
    def name(self) -> str:
        return " › ".join(self.headings)


class Branch(NamedTuple):
    name: str
    concepts: list[Concept]
    """Those that the code or heading names, without what lies under them."""
    senses: list[Sense]
    """Oldest first."""


def as_code(text: str) -> Code | None:
    """The code that the text is, if it is one."""
    try:
        return parse_code(composed(text))
    except ValueError:
        return None


def coded(snapshot: Snapshot, dataset: Dataset, code: Code) -> list[Concept]:
    """The concepts of a code: in every part of speech, unless it names one. There may be none."""
    alike = _concepts(snapshot, _BY_CODE, dataset=dataset.name, tiers=str(code._replace(pos="")))
    return [each for each in alike if not code.pos or each.code == str(code)]


def find_concepts(snapshot: Snapshot, dataset: Dataset, concept: str) -> tuple[str, list[Concept]]:
    """A name for what a code or a heading stands for, and its concepts. An unknown one raises NotFoundError.

    A code without a part of speech names the concept in every one, and a heading every concept that bears it.
    """
    require_taxonomy(dataset)
    text = composed(concept)
    if code := as_code(text):
        if found := coded(snapshot, dataset, code):
            return f"{code} {_name(snapshot, dataset, code, found)}".strip(), found
        if alike := coded(snapshot, dataset, code._replace(pos="")):
            codes = ", ".join(each.code for each in alike)
            raise NotFoundError(f"{dataset.name} has no concept {code}. It has {codes}.")
    found = _headed(snapshot, dataset, text)
    return found[0].name if len({each.name for each in found}) == 1 else text, found


def _name(snapshot: Snapshot, dataset: Dataset, code: Code, found: list[Concept]) -> str:
    if code.sub or (code.pos and found[0].headings):
        return min(found, key=lambda each: (not each.headings, not each.code.endswith(" n"))).name
    return domain_names(snapshot, dataset, [code.main])[code.main]


def branch_of(snapshot: Snapshot, dataset: Dataset, concept: str, under: bool = True) -> Branch:
    """The senses of what `find_concepts` finds and, with `under`, of all below it."""
    name, found = find_concepts(snapshot, dataset, concept)

    def take(chunks: Iterable[Any]) -> list[Sense]:
        return [Sense(*row) for (chunk,) in chunks for row in chunk]

    senses = snapshot.gather(_SENSES, take, dataset=dataset.name, codes=[c.code for c in found], under=under)
    return Branch(name, found, sorted(senses, key=lambda sense: (sense.first, sense.word, sense.row)))


def search_concepts(snapshot: Snapshot, dataset: Dataset, text: str) -> list[Concept]:
    """The concepts whose own heading holds every word of the text.

    Whole headings come first, then whole words, then parts of words; in each, main categories before others.
    """
    require_taxonomy(dataset)
    wanted = composed(text).lower()
    if not wanted:
        raise LexgraphError("Give some of a heading's words, such as: fear")
    whole_words = [re.compile(rf"(?<!\w){re.escape(term)}(?!\w)") for term in wanted.split()]

    def remoteness(concept: Concept) -> tuple[bool, ...]:
        heading = concept.headings[-1].lower()
        in_words = all(term.search(heading) for term in whole_words)
        return not _bears(heading, wanted), not in_words, "|" in concept.code

    return sorted(_concepts(snapshot, _BY_HEADING, dataset=dataset.name, terms=wanted.split()), key=remoteness)


def _bears(heading: str, wanted: str) -> bool:
    """Whether it is the heading, or one of the alternatives in a heading such as `Marsh/bog/swamp`."""
    return wanted in (heading.lower(), *heading.lower().split("/"))


def _headed(snapshot: Snapshot, dataset: Dataset, text: str) -> list[Concept]:
    path = [part for part in _BETWEEN_HEADINGS.split(text.lower()) if part] or [text]
    near = search_concepts(snapshot, dataset, path[-1])
    if found := [
        concept
        for concept in near
        if len(concept.headings) >= len(path) and all(map(_bears, concept.headings[-len(path) :], path, strict=True))
    ]:
        return found
    message = f'{dataset.name} has no concept with the code or heading "{text}".'
    if near:
        message += " The closest: " + "; ".join(f"{concept.code} {concept.name}" for concept in near[:5]) + "."
    raise NotFoundError(f"{message} Search the headings with `lexgraph concepts TEXT`.")


def _concepts(snapshot: Snapshot, query: str, **parameters: Any) -> list[Concept]:
    found = [
        Concept(code, headings if is_named else [], words, children)
        for code, headings, is_named, words, children in snapshot.read(query, **parameters)[0][0]
    ]
    return sorted(found, key=lambda concept: parse_code(concept.code))
