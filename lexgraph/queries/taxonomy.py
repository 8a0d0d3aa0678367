"""The taxonomy from the top down: what lies under a concept, and what a domain is called.

A domain is a main category in all its parts of speech, such as `02.04`, with everything under it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.model.codes import Code, parse_code
from lexgraph.model.datasets import Dataset
from lexgraph.queries.snapshot import Snapshot

Tiers = tuple[int, ...]

_PARTS_IN_A_NAME = 3

# Main categories are numbered alike in every part of speech, and subcategories are not.
_MEASURED = """
WITH d, CASE WHEN $merged AND NOT c.code CONTAINS '|' THEN split(c.code, ' ')[0] ELSE c.code END AS code,
  collect(c) AS alike
CALL {
  WITH d, alike
  UNWIND alike AS c
  MATCH (c)<-[:UNDER*0..]-()<-[:MEANS]-(s)
  RETURN count(DISTINCT s.word) AS words, count(s) AS senses
}
RETURN code, alike[0].heading AS heading, words, senses,
  COLLECT { UNWIND alike AS c MATCH (c)<-[:UNDER]-(lower) RETURN lower.code } AS below"""

_TOP = (
    """
MATCH (d:Dataset {name: $dataset})
MATCH (c:Concept {edition: d.edition}) WHERE size(c.tiers) = 1"""
    + _MEASURED
)

_CHILDREN = (
    """
MATCH (d:Dataset {name: $dataset})
UNWIND $codes AS parent
MATCH (p:Concept {code: parent}) USING INDEX p:Concept(code)
WHERE p.edition = d.edition
MATCH (p)<-[:UNDER]-(c:Concept {edition: d.edition})"""
    + _MEASURED
)

_HEADINGS = """
MATCH (d:Dataset {name: $dataset})
UNWIND $domains AS domain
MATCH (c:Concept) USING INDEX c:Concept(code)
WHERE c.code >= domain AND c.code < domain + '!' AND c.edition = d.edition AND c.heading IS NOT NULL
RETURN collect([c.code, c.heading]) AS headings"""

_PARTS = """
MATCH (d:Dataset {name: $dataset})
UNWIND $domains AS domain
MATCH (c:Concept) USING INDEX c:Concept(code)
WHERE c.code STARTS WITH domain + '.' AND c.edition = d.edition
WITH DISTINCT c
RETURN collect([c.code, c.heading, COUNT { (c)<-[:MEANS]-() }]) AS parts"""


class Child(NamedTuple):
    code: str
    heading: str
    words: int
    """`words` and `senses` count those in it or anywhere under it."""
    children: int
    senses: int


def require_taxonomy(dataset: Dataset) -> None:
    if not dataset.concepts:
        raise LexgraphError(
            f"{dataset.name} is a dictionary: its senses have no codes, so it has no concepts. This needs a "
            "thesaurus. Name one with --dataset, or load one with `lexgraph load hte PATH` or `lexgraph fetch`."
        )


def children_of(snapshot: Snapshot, dataset: Dataset, codes: list[str], merged: bool) -> list[Child]:
    """What lies directly under these concepts or, with none, at the top: main categories, then subcategories.

    With `merged`, a main category has one row for all its parts of speech.
    """
    require_taxonomy(dataset)
    rows = snapshot.read(_CHILDREN if codes else _TOP, dataset=dataset.name, codes=codes, merged=merged)
    found = {parse_code(code): rest for code, *rest in rows}
    to_name = {code for code, (heading, *_) in found.items() if not code.sub and (merged or not heading)}
    names = domain_names(snapshot, dataset, [code.main for code in to_name])
    children = []
    for code in sorted(found, key=lambda code: (bool(code.sub), code.pos != "n", code.pos, code.tiers)):
        heading, words, senses, below = found[code]
        distinct = {each if each.sub else each.main for each in map(parse_code, below)}
        name = names[code.main] if code in to_name else heading or ""
        children.append(Child(str(code), name, words, len(distinct), senses))
    return children


def domain_names(snapshot: Snapshot, dataset: Dataset, domains: Iterable[Tiers]) -> dict[Tiers, str]:
    """A name for each domain: its own heading or, in square brackets, those of its largest parts, or else ""."""
    wanted = sorted(set(domains))

    def read(query: str, domains: list[Tiers]) -> list[list]:
        codes = [str(Code(domain)) for domain in domains]
        return snapshot.read(query, dataset=dataset.name, domains=codes)[0][0] if codes else []

    names = _chief_headings(read(_HEADINGS, wanted))
    unnamed = [domain for domain in wanted if domain not in names]
    parts = read(_PARTS, unnamed)
    part_names = _chief_headings((code, heading) for code, heading, _ in parts)
    sizes: dict[Tiers, Counter[Tiers]] = {domain: Counter() for domain in unnamed}
    for code, _, senses in parts:
        # A sense counts for the highest named category between it and each unnamed domain above it.
        main, highest = parse_code(code).main, None
        for above in (main[:length] for length in range(len(main), 0, -1)):
            if above in part_names:
                highest = above
            elif highest and above in sizes:
                sizes[above][highest] += senses
    return {domain: names.get(domain) or _by_parts(sizes[domain], part_names) for domain in wanted}


def _chief_headings(headings: Iterable[Iterable[str | None]]) -> dict[Tiers, str]:
    """Each main category's noun heading. Failing that it is the shortest, which is marked with its part of speech."""
    choices = defaultdict(list)
    for text, heading in headings:
        if text and heading and not (code := parse_code(text)).sub:
            is_noun = code.pos in ("n", "")
            choices[code.main].append((not is_noun, len(heading), heading if is_noun else f"{heading} ({code.pos})"))
    return {domain: min(listed)[-1] for domain, listed in choices.items()}


def _by_parts(sizes: Mapping[Tiers, int], names: Mapping[Tiers, str]) -> str:
    largest = [names[part] for part in sorted(sizes, key=lambda part: (-sizes[part], part))]
    rest = " …" if len(largest) > _PARTS_IN_A_NAME else ""
    return f"[{'; '.join(largest[:_PARTS_IN_A_NAME])}{rest}]" if largest else ""
