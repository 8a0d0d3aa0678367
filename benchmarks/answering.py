"""Answers from the full graph."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import lexgraph
from benchmarks import inputs
from benchmarks.timing import Ratio, command, race

_JACCARD = """
MATCH (w:Word)-[:USED_AS]->(a:Usage {decade: 1890}), (w)-[:USED_AS]->(b:Usage {decade: 1990})
WITH w, [(a)-[:SIMILAR]->(n) | n.name] AS before, [(b)-[:SIMILAR]->(n) | n.name] AS after
WITH w, size([name IN before WHERE name IN after]) AS shared, size(before) + size(after) AS total
RETURN w.name AS word, 1.0 - toFloat(shared) / (total - shared) AS rate ORDER BY rate DESC"""

_ROUNDS = 15


def whole_processes(home: Path) -> Iterator[Ratio]:
    """Each round asks about another word, so that no answer comes from pages that the last one warmed."""
    forms = ("neighbours {} --decade 1890", "senses {}", "change {} --from 1890 --to 1990", "chain game")
    words = iter(inputs.words(500)[len(inputs.HEADLINE) :])

    def ask(form: str) -> str:
        return command(home, *form.format(next(words)).split())

    for form in forms:
        ask(form)
    baseline = partial(subprocess.run, [sys.executable, "-c", "import neo4j"], check=True)
    (theirs, _), *ours = race(baseline, *(partial(ask, form) for form in forms), rounds=_ROUNDS)
    for form, (seconds, _) in zip(forms, ours, strict=True):
        yield Ratio(f"`lexgraph {form.format('WORD')}`", '`python -c "import neo4j"`', seconds, theirs)


def ranking(home: Path) -> Ratio:
    with lexgraph.open(home) as lexicon:
        (ours, found), (theirs, expected) = race(
            lambda: lexicon.change(start=1890, end=1990), lambda: lexicon.cypher(_JACCARD), rounds=3
        )
    rates = dict(expected.rows)
    assert len(rates) == len(found)
    np.testing.assert_allclose(found["rate"], [rates[word] for word in found["word"]], atol=1e-12)
    return Ratio(f"ranking {len(found):,} words' change", "that Jaccard as one Cypher query", ours, theirs)
