"""Score the parents that `chain` chooses, on the words that took no part in fitting.

python scripts/score_links.py /usr/share/wordnet CHAINNET SHEETS
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from linked_words import Word, chainnet_words, dated, folders_given, questions, thesaurus_words

from lexgraph.analysis.history import sense_distances
from lexgraph.analysis.parents import Candidates, likely_links
from lexgraph.analysis.wording import wording_distances
from lexgraph.model.spaces import Floats

SEEDS = 5


def without_codes(word: Word) -> Word:
    return word._replace(senses=[sense._replace(code="") for sense in word.senses])


def outcomes(word: Word) -> list[tuple[float, bool]]:
    """For each link that is scored: its stated probability, and whether that very parent is right."""
    candidates = Candidates(word.senses)
    links = {link.sense: link for link in next(likely_links([word.senses]))}
    scored = (links[candidates.senses[place]] for place, _, _ in questions(word, candidates))
    return [(link.probability, link.parent.row in word.parents[link.sense.row]) for link in scored]


def baselines(words: Sequence[Word]) -> dict[str, float]:
    """The share right by chance, and by age, taxonomy or wording alone, with ties drawn by lot."""
    found = []
    for word in words:
        candidates = Candidates(word.senses)
        senses = candidates.senses
        age = [sense.first for sense in senses]
        costs = np.broadcast_arrays(0, age, sense_distances(senses, senses), wording_distances(senses, senses))
        for place, earlier, right in questions(word, candidates):
            found.append([right[own == own.min()].mean() for own in (cost[place, earlier] for cost in costs)])
    return dict(zip(("chance", "oldest", "taxonomy", "wording"), np.mean(found, axis=0), strict=True))


def interval(words: Sequence[Word], by_word: Sequence[list[tuple[float, bool]]]) -> Floats:
    """The 95% interval of the share right, by resampling whole words."""
    _, which = np.unique([word.senses[0].word for word in words], return_inverse=True)
    right = np.bincount(which, [sum(hit for _, hit in links) for links in by_word])
    asked = np.bincount(which, list(map(len, by_word)))
    draws = np.random.default_rng(0).choice(np.flatnonzero(asked), (2000, np.count_nonzero(asked)))
    return np.quantile(right[draws].sum(axis=1) / asked[draws].sum(axis=1), [0.025, 0.975])


def report(title: str, words: Sequence[Word], edges: Sequence[float]) -> None:
    by_word = list(map(outcomes, words))
    stated, right = np.array([link for links in by_word for link in links]).T
    low, high = interval(words, by_word)
    print(
        f"{title}: {len(right)} links, {right.mean():.1%} right ({low:.1%} to {high:.1%}), {stated.mean():.1%} stated"
    )
    for low, high in pairwise([0, *edges, 1]):
        within = (low < stated) & (stated <= high)
        shares = f"{stated[within].mean():.1%} stated, {right[within].mean():.1%} right"
        print(f"  {low:.1f} to {high:.1f}: {within.mean():.0%} of links, {shares}")


def main(wordnet: Path, chainnet: Path, sheets: Path) -> None:
    people = [dated(word, seed) for word in chainnet_words(wordnet, chainnet) if word.held_out for seed in range(SEEDS)]
    thesaurus = [word for word in thesaurus_words(sheets) if word.held_out]
    for title, words, edges in (
        (f"ChainNet in {SEEDS} orders", people, (0.5, 0.6, 0.7, 0.8, 0.9)),
        ("The thesaurus", thesaurus, (0.3, 0.5, 0.8)),
    ):
        print(f"{title}, baselines:", ", ".join(f"{name} {share:.1%}" for name, share in baselines(words).items()))
        report(f"{title}, without codes", list(map(without_codes, words)), edges)
        report(f"{title}, with codes", words, edges)


if __name__ == "__main__":
    main(**folders_given(__doc__))
