"""Brings a graph from format 1 to format 2, in which EXTENDS is the chain by meaning and not the paper's.

Each sense also gains its caption for Browser. No edge that a user has changed or annotated is removed. A migration
that is cut short is finished by the next command, and the format's number changes last.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from lexgraph.analysis.chains import meaning_chains
from lexgraph.analysis.history import history
from lexgraph.analysis.paths import historical_chain
from lexgraph.graph import checksums
from lexgraph.graph.connection import Graph
from lexgraph.graph.links import Extends, Relinking, as_edges, recording
from lexgraph.graph.schema import FORMAT
from lexgraph.graph.stored import kept_baseline
from lexgraph.model.captions import captions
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
_CAPTION = """
UNWIND $words AS word
MATCH (s:Sense {word: word.name}) USING INDEX s:Sense(word) WHERE s.edition = $edition AND s.browser_caption IS NULL
SET s.browser_caption = head([pair IN word.captions WHERE pair[0] = s.row | pair[1]])"""
_RECORD_CAPTIONS = """
MATCH (d:Dataset {name: $dataset, edition: $edition})
SET d.properties = COLLECT { UNWIND d.properties + "Sense.browser_caption" AS name RETURN DISTINCT name ORDER BY name }
WITH d
MATCH (c:Lexgraph {name: 'checksums ' + $edition})
SET c.checksums = $checksums, c.properties = d.properties"""
_FINISH = "MATCH (f:Lexgraph {name: 'format'}) SET f.version = $version"


def migrate(graph: Graph, datasets: Sequence[Dataset]) -> None:
    """Call this under the write lock."""
    say(f"Bringing the graph to format {FORMAT}, which earlier releases of lexgraph cannot open.")
    for dataset in datasets:
        if "EXTENDS.distance" in dataset.properties and "EXTENDS.doubtful" not in dataset.properties:
            _relink(graph, dataset)
        if "Sense.name" in dataset.properties and "Sense.browser_caption" not in dataset.properties:
            _add_captions(graph, dataset)
    graph.write(_FINISH, version=FORMAT)


def _relink(graph: Graph, dataset: Dataset) -> None:
    batches = _batches([senses for senses in _senses_by_word(graph, dataset) if len(senses) > 1])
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


def _add_captions(graph: Graph, dataset: Dataset) -> None:
    senses: list[Sense] = []
    texts: list[str] = []
    for batch in track(_batches(_senses_by_word(graph, dataset)), f"Writing the captions of {dataset.name}"):
        words = []
        for own in batch:
            made = captions(own)
            words.append({"name": own[0].word, "captions": [[s.row, text] for s, text in zip(own, made, strict=True)]})
            senses += own
            texts += made
        graph.write(_CAPTION, words=words, edition=dataset.edition)
    packed = _checksums_with_captions(graph, dataset, senses, texts).astype("<u8").tobytes()
    graph.write(_RECORD_CAPTIONS, dataset=dataset.name, edition=dataset.edition, checksums=packed)


def _checksums_with_captions(graph: Graph, dataset: Dataset, senses: list[Sense], texts: list[str]) -> checksums.Hashes:
    """The checksums of the load, had it written the captions. A sense that a user has edited still differs."""
    baseline = kept_baseline(graph, dataset.edition)
    if baseline is None or not senses:
        return baseline.checksums if baseline else np.empty(0, np.uint64)
    columns = dict(zip(Sense._fields, zip(*senses, strict=True), strict=True), dataset=[dataset.name] * len(senses))
    stored = {name: column for name, column in columns.items() if f"Sense.{name}" in dataset.properties}
    before, after = (checksums.of_nodes("Sense", values) for values in (stored, {**stored, "browser_caption": texts}))
    others = baseline.checksums[~np.isin(baseline.checksums, before)]
    return np.sort(np.concatenate([others, after[baseline.holds(before)]]))


def _batches(words: list[list[Sense]]) -> list[list[list[Sense]]]:
    return [words[start : start + _WORDS_AT_ONCE] for start in range(0, len(words), _WORDS_AT_ONCE)]


def _senses_by_word(graph: Graph, dataset: Dataset) -> list[list[Sense]]:
    words: dict[str, dict[int, Sense]] = defaultdict(dict)
    for (chunk,) in graph.stream(_SENSES, edition=dataset.edition):
        for sense in (Sense(*values) for values in chunk):
            with suppress(ValueError):
                parse_code(sense.code)
                words[sense.word][sense.row] = sense
    return [[senses[row] for row in sorted(senses)] for senses in words.values()]


def _format_1_edges(senses: Sequence[Sense]) -> Iterator[Extends]:
    for link in historical_chain(history(senses)):
        if link.parent:
            yield Extends(link.sense, link.parent, {"distance": link.distance})
