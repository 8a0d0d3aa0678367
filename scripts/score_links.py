"""Score `chain` against people's links, on the quarter of ChainNet's words that took no part in fitting.

python scripts/score_links.py /usr/share/wordnet CHAINNET
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from chainnet_words import FEWEST_CANDIDATES, ORDERS, Word, dated, read_words

from lexgraph.analysis.history import distances
from lexgraph.analysis.parents import likely_links
from lexgraph.analysis.wording import wording_distances
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats

SEEDS = 5
BINS = (0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.001)


def trials(words: list[Word], order: str) -> Iterator[tuple[Word, list[Sense]]]:
    return ((word, dated(word, order, seed)) for word in words for seed in range(SEEDS))


def outcomes(words: list[Word], order: str, coded: bool) -> Floats:
    """Two rows, with a column for each link: its stated probability, and whether people chose that very parent."""
    found = []
    for word, senses in trials(words, order):
        (links,) = likely_links([senses if coded else [sense._replace(code="") for sense in senses]])
        scored = [link for link in links[FEWEST_CANDIDATES:] if link.sense.row in word.parents]
        found += [(link.probability, link.parent.row == word.parents[link.sense.row]) for link in scored]
    return np.array(found).T


def baselines(words: list[Word], order: str) -> dict[str, float]:
    """The share right by chance, by the oldest sense, and by each distance alone with its ties drawn by lot."""
    found = []
    for word, senses in trials(words, order):
        tiers, rows = [sense.concept.tiers for sense in senses], [sense.row for sense in senses]
        tables = distances(tiers, tiers), wording_distances(senses, senses)
        for place, row in enumerate(rows):
            if place >= FEWEST_CANDIDATES and row in word.parents:
                parent = rows.index(word.parents[row])
                nearest = [table[place, :place] == table[place, :place].min() for table in tables]
                found.append([1 / place, parent == 0, *(tied[parent] / tied.sum() for tied in nearest)])
    return dict(zip(("chance", "oldest", "taxonomy", "wording"), np.mean(found, axis=0), strict=True))


def main(wordnet: Path, chainnet: Path) -> None:
    words = [word for word in read_words(wordnet, chainnet) if word.held_out]
    for order in ORDERS:
        print(f"Order {order}:", ", ".join(f"{name} {share:.1%}" for name, share in baselines(words, order).items()))
        for coded in (True, False):
            stated, right = outcomes(words, order, coded)
            print(f"  codes {coded}: {right.mean():.1%} right, {stated.mean():.1%} stated, {len(right) // SEEDS} links")
        for low, high in pairwise(BINS):
            within = (low <= stated) & (stated < high)
            shares = f"{stated[within].mean():.1%} stated, {right[within].mean():.1%} right"
            print(f"    {low:.1f} to {high:.1f}: {within.mean():.0%} of links, {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun")
    parser.add_argument("chainnet", type=Path, help="the folder of ChainNet's edges.tsv")
    main(**vars(parser.parse_args()))
