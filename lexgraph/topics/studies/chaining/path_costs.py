"""Each model's expected cost on real words, between the minimum spanning tree and random paths."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.history import history
from lexgraph.analysis.paths import expected_costs, historical_chain, spanning_cost
from lexgraph.analysis.significance import mean_against_zero
from lexgraph.model.choices import MODELS, Protocol
from lexgraph.model.senses import Sense
from lexgraph.progress import track
from lexgraph.topics.studies.chaining.figures import draw_costs
from lexgraph.topics.studies.study import Study

MOST_WORDS = 5_000
"""Sampling paths takes far longer than scoring. This is more words than the paper's whole study has."""

_PATHS = ("spanning_tree", "recorded", *MODELS, "random")


def add_costs(study: Study, lexicon: Mapping[str, Sequence[Sense]], protocol: Protocol, paths: int, seed: int) -> None:
    words = sorted(lexicon)
    if len(words) > MOST_WORDS:
        study.leave_out(
            f"The costs of {len(words) - MOST_WORDS:,} words",
            f"Costs are estimated on a seeded random sample of {MOST_WORDS:,} of the words scored.",
        )
        words = [words[i] for i in sorted(np.random.default_rng(seed).permutation(len(words))[:MOST_WORDS])]
    rows = []
    for word in track(words, "Sampling paths"):
        record = history(lexicon[word], protocol)
        # A word's own stream makes its costs the same in any list of words.
        random = np.random.default_rng([seed, *word.encode()])
        recorded = sum(link.distance or 0.0 for link in historical_chain(record))
        expected = expected_costs(record.distance, range(record.roots), random, paths)
        rows.append((word, spanning_cost(record), recorded, *expected))
    each = pd.DataFrame(rows, columns=["word", *_PATHS])
    costs = pd.DataFrame(
        [(path.replace("_", " "), *mean_against_zero(each[path].to_numpy())[:3]) for path in _PATHS],
        columns=["path", "mean_cost", "low", "high"],
    )
    costs = costs.assign(over_tree=costs["mean_cost"] - costs["mean_cost"].iloc[0], words=len(each))
    study.section(
        "What the paths cost",
        "A path’s cost is the summed distance from each sense to its parent. No path is cheaper than the "
        "minimum spanning tree. “Recorded” takes the senses in their real order, each from its nearest "
        f"living sense. A model’s cost is the mean of {paths} paths drawn from it; “random” draws both "
        "order and parents by chance. Chaining takes the nearest parent whatever the order, so a low cost "
        "is in its nature and no evidence for it.",
    )
    study.figure(
        "costs", "Mean cost of each kind of path, with its 95% interval.", partial(draw_costs, costs), (5.6, 3.2)
    )
    study.table("costs", "Mean cost of a word’s path", costs)
    study.table("word-costs", "Each word’s costs", each, max_rows=5)
