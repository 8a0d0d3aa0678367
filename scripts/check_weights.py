"""Check that the weights fitted to ChainNet suit a thesaurus and a dictionary, which have dates but no links made by people.

python scripts/check_weights.py /usr/share/wordnet CHAINNET THESAURUS DICTIONARY

No link is used. Each sense is taken to come from one of the earlier ones, drawn by age, which yields senses near it
more often than other words' senses do. The weights are those under which the recorded senses are likeliest. That
estimate is biased, so it is made on ChainNet too, and the rows are to be compared with each other.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from chainnet_words import dated, read_words
from scipy.optimize import minimize

from lexgraph.analysis.history import distances, history
from lexgraph.analysis.parents import BOTH, WORDING, ages, coefficients, lapse, likely_links, pool_leaders
from lexgraph.analysis.wording import cosines, wording_vectors
from lexgraph.loaders.dictionary import read_dictionary
from lexgraph.loaders.hte import read_hte
from lexgraph.model.senses import Sense, by_homonym
from lexgraph.model.spaces import Floats

TERMS = ("log_rank", "oldest", "lapse")
BACKGROUND = 2_000


def nearness(rows: Sequence[Sense], columns: Sequence[Sense], column_vectors: Floats) -> Floats:
    """The part of a candidate's weight that comes from wording and taxonomy."""
    fit = coefficients()
    cosine = cosines(wording_vectors(rows), column_vectors)
    if not rows[0].code:
        return np.exp(fit.cosine[WORDING] * cosine)
    apart = distances([sense.concept.tiers for sense in rows], [sense.concept.tiers for sense in columns])
    return np.exp(fit.cosine[BOTH] * cosine + fit.distance[BOTH] * apart)


def estimate(words: list[list[Sense]]) -> dict[str, float]:
    background = random.Random(0).sample([sense for senses in words for sense in senses], BACKGROUND)
    background_vectors = wording_vectors(background)
    owners = np.array([sense.word for sense in background])
    features, yields, starts = [], [], []
    for senses in words:
        senses = sorted(senses, key=lambda sense: sense.first)
        senses = [senses[place] for place in np.unique(pool_leaders(senses, wording_vectors(senses)))]
        vectors = wording_vectors(senses)
        first, arose_by = np.array([(sense.first, sense.arose_by) for sense in senses]).T
        last = np.array([sense.last or np.inf for sense in senses])
        usual = nearness(senses, background, background_vectors)[:, owners != senses[0].word].mean(axis=1)
        child, parent = np.nonzero(first[:, None] > arose_by)
        own = np.column_stack(ages(first, arose_by, np.arange(len(senses))))
        features.append(np.column_stack([own[parent], -lapse(first, last)[child, parent]]))
        yields.append((nearness(senses, senses, vectors) / usual)[child, parent])
        starts.append(np.diff(child, prepend=-1) > 0)
    table, ratio, first_rows = np.vstack(features), np.concatenate(yields), np.flatnonzero(np.concatenate(starts))

    def loss(weights: Floats) -> float:
        drawn = np.exp(table @ weights)
        return -np.log(np.add.reduceat(drawn * ratio, first_rows) / np.add.reduceat(drawn, first_rows)).mean()

    return dict(zip(TERMS, minimize(loss, np.zeros(len(TERMS))).x.round(2).tolist(), strict=True))


def report(title: str, words: list[list[Sense]]) -> None:
    links = [link for chain in likely_links(words) for link in chain if link.parent]
    print(f"{title}: {estimate(words)}; {np.mean([link.doubtful for link in links]):.0%} of {len(links)} doubtful")


def main(wordnet: Path, chainnet: Path, thesaurus: Path, dictionary: Path) -> None:
    report("ChainNet", [dated(word, "random", 0) for word in read_words(wordnet, chainnet)])
    words = list(read_hte(thesaurus).senses.values())
    report("Thesaurus", words)
    report("Its words of 50 or more senses", [senses for senses in words if len(senses) >= 50])
    report("Its words of 5 or more in the first year", [senses for senses in words if history(senses).roots >= 5])
    report("Dictionary", [one for senses in read_dictionary(dictionary).senses.values() for one in by_homonym(senses)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of WordNet 3.0's data.noun")
    parser.add_argument("chainnet", type=Path, help="the folder of ChainNet's edges.tsv")
    parser.add_argument("thesaurus", type=Path, help="the folder of the Historical Thesaurus's sheets")
    parser.add_argument("dictionary", type=Path, help="a table of words, definitions and dates")
    main(**vars(parser.parse_args()))
