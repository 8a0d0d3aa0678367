"""Fit the coefficients by which `chain` chooses parents, to three quarters of ChainNet's words.

python scripts/fit_links.py /usr/share/wordnet CHAINNET
"""

import argparse
import json
from itertools import product
from pathlib import Path

import numpy as np
from chainnet_words import FEWEST_CANDIDATES, Word, dated, read_words
from scipy.sparse import csr_array

from lexgraph.analysis.history import distances
from lexgraph.analysis.parents import EVIDENCE, Coefficients, ages
from lexgraph.analysis.prediction import Feature
from lexgraph.analysis.prediction.logit import ChoiceData, Pools
from lexgraph.analysis.wording import FITTED, cosines, wording_vectors
from lexgraph.model.spaces import Floats

ORDERS = ("random", "breadth first")
"""Real dates favour the oldest sense less than the random order alone does (see `check_weights.py`)."""
SEEDS = 5
RIDGE = 0.1


def choices(word: Word, order: str, seed: int) -> list[Floats]:
    """For each sense with several candidates, the features of each, with people's choice first."""
    senses = dated(word, order, seed)
    vectors, tiers = wording_vectors(senses), [sense.concept.tiers for sense in senses]
    first, rows = np.array([sense.first for sense in senses]), [sense.row for sense in senses]
    cosine, distance = cosines(vectors, vectors), distances(tiers, tiers)
    own = np.column_stack(ages(first, first, np.arange(len(senses))))
    found = []
    for place, row in enumerate(rows):
        if place >= FEWEST_CANDIDATES and row in word.parents:
            features = np.column_stack([cosine[place], distance[place], own])[:place]
            found.append(np.roll(features, -rows.index(word.parents[row]), axis=0))
    return found


def main(wordnet: Path, chainnet: Path) -> None:
    words = [word for word in read_words(wordnet, chainnet) if not word.held_out]
    pools = [pool for trial in product(words, ORDERS, range(SEEDS)) for pool in choices(*trial)]
    dense = np.vstack(pools).T.astype(np.float32)
    cosine, distance, *age = terms = [Feature("term", term) for term in Coefficients._fields]
    sizes = np.array([len(pool) for pool in pools])
    nothing = csr_array((sizes.sum(), 0), dtype=np.float32)
    data = ChoiceData(terms, dense, nothing, Pools(sizes, np.ones_like(sizes)), np.arange(len(sizes)))
    fitted = {}
    used = [cosine], [cosine, distance], [distance]
    for evidence, features in zip(EVIDENCE, used, strict=True):
        found = data.only(features + age).fit(RIDGE).coefficients
        fitted[evidence] = {term.name: round(found.get(term, 0), 3) for term in terms}
        print(evidence, fitted[evidence])
    (FITTED / "coefficients.json").write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun")
    parser.add_argument("chainnet", type=Path, help="the folder of ChainNet's edges.tsv")
    main(**vars(parser.parse_args()))
