"""The rows of `models`."""

from collections.abc import Iterable, Sequence
from typing import Any

from lexgraph.analysis.chains import summed_scores
from lexgraph.analysis.history import histories
from lexgraph.graph.derived import Values, digest
from lexgraph.model.choices import Protocol
from lexgraph.model.senses import Sense, of_pos
from lexgraph.progress import track
from lexgraph.queries.whole_thesaurus import WholeThesaurus

_WORDS_WITH_PROGRESS = 20_000


def score_words(words: Iterable[Sequence[Sense]], protocol: Protocol) -> Values:
    """`rows` has each word, its five scores, its count of senses and whether it has evidence. `quoted` counts the
    senses that are left out."""
    rows: list[Sequence[Any]] = []
    quoted = 0
    for senses in words:
        records = histories(senses, protocol)
        count, has_evidence = sum(len(r.senses) for r in records), any(r.has_evidence for r in records)
        rows.append((senses[0].word, *summed_scores(records), count, has_evidence))
        quoted += sum(bool(sense.quoted) for sense in senses)
    return {"rows": rows, "quoted": quoted}


def score_thesaurus(whole: WholeThesaurus, protocol: Protocol = "paper", pos: str | None = None) -> Values:
    """As `score_words`, for every word that has the part of speech."""

    def make() -> Values:
        words = [senses for own in whole.words.values() if (senses := of_pos(own, pos))]
        return score_words(track(words, "Scoring words") if len(words) > _WORDS_WITH_PROGRESS else words, protocol)

    return whole.derived(f"scores-{protocol}-{digest(ascii(pos).encode())}", make)
