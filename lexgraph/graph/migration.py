"""Brings a graph from format 1 to format 2, in which EXTENDS is the chain by meaning and not the paper's.

No node changes, and no edge that a user has changed or annotated is removed. A migration that is cut short is
finished by the next command, and the format's number changes last.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lexgraph.analysis.chains import meaning_chains
from lexgraph.analysis.history import history
from lexgraph.analysis.paths import historical_chain
from lexgraph.graph.connection import Graph
from lexgraph.graph.links import Extends, Relinking, as_edges, recording
from lexgraph.graph.schema import FORMAT
from lexgraph.model.codes import parse_code
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense
from lexgraph.model.text import counted
from lexgraph.progress import say, track

_WORDS_AT_ONCE = 500

# A sense that a user has left without a date, say, can have no place in a chain.
_SENSES = """
MATCH (s:Sense {edition: $edition})
WHERE all(text IN [s.word, s.name, s.form, s.code, s.date] WHERE text IS :: STRING NOT NULL)
  AND s.first IS :: INTEGER NOT NULL AND s.row IS :: INTEGER NOT NULL AND s.last IS :: INTEGER
WITH collect(s) AS found
UNWIND range(0, size(found) - 1, 5000) AS i
RETURN [s IN found[i..i + 5000] | [s.word, s.name, s.form, s.code, s.date, s.first, s.last, s.row]]"""

_LEFT = "MATCH (s:Sense {edition: %d})-[e:EXTENDS]->(parent) WHERE e.doubtful IS NULL RETURN %s"
_FINISH = "MATCH (f:Lexgraph {name: 'format'}) SET f.version = $version"


def migrate(graph: Graph, datasets: Sequence[Dataset]) -> None:
    """Call this under the write lock."""
    say(f"Bringing the graph to format {FORMAT}, which earlier releases of lexgraph cannot open.")
    for dataset in datasets:
        if "EXTENDS.distance" in dataset.properties and "EXTENDS.doubtful" not in dataset.properties:
            _relink(graph, dataset)
    graph.write(_FINISH, version=FORMAT)


def _relink(graph: Graph, dataset: Dataset) -> None:
    words = _senses_by_word(graph, dataset)
    batches = [words[start : start + _WORDS_AT_ONCE] for start in range(0, len(words), _WORDS_AT_ONCE)]
    before: list[Extends] = []
    after: list[Extends] = []
    for batch in track(batches, f"Giving the links of {dataset.name} their probabilities"):
        old = [edge for senses in batch for edge in _format_1_edges(senses)]
        new = [edge for links in meaning_chains(batch) for edge in as_edges(links)]
        graph.write_together(Relinking(graph, dataset, old, new).rewriting())
        before += old
        after += new
    graph.write_together([recording(graph, dataset, before, after)])
    if left := graph.read(_LEFT % (dataset.edition, "count(e)"))[0][0]:
        say(
            f"{dataset.name} keeps {counted(left, 'link')} that you had changed or annotated, with no probability. "
            f"This query finds them: {_LEFT % (dataset.edition, 's, e, parent')}"
        )


def _senses_by_word(graph: Graph, dataset: Dataset) -> list[list[Sense]]:
    words: dict[str, dict[int, Sense]] = defaultdict(dict)
    for (chunk,) in graph.stream(_SENSES, edition=dataset.edition):
        for sense in (Sense(*values) for values in chunk):
            with suppress(ValueError):
                parse_code(sense.code)
                words[sense.word][sense.row] = sense
    return [list(senses.values()) for senses in words.values() if len(senses) > 1]


def _format_1_edges(senses: Sequence[Sense]) -> Iterator[Extends]:
    for link in historical_chain(history(senses)):
        if link.parent:
            yield Extends(link.sense, link.parent, {"distance": link.distance})
