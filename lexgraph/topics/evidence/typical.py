"""Chooses the sentences that best show a word's meaning in one period as against others.

A corpus's periods share one space, so the word's vector in this period less its vector in the others points to the
words that keep it company only now. A sentence scores by how far its words lie that way.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexgraph.analysis.keywords import context_end, context_start, words_near
from lexgraph.model.running_text import tokenise
from lexgraph.model.spaces import Floats, Ints
from lexgraph.queries.texts import cosines_with
from lexgraph.topics.evidence.search import Hit, Search, spread

USES_READ = 250
_READABLE = range(40, 181)
"""The lengths, in characters, of a sentence that can stand alone and be taken in at a glance."""
_HALF_WEIGHT_FREQUENCY = 1e-3
_FAR_WEIGHT = 0.3
"""How much a word of the sentence counts if it is not near the use."""
_NEUTRAL_WORDS = 2
"""A mean is taken as if there were so many more words that say nothing, so that one word does not decide."""


def typical_hits(
    search: Search, uses: Ints, vectors: Mapping[int, Floats], decade: int, others: Sequence[int], k: int
) -> list[Hit]:
    """The k most typical of a period's uses, the best first, and from different texts if there are enough."""
    sentences = {_sentence(hit): hit for hit in search.hits(spread(uses, USES_READ))}
    readable = [sentence for sentence in sentences if len(sentence) in _READABLE]
    chosen = readable if len(readable) >= 3 * k else sorted(sentences, key=_unreadability)[: 3 * k]
    contexts = {sentence: _context(sentence, sentences[sentence], search.phrase) for sentence in chosen}

    direction = _direction(vectors[decade], [vectors[other] for other in others if other in vectors])
    words = sorted({word for context in contexts.values() for word in context})
    known = cosines_with(search.snapshot, search.dataset, decade, words, direction)
    best_first = sorted(contexts, key=lambda each: (_is_fragment(each), -_score(contexts[each], known)))
    ranked = [sentences[each] for each in best_first]

    seen: Counter[tuple[int, str]] = Counter()
    rounds = []
    for hit in ranked:
        rounds.append(seen[hit.passage.year, hit.passage.title])
        seen[hit.passage.year, hit.passage.title] += 1
    return [ranked[place] for place in np.argsort(rounds, kind="stable")[:k]]


def _direction(own: Floats, others: Sequence[Floats]) -> Floats:
    """What sets a period apart from the others, or its own vector if nothing does."""
    difference = own - np.mean(others, axis=0) if others else own
    return difference if difference.any() else own


def _is_fragment(sentence: str) -> bool:
    """Such as what follows a quoted question: `said she, smiling.`"""
    return next(filter(str.isalpha, sentence), "").islower()


def _sentence(hit: Hit) -> str:
    text = hit.passage.text
    return text[context_start(text, hit.start) : context_end(text, hit.end)]


def _unreadability(sentence: str) -> int:
    return max(_READABLE.start - len(sentence), len(sentence) - _READABLE.stop, 0)


def _context(sentence: str, hit: Hit, word: str) -> dict[str, float]:
    """How much each other word of a sentence counts."""
    weights = dict.fromkeys(tokenise(sentence), _FAR_WEIGHT)
    weights |= dict.fromkeys(words_near(hit.passage.text, hit.start, hit.end), 1.0)
    weights.pop(word, None)
    return weights


def _score(context: Mapping[str, float], known: Mapping[str, tuple[float, float]]) -> float:
    """The mean cosine. Common words say little (Arora, Liang & Ma 2017), and those with no vector are neutral."""
    total, weights = 0.0, float(_NEUTRAL_WORDS)
    for word, nearness in context.items():
        cosine, frequency = known.get(word, (0, 0))
        weight = nearness / (1 + frequency / _HALF_WEIGHT_FREQUENCY)
        total, weights = total + weight * cosine, weights + weight
    return total / weights
