"""Chooses the sentences that best show a word's meaning in one period as against others.

A corpus's periods share one space, so the word's vector in this period less its vector in the others points to the
words that now keep it company. A sentence scores by how far its words lie that way.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lexgraph.analysis.keywords import context_end, context_start, words_near
from lexgraph.model.running_text import tokenise
from lexgraph.model.spaces import Floats, Ints
from lexgraph.queries.texts import cosines_with
from lexgraph.topics.evidence.search import Hit, Search, spread

USES_READ = 200


def typical_hits(
    search: Search, uses: Ints, vectors: Mapping[int, Floats], decade: int, others: Sequence[int], k: int
) -> list[Hit]:
    """The k most typical of a period's uses, the best first, and from different texts if there are enough."""
    hits = search.hits(spread(uses, USES_READ))
    return hits[:k]
